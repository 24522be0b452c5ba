"""A world as plain data, and as one empire knows it."""

import json
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from starkeel.core.campaign.world import (
    ALLIED,
    NEUTRAL,
    BuildOrder,
    CampaignBattle,
    CampaignFleet,
    CampaignShip,
    Empire,
    NewsItem,
    Payment,
    Rename,
    Square,
    StarSystem,
    World,
)
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules

HIDDEN = ("owner", "shipyard", "living", "population")  # the fields of a System that must be seen


def _text(thing: object) -> str:
    return json.dumps(thing, default=vars)


def freeze(world: World) -> Any:
    saved = (field.name for field in fields(world) if field.name not in ("rules", "memo"))
    return json.loads(_text({key: getattr(world, key) for key in saved}))


def thaw(rules: Rules, frozen: Values) -> World:
    """It shares nothing with `frozen`. A field that an older file lacks takes its default."""
    data = json.loads(_text(frozen))
    data["systems"] = {
        name: StarSystem(**_placed(system)) for name, system in data["systems"].items()
    }
    data["empires"] = {name: _empire(empire) for name, empire in data["empires"].items()}
    data["clashes"] = [CampaignBattle(**_placed(clash)) for clash in data["clashes"]]
    data["news"] = [NewsItem(*notice) for notice in data["news"]]
    data["renames"] = [Rename(*change) for change in data.get("renames", ())]
    return World(rules, **data)


def _placed(data: Values) -> dict[str, Any]:
    return {**data, "place": tuple(data["place"])}


def _places(data: Iterable[list[int]]) -> list[Square]:
    return [(x, y) for x, y in data]


def _empire(data: dict[str, Any]) -> Empire:
    for fleet in data["fleets"]:
        fleet["ships"] = [CampaignShip(**ship) for ship in fleet["ships"]]
        fleet["course"], fleet["track"] = _places(fleet["course"]), _places(fleet["track"])
    data["fleets"] = [CampaignFleet(**_placed(fleet)) for fleet in data["fleets"]]
    data["queue"] = [BuildOrder(*keel) for keel in data["queue"]]
    data["ledger"] = [Payment(*payment) for payment in data["ledger"]]
    return Empire(**data)


def update_charts(world: World) -> None:
    """Allies know each other's systems, and know when one is lost, though not to whom."""
    for empire in world.empires.values():
        allies = {name for name in world.empires if world.stance(empire.name, name) == ALLIED}
        for chart in empire.charts.values():
            if chart.get("owner") in allies:
                del chart["owner"]
        allied = {
            system.name: HIDDEN for system in world.systems.values() if system.owner in allies
        }
        for name, shown in {**world.campaign_rules.survey(world, empire), **allied}.items():
            facts = {key: getattr(world.systems[name], key) for key in shown}
            empire.charts[name] = empire.charts.get(name, {}) | facts | {"year": last_year(world)}


def last_year(world: World) -> int:
    """The latest year in which anything has happened."""
    return world.year if world.moved else world.year - 1


def known_world(world: World, name: str) -> World:
    """A copy with nothing in it but what this empire knows, so that what is worked out from it
    gives nothing away.

    It shares the store of designs, which is only added to, and what has been worked out from them.
    """
    own = _empire(json.loads(_text(replace(world.empires[name], ledger=[], charts={}))))
    own.ledger = list(world.empires[name].ledger)
    own.charts = world.empires[name].charts
    empires = {
        key: Empire(key, stances={name: e.stances.get(name, NEUTRAL)})
        for key, e in world.empires.items()
    }
    empires[name] = own
    systems = {}
    for system in world.systems.values():
        charted = {
            key: value for key, value in own.charts.get(system.name, {}).items() if key in HIDDEN
        }
        systems[system.name] = StarSystem(system.name, system.place, system.star, **charted)
    news = [notice for notice in world.news if notice.empire == name]
    return replace(world, systems=systems, empires=empires, clashes=[], news=news)
