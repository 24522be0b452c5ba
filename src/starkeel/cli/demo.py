"""A tour of the main commands."""

import itertools
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.options import INPUTS, OUTPUT, Inputs, Output, Seed
from starkeel.core.text.document import Document, Grid, Heading, Paragraph
from starkeel.engine.fight import fight
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import odds
from starkeel.engine.simulate import simulate
from starkeel.files.loading import only_design
from starkeel.reports import battles
from starkeel.reports.ships import sheets
from starkeel.rulesets import FIRST
from starkeel.rulesets import ruleset as ruleset_named

TOLD = 12  # the closing lines of the fight that are shown


def _abridged(sheet: Document) -> Document:
    """Without its title or later sections, such as the cards of a crew, but with its share code."""
    _, *body, code = sheet
    return [*itertools.takewhile(lambda block: not isinstance(block, Heading), body), code]


def demo(
    ruleset: Annotated[str, Parameter(help="The rule system to show.")] = FIRST,
    /,
    *,
    seed: Seed = 1,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    system = ruleset_named(ruleset)
    one, other = (f"{system.id}:{name}" for name in system.demo)
    designs = [only_design(inputs.loader().side(name)) for name in (one, other)]
    matchup = Matchup(designs)
    told = fight(matchup, seed)
    reckoned = odds(matchup)
    simulated = simulate(matchup, seed=told.seed)

    def step(command: str, document: Document) -> Document:
        shown = [
            block for block in document if not (isinstance(block, Heading) and block.level == 1)
        ]
        return [
            Heading(f"starkeel {command}"),
            *(b for b in shown if b not in battles.footnotes(matchup)),
        ]

    def tour() -> Document:
        ending = battles.describe_ending(
            told.battle, [matchup.names[side] for side in told.winners]
        )
        story = [
            Paragraph("The end of it:", "quiet"),
            *battles.rounds_document(told.lines[-TOLD:]),
            Paragraph(ending, "good"),
        ]
        next_steps = [
            [f"starkeel new {system.id} mine.toml", "Start a design of your own"],
            ["starkeel check mine.toml", "See what is wrong with it"],
            ["starkeel sheet mine.toml --format discord", "Post it"],
            [f"starkeel simulate mine.toml {other}", "Try it"],
            ["starkeel rules", "See the rule systems"],
        ]
        return [
            Heading(f"Starkeel, with {designs[0].name} and {designs[1].name} ({system.title})", 1),
            *step(f"sheet {one}", _abridged(sheets.sheet(designs[0]))),
            *step(f"odds {one} {other}", battles.odds_report(reckoned)),
            *step(f"fight {one} {other} --seed {told.seed}", story),
            *step(
                f"simulate {one} {other} --seed {told.seed}", battles.simulation_report(simulated)
            ),
            *battles.footnotes(matchup),
            Heading("What to try next"),
            Grid([], next_steps),
        ]

    output.show(
        tour,
        lambda: {
            "sheet": sheets.sheet_data(designs[0]),
            "odds": battles.odds_data(reckoned),
            "fight": battles.fight_data(told),
            "simulate": battles.simulation_data(simulated),
        },
    )
