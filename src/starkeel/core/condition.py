"""What a ship takes from one battle to the next. Every rule system keeps lost hull; the rest is its
own affair.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.state import Unit
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Field, Ratio, Values, Whole
from starkeel.core.text.words import format_value

HULL_LOST = Whole("hull_lost", "points of hull not yet repaired", high=limits.COUNT**2, default=0)


@dataclass(frozen=True, kw_only=True)
class Points(Ratio):
    """Points of damage, in rules that count `grain` to the point."""

    grain: int

    def read(self, raw: object) -> Fraction:
        amount = super().read(raw)
        if (amount * self.grain).denominator > 1:
            raise Unusable(
                f"{self.key} goes in steps of 1/{self.grain}, "
                f"so it cannot be {format_value(amount)}"
            )
        return amount

    def write(self, value: Fraction) -> Any:
        return int(value) if value.denominator == 1 else float(value)


def in_points(ship: Unit, grains: int) -> int | Fraction:
    return grains if ship.GRAIN == 1 else Fraction(grains, ship.GRAIN)


def hull_placement(design: object) -> Sequence[Field]:
    return [HULL_LOST]


def hull_condition(ship: Unit) -> dict[str, int | Fraction]:
    return {HULL_LOST.key: in_points(ship, max(0, ship.full_hull - ship.hull))}


def check_hull(name: str, full: int | Fraction, lost: int | Fraction) -> None:
    if lost and lost >= full:
        raise Refused(
            f"{name} has {format_value(full)} hull, so it cannot have lost {format_value(lost)}."
        )


def lose_hull(ship: Unit, name: str, placement: Values) -> None:
    """Leave a new ship with the hull that its line of a fleet says."""
    if lost := placement.get(HULL_LOST.key):
        check_hull(name, in_points(ship, ship.full_hull), lost)
        ship.hull = ship.full_hull - int(lost * ship.GRAIN)
