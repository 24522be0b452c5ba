"""Standing orders as a game goes on. They are kept in each ship's berth, beside its design."""

import copy
import dataclasses
import operator
from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.state import Battle, Unit
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.orders import with_orders
from starkeel.engine.matchup import launch
from starkeel.referee.orders.ship_orders import (
    RESET,
    STANDING_ORDERS,
    SideOrders,
    standing_orders_field,
)
from starkeel.referee.state.setup import GameSetup, berths_from_data
from starkeel.referee.state.ship_names import ships_of
from starkeel.storage.log import Entry


def berths_as_filed(setup: GameSetup, entries: Sequence[Entry]) -> dict[str, Berth]:
    """Each ship's berth as it joined the battle, by the ship's tag. Auxiliaries have none."""
    at_the_start = [berth for _, berth in setup.matchup.berths]
    berths = dict(zip(entries[0]["tags"], at_the_start, strict=True))
    for entry in entries:
        if entry.kind == "edit" and "add" in entry["edit"]:
            added = berths_from_data(setup.rules, entry["edit"]["add"])
            berths.update(zip(entry["tags"], added, strict=True))
    return berths


def berths_after(setup: GameSetup, entries: Sequence[Entry]) -> dict[str, Berth]:
    """The same, with the standing orders that each ship has after these entries."""
    filed = berths_as_filed(setup, entries)
    in_force: dict[str, dict[str, Any]] = {}
    for entry in entries:
        for tag, changes in entry.data.get("standing", {}).items():
            earlier = {} if changes.get(RESET.key) else in_force.get(tag, {})
            in_force[tag] = {**earlier, **changes}
    changed = {tag: with_changes(filed[tag], changes) for tag, changes in in_force.items()}
    return filed | changed


def change_standing_orders(
    setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], given: Sequence[SideOrders]
) -> dict[str, Values]:
    """Make the changes that are among a round's orders, and return them by tag."""
    changes: dict[Unit, Values] = {}
    for side, orders in enumerate(given):
        for name, ship in ships_of(battle, side).items():
            if STANDING_ORDERS in orders.get(name, ()) and not ship.auxiliary:
                changes[ship] = orders[name][STANDING_ORDERS]
    if not changes:
        return {}

    filed = berths_as_filed(setup, entries)
    berths = berths_after(setup, entries)
    for ship, change in changes.items():
        berth = berths[ship.tag]
        changed = with_changes(filed[ship.tag] if change.get(RESET.key) else berth, change)
        old = launch(berth, ship.side, ship.team)
        new = launch(changed, ship.side, ship.team)
        take_on_orders(ship, old, new)
    setup.recount(battle)
    return {ship.tag: change for ship, change in changes.items()}


def with_changes(berth: Berth, changes: Values) -> Berth:
    """The berth with some more standing orders, which are written as a file has them."""
    ruleset = berth.design.rules.ruleset
    values = standing_orders_field(ruleset).read(changes)
    del values[RESET.key]
    return berth._replace(orders=with_orders(ruleset.standing_orders, berth.orders, values))


def take_on_orders(ship: Unit, old: Unit, new: Unit) -> None:
    """Change a ship's standing orders. The battle must then be recounted.

    Standing orders are built into a ship when it is launched. So it takes on whatever differs
    between a new ship under its `old` orders and a new ship under its `new` ones.
    """
    _copy_differences(ship, old, new, {})


def _copy_differences(own: Any, old: Any, new: Any, counterparts: dict[int, Any]) -> Any:
    """`own`, changed in the way that `old` was changed to give `new`.

    `counterparts` has the part of `own` that stands for each part of the others met so far, by id.
    """
    if old is new:
        return own

    # Lists and tuples go item by item.
    if isinstance(new, list | tuple) and len(own) == len(old) == len(new):
        items = [
            _copy_differences(own_item, old_item, new_item, counterparts)
            for own_item, old_item, new_item in zip(own, old, new, strict=True)
        ]
        is_unchanged = all(map(operator.is_, own, items))
        return own if is_unchanged else type(own)(items)

    # A part that is met a second time is a link, which may now lead elsewhere.
    if id(new) in counterparts:
        linked = counterparts[id(new)]
        return own if counterparts.get(id(old)) is linked else linked

    # A plain value is taken over only if the orders changed it.
    if not all(map(dataclasses.is_dataclass, (own, old, new))):
        return own if old == new else new

    # An object goes field by field. A frozen one may be shared with other ships, so it is copied.
    is_frozen = own.__dataclass_params__.frozen
    if not is_frozen:
        counterparts[id(old)] = own
        counterparts[id(new)] = own
    for field in dataclasses.fields(own):
        name = field.name
        before = getattr(own, name)
        after = _copy_differences(before, getattr(old, name), getattr(new, name), counterparts)
        if after is not before:
            if is_frozen:
                own = copy.copy(own)
            object.__setattr__(own, name, after)
    return own
