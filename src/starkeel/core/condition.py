"""What a ship takes from one battle to the next. Every rule system keeps lost hull; the rest is its own affair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle import Battle, Status, Unit
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Field, Ratio, Values, Whole
from starkeel.core.words import figure, fold

if TYPE_CHECKING:
    from starkeel.core.design import Design
    from starkeel.core.fleet import Berth

HULL_LOST = Whole("hull_lost", "points of hull not yet repaired", high=limits.COUNT**2, default=0)


@dataclass(frozen=True, kw_only=True)
class Points(Ratio):
    """Points of damage, in rules that count `grain` to the point."""

    grain: int

    def read(self, raw: object) -> Fraction:
        amount = super().read(raw)
        if (amount * self.grain).denominator > 1:
            raise Unusable(f"{self.key} goes in steps of 1/{self.grain}, so it cannot be {figure(amount)}")
        return amount

    def write(self, value: Fraction) -> Any:
        return int(value) if value.denominator == 1 else float(value)


def in_points(ship: Unit, grains: int) -> int | Fraction:
    return grains if ship.GRAIN == 1 else Fraction(grains, ship.GRAIN)


def hull_placement(design: "Design") -> Sequence[Field]:
    return [HULL_LOST]


def hull_condition(ship: Unit) -> dict[str, int | Fraction]:
    return {HULL_LOST.key: in_points(ship, max(0, ship.full_hull - ship.hull))}


def check_hull(name: str, full: int | Fraction, lost: int | Fraction) -> None:
    if lost and lost >= full:
        raise Refused(f"{name} has {figure(full)} hull, so it cannot have lost {figure(lost)}.")


def lose_hull(ship: Unit, name: str, placement: Values) -> None:
    """Leave a new ship with the hull that its line of a fleet says."""
    if lost := placement.get(HULL_LOST.key):
        check_hull(name, in_points(ship, ship.full_hull), lost)
        ship.hull = ship.full_hull - int(lost * ship.GRAIN)


class Survivor(NamedTuple):
    """A ship as a battle left it, and the berth that launches it so."""

    berth: "Berth"
    ship: Unit


def survivors_among(ships: Iterable[tuple["Berth", Unit]]) -> list[Survivor]:
    """Those of one side that came through, or left. A craft whose carrier did not is aboard nothing."""
    left = [(berth, ship) for berth, ship in ships if ship.status != Status.DESTROYED and ship.hull > 0]
    names, found = {fold(berth.name) for berth, _ in left}, []
    for berth, ship in left:
        placement = {**berth.placement, **berth.design.rules.ruleset.condition(ship)}
        if placement.get("aboard") and fold(placement["aboard"]) not in names:
            placement["aboard"] = ""
        found.append(Survivor(berth._replace(placement=placement), ship))
    return found


def survivors_of(berths: Sequence[tuple[int, "Berth"]], battle: Battle[Any], side: int) -> list[Survivor]:
    """Of one side of the battle that was mustered from a Matchup's `berths`."""
    pairs = zip(berths, battle.ships, strict=False)
    return survivors_among((berth, ship) for (_, berth), ship in pairs if ship.side == side)
