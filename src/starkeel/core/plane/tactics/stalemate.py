"""Calling off a battle in which nobody fires and nobody is getting any nearer."""

from starkeel.core.battle.state import Ending
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.position_orders import is_on_route

IDLE_ROUNDS = 12


def call_off_if_idle(battle: PlaneBattle[ShipType]) -> None:
    """At a round's end, call a stalemate if that makes too many idle rounds in a row."""
    if battle.attacks != battle.attacks_seen:
        battle.attacks_seen = battle.attacks
        battle.last_attack_round = battle.round
        battle.idle_rounds = 0
        return

    battle.idle_rounds += 1
    is_first_lull = battle.last_attack_round == battle.round - 1
    for ship in battle.fighting_ships:
        target = ship.target
        squared = ship.nearest_squared if target is None else ship.squared_distance_to(target)
        if is_first_lull or squared < ship.closest_squared or is_busy(battle, ship):
            ship.closest_squared = squared
            battle.idle_rounds = 0
    if battle.idle_rounds >= IDLE_ROUNDS:
        battle.ending = Ending.STALEMATE


def is_busy(battle: PlaneBattle[ShipType], ship: ShipType) -> bool:
    """May something come of what it is doing, though it is getting no nearer to its target?"""
    # A player can always change a ship's orders.
    if ship.move_order is not None:
        return True

    # It may be getting away.
    enemy = ship.nearest_enemy
    if ship.retreating and enemy is not None:
        is_faster = ship.speed > enemy.speed or not enemy.advanced
        return battle.battlefield.chase_rounds < MAX_DISTANCE or (ship.moved and is_faster)

    # It may be on its way, or in place and waiting for a slow gun.
    if ship.moved:
        return is_on_route(ship)
    return ship.best_range >= 0 and ship.has_enemy_within(ship.longest_range)
