"""The state of a battle, and the rules that resolve what a ship has chosen to do."""
