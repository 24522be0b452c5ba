"""How a design takes the field: alone, as a fleet of copies, or beside ships of other classes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet, number_duplicates
from starkeel.engine.matchup import launch, muster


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
    """The ships of the dearest class start with as many of the others aboard as they can hold."""
    if len(classes) == 1:
        return Fleet.of(*classes[0])
    dearest_first = sorted(classes, key=lambda each: -each.design.price)
    berths: list[Berth] = []
    for design, ships in dearest_first:
        berths += [Fleet.of(design).berths[0]] * ships
    names = number_duplicates([berth.name for berth in berths])
    berths = [berth._replace(name=name) for berth, name in zip(berths, names, strict=True)]

    carriers = berths[: dearest_first[0].ships]
    outside = berths[len(carriers) :]
    aboard: list[Berth] = []
    for carrier in carriers:
        loaded = _load(carrier, outside)
        if not loaded:
            break
        aboard += loaded
        outside = outside[len(loaded) :]
    return Fleet(dearest_first[0].design.name, [*carriers, *aboard, *outside])


def is_carried(berth: Berth) -> bool:
    return bool(berth.placement.get(berth.design.rules.ruleset.carrier_key))


def with_carrier(berth: Berth, carrier: str) -> Berth:
    """Start a ship aboard the carrier of this name or, if the name is empty, aboard none."""
    key = berth.design.rules.ruleset.carrier_key
    if key not in berth.placement:  # these rules have no carriers
        return berth
    return berth._replace(placement={**berth.placement, key: carrier})


def _load(carrier: Berth, craft: Sequence[Berth]) -> list[Berth]:
    """Put as many craft aboard as the rules allow."""
    carried: list[Berth] = []
    for one in craft:
        berth = with_carrier(one, carrier.name)
        if not is_carried(berth):
            break
        try:
            ships = [launch(each, 0, 0) for each in (carrier, *carried, berth)]
            muster(carrier.design.rules, ships)
        except StarkeelError:  # there is no room for it
            break
        carried.append(berth)
    return carried
