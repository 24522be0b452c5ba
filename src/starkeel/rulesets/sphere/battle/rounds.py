"""A turn: all move, missiles fly, guns fire, and losses count at the end."""

from collections.abc import Callable

from starkeel.kit import Status, Table
from starkeel.kit.plane import (
    choose_gun_target,
    find_nearest_enemies,
    follow_carrier,
    leave_battle,
    move_all,
    remove_if_lost,
    take_off,
    update_ranges,
)
from starkeel.rulesets.sphere.battle.events import Drained, Emptied
from starkeel.rulesets.sphere.battle.gunnery import attack, can_defend, is_point_blank, shoot
from starkeel.rulesets.sphere.battle.state import Battle, Duty, Gun, Ship, Weapon
from starkeel.rulesets.sphere.battle.tactics import (
    can_harm,
    could_hurt,
    has_a_chance_now,
    plan_round,
    should_save_shot,
    spread_fire,
    wants_to_launch,
)


def play_round(table: Table, battle: Battle) -> None:
    # All choose a target and move at once.
    find_nearest_enemies(battle)
    for ship in battle.fighting_ships:
        plan_round(table, battle, ship)
    move_all(table, battle)

    # Missiles go first, because a gun that fires on one gives up its attack.
    if battle.rulings.has_missiles:
        exchange_missiles(table, battle)
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for gun in ship.guns:
                fire(table, battle, ship, gun, shoot)

    # Losses count, and then vehicles launch.
    any_drained = False
    for ship in battle.fighting_ships:
        end_turn(table, battle, ship)
        if ship.endurance <= 0:
            any_drained = True
    if any_drained:
        withdraw_drained(table, battle)
    if battle.rulings.has_craft:
        launch_vehicles(table, battle)


def exchange_missiles(table: Table, battle: Battle) -> None:
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for missile in ship.missiles:
                fire(table, battle, ship, missile, attack)

    # Each gun that fired on a missile has used its shot.
    for ship in battle.fighting_ships:
        for gun in ship.guns[: ship.guns_called]:
            if can_defend(battle, gun):
                spend_shot(table, battle, ship, gun)
        ship.guns_called = 0


def fire(table: Table, battle: Battle, ship: Ship, gun: Gun, resolve: Callable[..., int]) -> None:
    """Fire one weapon, if it is ready and has a target. `resolve` is `attack` or `shoot`."""
    order = gun.order
    if not gun.is_ready(battle.round) or (order is not None and order.duty >= Duty.DEFEND):
        return
    ordered_target = None if order is None else order.target
    target = choose_gun_target(table, battle, ship, gun, ordered_target, could_hurt)
    if target is None:
        return

    # If orders did not name the target, tactics may turn to another or hold fire.
    is_ordered = target is ship.ordered_target or (order is not None and target is order.target)
    if not is_ordered:
        if gun.weapon.limited and should_save_shot(battle, ship, gun, target):
            return
        if len(battle.ships) > 2:
            target = spread_fire(battle, ship, gun, target)
        if target.build.warship and not has_a_chance_now(battle, ship, gun, target):
            return  # it keeps its batteries and slow guns for the point-blank run

    resolve(table, battle, ship, gun, target, is_point_blank(battle, ship, target), not ship.moved)
    spend_shot(table, battle, ship, gun)


def spend_shot(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    battle.attacks += 1
    ship.fired = True
    gun.ready = battle.round + gun.weapon.period
    if gun.weapon.limited:
        gun.shots -= 1
        if gun.shots == 0:
            ship.emptied = True
            if not has_shots_left(ship, gun.weapon):
                table.tell(Emptied(ship, gun))


def has_shots_left(ship: Ship, weapon: Weapon) -> bool:
    """Can any of the unit's copies of this weapon still fire?"""
    for gun in ship.weapons:
        if gun.weapon is weapon and gun.shots:
            return True
    return False


def end_turn(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.emptied:
        update_ranges(ship, ship.weapons)
        ship.emptied = False
    if ship.build.on_batteries and (ship.fired or battle.rulings.every_turn_drains):
        ship.endurance -= 1
    ship.fired = False
    if battle.rulings.sink_recovery:
        ship.sink = max(0, ship.sink - battle.rulings.sink_recovery)
    remove_if_lost(table, battle, ship)


def withdraw_drained(table: Table, battle: Battle) -> None:
    """A unit whose batteries are flat must leave, unless it has just won."""
    find_nearest_enemies(battle)
    for ship in battle.fighting_ships:
        if ship.endurance <= 0 and ship.nearest_enemy is not None:
            table.tell(Drained(ship))
            leave_battle(table, battle, ship)


def launch_vehicles(table: Table, battle: Battle) -> None:
    for craft in battle.ships:
        carrier = craft.carrier
        if craft.status == Status.STOWED and carrier is not None:
            follow_carrier(table, craft, carrier)
            if not craft.gone and wants_to_launch(craft):
                take_off(table, battle, craft, carrier)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy)
