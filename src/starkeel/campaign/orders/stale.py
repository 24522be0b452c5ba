"""Waiting orders of which some lines no longer hold, after an edit or a year played again."""

import copy
from typing import Any, NamedTuple

from starkeel.campaign.orders.apply import apply_orders
from starkeel.campaign.state.knowledge import known_world
from starkeel.core.campaign.records import Empire
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.text.names import Names


class OrdersReview(NamedTuple):
    """The orders that still hold, and a fault for each line that does not, with its path."""

    valid: dict[str, Any]
    faults: list[Unusable]


def review_orders(
    world: World, name: str, orders: Values, most_faults: int | None = None
) -> OrdersReview:
    """Try the orders in the world that the empire knows, leaving out each line that fails.

    Once there are `most_faults`, all the rest is left out untried.
    """
    valid = copy.deepcopy(dict(orders))
    if world.moved:
        return OrdersReview(valid, [])
    faults = _leave_out_missing(valid, world.empires[name])

    # A fault's path gives the position that its line had at first, before others were left out.
    positions = {
        key: list(range(len(value))) for key, value in valid.items() if isinstance(value, list)
    }
    while valid:
        try:
            apply_orders(known_world(world, name), name, valid)
            break
        except Unusable as fault:
            faults.append(fault)
            _leave_out(valid, fault, positions)
        if most_faults is not None and len(faults) >= most_faults:
            valid.clear()
    return OrdersReview(valid, faults)


def _leave_out_missing(orders: dict[str, Any], empire: Empire) -> list[Unusable]:
    """Drop the orders of ships and fleets that are gone, at once: a battle can take hundreds."""
    faults = _leave_out_all_but(Names(empire.ships), orders, "ships")
    fleets = [fleet.name for fleet in empire.fleets]
    for ship_orders in _table(orders, "ships").values():
        if isinstance(ship_orders, dict):
            fleets.append(str(ship_orders.get("fleet", "")))  # it may be splitting off
    return faults + _leave_out_all_but(Names(fleets), orders, "fleets")


def _leave_out_all_but(names: Names, orders: dict[str, Any], key: str) -> list[Unusable]:
    table = _table(orders, key)
    missing = [name for name in table if name not in names]
    for name in missing:
        del table[name]
    return [Unusable(f"{name} is no longer one of your {key}", key, name) for name in missing]


def _table(orders: dict[str, Any], key: str) -> dict[str, Any]:
    table = orders.get(key)
    return table if isinstance(table, dict) else {}


def _leave_out(orders: dict[str, Any], fault: Unusable, positions: dict[str, list[int]]) -> None:
    """Drop the line that is at fault: one entry of a list, or one order to a ship or fleet."""
    if not fault.path or fault.path[0] not in orders:
        orders.clear()
        return
    table, *within = fault.path
    if table in positions and within and isinstance(within[0], int):
        del orders[table][within[0]]
        fault.path = (table, positions[table].pop(within[0]), *within[1:])
        return

    holder: Any = orders
    key = table
    for step in within[:2]:
        if not isinstance(holder[key], dict) or step not in holder[key]:
            break
        holder = holder[key]
        key = step
    del holder[key]
