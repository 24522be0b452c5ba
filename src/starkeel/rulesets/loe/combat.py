"""A round: planes launch, all move, then all fire, and losses count at the end."""

from starkeel.kit import Table
from starkeel.kit.plane import Redirected, count_loss, is_settled, line_up, move_all, survey
from starkeel.rulesets.loe.gunnery import shoot
from starkeel.rulesets.loe.planes import follow_carriers, launch_flights
from starkeel.rulesets.loe.state import Battery, Battle, Ship
from starkeel.rulesets.loe.tactics import ENOUGH, can_harm, next_target, plan, target_for


def begin(table: Table, battle: Battle) -> None:
    line_up(table, battle)
    follow_carriers(table, battle)


def play_round(table: Table, battle: Battle) -> None:
    if battle.rulings.has_planes:
        launch_flights(table, battle)
    survey(battle)
    for ship in battle.afloat:
        ship.toughness = ship.hull + ship.barrier
        if not is_settled(battle, ship):
            plan(table, battle, ship)
    move_all(table, battle)
    for ship in battle.afloat:
        if not ship.retreating:
            for battery in ship.batteries:
                fire(table, battle, ship, battery)
    for ship in battle.afloat:
        count_loss(table, battle, ship)
    if battle.rulings.has_planes:
        follow_carriers(table, battle)


def fire(table: Table, battle: Battle, ship: Ship, battery: Battery) -> None:
    """Each gun fires once. Fire is simultaneous, so targets are shared out by how they began the
    round.
    """
    guns = fire_as_ordered(
        table, battle, ship, battery, ship.toughness if ship.auxiliary else battery.guns
    )
    target = target_for(battle, ship, battery) if guns > 0 else None
    if target is not None:
        battle.attacks += guns
    while target is not None:
        enough = ENOUGH * target.toughness
        following = next_target(battle, ship, battery, target) if guns > enough else None
        share = guns if following is None else enough
        shoot(table, battle.rulings, ship, battery, share, target)
        guns = guns - share
        target = following


def fire_as_ordered(table: Table, battle: Battle, ship: Ship, battery: Battery, guns: int) -> int:
    """Fire the guns that have a target of their own in range, and return how many are left to
    tactics.
    """
    orders = ship.orders
    left = guns
    if orders is not None:
        for order in orders.batteries:
            if order.battery is battery:
                if order.hold:
                    return 0
                for turn in range(len(order.targets)):
                    target = order.targets[turn]
                    share = (guns - turn - 1) // len(order.targets) + 1
                    if target.fighting and ship.is_within(battery.range, target):
                        battle.attacks += share
                        left -= share
                        shoot(table, battle.rulings, ship, battery, share, target)
                    else:
                        table.tell(Redirected(ship, battery))
    quarry = ship.quarry
    if (
        quarry is not None
        and left > 0
        and quarry.fighting
        and not ship.is_within(battery.range, quarry)
    ):
        table.tell(Redirected(ship, battery))
    return left


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy)
