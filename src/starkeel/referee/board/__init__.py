"""A game's board, and the facts that let a player give orders on it."""
