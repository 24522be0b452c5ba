"""Sizing the battle up as a round begins: how tough and how dangerous each ship is."""

from collections.abc import Callable
from typing import Any

from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.nearest import find_nearest_enemies
from starkeel.core.plane.state import Formation, PlaneBattle, ShipType

# (battle, ship, enemy, distance): the hundredths of damage that the ship can expect in a round
DamageAt = Callable[[Any, Any, Any, int], int]

SAMPLES = 6  # a ship's threat is judged against about this many ships of each enemy formation
ARMED_WEIGHT = 16  # in that, an armed ship counts for this many unarmed ones
PRIME = 1_000_000_007  # it keeps a likeness within a word


def assess_battle(
    battle: PlaneBattle[ShipType], damage_at: DamageAt, toughness_of: Callable[[ShipType], int]
) -> None:
    """Note how each ship begins the round, and judge afresh those whose weapons have changed."""
    find_nearest_enemies(battle)
    if battle.was_edited:
        battle.was_edited = False
        for ship in battle.ships:
            ship.is_assessed = False

    all_assessed = True
    for ship in battle.fighting_ships:
        ship.toughness = toughness_of(ship)
        ship.damage_taken = ship.full_hull - ship.hull
        ship.incoming = 0
        if not ship.is_assessed:
            all_assessed = False
    for formation in battle.formations:
        formation.focus = None

    if not all_assessed:
        for index in range(len(battle.formations)):
            for ship in battle.formations[index].fighting_ships:
                if not ship.is_assessed:
                    ship.formation_index = index
                    assess_ship(battle, ship, damage_at)
    battle.has_changed = not all_assessed or battle.assessed_count != battle.fighting_count
    if battle.has_changed:
        battle.assessed_count = battle.fighting_count
        assess_formations(battle.formations)


def assess_ship(battle: PlaneBattle[ShipType], ship: ShipType, damage_at: DamageAt) -> None:
    ship.threat = mean_damage(battle, ship, damage_at)
    if ship.longest_range > 0:
        ship.threat = max(1, ship.threat)

    likeness = ship.threat % PRIME
    for figure in (ship.size, ship.longest_range, ship.speed):
        likeness = (likeness * 1009 + figure) % PRIME
    ship.likeness = 1 + likeness
    ship.planned_for = 0
    ship.is_assessed = True


def mean_damage(battle: PlaneBattle[ShipType], ship: ShipType, damage_at: DamageAt) -> int:
    """What it can do at its closest, to enemies taken evenly from along their lines."""
    total = 0
    weights = 0
    for formation in battle.formations:
        if formation.ships[0].team == ship.team:
            continue
        stride = max(1, formation.count // SAMPLES)
        for index in range(stride // 2, formation.count, stride):
            enemy = formation.ships[index]
            weight = ARMED_WEIGHT if enemy.longest_range > 0 else 1
            total += weight * damage_at(battle, ship, enemy, 0)
            weights += weight
    return total // max(1, weights)


def assess_formations(formations: list[Formation[ShipType]]) -> None:
    for formation in formations:
        assess_formation(formation)
    if len(formations) == 2:
        formations[0].faces_alike = formations[1].is_alike
        formations[1].faces_alike = formations[0].is_alike


def assess_formation(formation: Formation[ShipType]) -> None:
    is_alike = True
    threat = 0
    pace = MAX_DISTANCE
    least_reach = MAX_DISTANCE
    for ship in formation.fighting_ships:
        threat += ship.threat
        if ship.likeness != formation.ships[0].likeness:
            is_alike = False
        if ship.longest_range > 0:
            least_reach = min(least_reach, ship.longest_range)
            if ship.speed > 0:
                pace = min(pace, ship.speed)
    formation.is_alike = is_alike
    formation.threat = threat
    formation.pace = pace

    # Its ships choose their ranges with the shortest-armed friend in mind.
    if least_reach != formation.least_reach:
        formation.least_reach = least_reach
        for ship in formation.fighting_ships:
            ship.planned_for = 0

    formation.is_armed = False
    for ship in formation.ships:
        if ship.longest_range > 0 and not ship.gone:
            formation.is_armed = True
            break


def threat_of(ship: ShipType) -> int:
    """All the firepower that its side would lose with it."""
    return ship.threat + ship.support_threat
