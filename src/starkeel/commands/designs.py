"""The commands for starting, checking and showing designs."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from starkeel.commands.results import CommandResult, MadeFile
from starkeel.commands.verdicts import Verdict
from starkeel.core.errors import Remedy, Unusable
from starkeel.core.evaluation import Number
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.budgets import BUDGET
from starkeel.core.ships.design import Design
from starkeel.core.text.document import Document, Drawing, in_plain_words
from starkeel.files.inputs import Loadable, TableSource, load_any, load_sides, loader_for, only_side
from starkeel.files.loading import only_design
from starkeel.files.saving import write_file
from starkeel.files.scenarios import only_scenario
from starkeel.files.starter import starter
from starkeel.reports.ships.fleets import SheetsReport
from starkeel.reports.ships.scenarios import Briefing
from starkeel.rulesets import ruleset as ruleset_named


@dataclass(frozen=True)
class NewDesign(CommandResult):
    design: Design
    text: str  # the design's file, with comments

    def data(self) -> dict[str, str]:
        return {"name": self.design.name, "text": self.text}

    def document(self) -> Document:
        return [Drawing(self.text.rstrip("\n"))]

    def files(self) -> list[MadeFile]:
        return [MadeFile(self.design.name, self.text)]


def new(
    ruleset: str,
    file: str | os.PathLike[str] | None = None,
    *,
    start: Loadable = "",
    house_rules: TableSource = None,
    empire: TableSource = None,
    wording: Callable[[Remedy], str] = in_plain_words,
) -> NewDesign:
    """A commented copy of `start`, which may be an example's short name. No file is replaced.

    `wording` writes the comments that say what to do next.
    """
    system = ruleset_named(ruleset)
    source = start or system.demo[0]
    if isinstance(source, str) and re.fullmatch(r"[^:.\n]+", source):
        source = f"{system.id}:{source}"
    design = only_design(load_sides([source], house_rules, empire)[0])
    if design.rules.ruleset is not system and design.rules.ruleset.id == system.id:
        # It comes from another version of a game without code, and is brought under this one.
        data = {"ruleset": system.id, **design.write()}
        design = only_design(load_sides([data], house_rules, empire)[0])
    if design.rules.ruleset is not system:
        raise Unusable(
            f"{design.name} is a {design.rules.ruleset.id} design, not a {system.id} one"
        )

    text = starter(design, wording)
    if file is not None:
        write_file(Path(file), text, overwrite=False)
    return NewDesign(design, text)


def check(
    source: Loadable,
    *others: Loadable,
    budget: Number | str | None = None,
    scenario: Loadable | None = None,
    side: str | None = None,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> Verdict:
    """Find every fault of these designs, fleets and scenarios.

    Each design and fleet is also held to any `budget`, and to the terms of a `scenario` for one
    `side`. Left out, that is the side which the fleet would take in a battle.
    """
    if side is not None and scenario is None:
        raise Unusable("a side is one of a scenario's, so name the scenario too")
    most = None if budget is None else BUDGET.read(budget)
    loader = loader_for(house_rules, empire)
    terms = None if scenario is None else only_scenario(load_any(loader, scenario))
    if terms:
        loader = loader.under(terms.rules)

    verdict = Verdict()
    for each in (source, *others):
        loaded = load_any(loader, each)
        if terms:
            verdict.add_entry(terms, only_side(loaded), side, most)
        elif isinstance(loaded, Scenario):
            verdict.add_scenario(loaded, most)
        else:
            verdict.add(loaded, most)
    return verdict


def sheets(
    *sources: Loadable,
    explain: bool = False,
    public: bool = False,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> SheetsReport:
    """Record sheets: each scenario's briefing, each fleet's, and the designs side by side."""
    loader = loader_for(house_rules, empire)
    loaded = [load_any(loader, source) for source in sources]
    sides = [each for each in loaded if not isinstance(each, Scenario)]
    briefings = [Briefing(each) for each in loaded if isinstance(each, Scenario)]
    if public and briefings:
        raise Unusable("a scenario has no public sheet: all of it is open to its players")
    return SheetsReport(sides, explain=explain, public=public, briefings=briefings)
