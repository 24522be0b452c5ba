"""A round: planes launch, all move, then all fire, and losses count at the end."""

from starkeel.kit import Table
from starkeel.kit.plane import (
    Redirected,
    assess_battle,
    call_off_if_idle,
    line_up,
    move_all,
    remove_if_lost,
)
from starkeel.rulesets.loe.battle.estimates import (
    damage_at,
    hull_at_start,
    toughness_of,
)
from starkeel.rulesets.loe.battle.gunnery import can_damage, shoot
from starkeel.rulesets.loe.battle.planes import follow_carriers, launch_flights
from starkeel.rulesets.loe.battle.state import Battery, BatteryOrder, Battle, Ship
from starkeel.rulesets.loe.battle.tactics import (
    choose_battery_target,
    note_aim,
    plan_round,
    share_for,
    weigh_planes,
)


def begin(table: Table, battle: Battle) -> None:
    line_up(table, battle)
    follow_carriers(table, battle)


def play_round(table: Table, battle: Battle) -> None:
    # Planes launch.
    if battle.rulings.has_planes:
        launch_flights(table, battle)

    # All choose a target and move at once.
    assess_battle(battle, damage_at, toughness_of)
    if battle.rulings.has_planes:
        for ship in battle.fighting_ships:
            weigh_planes(battle, ship)
    for ship in battle.fighting_ships:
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
    call_off_if_idle(battle)


def fire(table: Table, battle: Battle, ship: Ship, battery: Battery) -> None:
    """Each gun of a battery fires once, or each plane that a flight began the round with."""
    guns = hull_at_start(ship) if ship.auxiliary else battery.guns
    guns = fire_as_ordered(table, battle, ship, battery, guns)

    # Tactics share out the other guns. Each target that they choose links to the one before.
    target = None
    while guns > 0:
        chosen = choose_battery_target(battle, ship, battery)
        if chosen is None:
            break
        if chosen.guns_aimed == 0:
            chosen.previous_target = target
            target = chosen
        share = share_for(battle, ship, battery, guns, chosen)
        note_aim(battle, ship, battery, share, chosen)
        chosen.guns_aimed += share
        guns -= share

    # All the guns that are aimed at one target fire together.
    while target is not None:
        battle.attacks += target.guns_aimed
        shoot(table, battle.rulings, ship, battery, target.guns_aimed, target)
        target.guns_aimed = 0
        target = target.previous_target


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
            note_aim(battle, ship, order.battery, share, target)
            shoot(table, battle.rulings, ship, order.battery, share, target)
        else:
            table.tell(Redirected(ship, order.battery))
    return fired


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    for battery in ship.batteries:
        if can_damage(battery, enemy):
            return True
    return False
