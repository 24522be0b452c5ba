"""A player's orders for moving and targeting."""

from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Several, Values, Whole
from starkeel.core.plane.geometry import EDGE
from starkeel.core.plane.state import Helm, Mover
from starkeel.core.text.words import coordinates


class Place(Several):
    """[x, y], which may also be typed as text, such as "10, -4" or "(10, -4)"."""

    def read(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, list) and all(isinstance(word, str) for word in raw):  # from a form
            raw = " ".join(raw)
        return super().read(coordinates(raw) if isinstance(raw, str) else raw)


def helm_form(scene: Scene, ship: Mover) -> list[Field]:
    place = f"[x, y] to head for, at up to {ship.speed} a round from [{ship.x}, {ship.y}]"
    return [
        scene.enemies("target", "the enemy to steer by and fire at", ship),
        Place("move_to", place, each=Whole("move_to", low=-EDGE, high=EDGE), default=None),
        Whole("range", "the distance to keep from the target", default=None),
        Flag("hold", "stay where it is", default=None),
        Flag("retreat", "give up firing, and move at full speed", default=None),
    ]


def give_helm(scene: Scene, ship: Mover, orders: Values) -> None:
    place = orders["move_to"]
    if place is not None and len(place) != 2:
        raise Unusable("move_to must be two numbers, such as [10, -4]", "move_to")
    if (place is not None) + (orders["range"] is not None) + bool(orders["hold"]) > 1:
        raise Unusable("give only one of move_to, range and hold")
    if orders["retreat"] and orders["range"] is not None:
        raise Unusable("a retreating ship keeps no range: leave one of them out", "range")
    x, y = place or (ship.x, ship.y)
    keep = -1 if orders["range"] is None else orders["range"]
    scene.battle.stirred = True  # a referee may have moved or removed somebody
    ship.quarry = scene.named(orders["target"])
    ship.helm = Helm(
        bool(place or orders["hold"]),
        x,
        y,
        keep,
        orders["retreat"] is True,
        orders["retreat"] is False,
    )
