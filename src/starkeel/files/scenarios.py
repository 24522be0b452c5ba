"""Reading and writing scenarios. Every ship in one is read under the scenario's rules."""

from collections.abc import Mapping
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Text, Values, read_field, typed_key
from starkeel.core.rulebook.rules import Rules
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet, as_fleet, number_duplicates
from starkeel.core.text.words import fold
from starkeel.files import codes
from starkeel.files.loading import HEADING, Loader, naming, only_one
from starkeel.files.saving import fleet_data, heading
from starkeel.files.toml.source import Source
from starkeel.files.toml.writing import to_toml

Loaded = Design | Fleet | Scenario

FLEET = Text("fleet", "a file, an example or a share code", longest=limits.FILE_BYTES, default=None)
SHIP_KEYS = ("fleet", "ships", "orders")  # those of a side that give it its ships


def is_scenario(data: Values) -> bool:
    return typed_key(data, "sides") is not None


def read_any(loader: Loader, source: Source) -> Loaded:
    return read_scenario(loader, source) if is_scenario(source.data) else loader.read(source)


def only_scenario(loaded: Loaded) -> Scenario:
    if not isinstance(loaded, Scenario):
        raise Unusable(f"{loaded.name} is not a scenario: it has no sides")
    return loaded


def read_scenario(loader: Loader, source: Source) -> Scenario:
    with source.located():
        rules = loader.rules_of(source)
        key = typed_key(source.data, "sides") or "sides"
        with under_key(key):
            tables = _side_tables(source.data[key])

        # Read the ships first, since the rest names them.
        berths: list[list[Berth]] = []
        for number, table in enumerate(tables):
            with under_key(key, number):
                berths.append(_berths_of(loader.under(rules), table, source, rules))
                limits.at_most(limits.SHIPS, sum(map(len, berths)), "ships in a scenario")

        terms = _without(source.data, *(field.key for field in HEADING))
        terms[key] = [_without(table, *SHIP_KEYS) for table in tables]
        return Scenario.read(rules, terms, berths)


def _side_tables(raw: object) -> list[Values]:
    if not isinstance(raw, list | tuple) or not all(isinstance(each, Mapping) for each in raw):
        raise Unusable("sides is a list of tables: begin each side with a line [[sides]]")
    limits.at_most(limits.SIDES, len(raw), "sides in a scenario")
    return list(raw)


def _without(table: Values, *keys: str) -> dict[str, Any]:
    unwanted = set(map(fold, keys))
    return {key: value for key, value in table.items() if fold(key) not in unwanted}


def _berths_of(loader: Loader, side: Values, scenario: Source, rules: Rules) -> list[Berth]:
    """The ships that a side lists as a fleet would, or those of the fleet that it names."""
    listed = {key: value for key, value in side.items() if fold(key) in ("ships", "orders")}
    if reference := read_field(FLEET, side):
        if listed:
            raise Unusable("a side that names a fleet takes its ships and orders from there")
        with under_key(typed_key(side, FLEET.key) or ""):
            sources = loader.sources(reference, scenario.folder)
            return list(as_fleet(only_one([loader.read(each) for each in sources])).berths)
    if not listed:
        return []
    if not typed_key(listed, "ships"):
        raise Unusable("a side that has no ships can have no orders")
    fleet = Source("", "", naming(rules.ruleset) | listed, scenario.folder)
    return list(as_fleet(loader.read(fleet)).berths)


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """All of a scenario as plain data, with its house rules and its designs in it."""
    data = heading(scenario.rules) | scenario.terms()
    for table, side in zip(data["sides"], scenario.sides, strict=True):
        if side.berths:
            table["ships"] = fleet_data(scenario.fleet_of(side))["ships"]
    return data


def scenario_code(scenario: Scenario) -> str:
    """Unlike a fleet's share code, it keeps the standing orders: they are part of the scenario."""
    return codes.encode(scenario_data(scenario) | naming(scenario.rules.ruleset))


def scenario_text(scenario: Scenario) -> str:
    """A file that needs no other, with a table for each side."""
    data = scenario_data(scenario) | naming(scenario.rules.ruleset)
    sides = data.pop("sides")
    return to_toml(data) + "".join(f"\n[[sides]]\n{to_toml(side)}" for side in sides)


def fleet_in_post(rules: Rules, text: str, label: str) -> tuple[Fleet, list[str]]:
    """All the designs and fleets in a text as one fleet, and words on any lines not read."""
    loader = Loader().under(rules)
    fleets = [as_fleet(side) for side in loader.pasted(text, label)]
    if len(fleets) == 1:
        return fleets[0], loader.notices
    berths = [berth for fleet in fleets for berth in fleet.berths]
    names = number_duplicates([berth.name for berth in berths])
    named = [berth._replace(name=name) for berth, name in zip(berths, names, strict=True)]
    return Fleet("Your fleet", named), loader.notices
