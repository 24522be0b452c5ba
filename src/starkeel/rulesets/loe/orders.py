"""What a player can tell a ship to do for one round."""

from collections.abc import Sequence

from starkeel.core.battle import Status
from starkeel.core.errors import Unusable, under
from starkeel.core.fields import Field, Flag, Group, Several, Values
from starkeel.core.plane.orders import give_helm, helm_form
from starkeel.core.scene import Scene
from starkeel.core.words import counted
from starkeel.rulesets.loe.state import Battery, BatteryOrder, Orders, Ship


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    form = helm_form(scene, ship)
    if ship.status == Status.STOWED:
        form.append(Flag("launch", "take off as the round begins; false stays aboard", default=None))
    for battery in ship.batteries:
        fields: list[Field] = [Flag("hold", "do not fire", default=None)]
        if battery.independent:
            help = "an enemy, or a list that is dealt out to the guns in turn"
            fields.insert(0, Several("target", help, each=scene.enemies("target", "", ship), default=None))
        about = f"{counted(guns_of(ship, battery), 'attack')}, range {battery.range}"
        form.append(Group(battery.name, about, fields=fields, default=None))
    return form


def guns_of(ship: Ship, battery: Battery) -> int:
    return ship.hull if ship.auxiliary else battery.guns


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    give_helm(scene, ship, values)
    batteries = []
    for battery in ship.batteries:
        if order := values[battery.name]:
            with under(battery.name):
                batteries.append(battery_order(scene, ship, battery, order, retreating=bool(values["retreat"])))
    ship.orders = Orders(tuple(batteries), wait=values.get("launch") is False)


def battery_order(scene: Scene, ship: Ship, battery: Battery, order: Values, *, retreating: bool) -> BatteryOrder:
    targets, guns = order.get("target") or (), guns_of(ship, battery)
    if targets and (retreating or order["hold"]):
        raise Unusable("a retreating ship has given up firing" if retreating else "give a target or hold, not both")
    if len(targets) > guns:
        raise Unusable(f"{len(targets):,} targets are too many for {counted(guns, 'attack')}", "target")
    return BatteryOrder(battery, tuple(map(scene.named, targets)), bool(order["hold"]))
