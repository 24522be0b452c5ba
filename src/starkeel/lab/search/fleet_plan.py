"""How a design takes the field: alone, as a fleet of copies, or as a flagship with escorts."""

from fractions import Fraction
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.plane.carriers import ABOARD
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.engine.matchup import launch, muster

FLAGSHIP = "Flagship"


class Purse(NamedTuple):
    """As many copies as `stake` buys, up to `most`. Or one, with some `escorts` that are the same
    for every design.
    """

    stake: Fraction = Fraction()
    most: int = 1
    escort: Design | None = None
    escorts: int = 0

    def copies(self, price: Fraction) -> int:
        return max(1, min(self.most, self.stake // price if price > 0 else self.most))

    def fleet(self, design: Design) -> Fleet:
        own = Fleet.of(design, self.copies(design.price))
        if self.escort is None:
            return own
        flagship = own.berths[0]._replace(name=FLAGSHIP)
        craft = Fleet.of(self.escort, self.escorts).berths
        aboard = _stowed(flagship, list(craft)) if ABOARD.key in craft[0].placement else []
        return Fleet(design.name, [flagship, *aboard, *craft[len(aboard) :]])

    def under(self, rules: Rules) -> "Purse":
        return self._replace(escort=self.escort and Design(rules, self.escort.values))


def _stowed(flagship: Berth, craft: list[Berth]) -> list[Berth]:
    """As many as the rules let start aboard."""
    stowed = [
        berth._replace(placement={**berth.placement, ABOARD.key: FLAGSHIP}) for berth in craft
    ]
    for count in range(len(stowed)):
        try:
            muster(
                flagship.design.rules,
                [launch(berth, 0, 0) for berth in (flagship, *stowed[: count + 1])],
            )
        except StarkeelError:
            return stowed[:count]
    return stowed
