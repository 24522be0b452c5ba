"""What `check` finds."""

from dataclasses import dataclass, field, replace
from typing import Any

from starkeel.commands.results import CommandResult
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.evaluation import Evaluation, Finding, Number, Stat
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.budgets import held_to_budget
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.text.document import Block, Bullets, Document, Paragraph
from starkeel.core.text.words import join_words
from starkeel.engine.matchup import check_fleet
from starkeel.engine.scenario_checks import check_as_built, check_setting_out
from starkeel.files.loading import only_design
from starkeel.reports.ships.fleets import designs_in, fleet_total
from starkeel.reports.ships.sheets import CheckReport


@dataclass
class Verdict(CommandResult):
    """What the rules say of some designs and fleets. The verdict on one design gives its stats."""

    sides: list[Design | Fleet] = field(default_factory=list)
    # Such as more craft than the bays hold, or a range that the rules lack
    fleet_errors: list[tuple[Fleet | Scenario, StarkeelError]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    # Checking

    def add(self, side: Design | Fleet, budget: Number | None) -> None:
        if isinstance(side, Design):
            self.sides.append(held_to_budget(side, budget))
            return
        self.sides.append(replace(side, budget=_lowest(side.budget, budget)))
        try:
            check_fleet(side)
        except StarkeelError as error:
            self.fleet_errors.append((side, error))

    def add_scenario(self, scenario: Scenario, budget: Number | None) -> None:
        for side in scenario.sides:
            if side.berths:
                self.add(scenario.fleet_of(side), budget)
        try:
            check_setting_out(scenario)
        except StarkeelError as error:
            self.fleet_errors.append((scenario, error))
        if scenario.open_sides:
            names = join_words(side.name for side in scenario.open_sides)
            self.remarks.append(f"{scenario.name} leaves the fleets of {names} to the players.")

    def add_entry(
        self, scenario: Scenario, entry: Design | Fleet, name: str | None, budget: Number | None
    ) -> None:
        """A fleet for the side of this name, or else for the one that it would take."""
        fleet = as_fleet(entry)
        number = scenario.side_named(name) if name else scenario.sides_for([fleet])[0]
        side = scenario.sides[number]
        self.add(entry, _lowest(budget, scenario.budget_of(side)))
        self.remarks.append(f"{fleet.name} was checked as {side.name}, in {scenario.name}.")
        try:
            check_as_built(fleet)
            check_setting_out(scenario.with_fleet(number, fleet))
        except StarkeelError as error:
            self.fleet_errors.append((fleet, error))

    # What was found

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
        return findings + [fault for _, fault in self._over_budget()]

    def _over_budget(self) -> list[tuple[Fleet, Finding]]:
        fleets = [side for side in self.sides if isinstance(side, Fleet)]
        return [(fleet, fleet.budget_fault) for fleet in fleets if fleet.budget_fault]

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
        """An object for each design, and then one for each fleet that is over its budget."""
        lines = [CheckReport.of(design).data() for design in self.designs]
        return lines + [_over_budget_data(*each) for each in self._over_budget()]

    def document(self) -> Document:
        blocks: list[Block] = []
        for design in self.designs:
            blocks += CheckReport.of(design).document()
        blocks += [Paragraph(fleet_total(side)) for side in self.sides if isinstance(side, Fleet)]
        for fleet, fault in self._over_budget():
            blocks.append(Paragraph(f"{fleet.name} is over its budget.", "bad"))
            blocks.append(Bullets([fault.message], "bad"))
        blocks += [Paragraph(remark, "quiet") for remark in self.remarks]
        for subject, error in self.fleet_errors:
            blocks.append(Paragraph(f"{subject.name}: {error.problem}", "bad"))
        return blocks


def _lowest(*budgets: Number | None) -> Number | None:
    return min((budget for budget in budgets if budget is not None), default=None)


def _over_budget_data(fleet: Fleet, fault: Finding) -> dict[str, Any]:
    return {
        "name": fleet.name,
        "ruleset": fleet.rules.ruleset.id,
        "legal": False,
        "verdict": "over its budget",
        "findings": [{"severity": fault.severity, "code": fault.code, "message": fault.message}],
    }
