"""What a player can tell a ship to do for one round."""

from collections.abc import Sequence

from starkeel.kit import (
    Field,
    Flag,
    Group,
    Scene,
    Several,
    Status,
    Unusable,
    Values,
    count_of,
    under_key,
)
from starkeel.kit.plane import give_move_orders, move_order_form
from starkeel.rulesets.loe.battle.state import Battery, BatteryOrder, Orders, Ship


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    form = move_order_form(scene, ship)
    if ship.status == Status.STOWED:
        form.append(
            Flag("launch", "take off as the round begins; false stays aboard", default=None)
        )
    for battery in ship.batteries:
        form.append(battery_form(scene, ship, battery))
    return form


def battery_form(scene: Scene, ship: Ship, battery: Battery) -> Group:
    fields: list[Field] = []
    if battery.independent:
        about = "an enemy, or a list that is dealt out to the guns in turn"
        fields.append(
            Several("target", about, each=scene.enemies("target", "", ship), default=None)
        )
    fields.append(Flag("hold", "do not fire", default=None))
    about = f"{count_of(count_attacks(ship, battery), 'attack')}, range {battery.range}"
    return Group(battery.name, about, fields=fields, default=None)


def count_attacks(ship: Ship, battery: Battery) -> int:
    """A battery attacks once for each gun, and a flight once for each plane that it has left."""
    return ship.hull if ship.auxiliary else battery.guns


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    give_move_orders(scene, ship, values)
    retreating = bool(values["retreat"])
    batteries = []
    for battery in ship.batteries:
        order = values[battery.name]
        if order:
            with under_key(battery.name):
                batteries.append(read_battery_order(scene, ship, battery, order, retreating))
    launch = values.get("launch")
    ship.orders = Orders(tuple(batteries), stay_aboard=launch is False, launch=launch is True)


def read_battery_order(
    scene: Scene, ship: Ship, battery: Battery, order: Values, retreating: bool
) -> BatteryOrder:
    targets = order.get("target") or ()
    attacks = count_attacks(ship, battery)
    if targets and retreating:
        raise Unusable("a retreating ship has given up firing")
    if targets and order["hold"]:
        raise Unusable("give a target or hold, not both")
    if len(targets) > attacks:
        problem = f"{len(targets):,} targets are too many for {count_of(attacks, 'attack')}"
        raise Unusable(problem, "target")
    return BatteryOrder(battery, tuple(map(scene.named, targets)), bool(order["hold"]))
