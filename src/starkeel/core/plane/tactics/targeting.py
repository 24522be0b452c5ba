"""Choosing the enemy that a ship steers by."""

from starkeel.core.battle.standing_orders import NO_NAME, Priority, target_score
from starkeel.core.battle.state import NEVER, TargetLost
from starkeel.core.battle.threat import HUNDREDTHS, threat_removed
from starkeel.core.dice import Table
from starkeel.core.plane.geometry import root_rounded_up
from starkeel.core.plane.movement import backing_speed
from starkeel.core.plane.nearest import candidates_near, nearest_enemy_where
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.assessment import DamageAt, threat_of

MOST_CANDIDATES = 48  # tactics weigh no more of a formation than this, so that large battles scale
RETHINK_ROUNDS = 4  # how often a ship looks for a better target while nothing else changes
NAMED = 1 << 56  # a rank above any size, damage or squared distance


def choose_enemy(
    table: Table, battle: PlaneBattle[ShipType], ship: ShipType, damage_at: DamageAt
) -> None:
    """Set a ship's `target`: the one that was ordered, or else the best in sight."""
    ordered_target = ship.ordered_target
    if ordered_target is not None:
        if ordered_target.fighting:
            ship.target = ordered_target
            return
        table.tell(TargetLost(ship))

    if not ship.has_enemy_within(ship.sight):
        ship.target = None
    elif battle.formations[ship.formation_index].faces_alike and not has_preference(ship):
        ship.target = ship.nearest_enemy
    elif not can_keep_target(battle, ship):
        ship.target = best_enemy(battle, ship, damage_at)


def has_preference(ship: ShipType) -> bool:
    """Do its standing orders say anything of whom to attack?"""
    orders = ship.standing_orders
    names_a_target = orders.target_ship != NO_NAME
    return orders.priority != Priority.THREAT or names_a_target or ship.ward is not None


def rank_by_orders(ship: ShipType, enemy: ShipType) -> int:
    """How much the ship's standing orders prefer this enemy."""
    orders = ship.standing_orders
    rank = NAMED if enemy.identity.is_called(orders.target_ship) else 0
    if orders.priority == Priority.NEAREST:
        return rank - ship.squared_distance_to(enemy)
    if orders.priority == Priority.WEAKEST:
        return rank + enemy.damage_taken  # its hull may already show this round's dice
    if orders.priority != Priority.THREAT:
        return rank + target_score(orders.priority, enemy)

    # An escort turns on those that can fire on its ward.
    ward = ship.ward
    if ward is not None and enemy.threat > 0 and enemy.is_within(enemy.longest_range, ward):
        return rank + 1
    return rank


def can_keep_target(battle: PlaneBattle[ShipType], ship: ShipType) -> bool:
    """A ship stays with a target that it is fighting, and for a while with one that it is after."""
    target = ship.target
    orders = ship.standing_orders
    if target is None or not target.fighting or not ship.can_see_details(target):
        return False
    if orders.target_ship != NO_NAME and not target.identity.is_called(orders.target_ship):
        return False
    if orders.priority == Priority.NEAREST or ship.ward is not None or ship.best_range < 0:
        return False

    is_engaged = ship.is_within(ship.standoff_range, target)
    if orders.priority != Priority.THREAT:
        return is_engaged
    if threat_of(target) == 0:
        return False
    return is_engaged or not (battle.has_changed or battle.round % RETHINK_ROUNDS == 0)


def best_enemy(
    battle: PlaneBattle[ShipType], ship: ShipType, damage_at: DamageAt
) -> ShipType | None:
    """The best of the enemies that it can harm and whose details it can see."""
    by_orders = has_preference(ship)
    by_threat = ship.standing_orders.priority == Priority.THREAT
    most = NEVER if by_orders else MOST_CANDIDATES
    best = None
    best_rank = 0
    best_worth = 0.0
    for formation in battle.formations:
        if formation.ships[0].team == ship.team:
            continue
        for enemy in candidates_near(formation, ship, ship.sight, most):
            if not ship.can_see_details(enemy):
                continue
            rank = rank_by_orders(ship, enemy) if by_orders else 0
            if best is not None and rank < best_rank:
                continue
            worth = worth_of_chasing(battle, ship, enemy, damage_at)
            if worth > 0 and not by_threat:
                worth = closeness(ship, enemy)
            if worth > 0 and (best is None or rank > best_rank or worth > best_worth):
                best = enemy
                best_rank = rank
                best_worth = worth

    # With no armed target in view, it goes to look at any enemy that it cannot make out.
    is_poor = best is None or (not by_orders and threat_of(best) == 0)
    if is_poor and ship.longest_range > 0 and ship.detail_per_cent < 100:
        unknown = nearest_enemy_where(battle, ship, ship.sight, is_unknown, ship)
        if unknown is not None:
            return unknown
    return ship.nearest_enemy if best is None else best


def closeness(ship: ShipType, enemy: ShipType) -> float:
    return 1.0 / float(1 + ship.squared_distance_to(enemy))


def worth_of_chasing(
    battle: PlaneBattle[ShipType], ship: ShipType, enemy: ShipType, damage_at: DamageAt
) -> float:
    """The threat that a round's fire removes, shared over the rounds that it takes to get there."""
    if ship.longest_range == 0:
        # An unarmed ship steers by the nearest danger.
        return closeness(ship, enemy) if enemy.threat > 0 else 0.0

    damage = damage_at(battle, ship, enemy, 0)
    worth = threat_removed(threat_of(enemy), damage, HUNDREDTHS * enemy.toughness)

    # It must come as far as the nearest enemy in any case.
    distance = root_rounded_up(ship.squared_distance_to(enemy))
    detour = distance - max(ship.standoff_range, root_rounded_up(ship.nearest_squared))
    closing_speed = float(ship.speed - flight_speed(battle, enemy))
    rounds = float(max(0, detour)) / max(0.25, closing_speed)

    # Of enemies that are worth the same, the nearest is best.
    return worth / (1.0 + rounds + float(distance) / 1000)


def flight_speed(battle: PlaneBattle[ShipType], ship: ShipType) -> int:
    """How fast it is drawing away, going by its last move."""
    if ship.rounds_retreating > 0:
        return ship.speed
    return backing_speed(battle, ship) if ship.backed_away else 0


def is_unknown(ship: ShipType, enemy: ShipType) -> bool:
    return not ship.can_see_details(enemy)


def target_in_range(ship: ShipType, distance: int) -> ShipType | None:
    """The ship's target if that is within `distance`, or else its nearest enemy if that is."""
    target = ship.target
    nearest = ship.nearest_enemy
    if (
        target is not nearest
        and target is not None
        and target.fighting
        and ship.is_within(distance, target)
    ):
        return target
    return nearest if ship.has_enemy_within(distance) else None
