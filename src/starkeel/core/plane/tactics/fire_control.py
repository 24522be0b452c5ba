"""Sharing out a team's fire. It is simultaneous, so it goes by what is aimed, not by what hits."""

from collections.abc import Callable
from typing import Any

from starkeel.core.battle.standing_orders import Priority
from starkeel.core.battle.state import NEVER
from starkeel.core.battle.threat import HUNDREDTHS, threat_removed, worth_of_attack
from starkeel.core.dice import Table
from starkeel.core.plane.events import Redirected
from starkeel.core.plane.nearest import candidates_near
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.assessment import threat_of
from starkeel.core.plane.tactics.targeting import (
    MOST_CANDIDATES,
    NAMED,
    has_preference,
    rank_by_orders,
)

# (battle, ship, gun, enemy): the hundredths of damage that the gun can expect if it fires now
SalvoDamage = Callable[[Any, Any, Any, Any], int]


def aim_gun(
    table: Table,
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    gun: Any,
    ordered_target: ShipType | None,
    salvo_damage: SalvoDamage,
) -> ShipType | None:
    """Choose whom a gun, which has a `name` and a `range`, fires at. With None it holds fire."""
    # The gun's own orders come before the ship's.
    wanted = ship.ordered_target if ordered_target is None else ordered_target
    if wanted is not None:
        if wanted.fighting and ship.is_within(gun.range, wanted):
            return wanted
        table.tell(Redirected(ship, gun))
    return choose_fire_target(battle, ship, gun, salvo_damage)


def choose_fire_target(
    battle: PlaneBattle[ShipType], ship: ShipType, gun: Any, salvo_damage: SalvoDamage
) -> ShipType | None:
    """Whom a gun fires at when this round's orders do not say."""
    nearest = ship.nearest_enemy
    if nearest is None or not ship.has_enemy_within(gun.range):
        return None
    if battle.fighting_count == 2:
        return nearest if salvo_damage(battle, ship, gun, nearest) > 0 else None
    if has_preference(ship):
        return best_in_range(battle, ship, gun, True, salvo_damage)

    # It joins in on its team's last choice, if that is as good a target for this gun.
    own = battle.formations[ship.formation_index]
    focus = own.focus
    if focus is not None and is_open(battle, ship, gun, focus):
        damage = salvo_damage(battle, ship, gun, focus)
        if damage == own.focus_damage or (own.faces_alike and damage > 0):
            return focus

    target = best_in_range(battle, ship, gun, False, salvo_damage)
    if target is not None and threat_of(target) > 0 and target.toughness > 1:
        own.focus = target
        own.focus_damage = salvo_damage(battle, ship, gun, target)
    return target


def is_open(battle: PlaneBattle[ShipType], ship: ShipType, gun: Any, enemy: ShipType) -> bool:
    """Is the enemy in the gun's range, and is there too little aimed at it as yet?"""
    return damage_needed(battle, ship, enemy) > 0 and ship.is_within(gun.range, enemy)


def best_in_range(
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    gun: Any,
    by_orders: bool,
    salvo_damage: SalvoDamage,
) -> ShipType | None:
    """The enemy that the standing orders prefer, or else on which the gun removes most threat."""
    best = None
    best_rank = 0
    best_worth = 0.0
    most = NEVER if by_orders else MOST_CANDIDATES
    for formation in battle.formations:
        if formation.ships[0].team == ship.team:
            continue
        for enemy in candidates_near(formation, ship, gun.range, most):
            if not ship.is_within(gun.range, enemy):
                continue
            damage = salvo_damage(battle, ship, gun, enemy)
            if damage <= 0:
                continue
            toughness = HUNDREDTHS * enemy.toughness
            incoming = incoming_damage(ship, enemy)
            if enemy.toughness == 1 and incoming < toughness:
                damage = max(1, chance_of_first_hit(damage, incoming))
                worth = threat_removed(threat_of(enemy), damage, toughness)
            else:
                worth = worth_of_attack(threat_of(enemy), damage, toughness, incoming)
            rank = rank_for_fire(ship, enemy, incoming >= toughness) if by_orders else 0
            if best is None or rank > best_rank or (rank == best_rank and worth > best_worth):
                best = enemy
                best_rank = rank
                best_worth = worth

    # In a great crowd, those that it weighed may all have been out of range.
    nearest = ship.nearest_enemy
    if best is None and nearest is not None and salvo_damage(battle, ship, gun, nearest) > 0:
        return nearest
    return best


def chance_of_first_hit(chance: int, incoming: int) -> int:
    """Where one hit destroys, a shot counts only if those before it miss. So fire is spread."""
    return min(chance, HUNDREDTHS) * (HUNDREDTHS - incoming) // HUNDREDTHS


def rank_for_fire(ship: ShipType, enemy: ShipType, is_covered: bool) -> int:
    """Orders prefer no enemy that has enough aimed at it already."""
    if is_covered:
        return 0 if ship.standing_orders.priority == Priority.THREAT else -NAMED
    return rank_by_orders(ship, enemy)


def incoming_damage(ship: ShipType, enemy: ShipType) -> int:
    return enemy.incoming if enemy.incoming_team == ship.team else 0


def damage_needed(battle: PlaneBattle[ShipType], ship: ShipType, enemy: ShipType) -> int:
    """The hundredths of damage that the ship's team has yet to aim at an enemy, to destroy it."""
    return HUNDREDTHS * enemy.toughness - incoming_damage(ship, enemy)


def commit_damage(
    battle: PlaneBattle[ShipType], ship: ShipType, enemy: ShipType, damage: int
) -> None:
    """Note that the ship has aimed this many hundredths of damage at an enemy."""
    incoming = incoming_damage(ship, enemy)
    if enemy.toughness == 1 and damage < HUNDREDTHS and 0 < incoming < HUNDREDTHS:
        damage = max(1, chance_of_first_hit(damage, incoming))
    enemy.incoming = incoming + damage
    enemy.incoming_team = ship.team
