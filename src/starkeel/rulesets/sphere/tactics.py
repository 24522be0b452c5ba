"""What a unit does where its orders are silent."""

from starkeel.core.dice import Table
from starkeel.core.plane.survey import nearest_where
from starkeel.core.plane.tactics import choose_prey, has_free_hand, keep_between, steer, wants_out
from starkeel.core.standing import Priority
from starkeel.rulesets.sphere.catalog import Prey
from starkeel.rulesets.sphere.gunnery import has_a_chance
from starkeel.rulesets.sphere.state import Battle, Gun, Ship


def plan(table: Table, battle: Battle, ship: Ship) -> None:
    """Pick a foe and a move. A vehicle with nothing left to fire retreats."""
    choose_prey(table, battle, ship, can_harm)
    if ship.build.hunts != Prey.ANYTHING:
        follow_mission(battle, ship)
    spent = ship.reach == 0 and not ship.build.warship and (ship.helm is None or not ship.helm.stand)
    steer(table, ship, wants_out(ship) or spent)
    foe = ship.foe
    if foe is not None and ship.reach and has_free_hand(ship):
        use_guns_well(battle, ship, foe)


def follow_mission(battle: Battle, ship: Ship) -> None:
    """Prefer the kind of enemy that the mission hunts, unless orders name another."""
    foe = ship.foe
    if foe is None or foe is ship.quarry or ship.doctrine.priority != Priority.NEAREST or is_prey(ship, foe):
        return
    prey = nearest_where(battle, ship, ship.sight, is_prey, ship)
    if prey is not None:
        ship.foe = prey


def use_guns_well(battle: Battle, ship: Ship, foe: Ship) -> None:
    """Snipers keep still. Gunslingers close to point-blank, and so do vehicles that attack a ship."""
    build = ship.build
    if build.sniping_range >= 0 and ship.is_within(build.sniping_range, foe) and can_harm_from_afar(ship, foe):
        ship.dx, ship.dy = 0, 0
    elif build.gunslinger or (build.dive_bomber and foe.build.warship):
        ship.dx, ship.dy = 0, 0
        keep_between(ship, foe, 0, 0 if foe.build.warship else battle.rulings.point_blank)


def is_prey(ship: Ship, enemy: Ship) -> bool:
    return enemy.build.warship == (ship.build.hunts == Prey.SHIPS) and can_harm(ship, enemy)


def could_hurt(gun: Gun, enemy: Ship) -> bool:
    """With everything in its favour."""
    return has_a_chance(gun.weapon, enemy.build, True, True)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    for gun in ship.weapons:
        if gun.shots and gun.weapon.damage and could_hurt(gun, enemy):
            return True
    return False


def can_harm_from_afar(ship: Ship, enemy: Ship) -> bool:
    for gun in ship.weapons:
        if gun.shots and gun.weapon.still_accuracy and has_a_chance(gun.weapon, enemy.build, False, True):
            return True
    return False


def saves_the_shot(ship: Ship, gun: Gun, target: Ship, point_blank: bool) -> bool:
    """Scarce shots are not spent where they have no chance, unless the target was ordered."""
    if not gun.weapon.limited or target is ship.quarry or (gun.order is not None and target is gun.order.target):
        return False
    return not has_a_chance(gun.weapon, target.build, point_blank, not ship.moved)


def wants_to_launch(craft: Ship) -> bool:
    orders = craft.orders
    return craft.reach > 0 if orders is None else orders.launch
