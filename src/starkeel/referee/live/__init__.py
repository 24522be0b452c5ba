"""A round that stops for players: at their turns, and for their real dice.

Nothing is kept of a round that has stopped but its `script`. Whoever wants to see it, or to verify
it, plays it again from the start, and the `director` gives the same answers at the same places.
"""
