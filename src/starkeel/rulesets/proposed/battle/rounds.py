"""A round: all move, then all fire, and losses count at the end."""

from starkeel.kit import Table
from starkeel.kit.plane import (
    aim_gun,
    assess_battle,
    call_off_if_idle,
    commit_damage,
    leave_battle,
    move_all,
    remove_if_lost,
)
from starkeel.rulesets.proposed.battle.carriers import is_trapped, launch_and_dock
from starkeel.rulesets.proposed.battle.damage import lose_parts, recover_shields
from starkeel.rulesets.proposed.battle.estimates import (
    damage_at,
    find_weak_spot,
    learn_hull,
    shot_damage,
    toughness_of,
)
from starkeel.rulesets.proposed.battle.events import AimLost, Spoke
from starkeel.rulesets.proposed.battle.gunnery import find_aimed_part, shoot
from starkeel.rulesets.proposed.battle.state import Battle, Gun, Ship
from starkeel.rulesets.proposed.battle.tactics import (
    can_harm,
    choose_aim,
    choose_rate,
    plan_round,
    salvo_damage,
    steer_craft_home,
)
from starkeel.rulesets.proposed.catalog import Role


def play_round(table: Table, battle: Battle) -> None:
    # All send their messages, choose a target and move at once.
    assess_battle(battle, damage_at, toughness_of)
    for ship in battle.fighting_ships:
        if ship.orders is not None and ship.orders.has_message and ship.message_range:
            table.tell(Spoke(ship))
        plan_round(table, battle, ship)
    if battle.rulings.has_craft:
        steer_craft_home(battle)
    move_all(table, battle)

    # Every gun that has cooled down fires.
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for gun in ship.guns:
                if gun.ready <= battle.round:
                    fire(table, battle, ship, gun)

    # Losses count, and then craft launch and dock.
    for ship in battle.fighting_ships:
        end_round(table, battle, ship)
    if battle.rulings.has_craft:
        launch_and_dock(table, battle)
    call_off_if_idle(battle)


def fire(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    """Fire one salvo, after which the gun cools down."""
    order = gun.order
    if order is not None and order.hold:
        return
    ordered_target = None if order is None else order.target
    target = aim_gun(table, battle, ship, gun, ordered_target, salvo_damage)
    if target is None:
        return

    rate = choose_rate(battle, ship, gun, target)
    aim = choose_aim(battle, ship, gun, target)
    if battle.fighting_count > 2:
        commit_damage(battle, ship, target, rate.shots * shot_damage(gun, gun.damage, target))
    gun.ready = battle.round + rate.period
    battle.attacks += rate.shots
    for _ in range(rate.shots):
        external = find_aimed_part(aim, ship, target)
        if external is None and aim.role != Role.HULL and is_aimed_by_order(ship, gun):
            table.tell(AimLost(ship, gun))
        shoot(table, ship, gun, target, external)


def is_aimed_by_order(ship: Ship, gun: Gun) -> bool:
    """Do this round's orders say where the gun aims?"""
    if gun.order is not None and gun.order.aim is not None:
        return True
    return ship.orders is not None and ship.orders.aim is not None


def end_round(table: Table, battle: Battle, ship: Ship) -> None:
    learn_hull(ship)
    if ship.part_wrecked:
        lose_parts(table, battle.rulings, ship)
    if ship.part_hit:
        ship.part_hit = False
        find_weak_spot(ship)
    if battle.rulings.shield_recovery:
        recover_shields(ship, battle.rulings.shield_recovery)
    remove_if_lost(table, battle, ship)
    if ship.jump_round <= battle.round and ship.fighting:
        leave_battle(table, battle, ship)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy) and not is_trapped(ship) and not is_trapped(enemy)
