"""Who can see what: the ranges of sight, and whose sight reaches a side's flagship."""

from functools import lru_cache
from typing import NamedTuple

from starkeel.rulesets.proposed.battle.state import Battle, Ship

# What can be seen within each per cent of the observer's view range.
CLASS_IN_SIGHT = 100
NAME_IN_SIGHT = 90
EXTERNALS_IN_SIGHT = 70


def is_in_sight(observer: Ship, ship: Ship, per_cent: int) -> bool:
    return observer.squared_distance_to(ship) <= (observer.sight * per_cent) ** 2 // 100**2


class Radio(NamedTuple):
    """Where a ship is, and how far it can send."""

    x: int
    y: int
    range: int

    def reaches(self, other: "Radio") -> bool:
        return (other.x - self.x) ** 2 + (other.y - self.y) ** 2 <= self.range**2


def observers(battle: Battle, team: int) -> list[Ship]:
    """The team's flagships, and the ships that can send to one, directly or from relay to relay."""
    ships = [ship for ship in battle.ships if ship.team == team and ship.fighting]
    if not battle.rulings.sight_needs_relay:
        return ships
    flagships = flagships_among(ships)
    senders = [ship for ship in ships if ship.message_range and ship not in flagships]
    heard = senders_heard(radios_of(flagships), radios_of(senders))
    return flagships + [senders[index] for index in heard]


def flagships_among(ships: list[Ship]) -> list[Ship]:
    """Each side's longest ship; of several, the first."""
    longest: dict[int, Ship] = {}
    for ship in ships:
        if ship.side not in longest or ship.size > longest[ship.side].size:
            longest[ship.side] = ship
    return list(longest.values())


def radios_of(ships: list[Ship]) -> tuple[Radio, ...]:
    return tuple(Radio(ship.x, ship.y, ship.message_range) for ship in ships)


@lru_cache(maxsize=64)
def senders_heard(flagships: tuple[Radio, ...], senders: tuple[Radio, ...]) -> tuple[int, ...]:
    """The indexes of the senders that get through to a flagship.

    It is cached because one report asks the same again for every enemy ship.
    """
    listeners = list(flagships)
    unheard = dict(enumerate(senders))
    while listeners and unheard:
        listener = listeners.pop()
        in_reach = [index for index, sender in unheard.items() if sender.reaches(listener)]
        for index in in_reach:
            listeners.append(unheard.pop(index))
    return tuple(index for index in range(len(senders)) if index not in unheard)
