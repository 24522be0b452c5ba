"""The ships that come out of a battle, ready for the next."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle, Status, Unit
from starkeel.core.ships.fleet import Berth
from starkeel.core.text.words import fold


class Survivor(NamedTuple):
    """A ship as a battle left it, and the berth that launches it so."""

    berth: Berth
    ship: Unit


def survivors_among(ships: Iterable[tuple[Berth, Unit]]) -> list[Survivor]:
    """Those of one side that came through, or left. A craft whose carrier did not is aboard
    nothing.
    """
    left = [
        (berth, ship) for berth, ship in ships if ship.status != Status.DESTROYED and ship.hull > 0
    ]
    names = {fold(berth.name) for berth, _ in left}
    found = []
    for berth, ship in left:
        ruleset = berth.design.rules.ruleset
        placement = {**berth.placement, **ruleset.condition(ship)}
        carrier = placement.get(ruleset.carrier_key)
        if carrier and fold(carrier) not in names:
            placement[ruleset.carrier_key] = ""
        found.append(Survivor(berth._replace(placement=placement), ship))
    return found


def survivors_of(
    berths: Sequence[tuple[int, Berth]], battle: Battle[Any], side: int
) -> list[Survivor]:
    """Of one side of the battle that was mustered from a Matchup's `berths`."""
    pairs = zip(berths, battle.ships, strict=False)
    return survivors_among((berth, ship) for (_, berth), ship in pairs if ship.side == side)
