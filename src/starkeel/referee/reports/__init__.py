"""What players and the referee are told of a game. Each document is made from plain data."""
