"""The arithmetic of crews, which designs and damaged ships share. This is rule code, and
compiles.
"""

from enum import IntEnum


class Rounding(IntEnum):
    DOWN = 0
    NEAREST = 1
    UP = 2


def divided(amount: int, by: int, rounding: Rounding) -> int:
    if rounding == Rounding.DOWN:
        return amount // by
    return (amount + by - 1) // by if rounding == Rounding.UP else (2 * amount + by) // (2 * by)


def complement(
    need: int, ai_crew: int, ai_saves: int, reflexes: int, rounding: Rounding
) -> tuple[int, int]:
    """The minimum and skeleton crews. An AI's crew figure is negative, and counts before the
    skeleton is found.
    """
    need = max(0, need + ai_crew)
    skeleton = divided(need, max(2, reflexes), rounding)
    minimum = max(0, need - ai_saves)
    return minimum, min(max(0, skeleton - ai_saves), minimum // 2)
