"""Distances and steps. Distance is as the crow flies. Comparisons use its square, to stay exact."""

import math

MAX_DISTANCE = 10_000_000  # no coordinate or speed is greater, so squares fit a float exactly


def root_rounded_down(square: int) -> int:
    return int(math.sqrt(square))


def root_rounded_up(square: int) -> int:
    """The least whole range that reaches a distance with this square."""
    below = root_rounded_down(square)
    return below if below * below == square else below + 1


def step(dx: int, dy: int, distance: int) -> tuple[int, int]:
    """The longest move of at most `distance` along (dx, dy).

    Mirrored directions give mirrored moves, so that neither side of the plane is favoured.
    """
    if dy == 0:
        return (distance if dx >= 0 else -distance), 0

    # Round the shorter leg down, and give the longer leg all that is left.
    shorter = int(min(abs(dx), abs(dy)) * distance / math.sqrt(dx * dx + dy * dy))
    longer = root_rounded_down(distance * distance - shorter * shorter)
    if abs(dx) >= abs(dy):
        x = longer
        y = shorter
    else:
        x = shorter
        y = longer
    return (x if dx >= 0 else -x), (y if dy >= 0 else -y)
