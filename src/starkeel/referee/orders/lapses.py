"""Waiting orders that an edit has made impossible. Each is left out alone, and the rest stand."""

import copy
import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.referee.orders.ship_orders import SideOrders, describe_absence, order_ship
from starkeel.referee.state.ship_names import ships_left
from starkeel.storage.order_words import describe_orders

KeyPath = tuple[str | int, ...]


class Lapse(NamedTuple):
    """An order that is no longer possible. `path` leads to it, from the name of its ship."""

    path: KeyPath
    text: str


def split_orders(
    ruleset: Ruleset, battle: Battle[Any], side: int, orders: SideOrders
) -> tuple[SideOrders, list[Lapse]]:
    """The orders that can still be carried out, and the others. They are tried out on `battle`."""
    scene = Scene(battle, ruleset.observe, side)
    ships = ships_left(battle, side)
    kept = {}
    lapses = []
    for name, ship in ships.items():
        own, lapsed = salvage_orders(ruleset, scene, ship, name, orders.get(name, {}))
        lapses += lapsed
        if own:
            kept[name] = own
    lapses += [Lapse((name,), describe_absence(name)) for name in orders if name not in ships]
    return kept, lapses


def salvage_orders(
    ruleset: Ruleset, scene: Scene, ship: Unit, name: str, orders: Values
) -> tuple[Values, list[Lapse]]:
    """Give one ship those of its orders that still hold. Returns them, and the others."""
    own = copy.deepcopy(dict(orders))
    lapses = []
    while path := _first_fault(ruleset, scene, ship, own):
        value = _take_out(own, path)
        lapses.append(_lapse(name, path, value))
    return own, lapses


def _first_fault(ruleset: Ruleset, scene: Scene, ship: Unit, orders: Values) -> KeyPath:
    """Where the orders go wrong, if they do. A fault that names no order is laid on the last."""
    try:
        order_ship(ruleset, scene, ship, orders)
    except Unusable as error:
        return _as_far_as_given(orders, error.path) or tuple(orders)[-1:]
    return ()


def _as_far_as_given(orders: Any, path: KeyPath) -> KeyPath:
    """The start of a path, for as long as it leads to something in the orders."""
    for depth, step in enumerate(path):
        in_list = isinstance(orders, list) and step in range(len(orders))
        in_table = isinstance(orders, Mapping) and step in orders
        if not in_list and not in_table:
            return path[:depth]
        orders = orders[step]
    return path


def _take_out(orders: Any, path: KeyPath) -> object:
    """Remove an order, with any list or table that this leaves empty. Returns its value."""
    step = path[0]
    if len(path) == 1:
        return orders.pop(step)
    value = _take_out(orders[step], path[1:])
    if not orders[step]:
        del orders[step]
    return value


def _lapse(ship: str, path: KeyPath, value: object) -> Lapse:
    keys = " ".join(step for step in path if isinstance(step, str))
    (order,) = describe_orders({keys: value})
    text = (
        f"{ship} falls back on its standing orders in place of “{order}”, "
        "which is no longer possible."
    )
    # Positions in a list shift as its items are taken out, so the path stops at the list.
    up_to_a_list = itertools.takewhile(lambda step: isinstance(step, str), path)
    return Lapse((ship, *up_to_a_list), text)
