"""Whose sight reaches a side's commander, who is aboard its flagship."""

import functools
from typing import NamedTuple

from starkeel.rulesets.proposed.state import Battle, Ship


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
    heard = heard_by(radios_of(flagships), radios_of(senders))
    return flagships + [senders[place] for place in heard]


def flagships_among(ships: list[Ship]) -> list[Ship]:
    """Each side's longest ship; of several, the first."""
    longest: dict[int, Ship] = {}
    for ship in ships:
        if ship.side not in longest or ship.size > longest[ship.side].size:
            longest[ship.side] = ship
    return list(longest.values())


def radios_of(ships: list[Ship]) -> tuple[Radio, ...]:
    return tuple(Radio(ship.x, ship.y, ship.message_range) for ship in ships)


@functools.lru_cache(maxsize=64)
def heard_by(flagships: tuple[Radio, ...], senders: tuple[Radio, ...]) -> tuple[int, ...]:
    """The places in `senders` of those that get through.

    It is cached because one report asks the same again for every enemy ship.
    """
    listeners = list(flagships)
    unheard = dict(enumerate(senders))
    while listeners and unheard:
        listener = listeners.pop()
        in_reach = [place for place, sender in unheard.items() if sender.reaches(listener)]
        for place in in_reach:
            listeners.append(unheard.pop(place))
    return tuple(place for place in range(len(senders)) if place not in unheard)
