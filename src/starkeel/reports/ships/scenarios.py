"""A scenario's briefing: who fights, with what, and how each side wins."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from starkeel.core.fields import Values
from starkeel.core.scenarios.scenario import Scenario, ScenarioSide
from starkeel.core.scenarios.setting_out import describe_objective
from starkeel.core.ships.bans import banned_names
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Bullets, Code, Document, Heading, Paragraph
from starkeel.core.text.words import (
    as_words,
    count_of,
    describe_value,
    fold,
    format_value,
    inventory,
    join_first,
    join_words,
    quoted,
)
from starkeel.files.scenarios import scenario_code
from starkeel.reports.ships.sheets import number_data

MOST_CHANGES = 20  # of the house rules, in a briefing


def objectives_in_words(scenario: Scenario, side: ScenarioSide) -> list[str]:
    return [describe_objective(scenario, line) for line in side.objectives]


def own_victory(scenario: Scenario, side: ScenarioSide) -> str:
    """A sentence for the side's player, if it has objectives."""
    objectives = objectives_in_words(scenario, side)
    return f"You win if {', or if '.join(objectives)}." if objectives else ""


def victory_terms(scenario: Scenario) -> list[str]:
    """A sentence for each side that has objectives, and one for the other endings."""
    sentences = []
    for side in scenario.sides:
        if objectives := objectives_in_words(scenario, side):
            sentences.append(f"Victory for {side.name} if {join_words(objectives, 'or if')}.")
    lead = "Otherwise the" if sentences else "The"
    last = f"{lead} last side left wins, and after round {scenario.last_round:,} it is a draw."
    return [*sentences, last]


def opening_words(scenario: Scenario, side: int | None) -> list[str]:
    """The briefings that a game begins with, for one side or else for everybody."""
    own = "" if side is None else scenario.sides[side].briefing
    return [text for text in (scenario.briefing, own) if text]


def conditions(scenario: Scenario) -> list[str]:
    """The terms that hold for every side."""
    sentences = []
    if isinstance(scenario.range, int):
        sentences.append(f"The sides start {scenario.range:,} apart.")
    elif scenario.range:
        sentences.append(f"The sides start at {scenario.range} range.")
    banned = banned_names(scenario.rules)
    if banned:
        sentences.append(f"Banned: {join_words(banned)}.")
    if changes := _house_changes(scenario.rules.house):
        sentences.append(f"House rules: {join_first(changes, MOST_CHANGES)}.")
    return sentences


def _house_changes(house: Values) -> list[str]:
    """Such as "escape rounds 6", or "Siege Lance (like Heavy Energy Cannon, damage 12)"."""
    changes = []
    for section, table in house.items():
        for name, change in table.items():
            if section == "rulings":
                changes.append(f"{as_words(name)} {describe_value(change)}")
            elif not change.get("banned"):
                changes.append(f"{name} ({describe_value(change)})")
    return changes


def side_terms(scenario: Scenario, side: ScenarioSide) -> list[str]:
    """The terms that hold for one side, whatever fleet it brings."""
    sentences = []
    budget = scenario.budget_of(side)
    if budget is not None:
        sentences.append(f"Budget: {format_value(budget)}.")
    others = [other for other in scenario.sides if other is not side]
    allies = [other.name for other in others if fold(other.alliance) == fold(side.alliance)]
    if side.alliance and allies:
        sentences.append(f"Allied with {join_words(allies)}.")
    if side.place:
        sentences.append(f"Starts at {side.place}.")
    sentences += [f"{name} starts at {place}." for name, place in side.places.items()]
    if side.cloaked:
        sentences.append(f"Cloaked at the start: {join_words(side.cloaked)}.")
    return sentences


def names_required(scenario: Scenario, side: ScenarioSide) -> str:
    """What a player who brings a fleet for this side must call its ships, if anything."""
    required = scenario.ships_required(side).items()
    ships = [f"{count_of(count, 'ship')} called {quoted(name)}" for name, count in required]
    return f"Its fleet must have {join_words(ships)}." if ships else ""


def forces(scenario: Scenario, side: ScenarioSide) -> str:
    if not side.berths:
        return f"A player brings its fleet. {names_required(scenario, side)}".strip()
    return ships_and_price(scenario.fleet_of(side))


def ships_and_price(fleet: Fleet) -> str:
    """Its ships by class, with the names of those that have their own."""
    kinds: Counter[str] = Counter()
    for berth in fleet.berths:
        name = berth.name.rstrip("0123456789 ") or berth.name
        design = berth.design.name
        kinds[design if design in (name, berth.name) else f"{name} ({design})"] += 1
    return f"Ships: {inventory(kinds)}. Cost: {format_value(fleet.price)}."


@dataclass(frozen=True)
class Briefing:
    """It tells of the ships that the scenario lists, so it is not for a game with secret fleets."""

    scenario: Scenario

    def data(self) -> dict[str, Any]:
        scenario = self.scenario
        return {
            "scenario": scenario.name,
            "ruleset": scenario.rules.ruleset.id,
            "briefing": scenario.briefing,
            "round_limit": scenario.last_round,
            "range": scenario.range,
            "banned": banned_names(scenario.rules),
            "sides": [self._side_data(side) for side in scenario.sides],
            "code": scenario_code(scenario),
        }

    def _side_data(self, side: ScenarioSide) -> dict[str, Any]:
        budget = self.scenario.budget_of(side)
        return {
            "name": side.name,
            "briefing": side.briefing,
            "alliance": side.alliance,
            "budget": None if budget is None else number_data(budget),
            "price": number_data(self.scenario.fleet_of(side).price),
            "ships": [berth.name for berth in side.berths],
            "objectives": objectives_in_words(self.scenario, side),
        }

    def document(self) -> Document:
        scenario = self.scenario
        blocks: list[Block] = [
            Heading(scenario.name, 1),
            Paragraph(scenario.briefing),
            Bullets([*victory_terms(scenario), *conditions(scenario)]),
        ]
        for side in scenario.sides:
            blocks.append(Heading(side.name, 2))
            blocks.append(Paragraph(side.briefing))
            blocks.append(Bullets([forces(scenario, side), *side_terms(scenario, side)]))
        blocks.append(Heading(f"Share code for {scenario.name}", 3))
        return [*blocks, Code(scenario_code(scenario))]
