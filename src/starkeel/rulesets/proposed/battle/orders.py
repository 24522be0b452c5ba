"""What a player can tell a ship to do, for one round or as standing orders."""

from collections.abc import Sequence

from starkeel.kit import (
    Choice,
    Field,
    Flag,
    Group,
    Scene,
    Status,
    Text,
    Unusable,
    Values,
    as_words,
    by_name,
    choice_of,
    plane,
    under_key,
)
from starkeel.kit.plane import LAUNCH, give_move_orders, move_order_form
from starkeel.rulesets.proposed.battle.state import Aim, GunOrder, Orders, PartSpec, Ship
from starkeel.rulesets.proposed.catalog import Role

AIM = choice_of(Role, "aim", "what to aim at on an enemy")
BURSTS = Flag("bursts", "fire in bursts, where a weapon can", default=None)
LAUNCH_AT_ONCE = Flag("launch", "leave the carrier at once; false is stay aboard", default=None)
STANDING_ORDERS = (*plane.PLANE_ORDERS, AIM, BURSTS, LAUNCH_AT_ONCE)


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    if ship.status == Status.STOWED:
        return [LAUNCH]

    # Orders for the whole ship.
    about = "the hull, a kind of part, or a part in sight"
    aim = Choice("aim", about, options=list(possible_aims(scene, ship)), default=None)
    form = [*move_order_form(scene, ship), aim]
    if ship.message_range:
        about = f"for every ship within {ship.message_range}"
        form.append(Text("message", about, default=None, longest=1000))
    if ship.has_drive:
        about = f"start the drive, and leave {ship.build.escape_rounds} rounds later"
        form.append(Flag("jump", about, default=None))
    dock = dock_choice(scene, ship)
    if dock.options:
        form.append(dock)

    # Orders for each gun that will be ready.
    for name, gun in by_name(ship.guns).items():
        if gun.ready <= scene.battle.round + 1:
            rates = ["single", "burst"] if gun.single_rate != gun.usual_rate else ["fire"]
            rate = Choice("fire", options=[*rates, "hold"], default=None)
            fields = [scene.enemies("target", "", ship), aim, rate]
            form.append(Group(name, f"range {gun.range}", fields=fields, default=None))
    return form


def dock_choice(scene: Scene, ship: Ship) -> Choice:
    """Craft that are alike in team and size have the same carriers to choose from."""

    def has_room(carrier: Ship) -> bool:
        return carrier.team == ship.team and carrier.has_room_for(ship)

    alike = ("dock", ship.team, ship.size, ship.build.bay_capacity)
    return scene.memo.recall(alike, scene.choice, "dock", "the carrier to return to", has_room)


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    if ship.fighting:
        give_move_orders(scene, ship, values)
    else:
        ship.move_order = None
        ship.ordered_target = None

    if values.get("launch") and ship.carrier and not ship.carrier.bays_work:
        raise Unusable(f"the bays of {ship.carrier.name} are destroyed", "launch")
    ship.orders = Orders(
        message=values.get("message") or "",
        has_message=bool(values.get("message")),
        aim=read_aim(scene, ship, values.get("aim"), ship.ordered_target),
        jump=values.get("jump") is True,
        no_jump=values.get("jump") is False,
        launch=values.get("launch") is True,
        stay_aboard=values.get("launch") is False,
        dock=scene.named(values.get("dock")),
    )

    for name, gun in by_name(ship.guns).items():
        gun.order = None
        if values.get(name):
            with under_key(name):
                gun.order = read_gun_order(scene, ship, values[name], bool(values["retreat"]))


def read_gun_order(scene: Scene, ship: Ship, order: Values, retreating: bool) -> GunOrder:
    hold = order["fire"] == "hold"
    if retreating and not hold:
        raise Unusable("a retreating ship has given up firing")
    target = scene.named(order["target"])
    aim = read_aim(scene, ship, order["aim"], target or ship.ordered_target)
    return GunOrder(target, aim, hold, order["fire"] == "single", order["fire"] == "burst")


def read_aim(scene: Scene, ship: Ship, name: str | None, target: Ship | None) -> Aim | None:
    if name is None:
        return None
    aims = possible_aims(scene, ship, target)
    if name not in aims and target:
        raise Unusable(f"no working {name} can be seen on {scene.name(target)}", "aim")
    return aims[name]


def possible_aims(scene: Scene, ship: Ship, target: Ship | None = None) -> dict[str, Aim]:
    """Every role, and the working parts in sight on the target or, with None, on any enemy."""
    return scene.memo.recall(("aims", ship.team, target), _find_aims, scene, ship.team, target)


def _find_aims(scene: Scene, team: int, target: Ship | None) -> dict[str, Aim]:
    enemies = [target] if target else [other for other in scene.contacts if other.team != team]
    seen: list[PartSpec] = []
    for enemy in enemies:
        if scene.knows(enemy, "externals"):
            seen += [external.spec for external in enemy.externals if external.working]

    aims = {as_words(role.name): Aim(role) for role in Role}
    for spec in sorted(seen, key=lambda spec: spec.part):
        aims[spec.name] = Aim(spec.role, spec.part)
    return aims
