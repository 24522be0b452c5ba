"""How a design takes the field: alone, as a fleet of copies, or as a flagship with escorts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.engine.matchup import launch, muster

FLAGSHIP = "Flagship"


class FleetPlan(NamedTuple):
    """As many copies of a design as `budget` buys, or one with escorts. By default, one alone."""

    budget: Fraction = Fraction()
    most_copies: int = 1
    escort: Design | None = None
    escort_count: int = 0

    def copies(self, price: Fraction) -> int:
        affordable = self.budget // price if price > 0 else self.most_copies
        return max(1, min(self.most_copies, affordable))

    def fleet(self, design: Design) -> Fleet:
        fleet = Fleet.of(design, self.copies(design.price))
        if self.escort is None:
            return fleet
        flagship = fleet.berths[0]._replace(name=FLAGSHIP)
        escorts = Fleet.of(self.escort, self.escort_count).berths
        carried = _load_escorts(flagship, escorts)
        return Fleet(design.name, [flagship, *carried, *escorts[len(carried) :]])

    def under(self, rules: Rules) -> "FleetPlan":
        if self.escort is None:
            return self
        return self._replace(escort=Design(rules, self.escort.values))


def is_carried(berth: Berth) -> bool:
    return bool(berth.placement.get(berth.design.rules.ruleset.carrier_key))


def with_carrier(berth: Berth, carrier: str) -> Berth:
    """Start a ship aboard the carrier of this name or, if the name is empty, aboard none."""
    key = berth.design.rules.ruleset.carrier_key
    if key not in berth.placement:  # these rules have no carriers
        return berth
    return berth._replace(placement={**berth.placement, key: carrier})


def _load_escorts(flagship: Berth, escorts: Sequence[Berth]) -> list[Berth]:
    """Put as many escorts aboard as the rules allow."""
    carried: list[Berth] = []
    for escort in escorts:
        berth = with_carrier(escort, FLAGSHIP)
        if not is_carried(berth):
            break
        try:
            ships = [launch(each, 0, 0) for each in (flagship, *carried, berth)]
            muster(flagship.design.rules, ships)
        except StarkeelError:  # there is no room for it
            break
        carried.append(berth)
    return carried
