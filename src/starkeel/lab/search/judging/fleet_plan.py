"""How a design takes the field: alone, or as a fleet of copies."""

from fractions import Fraction
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet


class FleetPlan(NamedTuple):
    """As many copies of a design as `budget` buys. By default, one alone."""

    budget: Fraction = Fraction()
    most_copies: int = 1

    def copies(self, price: Fraction) -> int:
        affordable = self.budget // price if price > 0 else self.most_copies
        return max(1, min(self.most_copies, affordable))

    def fleet(self, design: Design) -> Fleet:
        return Fleet.of(design, self.copies(design.price))
