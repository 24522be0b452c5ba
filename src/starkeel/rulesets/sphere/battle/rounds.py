"""A turn: all move, missiles fly, guns fire, and losses count at the end."""

from starkeel.kit import Answer, Status, Table
from starkeel.kit.plane import (
    aim_gun,
    assess_battle,
    call_off_if_idle,
    commit_damage,
    find_nearest_enemies,
    follow_carrier,
    leave_battle,
    line_up,
    move_all,
    remove_if_lost,
    take_off,
    update_ranges,
)
from starkeel.rulesets.sphere.battle.estimates import TURNS_AHEAD, damage_at, toughness_of
from starkeel.rulesets.sphere.battle.events import Drained, Emptied
from starkeel.rulesets.sphere.battle.fire_control import (
    choose_defender,
    missiles_aimed,
    salvo_damage,
)
from starkeel.rulesets.sphere.battle.gunnery import attack, can_defend, is_point_blank, shoot
from starkeel.rulesets.sphere.battle.state import Battle, Duty, Gun, Ship, Weapon
from starkeel.rulesets.sphere.battle.tactics import (
    can_harm,
    make_first_plans,
    plan_round,
    wants_to_launch,
)


def begin(table: Table, battle: Battle) -> None:
    line_up(table, battle)
    make_first_plans(table, battle)


def play_round(table: Table, battle: Battle) -> None:
    # All choose a target and move at once.
    assess_battle(battle, damage_at, toughness_of)
    for ship in battle.fighting_ships:
        plan_round(table, battle, ship)
    move_all(table, battle)

    # Missiles go first, because a gun that fires on one gives up its attack.
    if battle.rulings.has_missiles:
        exchange_missiles(table, battle)
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for gun in ship.guns:
                fire_gun(table, battle, ship, gun)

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
    call_off_if_idle(battle)


def exchange_missiles(table: Table, battle: Battle) -> None:
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for missile in ship.missiles:
                fire_missile(table, battle, ship, missile)

    # Each gun that fired on a missile has used its shot.
    for ship in battle.fighting_ships:
        for gun in ship.guns[: ship.guns_called]:
            if can_defend(battle, gun):
                spend_shot(table, battle, ship, gun)
            gun.defends = Answer.NOT_GIVEN
        ship.guns_called = 0
        ship.missiles_aimed = 0
        if len(battle.formations) > 2:
            ship.incoming = 0  # only the last team's count is kept, which would favour that team


def fire_missile(table: Table, battle: Battle, ship: Ship, missile: Gun) -> None:
    target = aim(table, battle, ship, missile)
    if target is None:
        return
    target.missiles_aimed = missiles_aimed(ship, target) + 1
    target.missiles_team = ship.team
    if target.chooses_defenders and battle.rulings.defensive_fire and not target.retreating:
        choose_defender(battle, target, ship, missile)
    point_blank = is_point_blank(battle, ship, target)
    attack(table, battle, ship, missile, target, point_blank, not ship.moved)
    spend_shot(table, battle, ship, missile)


def fire_gun(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    target = aim(table, battle, ship, gun)
    if target is not None:
        point_blank = is_point_blank(battle, ship, target)
        shoot(table, battle, ship, gun, target, point_blank, not ship.moved)
        spend_shot(table, battle, ship, gun)


def aim(table: Table, battle: Battle, ship: Ship, gun: Gun) -> Ship | None:
    """The enemy that a weapon attacks this turn, if it is ready and has one."""
    order = gun.order
    if not gun.is_ready(battle.round) or (order is not None and order.duty >= Duty.DEFEND):
        return None
    ordered_target = None if order is None else order.target
    target = aim_gun(table, battle, ship, gun, ordered_target, salvo_damage)
    if target is not None and battle.fighting_count > 2:
        commit_damage(battle, ship, target, salvo_damage(battle, ship, gun, target))
    return target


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
        if ship.endurance < TURNS_AHEAD:
            ship.is_assessed = False  # it is now less of a threat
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
            if not craft.gone and wants_to_launch(craft, carrier):
                take_off(table, battle, craft, carrier)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy)
