"""Who can see what: the ranges of sight, and whose sight reaches a side's flagship."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from starkeel.kit import once_per_look
from starkeel.kit.plane import Places
from starkeel.rulesets.proposed.battle.state import Battle, Ship

# What can be seen within each per cent of the observer's view range.
CLASS_IN_SIGHT = 100
NAME_IN_SIGHT = 90
EXTERNALS_IN_SIGHT = 70


def is_in_sight(observer: Ship, ship: Ship, per_cent: int) -> bool:
    return observer.squared_distance_to(ship) <= squared_reach(observer.sight, per_cent)


def squared_reach(sight: int, per_cent: int) -> int:
    return (sight * per_cent) ** 2 // 100**2


def sight_lines(battle: Battle, team: int, ship: Ship) -> dict[int, int]:
    """For each view range among the team's observers, the squared distance from the nearest."""
    place = (ship.x, ship.y)
    return {sight: each.squared_distance(place) for sight, each in lookouts(battle, team).items()}


@once_per_look
def lookouts(battle: Battle, team: int) -> dict[int, Places]:
    """Where the team's observers are, by their view range."""
    places: dict[int, list[tuple[int, int]]] = {}
    for ship in observers(battle, team):
        places.setdefault(ship.sight, []).append((ship.x, ship.y))
    return {sight: Places(each) for sight, each in places.items()}


def observers(battle: Battle, team: int) -> list[Ship]:
    """The team's flagships, and the ships that can send to one, directly or from relay to relay."""
    ships = [ship for ship in battle.ships if ship.team == team and ship.fighting]
    if not battle.rulings.sight_needs_relay:
        return ships
    flagships = flagships_among(ships)
    senders = [ship for ship in ships if ship.message_range and ship not in flagships]
    return flagships + senders_heard(flagships, senders)


def flagships_among(ships: list[Ship]) -> list[Ship]:
    """Each side's longest ship; of several, the first."""
    longest: dict[int, Ship] = {}
    for ship in ships:
        if ship.side not in longest or ship.size > longest[ship.side].size:
            longest[ship.side] = ship
    return list(longest.values())


def senders_heard(flagships: list[Ship], senders: list[Ship]) -> list[Ship]:
    """The senders that get through to a flagship."""
    northing = attrgetter("y")
    longest = max((sender.message_range for sender in senders), default=0)
    unheard = sorted(senders, key=northing)
    listeners = list(flagships)
    heard = []
    while listeners and unheard:
        listener = listeners.pop()

        # Only those that are not too far to the north or south can reach it.
        start = bisect_left(unheard, listener.y - longest, key=northing)
        stop = bisect_right(unheard, listener.y + longest, key=northing)
        still_unheard = []
        for sender in unheard[start:stop]:
            if sender.is_within(sender.message_range, listener):
                heard.append(sender)
                listeners.append(sender)
            else:
                still_unheard.append(sender)
        unheard[start:stop] = still_unheard
    return heard
