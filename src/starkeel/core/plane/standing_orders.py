"""The standing orders of a ship on the plane: the common ones, a range and waypoints."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from starkeel.core import limits
from starkeel.core.battle.editable import worked_out
from starkeel.core.battle.standing_orders import (
    CommonOrders,
    common_orders,
    name_key,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import Text, Values, Whole
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.text.words import coordinates

ANY_RANGE = -1  # no range was ordered, so tactics choose one
MOST_WAYPOINTS = 50
LEASHES = (4, 12)  # worth trying: the ship comes out only so far, and waits there
COORDINATE = Whole("waypoints", low=-MAX_DISTANCE, high=MAX_DISTANCE)


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int


class RouteField(Text):
    """Points, as [[0, 30], [20, 30]] or as text. They are kept as text: "(0, 30), (20, 30)"."""

    @property
    def accepts(self) -> str:
        return 'points, such as "(0, 30), (20, 30)"'

    def read(self, raw: object) -> str:
        text = super().read(str(raw).replace("'", "") if isinstance(raw, list | tuple) else raw)
        try:
            points = points_in(text)
        except (Unusable, ValueError):
            raise self.refuse(raw) from None
        limits.at_most(MOST_WAYPOINTS, len(points), "waypoints")
        return ", ".join(f"({point.x}, {point.y})" for point in points)


def points_in(route: str) -> tuple[Point, ...]:
    # Each point is read apart where it can be, so that (0,300) is not taken for a thousand.
    numbers = []
    for place in re.split(r"[)\];\n]", route):
        words = coordinates(place)
        if len(words) % 2:
            raise ValueError(place)
        numbers += [COORDINATE.read(word) for word in words]
    return tuple(map(Point, numbers[::2], numbers[1::2]))


RANGE = Whole("range", "the distance to keep from the target", usual=range(31), default=None)
WAYPOINTS = RouteField(
    "waypoints", "places to go to first, in order", default=None, given=True, longest=2000
)
PLANE_ORDERS = (*common_orders(), RANGE, WAYPOINTS)


@dataclass(frozen=True, slots=True)
class StandingOrders(CommonOrders):
    range: int = ANY_RANGE
    waypoints: tuple[Point, ...] = ()
    route_key: int = worked_out(0)  # it changes with the route or leash, so a ship starts afresh

    @classmethod
    def read(cls, orders: Values, full_hull: int, usual_retreat_at: int = 0, **more: Any) -> Self:
        """Make them from the values of the `PLANE_ORDERS` fields."""
        if orders.get("range") is not None:
            more["range"] = orders["range"]
        route = orders.get("waypoints") or ""
        if route or orders.get("leash") is not None:
            more["waypoints"] = points_in(route)
            more["route_key"] = name_key(route.encode().hex() or str(orders["leash"]))
        return super(StandingOrders, cls).read(orders, full_hull, usual_retreat_at, **more)


def plane_plan_options(
    own_ranges: Iterable[int],
    enemy_ranges: Iterable[int],
    several_enemies: bool,
    several_friends: bool,
) -> dict[str, list[Any]]:
    """The values worth trying for a ship whose weapons, and whose enemies', have these ranges."""
    own = sorted(set(own_ranges), reverse=True)
    if not own:
        return {"range": [0]} if several_friends else {}

    # What matters is the edge of each weapon's range, and being just outside an enemy's.
    outside = sorted({reach + 1 for reach in enemy_ranges if reach < own[0]}, reverse=True)
    options: dict[str, list[Any]] = {"range": list(dict.fromkeys([*own[:3], 0, *outside[:2]]))}
    if several_enemies:
        options["target"] = ["nearest", "weakest", "smallest", "largest"]
    if several_friends:
        options["keep_together"] = [True, False]
    if several_enemies:
        options["retreat_at"] = [50]  # those that chase it are drawn away from its friends
    options["hold"] = [True]
    options["leash"] = list(LEASHES)
    return options
