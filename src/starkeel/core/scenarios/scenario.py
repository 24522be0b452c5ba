"""A scenario, and the fleets that its sides have or are given."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.objectives import Fate
from starkeel.core.errors import Refused, Unusable, under_key
from starkeel.core.evaluation import Number
from starkeel.core.fields import Values, read_table, write_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.scenarios.fields import MOST_OBJECTIVES, SCENARIO_FIELDS, ObjectiveLine, Point
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.text.words import count_of, fold, join_words, match_name, quoted


@dataclass(frozen=True)
class ScenarioSide:
    """A side with no `berths` is open: a player brings its fleet."""

    name: str
    briefing: str
    alliance: str
    budget: Number | None
    place: Point | None
    places: Mapping[str, Point]
    cloaked: Sequence[str] | None  # with None, the rules decide
    objectives: Sequence[ObjectiveLine]
    notes: str
    berths: Sequence[Berth] = ()

    def ships_called(self, name: str) -> list[Berth]:
        return [berth for berth in self.berths if is_called(berth, name)]

    def terms_key(self) -> list[str]:
        """The same for two sides whose terms mirror each other."""
        objectives = [
            (line._replace(owner=""), line.owner == self.name) for line in self.objectives
        ]
        names = [berth.name for berth in self.berths]
        return [repr(each) for each in (self.place, self.places, self.cloaked, objectives, names)]


def is_called(berth: Berth, name: str) -> bool:
    """A ship answers to its own name, with or without its number, and to that of its class."""
    unnumbered = re.sub(r" \d+$", "", berth.name)
    return fold(name) in (fold(berth.name), fold(unnumbered), fold(berth.design.name))


@dataclass(frozen=True)
class Scenario:
    rules: Rules
    name: str
    briefing: str
    budget: Number | None  # for each side that has none of its own
    round_limit: int | None
    range: int | str | None
    sides: Sequence[ScenarioSide]
    notes: str

    @classmethod
    def read(cls, rules: Rules, terms: Values, berths: Sequence[Sequence[Berth]]) -> "Scenario":
        """Make one from all that its file says but for the ships, and from each side's ships."""
        values = read_table(SCENARIO_FIELDS, terms)
        tables = zip(values.pop("sides"), berths, strict=True)
        sides = [ScenarioSide(**table, berths=ships) for table, ships in tables]
        scenario = cls(rules, sides=sides, **values)
        scenario._check_sides()

        # Say whose ship each objective names, so that other fleets cannot change that.
        settled = []
        for number, side in enumerate(sides):
            with under_key("sides", number):
                settled.append(replace(side, objectives=list(scenario._settled(side))))
                _check_names(side)
        return replace(scenario, sides=settled)

    def terms(self) -> dict[str, Any]:
        """What `read` takes, as plain data."""
        sides = [vars(side) | {"objectives": tuple(side.objectives)} for side in self.sides]
        return write_table(SCENARIO_FIELDS, vars(self) | {"sides": sides})

    # Its sides and their fleets

    def side_named(self, name: str) -> int:
        names = [side.name for side in self.sides]
        return names.index(match_name(name, names, "side"))

    def owner_of(self, line: ObjectiveLine) -> ScenarioSide:
        return self.sides[self.side_named(line.owner or "")]

    def budget_of(self, side: ScenarioSide) -> Number | None:
        return self.budget if side.budget is None else side.budget

    @property
    def last_round(self) -> int:
        return self.round_limit or int(self.rules.ruling("round_limit", matters=False))

    @property
    def open_sides(self) -> list[ScenarioSide]:
        return [side for side in self.sides if not side.berths]

    def fleet_of(self, side: ScenarioSide) -> Fleet:
        return Fleet(side.name, side.berths, side.alliance, self.budget_of(side))

    def fleets(self) -> list[Fleet]:
        if self.open_sides:
            names = join_words(side.name for side in self.open_sides)
            raise Unusable(f"{self.name} has no fleet for {names}: give one after the scenario")
        return [self.fleet_of(side) for side in self.sides]

    def ships_required(self, side: ScenarioSide) -> dict[str, int]:
        """The names that a fleet for this side must have, each with its number of ships."""
        least = dict.fromkeys([*side.places, *(side.cloaked or ())], 1)
        for each in self.sides:
            for line in each.objectives:
                if line.owner == side.name:
                    least[line.ship] = max(least.get(line.ship, 1), line.needed or 1)
        return {name: len(side.ships_called(name)) or count for name, count in least.items()}

    def with_budgets(self) -> "Scenario":
        """A side that has ships and no budget gets their price as one, for another fleet."""
        sides = []
        for side in self.sides:
            lacks_one = side.berths and self.budget_of(side) is None
            sides.append(replace(side, budget=self.fleet_of(side).price) if lacks_one else side)
        return replace(self, sides=sides)

    def without_ships(self) -> "Scenario":
        return replace(self, sides=[replace(side, berths=()) for side in self.sides])

    def with_fleet(self, number: int, fleet: Fleet) -> "Scenario":
        """The same scenario, with a fleet under its rules in place of one side's ships."""
        side = self.sides[number]
        changed = replace(side, berths=fleet.berths)
        for name, required in self.ships_required(side).items():
            found = len(changed.ships_called(name))
            if found != required:
                raise Refused(
                    f"A fleet for {side.name} needs exactly {count_of(required, 'ship')} called "
                    f"{quoted(name)}, and {fleet.name} has {found or 'none'}."
                )
        return replace(self, sides=[changed if each is side else each for each in self.sides])

    def with_fleets(self, fleets: Sequence[Fleet]) -> "Scenario":
        scenario = self
        for number, fleet in zip(self.sides_for(fleets), fleets, strict=True):
            scenario = scenario.with_fleet(number, fleet)
        return scenario

    def sides_for(self, fleets: Sequence[Fleet]) -> list[int]:
        """A fleet takes the side of its own name. The rest take open sides, and then the others."""
        if len(fleets) > len(self.sides):
            raise Unusable(f"{self.name} has {len(self.sides)} sides, so it takes no more fleets")
        free = {fold(side.name): number for number, side in enumerate(self.sides)}
        by_name = [free.pop(fold(fleet.name), None) for fleet in fleets]
        rest = sorted(free.values(), key=lambda number: bool(self.sides[number].berths))
        return [rest.pop(0) if number is None else number for number in by_name]

    # Checking what the file says

    def _check_sides(self) -> None:
        with under_key("sides"):
            names = [fold(side.name) for side in self.sides]
            for number, name in enumerate(names):
                if not name or name in names[:number]:
                    raise Unusable("each side needs a name of its own", number)
            if not self.sides or not self._enemies_of(self.sides[0]):
                raise Unusable("a scenario needs two sides that are not allied")

    def _enemies_of(self, side: ScenarioSide) -> list[ScenarioSide]:
        others = [other for other in self.sides if other is not side]
        if not side.alliance:
            return others
        return [other for other in others if fold(other.alliance) != fold(side.alliance)]

    def _settled(self, side: ScenarioSide) -> Iterator[ObjectiveLine]:
        """A side's objectives, each checked and with its owner."""
        with under_key("objectives"):
            limits.at_most(MOST_OBJECTIVES, len(side.objectives), "objectives for one side")
        for index, line in enumerate(side.objectives):
            with under_key("objectives", index):
                owner = self._find_owner(side, line)
                if owner.berths:
                    _check_name(owner, line.ship, line.needed or 1)
                if (line.rounds or 0) > self.last_round:
                    raise Unusable(
                        f"no ship can last {line.rounds:,} rounds: "
                        f"the battle ends after {self.last_round:,}"
                    )
            yield line._replace(owner=owner.name)

    def _find_owner(self, side: ScenarioSide, line: ObjectiveLine) -> ScenarioSide:
        """Unless the line says, a side wants an enemy's ship destroyed and its own kept safe."""
        if line.owner:
            return self.owner_of(line)
        if line.fate != Fate.DESTROYED:
            return side
        enemies = self._enemies_of(side)
        owners = [enemy for enemy in enemies if enemy.ships_called(line.ship)] or enemies
        if len(owners) > 1:
            raise Unusable(
                f"say whose ship {quoted(line.ship)} is, such as side = {quoted(owners[0].name)}"
            )
        return owners[0]


def _check_names(side: ScenarioSide) -> None:
    if not side.berths:
        return
    for key, names in (("places", side.places), ("cloaked", side.cloaked or ())):
        with under_key(key):
            for name in names:
                _check_name(side, name, 1)


def _check_name(side: ScenarioSide, name: str, least: int) -> None:
    found = len(side.ships_called(name))
    if not found:
        known = [berth.name for berth in side.berths]
        known += [berth.design.name for berth in side.berths]
        match_name(name, known, f"ship of {side.name}:")  # it says what may have been meant
    if found < least:
        raise Unusable(f"{side.name} has only {count_of(found, 'ship')} called {quoted(name)}")
