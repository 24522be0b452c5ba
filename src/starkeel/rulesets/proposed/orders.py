"""What a player can tell a ship to do for one round."""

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
    under_key,
)
from starkeel.kit.plane import LAUNCH, give_helm, helm_form
from starkeel.rulesets.proposed.catalog import Role
from starkeel.rulesets.proposed.state import Aim, GunOrder, Orders, Ship


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    if ship.status == Status.STOWED:
        return [LAUNCH]
    aim = Choice(
        "aim",
        "the hull, a kind of part, or a part in sight",
        options=list(aims(scene, ship)),
        default=None,
    )
    form = [*helm_form(scene, ship), aim]
    if ship.message_range:
        form.append(
            Text(
                "message", f"for every ship within {ship.message_range}", default=None, longest=1000
            )
        )
    if ship.has_drive:
        form.append(
            Flag(
                "jump",
                f"start the drive, and leave {ship.build.escape_rounds} rounds later",
                default=None,
            )
        )
    dock = scene.choice(
        "dock", "the carrier to return to", lambda c: c.team == ship.team and c.has_room_for(ship)
    )
    form += [dock] if dock.options else []
    for name, gun in by_name(ship.guns).items():
        if gun.ready <= scene.battle.round + 1:
            rates = ["single", "burst"] if gun.single != gun.usual else ["fire"]
            fire = Choice("fire", options=[*rates, "hold"], default=None)
            fields = [scene.enemies("target", "", ship), aim, fire]
            form.append(Group(name, f"range {gun.range}", fields=fields, default=None))
    return form


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    if ship.fighting:
        give_helm(scene, ship, values)
    else:
        ship.helm = ship.quarry = None
    message = values.get("message")
    jump = values.get("jump")
    launch = values.get("launch")
    if launch and ship.carrier and not ship.carrier.bays_work:
        raise Unusable(f"the bays of {ship.carrier.name} are destroyed", "launch")
    ship.orders = Orders(
        message=message or "",
        speaks=bool(message),
        aim=aim_named(scene, ship, values.get("aim"), ship.quarry),
        jump=jump is True,
        stay=jump is False,
        launch=launch is True,
        wait=launch is False,
        dock=scene.named(values.get("dock")),
    )
    for name, gun in by_name(ship.guns).items():
        gun.order = None
        if order := values.get(name):
            with under_key(name):
                if values["retreat"] and order["fire"] != "hold":
                    raise Unusable("a retreating ship has given up firing")
                target = scene.named(order["target"])
                aim = aim_named(scene, ship, order["aim"], target or ship.quarry)
            gun.order = GunOrder(target, aim, order["fire"] == "hold", order["fire"] == "single")


def aims(scene: Scene, ship: Ship, target: Ship | None = None) -> dict[str, Aim]:
    """Every role, and the working parts in sight on the target or on any enemy."""
    return scene.memo.recall(("aims", ship.team, target), _aims, scene, ship.team, target)


def _aims(scene: Scene, team: int, target: Ship | None) -> dict[str, Aim]:
    enemies = [target] if target else [other for other in scene.contacts if other.team != team]
    seen = [
        f.fitting for e in enemies if scene.knows(e, "externals") for f in e.features if f.working
    ]
    parts = {
        fitting.name: Aim(fitting.role, fitting.part)
        for fitting in sorted(seen, key=lambda f: f.part)
    }
    return {as_words(role.name): Aim(role) for role in Role} | parts


def aim_named(scene: Scene, ship: Ship, name: str | None, target: Ship | None) -> Aim | None:
    if name is None:
        return None
    known = aims(scene, ship, target)
    if name not in known and target:
        raise Unusable(f"no working {name} can be seen on {scene.name(target)}", "aim")
    return known[name]
