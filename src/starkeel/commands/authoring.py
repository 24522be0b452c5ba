"""The commands for the author of a rule system."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.authoring.checks import CheckResult, run_checks
from starkeel.authoring.folders import load_ruleset
from starkeel.authoring.scaffold import scaffold
from starkeel.commands.results import CommandResult
from starkeel.conformance import CHECKS
from starkeel.core.text.document import Block, Document, Paragraph
from starkeel.core.text.words import count_of
from starkeel.rulesets import ruleset


@dataclass(frozen=True)
class NewRuleset(CommandResult):
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.resolve().name

    def data(self) -> dict[str, str]:
        return {"folder": str(self.folder), "id": self.id}

    def document(self) -> Document:
        return [Paragraph(f"Wrote {self.folder}.")]


def new_ruleset(folder: str | os.PathLike[str], *, start: str = "") -> NewRuleset:
    """Write a working rule system: a small starter, or a copy of the one that `start` names."""
    scaffold(Path(folder), ruleset(start) if start else None)
    return NewRuleset(Path(folder))


@dataclass(frozen=True)
class RulesetChecks(CommandResult):
    checks: Sequence[CheckResult]

    @property
    def failures(self) -> int:
        return sum(check.failure is not None for check in self.checks)

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def summary(self) -> str:
        if self.passed:
            return f"All {len(self.checks)} checks pass."
        summary = f"{self.failures} of {count_of(len(self.checks), 'check')} failed."
        if len(self.checks) < len(CHECKS):
            summary += " The others wait until that is mended."
        return summary

    def data(self) -> dict[str, Any]:
        return {"passed": self.passed, "checks": [check.data() for check in self.checks]}

    def document(self) -> Document:
        blocks: list[Block] = []
        for check in self.checks:
            blocks += check.document
        return [*blocks, Paragraph(self.summary)]


def check_ruleset(
    folder: str | os.PathLike[str],
    *,
    record: bool = False,
    after_each: Callable[[CheckResult], object] | None = None,
) -> RulesetChecks:
    """Run the checks that every rule system should pass.

    `record` accepts the battles as they now go. `after_each` is given each result as it comes.
    """
    checks = []
    for check in run_checks(load_ruleset(folder), record=record):
        checks.append(check)
        if after_each:
            after_each(check)
    return RulesetChecks(checks)
