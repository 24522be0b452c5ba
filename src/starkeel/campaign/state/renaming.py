"""Giving something a new name wherever the old one is used, waiting orders included."""

import copy
from collections.abc import Iterable
from typing import Any

from starkeel.core.campaign.records import Empire, Rename
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name

# The table of orders that has an entry for each thing of a kind.
ORDER_TABLES = {"empire": "stances", "ship": "ships", "fleet": "fleets"}
# The single orders that name a thing of a kind.
NAMING_ORDERS = {
    "ship": ["carry"],
    "fleet": ["fleet", "join"],
    "class": ["class"],
    "system": ["at", "course"],
}


def names_of(world: World, kind: str, owner: Empire | None) -> list[str]:
    """The names of all empires or systems, or of one owner's classes, ships or fleets."""
    if owner is None:
        return list(world.empires if kind == "empire" else world.systems)
    if kind == "fleet":
        return [fleet.name for fleet in owner.fleets]
    return list(owner.classes if kind == "class" else owner.ships)


def rename(world: World, kind: str, owner: Empire | None, old: str, new: str) -> None:
    """`kind` is empire or system, which have no `owner`, or else class, ship or fleet."""
    names = names_of(world, kind, owner)
    old = match_name(old, names, kind)
    if new == old:
        return
    if new in Names(name for name in names if name != old):
        raise Unusable(f"another {kind} is called {new} already", "new_name")

    if kind == "empire":
        _rename_empire(world, old, new)
    elif owner is None:
        _rename_system(world, old, new)
    elif kind == "class":
        _rename_class(owner, old, new)
    elif kind == "ship":
        _rename_ship(world, owner, old, new)
    else:
        owner.fleets[names.index(old)].name = new

    world.renames.append(Rename(kind, owner.key if owner else "", old, new))
    world.forget()


def current_name(world: World, typed: str) -> str:
    """What an empire is called now, if `typed` is a name that it once had."""
    for change in world.renames:
        if change.kind == "empire" and fold(change.old) == fold(typed):
            typed = change.new
    return typed


def earlier_name(world: World, typed: str, then: World) -> str:
    """What one of the world's empires was called `then`."""
    name = match_name(current_name(world, typed), world.empires, "empire")
    for empire in then.empires.values():
        if empire.key == world.empires[name].key:
            return empire.name
    return typed


def check_name_is_free(world: World, name: str, wanted_by: str = "") -> None:
    """An empire's old names stay its own, as templates and sheets may still use them."""
    current = current_name(world, name)
    if fold(current) != fold(name) and current != wanted_by:
        raise Unusable(f"{name} is an earlier name of {current}, and no other empire can have it")


def _rename_key(table: Values, old: str, new: str) -> dict[str, Any]:
    """A copy of a table with one key changed, and the entries in the same order."""
    return {new if fold(key) == fold(old) else key: value for key, value in table.items()}


def _rename_empire(world: World, old: str, new: str) -> None:
    check_name_is_free(world, new, wanted_by=old)
    empire = world.empires[old]
    empire.first_name = empire.key
    empire.name = new
    world.empires = _rename_key(world.empires, old, new)

    for fleet in empire.fleets:
        fleet.owner = new
    for system in world.systems.values():
        if system.owner == old:
            system.owner = new
    for other in world.empires.values():
        other.stances = _rename_key(other.stances, old, new)
        for chart in other.charts.values():
            if chart.get("owner") == old:
                chart["owner"] = new
    for battle in world.clashes:
        battle.ships = _rename_key(battle.ships, old, new)
        battle.teams = _rename_key(battle.teams, old, new)
        battle.aliases = _rename_key(battle.aliases, old, new)
    world.news = [each._replace(empire=new) if each.empire == old else each for each in world.news]


def _rename_system(world: World, old: str, new: str) -> None:
    world.systems[old].name = new
    world.systems = _rename_key(world.systems, old, new)
    for decision in world.decisions:
        if decision.system == old:
            decision.system = new
            decision.text = decision.text.replace(f" at {old}.", f" at {new}.")
    for empire in world.empires.values():
        empire.charts = _rename_key(empire.charts, old, new)
        empire.ashore = _rename_key(empire.ashore, old, new)
        empire.queue = [
            order._replace(system=new) if order.system == old else order for order in empire.queue
        ]


def _rename_class(empire: Empire, old: str, new: str) -> None:
    empire.classes = _rename_key(empire.classes, old, new)
    empire.queue = [
        order._replace(kind=new) if order.kind == old else order for order in empire.queue
    ]
    for _, ship in empire.ships.values():
        if ship.kind == old:
            ship.kind = new


def _rename_ship(world: World, empire: Empire, old: str, new: str) -> None:
    for battle in world.clashes:
        fighting = battle.ships.get(empire.name, [])
        if old in fighting:
            if battle.handed_out and not battle.settled:
                raise Unusable(f"{old} is in a battle that was handed out: rename it after that")
            fighting[fighting.index(old)] = new

    fleet, ship = empire.ships[old]
    ship.name = new
    for other in fleet.ships:
        if other.carrier == old:
            other.carrier = new


def rename_in_orders(orders: Values, empire: Empire, renames: Iterable[Rename]) -> dict[str, Any]:
    """An empire's checked orders, under the names that have been given since they were sent."""
    renamed = copy.deepcopy(dict(orders))
    for change in renames:
        if change.owner in ("", empire.key):
            _apply_rename(renamed, change)
    return renamed


def _apply_rename(orders: dict[str, Any], change: Rename) -> None:
    def new_name(name: str) -> str:
        return change.new if fold(name) == fold(change.old) else name

    table = ORDER_TABLES.get(change.kind, "")
    if table in orders and change.new not in orders[table]:
        orders[table] = _rename_key(orders[table], change.old, change.new)

    lines = [
        *orders.get("ships", {}).values(),
        *orders.get("fleets", {}).values(),
        *orders.get("build", []),
    ]
    for line in lines:
        for key in line.keys() & NAMING_ORDERS.get(change.kind, []):
            if key == "course":
                line[key] = [new_name(name) for name in line[key]]
            else:
                line[key] = new_name(line[key])
