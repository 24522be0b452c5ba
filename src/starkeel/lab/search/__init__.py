"""The space of designs, how a design is changed and repaired, and how it is judged.

Nothing here knows a game's rules. Start with `space`, and then read `hill_climbing`.
"""
