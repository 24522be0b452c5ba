"""What a scenario's file may say, apart from its rules and its ships."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle.objectives import Fate
from starkeel.core.errors import Unusable
from starkeel.core.fields import Either, Field, Group, Several, Text, Whole, read_table, write_table
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.ships.budgets import BUDGET
from starkeel.core.ships.design import NOTES
from starkeel.core.text.words import coordinates

MOST_OBJECTIVES = 20  # for one side
MOST_ROUNDS = 10_000

Point = tuple[int, int]


class ObjectiveLine(NamedTuple):
    """An objective as a file gives it. `ship` names a ship or a class of the side `owner`."""

    fate: Fate
    ship: str
    owner: str | None = None
    needed: int | None = None  # left out, all the ships of that name
    rounds: int | None = None  # left out, until the round limit


FATE_KEYS = {fate.name.lower(): fate for fate in Fate}
OBJECTIVE_FIELDS = (
    *(Text(key, "the name of a ship or a class", default=None) for key in FATE_KEYS),
    Text("side", "whose ship it is", default=None),
    Whole("count", "how many of that name", low=1, high=limits.SHIPS, default=None),
    Whole("rounds", "how long it must last", low=1, high=MOST_ROUNDS, default=None),
)


class ObjectiveField(Field):
    @property
    def accepts(self) -> str:
        return 'one of { destroyed = "NAME" }, { gets_away = "NAME" } or { lasts = "NAME" }'

    def read(self, raw: object) -> ObjectiveLine:
        if not isinstance(raw, Mapping):
            raise self.refuse(raw)
        values = read_table(OBJECTIVE_FIELDS, raw)
        keys = [key for key in FATE_KEYS if values[key]]
        if len(keys) != 1:
            raise Unusable(f"an objective is {self.accepts}")
        fate = FATE_KEYS[keys[0]]
        if values["rounds"] and fate != Fate.LASTS:
            raise Unusable("only an objective that a ship lasts has rounds", "rounds")
        ship = values[keys[0]]
        return ObjectiveLine(fate, ship, values["side"], values["count"], values["rounds"])

    def write(self, value: ObjectiveLine) -> dict[str, Any]:
        values = {
            value.fate.name.lower(): value.ship,
            "side": value.owner,
            "count": value.needed,
            "rounds": value.rounds,
        }
        return write_table(OBJECTIVE_FIELDS, values)


class PlaceField(Field):
    @property
    def accepts(self) -> str:
        return "a point, such as [-30, 0]"

    def read(self, raw: object) -> Point:
        numbers = coordinates(raw) if isinstance(raw, str) else raw
        if not isinstance(numbers, list | tuple) or len(numbers) != 2:
            raise self.refuse(raw)
        coordinate = Whole(self.key, low=-MAX_DISTANCE, high=MAX_DISTANCE)
        return coordinate.read(numbers[0]), coordinate.read(numbers[1])

    def write(self, value: Point) -> list[int]:
        return list(value)


@dataclass(frozen=True, kw_only=True)
class ByName(Field):
    """A table whose keys are the names of ships."""

    each: Field

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            raise Unusable(f"{self.key} must be a table, such as {{ Mule = [-40, 0] }}")
        limits.at_most(limits.SHIPS, len(raw), f"names in {self.key}")
        return read_table([dataclasses.replace(self.each, key=name) for name in raw], raw)

    def write(self, value: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.each.write(item) for name, item in value.items()}


BRIEFING = Text("briefing", "what the players are told", default="", longest=2_000)
SIDE_FIELDS = (
    Text("name", "what the side is called"),
    BRIEFING,
    Text("alliance", "sides that name the same one fight together", default=""),
    BUDGET,
    PlaceField("place", "the middle of its starting line", default=None),
    ByName("places", "where single ships or classes start", each=PlaceField("place"), default={}),
    Several("cloaked", "the ships or classes that start so", each=Text("cloaked"), default=None),
    Several("objectives", "any one wins", each=ObjectiveField("objectives"), default=()),
    NOTES,
)
SCENARIO_FIELDS = (
    Text("name", "what the scenario is called", default="Scenario"),
    BRIEFING,
    BUDGET,
    Whole("round_limit", "after this round it is a draw", low=1, high=MOST_ROUNDS, default=None),
    Either(
        "range",
        "how far apart the sides start",
        kinds=[Whole("range", high=MAX_DISTANCE), Text("range")],
        default=None,
    ),
    Several("sides", each=Group("sides", fields=SIDE_FIELDS)),
    NOTES,
)
