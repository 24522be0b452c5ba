"""The arithmetic of crews, which designs and damaged ships share. It is compiled."""

from enum import IntEnum


class Rounding(IntEnum):
    DOWN = 0
    NEAREST = 1
    UP = 2


def divide(amount: int, by: int, rounding: Rounding) -> int:
    if rounding == Rounding.DOWN:
        return amount // by
    if rounding == Rounding.UP:
        return (amount + by - 1) // by
    return (2 * amount + by) // (2 * by)


def crew_sizes(
    need: int, ai_crew: int, ai_saves: int, reflexes: int, rounding: Rounding
) -> tuple[int, int]:
    """The minimum and skeleton crews.

    An AI's crew figure is negative, and counts before the skeleton crew is found.
    """
    need = max(0, need + ai_crew)
    skeleton = divide(need, max(2, reflexes), rounding)
    minimum = max(0, need - ai_saves)
    return minimum, min(max(0, skeleton - ai_saves), minimum // 2)
