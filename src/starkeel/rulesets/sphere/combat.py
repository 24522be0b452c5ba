"""A turn: all move, missiles fly, guns fire, and losses count at the end."""

from collections.abc import Callable

from starkeel.kit import Left, Status, Table
from starkeel.kit.plane import (
    count_loss,
    is_settled,
    learn_ranges,
    move_all,
    pick_target,
    remove,
    rides_on,
    survey,
    take_off,
)
from starkeel.rulesets.sphere.events import Drained, Emptied
from starkeel.rulesets.sphere.gunnery import attack, is_on_guard, is_point_blank, shoot
from starkeel.rulesets.sphere.state import Battle, Duty, Gun, Ship
from starkeel.rulesets.sphere.tactics import (
    can_harm,
    could_hurt,
    has_a_chance_now,
    plan,
    saves_the_shot,
    spread_fire,
    wants_to_launch,
)


def play_round(table: Table, battle: Battle) -> None:
    survey(battle)
    for ship in battle.afloat:
        if not is_settled(battle, ship):
            plan(table, battle, ship)
    move_all(table, battle)
    if battle.rulings.has_missiles:
        exchange_missiles(table, battle)
    for ship in battle.afloat:
        if not ship.retreating:
            for gun in ship.guns:
                fire(table, battle, ship, gun, shoot)
    drained = False
    for ship in battle.afloat:
        end_turn(table, battle, ship)
        drained = drained or ship.endurance <= 0
    if drained:
        withdraw_drained(table, battle)
    if battle.rulings.has_craft:
        work_hangars(table, battle)


def exchange_missiles(table: Table, battle: Battle) -> None:
    """Missiles go first, because a gun that fires on one gives up its attack."""
    for ship in battle.afloat:
        if not ship.retreating:
            for missile in ship.missiles:
                fire(table, battle, ship, missile, attack)
    for ship in battle.afloat:
        for gun in ship.guns[: ship.guns_called]:
            if is_on_guard(battle, gun):
                spend(table, battle, ship, gun)
        ship.guns_called = 0


def fire(table: Table, battle: Battle, ship: Ship, gun: Gun, resolve: Callable[..., int]) -> None:
    order = gun.order
    if not gun.is_ready(battle.round) or (order is not None and order.duty >= Duty.DEFEND):
        return
    target = pick_target(
        table, battle, ship, gun, None if order is None else order.target, could_hurt
    )
    if target is None:
        return
    is_ordered = target is ship.quarry or (order is not None and target is order.target)
    if not is_ordered:
        if gun.weapon.limited and saves_the_shot(battle, ship, gun, target):
            return
        if len(battle.ships) > 2:
            target = spread_fire(battle, ship, gun, target)
        if target.build.warship and not has_a_chance_now(battle, ship, gun, target):
            return  # it keeps its batteries and slow guns for the point-blank run
    resolve(table, battle, ship, gun, target, is_point_blank(battle, ship, target), not ship.moved)
    spend(table, battle, ship, gun)


def spend(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    battle.attacks += 1
    ship.fired = True
    gun.ready = battle.round + gun.weapon.period
    if gun.weapon.limited:
        gun.shots -= 1
        if gun.shots == 0:
            ship.emptied = True
            for other in ship.weapons:
                if other.weapon is gun.weapon and other.shots:
                    return
            table.tell(Emptied(ship, gun))


def end_turn(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.emptied:
        learn_ranges(ship, ship.weapons)
        ship.emptied = False
        battle.stirred = True
    if ship.build.on_batteries and (ship.fired or battle.rulings.every_turn_drains):
        ship.endurance -= 1
    ship.fired = False
    if battle.rulings.sink_recovery:
        ship.sink = max(0, ship.sink - battle.rulings.sink_recovery)
    count_loss(table, battle, ship)


def withdraw_drained(table: Table, battle: Battle) -> None:
    """A unit whose batteries are flat must leave, unless it has just won."""
    survey(battle)
    for ship in battle.afloat:
        if ship.endurance <= 0 and ship.nearest is not None:
            table.tell(Drained(ship))
            remove(battle, ship, Status.LEFT)
            table.tell(Left(ship))


def work_hangars(table: Table, battle: Battle) -> None:
    for craft in battle.ships:
        carrier = craft.carrier
        if craft.status == Status.STOWED and carrier is not None:
            aboard = rides_on(table, craft, carrier)
            if aboard and wants_to_launch(craft):
                take_off(table, battle, craft, carrier)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy)
