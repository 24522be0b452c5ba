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
from starkeel.kit.plane import LAUNCH, give_move_orders, move_order_form
from starkeel.rulesets.sphere.battle.state import Duty, Gun, GunOrder, Orders, Ship
from starkeel.rulesets.sphere.catalog import DamageType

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
    form = move_order_form(scene, ship)
    target = scene.enemies("target", "", ship)
    for name, gun in by_name(ship.weapons).items():
        if gun.is_ready(scene.battle.round + 1):
            duty = MISSILE_DUTY if gun.weapon.kind == DamageType.MISSILE else GUN_DUTY
            about = f"range {gun.range:,}"
            if gun.weapon.variant:
                about = f"{gun.weapon.variant}, {about}"
            form.append(Group(name, about, fields=[target, duty], default=None))
    return form


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    if ship.fighting:
        give_move_orders(scene, ship, values)
    launch = values.get("launch")
    ship.orders = None if launch is None else Orders(launch)
    for name, gun in by_name(ship.weapons).items():
        gun.order = None
        if values.get(name):
            with under_key(name):
                gun.order = read_gun_order(scene, ship, gun, values[name], bool(values["retreat"]))


def read_gun_order(scene: Scene, ship: Ship, gun: Gun, order: Values, retreating: bool) -> GunOrder:
    duty = gun.weapon.duty
    if order["fire"] is not None:
        duty = enum_member(Duty, order["fire"])
    elif order["target"] and ship.chooses_defenders:
        duty = Duty.ATTACK  # tactics do not turn it away from its target
    if retreating and duty != Duty.HOLD and any(order.values()):
        raise Unusable("a retreating unit has given up firing")
    if order["target"] and duty in (Duty.DEFEND, Duty.HOLD):
        raise Unusable(f"a weapon that is told to {order['fire']} takes no target", "target")
    return GunOrder(scene.named(order["target"]), duty)
