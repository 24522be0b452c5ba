"""Finding each ship's nearest enemy without measuring every pair.

Each formation is kept sorted from south to north. A ship searches an enemy formation outwards
from its own y, and stops once the difference in y alone rules out the rest.
"""

from collections.abc import Callable
from typing import Any

from starkeel.core.plane.state import Formation, PlaneBattle, ShipType

INFINITY = 1 << 60  # more than any coordinate or squared distance
SMALL_FORMATION = 12  # for this many ships, looking at each is quicker than a binary search


def find_nearest_enemies(battle: PlaneBattle[ShipType]) -> None:
    """Bring `fighting_ships`, and the `nearest_enemy` of each of them, up to date.

    Between enemies that are equally near, the next team around the table is chosen.
    """
    if not battle.positions_changed and not battle.ships_removed:
        return
    formations = battle.formations
    positions_changed = battle.positions_changed
    battle.positions_changed = False
    battle.ships_removed = False

    ships = battle.ships
    if len(ships) == 2 and len(formations) == 2 and ships[0].fighting and ships[1].fighting:
        update_duel(battle)
        return

    update_roster(battle)
    if positions_changed:
        update_after_moves(formations)
    else:
        update_after_losses(formations)


def update_duel(battle: PlaneBattle[ShipType]) -> None:
    """Most simulated battles are duels, which have nothing to sort or search."""
    one = battle.ships[0]
    other = battle.ships[1]
    battle.roster[0] = one
    battle.roster[1] = other
    battle.fighting_count = 2
    one.nearest_enemy = other
    other.nearest_enemy = one
    one.nearest_squared = one.squared_distance_to(other)
    other.nearest_squared = one.nearest_squared
    for formation in battle.formations:
        formation.count = 1


def update_roster(battle: PlaneBattle[ShipType]) -> None:
    roster = battle.roster
    count = 0
    for ship in battle.ships:
        roster[count] = ship  # the next ship overwrites one that is not fighting
        count += ship.fighting
    battle.fighting_count = count


def update_after_moves(formations: list[Formation[ShipType]]) -> None:
    for formation in formations:
        sort_formation(formation)
    teams = len(formations)
    for own in range(teams):
        for other in range(own + 1, own + teams):
            search_for_all(formations[own], formations[other - teams])


def update_after_losses(formations: list[Formation[ShipType]]) -> None:
    """No ship has moved, so only those whose nearest enemy has gone need to search again."""
    for formation in formations:
        drop_losses(formation)
    teams = len(formations)
    for own in range(teams):
        for ship in formations[own].fighting_ships:
            if ship.nearest_enemy is not None and not ship.nearest_enemy.fighting:
                ship.nearest_enemy = None
                ship.nearest_squared = INFINITY
                for other in range(own + 1, own + teams):
                    enemies = formations[other - teams]
                    search_outwards(ship, enemies, first_index_from(enemies, ship.y))


def drop_losses(formation: Formation[ShipType]) -> None:
    """Move the ships that have gone behind the others, which keep their order."""
    ships = formation.ships
    count = 0
    for index in range(formation.count):
        ship = ships[index]
        ships[index] = ships[count]
        ships[count] = ship
        ship.place_in_formation = count
        count += ship.fighting
    formation.count = count


def sort_formation(formation: Formation[ShipType]) -> None:
    """Sort the fighting ships from south to north, and clear their nearest enemies.

    It is an insertion sort, which is quick because ships seldom pass each other.
    """
    ships = formation.ships
    count = 0
    west = INFINITY
    east = -INFINITY
    for index in range(len(ships)):
        ship = ships[index]
        if not ship.fighting:
            continue
        ship.nearest_enemy = None
        ship.nearest_squared = INFINITY
        west = min(west, ship.x)
        east = max(east, ship.x)

        # Insert it among the first `count`, which are in order.
        place = count
        ships[index] = ships[place]
        while place > 0 and ships[place - 1].y > ship.y:
            ships[place] = ships[place - 1]
            place -= 1
        ships[place] = ship
        count += 1
    for place in range(count):
        ships[place].place_in_formation = place
    formation.count = count
    formation.west = west
    formation.east = east


