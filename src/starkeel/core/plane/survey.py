"""Lining fleets up, and finding each ship's nearest enemy without measuring every pair."""

from collections.abc import Callable
from typing import Any

from starkeel.core.battle.state import SightChanged
from starkeel.core.dice import Table
from starkeel.core.plane.state import BEARING, M, Plane, Seat, Wing

FAR = 1 << 60
FEW = 12  # ships


def line_up(table: Table, battle: Plane[M]) -> None:
    """Each team forms a line abreast. Three or more draw lots for their seats, which are not quite
    alike.
    """
    wings = battle.wings
    if len(wings) > 2:
        for last in range(len(wings) - 1, 0, -1):
            drawn = table.face(last + 1) - 1
            wings[last], wings[drawn] = wings[drawn], wings[last]
    for index in range(len(wings)):
        form_line(wings[index], battle.ground.seats[index], battle.ground.spacing)
    survey(battle)
    table.tell(SightChanged(battle.round))


def form_line(wing: Wing[M], seat: Seat, spacing: int) -> None:
    count = 0
    for ship in wing.ships:
        count += ship.fighting
    offset = -((count - 1) // 2) * spacing
    for ship in wing.ships:
        ship.x = seat.x + (offset * seat.along_x + BEARING // 2) // BEARING
        ship.y = seat.y + (offset * seat.along_y + BEARING // 2) // BEARING
        if ship.fighting:
            offset += spacing


def survey(battle: Plane[M]) -> None:
    """Bring every fighting ship's `nearest` and `gap` up to date. Ties go to the next team around
    the table.
    """
    if not battle.stirred and not battle.thinned:
        return
    wings = battle.wings
    stirred = battle.stirred
    battle.stirred = battle.thinned = False
    if stirred:
        battle.last_stirred = battle.round
    if (
        len(battle.ships) == 2
        and len(wings) == 2
        and battle.ships[0].fighting
        and battle.ships[1].fighting
    ):
        survey_duel(battle)
        return
    call_roll(battle)
    if not stirred:
        survey_losses(wings)
        return
    for wing in wings:
        sort_wing(wing)
    for own in range(len(wings)):
        for turn in range(own + 1, own + len(wings)):
            scan(wings[own], wings[turn - len(wings)])


def call_roll(battle: Plane[M]) -> None:
    roster = battle.roster
    present = 0
    for ship in battle.ships:
        roster[present] = ship
        present += ship.fighting
    battle.present = present


def survey_losses(wings: list[Wing[M]]) -> None:
    """Ships have gone and none has moved, so only those that have lost their nearest enemy look
    again.
    """
    for wing in wings:
        close_ranks(wing)
    for own in range(len(wings)):
        for ship in wings[own].afloat:
            if ship.nearest is not None and not ship.nearest.fighting:
                ship.nearest = None
                ship.gap = FAR
                for turn in range(own + 1, own + len(wings)):
                    other = wings[turn - len(wings)]
                    look_around(ship, other, first_north_of(other, ship.y))


def survey_duel(battle: Plane[M]) -> None:
    """Most simulated battles are duels, which have nothing to sort or search."""
    one = battle.ships[0]
    other = battle.ships[1]
    battle.roster[0], battle.roster[1], battle.present = one, other, 2
    one.nearest, other.nearest = other, one
    one.gap = other.gap = one.square_to(other)
    for wing in battle.wings:
        wing.count = 1


def close_ranks(wing: Wing[M]) -> None:
    """Move the ships that have gone behind the others, which keep their order."""
    ships = wing.ships
    count = 0
    for index in range(wing.count):
        ship = ships[index]
        ships[index], ships[count] = ships[count], ship
        count += ship.fighting
    wing.count = count


def sort_wing(wing: Wing[M]) -> None:
    """An insertion sort, which is quick because ships seldom pass each other."""
    ships = wing.ships
    count = 0
    west = FAR
    east = -FAR
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fighting:
            ship.nearest = None
            ship.gap = FAR
            west = min(west, ship.x)
            east = max(east, ship.x)
            place = count
            ships[index] = ships[place]
            while place > 0 and ships[place - 1].y > ship.y:
                ships[place] = ships[place - 1]
                place -= 1
            ships[place] = ship
            count += 1
    wing.count = count
    wing.west = west
    wing.east = east


def scan(own: Wing[M], other: Wing[M]) -> None:
    """Both wings are in order, so each ship's latitude is found by going on from the last."""
    level = 0
    for ship in own.afloat:
        while level < other.count and other.ships[level].y < ship.y:
            level += 1
        look_around(ship, other, level)


def look_around(ship: M, other: Wing[M], level: int) -> None:
    """Look north and south from this place in an enemy wing, until the rest of it must be further
    off.
    """
    aside = max(0, other.west - ship.x, ship.x - other.east)
    look_along(ship, other.ships, level, other.count, 1, aside * aside)
    look_along(ship, other.ships, level - 1, -1, -1, aside * aside)


def look_along(
    ship: M, enemies: list[M], place: int, end: int, way: int, least_across: int
) -> None:
    nearest = ship.nearest
    gap = ship.gap
    while place != end:
        enemy = enemies[place]
        dx = enemy.x - ship.x
        dy = enemy.y - ship.y
        if dy * dy + least_across >= gap:
            break
        if dx * dx + dy * dy < gap:
            nearest = enemy
            gap = dx * dx + dy * dy
        place += way
    ship.nearest = nearest
    ship.gap = gap


def first_north_of(wing: Wing[M], y: int) -> int:
    """The place in the wing of its first fighting ship at this latitude or further north."""
    low = 0
    high = wing.count
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if wing.ships[middle].y < y else (low, middle)
    return low


def in_latitudes(wing: Wing[M], south: int, north: int) -> list[M]:
    """Its fighting ships between these two; or all of them, where looking at each is quicker than
    searching.
    """
    if wing.count <= FEW:
        return wing.afloat
    return wing.ships[first_north_of(wing, south) : first_north_of(wing, north + 1)]


def nearest_where(
    battle: Plane[M], ship: M, distance: int, suits: Callable[[Any, M], bool], seeker: Any
) -> M | None:
    """The nearest enemy within `distance` for which `suits(seeker, enemy)` holds."""
    best = None
    least_gap = distance * distance + 1
    if ship.gap >= least_gap:
        return None
    for wing in battle.wings:
        if wing.ships[0].team != ship.team:
            for enemy in in_latitudes(wing, ship.y - distance, ship.y + distance):
                if ship.square_to(enemy) < least_gap and suits(seeker, enemy):
                    best = enemy
                    least_gap = ship.square_to(enemy)
    return best
