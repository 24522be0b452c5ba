"""A tour of the main commands."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from starkeel.commands.designs import sheets
from starkeel.commands.fighting import (
    FightResult,
    OddsResult,
    SimulationResult,
    fight,
    odds,
    simulate,
)
from starkeel.commands.results import CommandResult
from starkeel.core.text.document import Block, Document, Grid, Heading, Paragraph
from starkeel.files.inputs import TableSource, load_sides
from starkeel.reports.battles.fights import describe_ending, rounds_document
from starkeel.reports.battles.matchups import MatchupSummary
from starkeel.reports.ships.fleets import SheetsReport
from starkeel.rulesets import FIRST
from starkeel.rulesets import ruleset as ruleset_named

CLOSING_LINES = 12  # of the fight, which are shown


class TourStep(NamedTuple):
    """A command of the tour, which each face spells in its own way."""

    command: str
    arguments: tuple[str, ...] = ()
    inputs: Mapping[str, object] = {}


def as_python_call(step: TourStep) -> str:
    arguments = [repr(argument) for argument in step.arguments]
    arguments += [f"{name}={value!r}" for name, value in step.inputs.items()]
    return f"starkeel.{step.command}({', '.join(arguments)})"


@dataclass(frozen=True)
class Tour(CommandResult):
    examples: tuple[str, str]
    sheet: SheetsReport
    odds: OddsResult
    fight: FightResult
    simulation: SimulationResult

    def data(self) -> dict[str, Any]:
        return {
            "sheet": self.sheet.data()[0],
            "odds": self.odds.data(),
            "fight": self.fight.data(),
            "simulate": self.simulation.data(),
        }

    def document(self, as_typed: Callable[[TourStep], str] = as_python_call) -> Document:
        """Each result comes under the command that gives it, which `as_typed` spells."""
        matchup = self.fight.matchup
        notes = MatchupSummary.of(matchup).footnotes()
        seed = {"seed": self.fight.seed}
        steps = [
            (TourStep("sheet", self.examples[:1]), self._short_sheet()),
            (TourStep("odds", self.examples), self.odds.document()[1:]),
            (TourStep("fight", self.examples, seed), self._end_of_fight()),
            (TourStep("simulate", self.examples, seed), self.simulation.document()[1:]),
        ]
        first, second = matchup.names
        title = f"Starkeel, with {first} and {second} ({matchup.ruleset.title})"
        blocks: list[Block] = [Heading(title, 1)]
        for step, document in steps:
            blocks.append(Heading(as_typed(step)))
            blocks += [block for block in document if block not in notes]

        suggestions = [[as_typed(step), why] for why, step in self._next_steps().items()]
        return [*blocks, *notes, Heading("What to try next"), Grid([], suggestions)]

    def _short_sheet(self) -> Document:
        """The sheet without its title or later sections, but with its share code."""
        _, *body, code = self.sheet.document()
        return [*itertools.takewhile(lambda block: not isinstance(block, Heading), body), code]

    def _end_of_fight(self) -> Document:
        winners = [self.fight.matchup.names[side] for side in self.fight.winners]
        return [
            Paragraph("The end of it:", "quiet"),
            *rounds_document(self.fight.lines[-CLOSING_LINES:]),
            Paragraph(describe_ending(self.fight.battle, winners), "good"),
        ]

    def _next_steps(self) -> dict[str, TourStep]:
        system = self.fight.matchup.ruleset.id
        return {
            "Start a design of your own": TourStep("new", (system, "mine.toml")),
            "See what is wrong with it": TourStep("check", ("mine.toml",)),
            "Post it": TourStep("sheet", ("mine.toml",), {"format": "discord"}),
            "Try it": TourStep("simulate", ("mine.toml", self.examples[1])),
            "See the rule systems": TourStep("rules"),
        }


def demo(
    ruleset: str = FIRST,
    *,
    seed: int | None = 1,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> Tour:
    """A sheet, odds, a fight and a simulation, with two of a rule system's examples."""
    system = ruleset_named(ruleset)
    examples = (f"{system.id}:{system.demo[0]}", f"{system.id}:{system.demo[1]}")
    first, second = load_sides(examples, house_rules, empire)
    battle = fight(first, second, seed=seed)
    simulation = simulate(first, second, seed=battle.seed)
    return Tour(examples, sheets(first), odds(first, second), battle, simulation)
