"""A player's orders for moving and targeting."""

from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.standing_orders import Identity, name_key
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Several, Values, Whole
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.standing_orders import ANY_RANGE
from starkeel.core.plane.state import MoveOrder, PlaneShip
from starkeel.core.text.words import coordinates


class PointField(Several):
    """A point [x, y], which may also be typed as text, such as "10, -4" or "(10, -4)"."""

    def read(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, list) and all(isinstance(word, str) for word in raw):  # from a form
            raw = " ".join(raw)
        return super().read(coordinates(raw) if isinstance(raw, str) else raw)


def move_order_form(scene: Scene, ship: PlaneShip) -> list[Field]:
    """The fields that `give_move_orders` reads."""
    about = f"[x, y] to head for, at up to {ship.speed} a round from [{ship.x}, {ship.y}]"
    coordinate = Whole("move_to", low=-MAX_DISTANCE, high=MAX_DISTANCE)
    return [
        scene.enemies("target", "the enemy to steer by and fire at", ship),
        PointField("move_to", about, each=coordinate, default=None),
        Whole("range", "the distance to keep from the target", default=None),
        Flag("hold", "stay where it is", default=None),
        Flag("retreat", "give up firing, and move at full speed", default=None),
    ]


def give_move_orders(scene: Scene, ship: PlaneShip, orders: Values) -> None:
    """Check a ship's orders, and set its `ordered_target` and `move_order` from them."""
    destination = orders["move_to"]
    has_range = orders["range"] is not None
    if destination is not None and len(destination) != 2:
        raise Unusable("move_to must be two numbers, such as [10, -4]", "move_to")
    if [destination is not None, has_range, bool(orders["hold"])].count(True) > 1:
        raise Unusable("give only one of move_to, range and hold")
    if orders["retreat"] and has_range:
        raise Unusable("a retreating ship keeps no range: leave one of them out", "range")

    x, y = destination or (ship.x, ship.y)
    scene.battle.positions_changed = True  # a referee may have moved or removed a ship
    ship.identity = Identity(name_key(ship.name), ship.identity.design)  # or renamed one
    ship.ordered_target = scene.named(orders["target"])
    ship.move_order = MoveOrder(
        has_destination=bool(destination or orders["hold"]),
        x=x,
        y=y,
        range=orders["range"] if has_range else ANY_RANGE,
        retreat=orders["retreat"] is True,
        no_retreat=orders["retreat"] is False,
    )
