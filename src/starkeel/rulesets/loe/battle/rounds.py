"""A round: planes launch, all move, then all fire, and losses count at the end."""

from starkeel.kit import Table
from starkeel.kit.plane import Redirected, find_nearest_enemies, line_up, move_all, remove_if_lost
from starkeel.rulesets.loe.battle.gunnery import shoot
from starkeel.rulesets.loe.battle.planes import follow_carriers, launch_flights
from starkeel.rulesets.loe.battle.state import Battery, BatteryOrder, Battle, Ship
from starkeel.rulesets.loe.battle.tactics import (
    GUNS_PER_POINT,
    can_harm,
    choose_battery_target,
    choose_next_target,
    plan_round,
)


def begin(table: Table, battle: Battle) -> None:
    line_up(table, battle)
    follow_carriers(table, battle)


def play_round(table: Table, battle: Battle) -> None:
    # Planes launch.
    if battle.rulings.has_planes:
        launch_flights(table, battle)

    # All choose a target and move at once.
    find_nearest_enemies(battle)
    for ship in battle.fighting_ships:
        ship.toughness = ship.hull + ship.barrier
        plan_round(table, battle, ship)
    move_all(table, battle)

    # All fire, even those that have already lost their last MDP.
    for ship in battle.fighting_ships:
        if not ship.retreating:
            for battery in ship.batteries:
                fire(table, battle, ship, battery)

    # Losses count.
    for ship in battle.fighting_ships:
        remove_if_lost(table, battle, ship)
    if battle.rulings.has_planes:
        follow_carriers(table, battle)


def fire(table: Table, battle: Battle, ship: Ship, battery: Battery) -> None:
    """Each gun of a battery fires once, or each plane that a flight began the round with."""
    guns = ship.toughness if ship.auxiliary else battery.guns
    guns = fire_as_ordered(table, battle, ship, battery, guns)
    if guns <= 0:
        return

    # Tactics share out the other guns, going by how each target began the round.
    target = choose_battery_target(battle, ship, battery)
    if target is not None:
        battle.attacks += guns
    while target is not None:
        enough = GUNS_PER_POINT * target.toughness
        following = choose_next_target(battle, ship, battery, target) if guns > enough else None
        share = guns if following is None else enough
        shoot(table, battle.rulings, ship, battery, share, target)
        guns -= share
        target = following


def fire_as_ordered(table: Table, battle: Battle, ship: Ship, battery: Battery, guns: int) -> int:
    """Fire the guns whose own ordered target is in range, and return how many are left."""
    left = guns
    orders = ship.orders
    if orders is not None:
        for order in orders.batteries:
            if order.battery is battery:
                if order.hold:
                    return 0
                left -= fire_at_ordered_targets(table, battle, ship, order, guns)

    # The player is told if the rest cannot reach the ship's own target.
    target = ship.ordered_target
    if (
        target is not None
        and left > 0
        and target.fighting
        and not ship.is_within(battery.range, target)
    ):
        table.tell(Redirected(ship, battery))
    return left


def fire_at_ordered_targets(
    table: Table, battle: Battle, ship: Ship, order: BatteryOrder, guns: int
) -> int:
    """Deal the guns out to the order's targets in turn, and return how many could fire."""
    fired = 0
    for index in range(len(order.targets)):
        target = order.targets[index]
        share = (guns - index - 1) // len(order.targets) + 1
        if target.fighting and ship.is_within(order.battery.range, target):
            battle.attacks += share
            fired += share
            shoot(table, battle.rulings, ship, order.battery, share, target)
        else:
            table.tell(Redirected(ship, order.battery))
    return fired


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy)