def search_for_all(own: Formation[ShipType], enemies: Formation[ShipType]) -> None:
    """Both formations are sorted, so each ship's starting index follows on from the last."""
    start = 0
    for ship in own.fighting_ships:
        while start < enemies.count and enemies.ships[start].y < ship.y:
            start += 1
        search_outwards(ship, enemies, start)


def search_outwards(ship: ShipType, enemies: Formation[ShipType], start: int) -> None:
    """Search north and then south from an index in an enemy formation."""
    least_dx = max(0, enemies.west - ship.x, ship.x - enemies.east)
    search_one_way(ship, enemies.ships, start, enemies.count, 1, least_dx * least_dx)
    search_one_way(ship, enemies.ships, start - 1, -1, -1, least_dx * least_dx)


def search_one_way(
    ship: ShipType, enemies: list[ShipType], index: int, stop: int, way: int, least_dx_squared: int
) -> None:
    nearest = ship.nearest_enemy
    nearest_squared = ship.nearest_squared
    while index != stop:
        enemy = enemies[index]
        dx = enemy.x - ship.x
        dy = enemy.y - ship.y
        if dy * dy + least_dx_squared >= nearest_squared:
            break  # the rest are further still
        if dx * dx + dy * dy < nearest_squared:
            nearest = enemy
            nearest_squared = dx * dx + dy * dy
        index += way
    ship.nearest_enemy = nearest
    ship.nearest_squared = nearest_squared


def first_index_from(formation: Formation[ShipType], y: int) -> int:
    """The index of the first fighting ship at this y or further north."""
    low = 0
    high = formation.count
    while low < high:
        middle = (low + high) >> 1
        if formation.ships[middle].y < y:
            low = middle + 1
        else:
            high = middle
    return low


def candidates_between(formation: Formation[ShipType], south: int, north: int) -> list[ShipType]:
    """Fighting ships that include all whose y is from `south` to `north`."""
    if formation.count <= SMALL_FORMATION:
        return formation.fighting_ships
    start = first_index_from(formation, south)
    stop = first_index_from(formation, north + 1)
    return formation.ships[start:stop]


def candidates_near(
    formation: Formation[ShipType], ship: ShipType, distance: int, most: int
) -> list[ShipType]:
    """Up to `most` enemies of a formation, among which are those within `distance` of the ship."""
    if formation.count <= SMALL_FORMATION:
        return formation.fighting_ships

    # Go out both ways from its nearest enemy.
    enemies = formation.ships
    nearest = ship.nearest_enemy
    if nearest is not None and nearest.team == enemies[0].team:
        middle = nearest.place_in_formation
    else:
        middle = first_index_from(formation, ship.y)
    start = middle
    while start > max(0, middle - most // 2) and enemies[start - 1].y >= ship.y - distance:
        start -= 1
    stop = middle
    while stop < min(formation.count, start + most) and enemies[stop].y <= ship.y + distance:
        stop += 1
    return enemies[start:stop]


def nearest_enemy_where(
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    distance: int,
    suits: Callable[[Any, ShipType], bool],
    context: Any,
) -> ShipType | None:
    """The nearest enemy within `distance` for which `suits(context, enemy)` is true."""
    if not ship.has_enemy_within(distance):
        return None
    best = None
    best_squared = distance * distance + 1
    for formation in battle.formations:
        if formation.ships[0].team == ship.team:
            continue
        for enemy in candidates_between(formation, ship.y - distance, ship.y + distance):
            squared = ship.squared_distance_to(enemy)
            if squared < best_squared and suits(context, enemy):
                best = enemy
                best_squared = squared
    return best
