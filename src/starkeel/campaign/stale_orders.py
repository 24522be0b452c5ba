"""Waiting orders of which some lines no longer hold, after an edit or a year played again."""

import copy
from typing import Any, NamedTuple

from starkeel.campaign.orders import obey
from starkeel.campaign.states import known_world
from starkeel.core.campaign import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values


class Review(NamedTuple):
    """The orders that still hold, and a fault for each line that does not, with its path."""

    valid: dict[str, Any]
    faults: list[Unusable]


def review(world: World, name: str, orders: Values) -> Review:
    """The orders are tried in the world that the empire knows, leaving out each line that fails."""
    valid = copy.deepcopy(dict(orders))
    faults: list[Unusable] = []
    # Where each entry that is left in a list stood at first.
    positions = {key: list(range(len(value))) for key, value in valid.items() if isinstance(value, list)}
    while valid and not world.moved:
        try:
            obey(known_world(world, name), name, valid)
            break
        except Unusable as fault:
            faults.append(fault)
            _leave_out(valid, fault, positions)
    return Review(valid, faults)


def _leave_out(orders: dict[str, Any], fault: Unusable, positions: dict[str, list[int]]) -> None:
    """A line is one entry of a list, one order to a ship or fleet, or all the orders of one that is gone."""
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
