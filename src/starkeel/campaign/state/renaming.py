"""Giving something a new name wherever the old one is used, waiting orders included."""

import copy
from collections.abc import Iterable
from typing import Any

from starkeel.core.campaign.world import Empire, Rename, World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name


def names_of(world: World, kind: str, owner: Empire | None) -> list[str]:
    """Of all empires or systems; or of one owner's classes, ships or fleets."""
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
    key = world.empires[match_name(current_name(world, typed), world.empires, "empire")].key
    return next((name for name, empire in then.empires.items() if empire.key == key), typed)


def check_name_is_free(world: World, name: str, wanted_by: str = "") -> None:
    """An empire's old names stay its own, as templates and sheets may still use them."""
    present = current_name(world, name)
    if fold(present) != fold(name) and present != wanted_by:
        raise Unusable(f"{name} is an earlier name of {present}, and no other empire can have it")


def _rekeyed(table: Values, old: str, new: str) -> dict[str, Any]:
    """With its entries in the same order."""
    return {new if fold(key) == fold(old) else key: value for key, value in table.items()}


def _rename_empire(world: World, old: str, new: str) -> None:
    check_name_is_free(world, new, wanted_by=old)
    empire = world.empires[old]
    empire.first_name = empire.key
    empire.name = new
    world.empires = _rekeyed(world.empires, old, new)

    for fleet in empire.fleets:
        fleet.owner = new
    for system in world.systems.values():
        if system.owner == old:
            system.owner = new
    for other in world.empires.values():
        other.stances = _rekeyed(other.stances, old, new)
        for chart in other.charts.values():
            if chart.get("owner") == old:
                chart["owner"] = new
    for clash in world.clashes:
        clash.ships = _rekeyed(clash.ships, old, new)
        clash.teams = _rekeyed(clash.teams, old, new)
        clash.aliases = _rekeyed(clash.aliases, old, new)
    world.news = [each._replace(empire=new) if each.empire == old else each for each in world.news]


def _rename_system(world: World, old: str, new: str) -> None:
    world.systems[old].name = new
    world.systems = _rekeyed(world.systems, old, new)
    for empire in world.empires.values():
        empire.charts = _rekeyed(empire.charts, old, new)
        empire.ashore = _rekeyed(empire.ashore, old, new)
        empire.queue = [
            keel._replace(system=new) if keel.system == old else keel for keel in empire.queue
        ]


def _rename_class(empire: Empire, old: str, new: str) -> None:
    empire.classes = _rekeyed(empire.classes, old, new)
    empire.queue = [keel._replace(kind=new) if keel.kind == old else keel for keel in empire.queue]
    for _, ship in empire.ships.values():
        if ship.kind == old:
            ship.kind = new


def _rename_ship(world: World, empire: Empire, old: str, new: str) -> None:
    for clash in world.clashes:
        fighting = clash.ships.get(empire.name, [])
        if old in fighting:
            if clash.handed_out and not clash.settled:
                raise Unusable(f"{old} is in a battle that was handed out: rename it after that")
            fighting[fighting.index(old)] = new

    fleet, ship = empire.ships[old]
    ship.name = new
    for other in fleet.ships:
        if other.carrier == old:
            other.carrier = new


def renamed_orders(orders: Values, empire: Empire, renames: Iterable[Rename]) -> dict[str, Any]:
    """An empire's checked orders, under the names that have been given since they were sent."""
    renamed = copy.deepcopy(dict(orders))
    for change in renames:
        if change.owner in ("", empire.key):
            _rename_in_orders(renamed, change)
    return renamed


def _rename_in_orders(orders: dict[str, Any], change: Rename) -> None:
    def now(name: str) -> str:
        return change.new if fold(name) == fold(change.old) else name

    # Tables that have an entry for each thing of this kind.
    table = {"empire": "stances", "ship": "ships", "fleet": "fleets"}.get(change.kind, "")
    if table in orders and change.new not in orders[table]:
        orders[table] = _rekeyed(orders[table], change.old, change.new)

    # Single orders that name a thing of this kind.
    naming = {
        "ship": ["carry"],
        "fleet": ["fleet", "join"],
        "class": ["class"],
        "system": ["at", "course"],
    }
    lines = [
        *orders.get("ships", {}).values(),
        *orders.get("fleets", {}).values(),
        *orders.get("build", []),
    ]
    for line in lines:
        for key in line.keys() & naming.get(change.kind, []):
            line[key] = [now(name) for name in line[key]] if key == "course" else now(line[key])
