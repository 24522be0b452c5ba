"""How a design takes the field: alone, as a fleet of copies, or beside ships of other classes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.search.carriers import is_carried as is_carried
from starkeel.lab.search.fleet_design import FleetDesign, Purchase


class ShipClass(NamedTuple):
    design: Design
    ships: int


class FleetPlan(NamedTuple):
    """As many copies of a design as `budget` buys, beside any `companions`. By default, one."""

    budget: Fraction = Fraction()
    most_copies: int = 1
    companions: tuple[ShipClass, ...] = ()
    escort: Design | None = None
    escort_count: int = 0

    def copies(self, price: Fraction) -> int:
        affordable = self.budget // price if price > 0 else self.most_copies
        return max(1, min(self.most_copies, affordable))

    def classes(self, design: Design) -> tuple[ShipClass, ...]:
        return ShipClass(design, self.copies(design.price)), *self.companions

    def fleet(self, design: Design) -> Fleet:
        return mixed_fleet(self.classes(design))

    def under(self, rules: Rules) -> "FleetPlan":
        return self


def mixed_fleet(classes: Sequence[ShipClass]) -> Fleet:
    """The dearest class comes first, and craft start aboard whatever can carry them."""
    dearest_first = sorted(classes, key=lambda each: -each.design.price)
    return FleetDesign(tuple(Purchase(*each) for each in dearest_first)).fleet
