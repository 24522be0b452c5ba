"""What a player can tell a unit to do for one turn."""

from collections.abc import Sequence

from starkeel.kit import (
    Choice,
    Field,
    Group,
    Scene,
    Status,
    Unusable,
    Values,
    by_name,
    enum_member,
    under_key,
)
from starkeel.kit.plane import LAUNCH, give_helm, helm_form
from starkeel.rulesets.sphere.catalog import Kind
from starkeel.rulesets.sphere.state import Duty, Gun, GunOrder, Orders, Ship

GUN_DUTY = Choice(
    "fire",
    "with either, it fires on a missile if one comes, and otherwise attacks",
    options=["attack", "defend", "either", "hold"],
    default=None,
)
MISSILE_DUTY = Choice("fire", options=["attack", "hold"], default=None)


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    if ship.status == Status.STOWED:
        return [LAUNCH]
    form = helm_form(scene, ship)
    target = scene.enemies("target", "", ship)
    for name, gun in by_name(ship.weapons).items():
        if gun.is_ready(scene.battle.round + 1):
            duty = MISSILE_DUTY if gun.weapon.kind == Kind.MISSILE else GUN_DUTY
            about = ", ".join(filter(None, [gun.weapon.variant, f"range {gun.range:,}"]))
            form.append(Group(name, about, fields=[target, duty], default=None))
    return form


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    if ship.fighting:
        give_helm(scene, ship, values)
    launch = values.get("launch")
    ship.orders = None if launch is None else Orders(launch)
    for name, gun in by_name(ship.weapons).items():
        with under_key(name):
            gun.order = (
                gun_order(scene, gun, values[name], values["retreat"]) if values.get(name) else None
            )


def gun_order(scene: Scene, gun: Gun, order: Values, retreating: bool | None) -> GunOrder:
    duty = gun.weapon.duty if order["fire"] is None else enum_member(Duty, order["fire"])
    if retreating and duty != Duty.HOLD and any(order.values()):
        raise Unusable("a retreating unit has given up firing")
    if order["target"] and duty >= Duty.DEFEND:
        raise Unusable(f"a weapon that is told to {order['fire']} takes no target", "target")
    return GunOrder(scene.named(order["target"]), duty)
