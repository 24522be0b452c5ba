"""The rules of combat. They resolve what tactics or a player's orders have chosen, and compile."""
