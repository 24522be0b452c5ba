"""Refereed battles, played over days with secret orders and dice that anyone can check.

Begin at `game.Game`, which has a method for each thing that a referee does. It saves through
`game_file`, and each step that it takes is a method of `history.GameHistory`.
"""
