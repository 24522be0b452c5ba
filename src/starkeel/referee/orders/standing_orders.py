"""Each ship's design and standing orders as the game goes on, and the ships that come out of it."""

import copy
import dataclasses
import operator
from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.state import Battle
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.survivors import Survivor, survivors_among
from starkeel.engine.matchup import launch
from starkeel.referee.edits import values as editing
from starkeel.referee.orders.ship_orders import (
    STANDING_ORDERS,
    SideOrders,
    ships_of,
    standing_orders_field,
)
from starkeel.referee.state.setup import GameSetup, berths_from_data
from starkeel.storage.log import Entry


def berths_after(setup: GameSetup, entries: Sequence[Entry]) -> dict[str, Berth]:
    """By the tag of the ship. Auxiliaries have none."""
    berths = dict(
        zip(entries[0]["tags"], (berth for _, berth in setup.matchup.berths), strict=True)
    )
    for entry in entries:
        if "add" in entry.data.get("edit", ()):
            berths |= zip(
                entry["tags"], berths_from_data(setup.rules, entry["edit"]["add"]), strict=True
            )
        for tag, changes in entry.data.get("standing", {}).items():
            berths[tag] = _amended(setup, berths[tag], changes)
    return berths


def _amended(setup: GameSetup, berth: Berth, changes: Values) -> Berth:
    said = {
        key: value
        for key, value in standing_orders_field(setup.ruleset).read(changes).items()
        if value is not None
    }
    return berth._replace(orders={**berth.orders, **said})


def change_standing_orders(
    setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], given: Sequence[SideOrders]
) -> dict[str, Values]:
    """Make the changes that are among a round's orders, and return them by tag.

    Standing orders are built into a ship when it is launched, so it takes on whatever differs
    between a new ship under its old orders and one under its new.
    """
    changes = {
        ship: own[name][STANDING_ORDERS]
        for side, own in enumerate(given)
        for name, ship in ships_of(battle, side).items()
        if STANDING_ORDERS in own.get(name, ()) and not ship.auxiliary
    }
    berths = berths_after(setup, entries) if changes else {}
    for ship, change in changes.items():
        pair = berths[ship.tag], _amended(setup, berths[ship.tag], change)
        old, new = (launch(berth, ship.side, ship.team) for berth in pair)
        _merged(ship, old, new, {})
    if changes:
        editing.stir(setup, battle)
    return {ship.tag: change for ship, change in changes.items()}


def _merged(own: Any, old: Any, new: Any, counterparts: dict[int, Any]) -> Any:
    """`own`, changed as `old` was to give `new`. A part met a second time is a link, which may now
    lead elsewhere.
    """
    if isinstance(new, list | tuple) and len(own) == len(old) == len(new):
        items = [_merged(*three, counterparts) for three in zip(own, old, new, strict=True)]
        return own if all(map(operator.is_, own, items)) else type(own)(items)
    if id(new) in counterparts:
        return own if counterparts.get(id(old)) is counterparts[id(new)] else counterparts[id(new)]
    if not all(map(dataclasses.is_dataclass, (own, old, new))):
        return own if old == new else new
    frozen = own.__dataclass_params__.frozen
    if not frozen:
        counterparts[id(old)] = counterparts[id(new)] = own
    for field in dataclasses.fields(own):
        values = [getattr(each, field.name) for each in (own, old, new)]
        if (value := _merged(values[0], values[1], values[2], counterparts)) is not values[0]:
            own = copy.copy(own) if frozen else own
            object.__setattr__(own, field.name, value)
    return own


def survivors(
    setup: GameSetup, entries: Sequence[Entry], battle: Battle[Any], side: int
) -> list[Survivor]:
    berths = berths_after(setup, entries)
    ships = ships_of(battle, side).items()
    return survivors_among(
        (berths[ship.tag]._replace(name=name), ship) for name, ship in ships if ship.tag in berths
    )
