"""Distances and steps. Distance is as the crow flies, and comparisons use its square to stay
exact.
"""

import math

EDGE = 10_000_000  # no coordinate is further out, so squares fit a float exactly


def root(square: int) -> int:
    """The square root, rounded down."""
    return int(math.sqrt(square))


def length(square: int) -> int:
    """The least whole range that reaches a distance with this square."""
    below = root(square)
    return below if below * below == square else below + 1


def step(dx: int, dy: int, reach: int) -> tuple[int, int]:
    """The longest move of at most `reach` along (dx, dy). Mirrored directions give mirrored
    moves.
    """
    if dy == 0:
        return (reach if dx >= 0 else -reach), 0
    minor = int(min(abs(dx), abs(dy)) * reach / math.sqrt(dx * dx + dy * dy))
    major = root(reach * reach - minor * minor)
    across, along = (major, minor) if abs(dx) >= abs(dy) else (minor, major)
    return (across if dx >= 0 else -across), (along if dy >= 0 else -along)
