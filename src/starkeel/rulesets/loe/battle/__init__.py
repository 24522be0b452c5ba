"""Fighting a battle: its state, its rules, orders from players, and the computer's tactics."""
