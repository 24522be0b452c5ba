"""Waiting orders that an edit has made impossible. Each is left out alone, and the rest stand."""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.referee.orders.ship_orders import SideOrders, describe_orders, give_one, ships_of

Path = tuple[str | int, ...]


class Lapse(NamedTuple):
    """`path` leads to the order within its side's orders, starting with the name of the ship."""

    path: Path
    text: str


def sift(
    ruleset: Ruleset, battle: Battle[Any], side: int, orders: SideOrders
) -> tuple[SideOrders, list[Lapse]]:
    """The orders that can still be carried out, and the others. They are tried out on `battle`."""
    scene = Scene(battle, ruleset.observe, side)
    ships = {name: ship for name, ship in ships_of(battle, side).items() if not ship.gone}
    kept = {}
    lapses = []
    for name, ship in ships.items():
        own = copy.deepcopy(dict(orders.get(name, {})))
        while path := _first_fault(ruleset, scene, ship, own):
            lapses.append(_lapse(name, path, _take_out(own, path)))
        if own:
            kept[name] = own
    for name in orders:
        if name not in ships:
            lapses.append(Lapse((name,), f"{name} is not there to carry out its orders."))
    return kept, lapses


def _first_fault(ruleset: Ruleset, scene: Scene, ship: Unit, orders: Values) -> Path:
    """Where the orders go wrong, if they do. A fault that names no order is laid on the last."""
    try:
        give_one(ruleset, scene, ship, orders)
    except Unusable as error:
        return _as_far_as_given(orders, error.path) or tuple(orders)[-1:]
    return ()


def _as_far_as_given(orders: Any, path: Path) -> Path:
    for depth, step in enumerate(path):
        steps = (
            range(len(orders))
            if isinstance(orders, list)
            else orders
            if isinstance(orders, Mapping)
            else ()
        )
        if step not in steps:
            return path[:depth]
        orders = orders[step]
    return path


def _take_out(orders: Any, path: Path) -> object:
    """Remove an order, with any list or table that this leaves empty. Returns its value."""
    step = path[0]
    if len(path) == 1:
        return orders.pop(step)
    value = _take_out(orders[step], path[1:])
    if not orders[step]:
        del orders[step]
    return value


def _lapse(ship: str, path: Path, value: object) -> Lapse:
    keys = " ".join(step for step in path if isinstance(step, str))
    (order,) = describe_orders({keys: value})
    text = f"{ship} falls back on its standing orders in place of “{order}”, which is no longer possible."
    # Positions in a list shift as its entries are taken out, so the path stops at the list.
    first_position = next((depth for depth, step in enumerate(path) if isinstance(step, int)), None)
    return Lapse((ship, *path[:first_position]), text)
