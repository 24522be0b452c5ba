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
from starkeel.kit.plane import give_helm, helm_form
from starkeel.rulesets.loe.state import Battery, BatteryOrder, Orders, Ship


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    form = helm_form(scene, ship)
    if ship.status == Status.STOWED:
        form.append(
            Flag("launch", "take off as the round begins; false stays aboard", default=None)
        )
    for battery in ship.batteries:
        fields: list[Field] = [Flag("hold", "do not fire", default=None)]
        if battery.independent:
            help = "an enemy, or a list that is dealt out to the guns in turn"
            fields.insert(
                0, Several("target", help, each=scene.enemies("target", "", ship), default=None)
            )
        about = f"{count_of(guns_of(ship, battery), 'attack')}, range {battery.range}"
        form.append(Group(battery.name, about, fields=fields, default=None))
    return form


def guns_of(ship: Ship, battery: Battery) -> int:
    return ship.hull if ship.auxiliary else battery.guns


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    give_helm(scene, ship, values)
    batteries = []
    for battery in ship.batteries:
        if order := values[battery.name]:
            with under_key(battery.name):
                batteries.append(
                    battery_order(scene, ship, battery, order, retreating=bool(values["retreat"]))
                )
    ship.orders = Orders(tuple(batteries), wait=values.get("launch") is False)


def battery_order(
    scene: Scene, ship: Ship, battery: Battery, order: Values, *, retreating: bool
) -> BatteryOrder:
    targets = order.get("target") or ()
    guns = guns_of(ship, battery)
    if targets and (retreating or order["hold"]):
        raise Unusable(
            "a retreating ship has given up firing"
            if retreating
            else "give a target or hold, not both"
        )
    if len(targets) > guns:
        raise Unusable(
            f"{len(targets):,} targets are too many for {count_of(guns, 'attack')}", "target"
        )
    return BatteryOrder(battery, tuple(map(scene.named, targets)), bool(order["hold"]))
