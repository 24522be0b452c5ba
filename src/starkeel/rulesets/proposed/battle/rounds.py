"""A round: all move, then all fire, and losses count at the end."""

from starkeel.kit import Table
from starkeel.kit.plane import (
    choose_gun_target,
    find_nearest_enemies,
    leave_battle,
    move_all,
    remove_if_lost,
)
from starkeel.rulesets.proposed.battle.carriers import is_trapped, launch_and_dock
from starkeel.rulesets.proposed.battle.damage import lose_parts, recover_shields
from starkeel.rulesets.proposed.battle.events import AimLost, Spoke
from starkeel.rulesets.proposed.battle.gunnery import can_hit, find_aimed_part, shoot
from starkeel.rulesets.proposed.battle.state import Battle, Gun, Ship
from starkeel.rulesets.proposed.battle.tactics import (
    can_harm,
    choose_aim,
    plan_round,
    steer_craft_home,
)
from starkeel.rulesets.proposed.catalog import Role


def play_round(table: Table, battle: Battle) -> None:
    # All send their messages, choose a target and move at once.
    find_nearest_enemies(battle)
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


def fire(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    """Fire one salvo, after which the gun cools down."""
    order = gun.order
    if order is not None and order.hold:
        return
    ordered_target = None if order is None else order.target
    target = choose_gun_target(table, battle, ship, gun, ordered_target, can_hit)
    if target is None:
        return

    rate = gun.single_rate if order is not None and order.single else gun.usual_rate
    aim = choose_aim(ship, gun)
    gun.ready = battle.round + rate.period
    battle.attacks += rate.shots
    for _ in range(rate.shots):
        external = find_aimed_part(aim, ship, target)
        if external is None and aim.role != Role.HULL and aim is not ship.build.aim:
            table.tell(AimLost(ship, gun))  # only an aim from this round's orders is reported
        shoot(table, ship, gun, target, external)


def end_round(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.part_wrecked:
        lose_parts(table, battle.rulings, ship)
    if battle.rulings.shield_recovery:
        recover_shields(ship, battle.rulings.shield_recovery)
    remove_if_lost(table, battle, ship)
    if ship.jump_round <= battle.round and ship.fighting:
        leave_battle(table, battle, ship)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy) and not is_trapped(ship) and not is_trapped(enemy)
