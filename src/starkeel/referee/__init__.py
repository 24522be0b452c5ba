"""Games on disk: secret orders, fog of war, and dice that anyone can check. `game.Game` is the way
in.
"""
