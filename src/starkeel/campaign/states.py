"""A world as plain data, and as one empire knows it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from starkeel.core.campaign import (
    ALLIED,
    NEUTRAL,
    Clash,
    Empire,
    Keel,
    Notice,
    Payment,
    Place,
    Squadron,
    System,
    Vessel,
    World,
)
from starkeel.core.fields import Values
from starkeel.core.rules import Rules

HIDDEN = ("owner", "shipyard", "living", "population")  # the fields of a System that must be seen


def _text(thing: object) -> str:
    return json.dumps(thing, default=vars)


def freeze(world: World) -> Any:
    return json.loads(_text({key: value for key, value in vars(world).items() if key not in ("rules", "memo")}))


def thaw(rules: Rules, frozen: Values) -> World:
    """It shares nothing with `frozen`. A field that an older file lacks takes its default."""
    data = json.loads(_text(frozen))
    data["systems"] = {name: System(**_placed(system)) for name, system in data["systems"].items()}
    data["empires"] = {name: _empire(empire) for name, empire in data["empires"].items()}
    data["clashes"] = [Clash(**_placed(clash)) for clash in data["clashes"]]
    data["news"] = [Notice(*notice) for notice in data["news"]]
    return World(rules, **data)


def _placed(data: Values) -> dict[str, Any]:
    return {**data, "place": tuple(data["place"])}


def _places(data: Iterable[list[int]]) -> list[Place]:
    return [(x, y) for x, y in data]


def _empire(data: dict[str, Any]) -> Empire:
    for fleet in data["fleets"]:
        fleet["ships"] = [Vessel(**ship) for ship in fleet["ships"]]
        fleet["course"], fleet["track"] = _places(fleet["course"]), _places(fleet["track"])
    data["fleets"] = [Squadron(**_placed(fleet)) for fleet in data["fleets"]]
    data["queue"] = [Keel(*keel) for keel in data["queue"]]
    data["ledger"] = [Payment(*payment) for payment in data["ledger"]]
    return Empire(**data)


def update_charts(world: World) -> None:
    """Allies know each other's systems, and know when one is lost, though not to whom."""
    for empire in world.empires.values():
        seen = world.law.survey(world, empire)
        for system in world.systems.values():
            chart = empire.charts.get(system.name, {})
            if world.stance(empire.name, chart.get("owner", "")) == ALLIED:
                del chart["owner"]
            shown = HIDDEN if world.stance(empire.name, system.owner) == ALLIED else seen.get(system.name, ())
            if shown:
                facts = asdict(system)
                empire.charts[system.name] = chart | {key: facts[key] for key in shown} | {"year": last_year(world)}


def last_year(world: World) -> int:
    """The latest year in which anything has happened."""
    return world.year - (not world.moved)


def known_world(world: World, name: str) -> World:
    """A copy with nothing in it but what this empire knows, so that what is worked out from it gives nothing away."""
    own = _empire(json.loads(_text(world.empires[name])))
    empires = {key: Empire(key, stances={name: e.stances.get(name, NEUTRAL)}) for key, e in world.empires.items()}
    empires[name] = own
    systems = {}
    for system in world.systems.values():
        charted = {key: value for key, value in own.charts.get(system.name, {}).items() if key in HIDDEN}
        systems[system.name] = System(system.name, system.place, system.star, **charted)
    news = [notice for notice in world.news if notice.empire == name]
    return replace(world, systems=systems, empires=empires, designs=[*world.designs], clashes=[], news=news, memo={})
