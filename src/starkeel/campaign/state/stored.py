"""A world as the plain data that a campaign's file stores."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from starkeel.core.campaign.records import (
    BuildOrder,
    CampaignBattle,
    CampaignFleet,
    CampaignShip,
    Decision,
    Empire,
    NewsItem,
    Payment,
    Rename,
    Square,
    StarSystem,
)
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules

NOT_STORED = ("rules", "memo")


def _plain_copy(thing: object) -> Any:
    """A deep copy in which dataclasses have become dicts, and tuples lists."""
    return json.loads(json.dumps(thing, default=vars))


def world_to_data(world: World) -> Any:
    keys = [field.name for field in fields(world) if field.name not in NOT_STORED]
    return _plain_copy({key: getattr(world, key) for key in keys})


def world_from_data(rules: Rules, stored: Values) -> World:
    """The world shares nothing with `stored`. A field that an older file lacks gets its default."""
    data = _plain_copy(stored)
    data["systems"] = {
        name: StarSystem(**_with_square(system)) for name, system in data["systems"].items()
    }
    data["empires"] = {name: _read_empire(empire) for name, empire in data["empires"].items()}
    data["clashes"] = [CampaignBattle(**_with_square(battle)) for battle in data["clashes"]]
    data["news"] = [NewsItem(*item) for item in data["news"]]
    data["renames"] = [Rename(*change) for change in data.get("renames", ())]
    data["decisions"] = [Decision(**decision) for decision in data.get("decisions", ())]
    return World(rules, **data)


def copy_empire(empire: Empire) -> Empire:
    """A copy that shares nothing with the original."""
    return _read_empire(_plain_copy(empire))


def _read_empire(data: dict[str, Any]) -> Empire:
    data["fleets"] = [_read_fleet(fleet) for fleet in data["fleets"]]
    data["queue"] = [BuildOrder(*order) for order in data["queue"]]
    data["ledger"] = [Payment(*payment) for payment in data["ledger"]]
    return Empire(**data)


def _read_fleet(data: dict[str, Any]) -> CampaignFleet:
    data["ships"] = [CampaignShip(**ship) for ship in data["ships"]]
    data["course"] = _squares(data["course"])
    data["track"] = _squares(data["track"])
    return CampaignFleet(**_with_square(data))


def _with_square(data: Values) -> dict[str, Any]:
    return {**data, "place": tuple(data["place"])}


def _squares(data: Iterable[list[int]]) -> list[Square]:
    return [(x, y) for x, y in data]
