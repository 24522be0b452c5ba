"""The commands for starting, checking and showing designs."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.commands.results import CommandResult, MadeFile
from starkeel.core.errors import Remedy, StarkeelError, Unusable
from starkeel.core.evaluation import Evaluation, Finding, Stat
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Document, Drawing, Paragraph, in_plain_words
from starkeel.engine.matchup import check_fleet
from starkeel.files.loading import only_design
from starkeel.files.saving import write_file
from starkeel.files.sides import Side, TableSource, load_sides
from starkeel.files.starter import starter
from starkeel.reports.ships.fleets import SheetsReport, designs_in, fleet_total
from starkeel.reports.ships.sheets import CheckReport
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
    start: Side = "",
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


@dataclass(frozen=True)
class Verdict(CommandResult):
    """What the rules say of some designs and fleets. The verdict on one design gives its stats."""

    sides: Sequence[Design | Fleet]
    fleet_errors: Sequence[tuple[Fleet, StarkeelError]] = ()  # as of more craft than the bays hold

    @property
    def designs(self) -> list[Design]:
        return designs_in(self.sides)

    @property
    def legal(self) -> bool:
        return not self.errors and not self.fleet_errors

    @property
    def findings(self) -> list[Finding]:
        findings = []
        for design in self.designs:
            findings += design.evaluation.findings
        return findings

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def evaluation(self) -> Evaluation:
        if len(self.sides) > 1:
            raise Unusable("stats are those of one design: check it alone")
        return only_design(self.sides[0]).evaluation

    @property
    def stats(self) -> dict[str, Stat]:
        return self.evaluation.stats

    def __getitem__(self, key: str) -> Any:
        return self.evaluation[key]

    def data(self) -> list[dict[str, Any]]:
        return [CheckReport.of(design).data() for design in self.designs]

    def document(self) -> Document:
        blocks: list[Block] = []
        for design in self.designs:
            blocks += CheckReport.of(design).document()
        blocks += [Paragraph(fleet_total(side)) for side in self.sides if isinstance(side, Fleet)]
        for fleet, error in self.fleet_errors:
            blocks.append(Paragraph(f"{fleet.name}: {error.problem}", "bad"))
        return blocks


def check(
    source: Side, *others: Side, house_rules: TableSource = None, empire: TableSource = None
) -> Verdict:
    """Find every fault of these designs and fleets."""
    sides = load_sides([source, *others], house_rules, empire)
    fleet_errors = []
    for side in sides:
        if isinstance(side, Fleet):
            try:
                check_fleet(side)
            except StarkeelError as error:
                fleet_errors.append((side, error))
    return Verdict(sides, fleet_errors)


def sheets(
    *sources: Side,
    explain: bool = False,
    public: bool = False,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> SheetsReport:
    """Record sheets: each fleet's, and then the designs side by side."""
    return SheetsReport(load_sides(sources, house_rules, empire), explain=explain, public=public)
