"""The commands for the author of a rule system."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.authoring.checks import CheckResult, run_checks
from starkeel.authoring.folders import load_ruleset
from starkeel.authoring.scaffold import gives_no_code, scaffold, scaffold_no_code
from starkeel.commands.results import CommandResult
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Code, Document, Paragraph
from starkeel.core.text.words import count_of, join_words
from starkeel.files.no_code import FILE_NAME, file_of, read_no_code_at, rules_code
from starkeel.files.parts_list import import_rows
from starkeel.nocode.rulebook import rulebook
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.rulesets import ruleset


@dataclass(frozen=True)
class NewRuleset(CommandResult):
    folder: Path
    file: Path | None = None  # the one file of a game without code

    @property
    def id(self) -> str:
        return self.folder.resolve().name

    def data(self) -> dict[str, str]:
        return {"folder": str(self.folder), "id": self.id}

    def document(self) -> Document:
        return [Paragraph(f"Wrote {self.folder}.")]


def new_ruleset(
    folder: str | os.PathLike[str], *, start: str = "", no_code: bool = False
) -> NewRuleset:
    """Write a working rule system: a small starter, or a copy of the one that `start` names.

    With `no_code` it is one file of data. `start` may then be an example game, a game's file, or
    the share code of a game or of one of its designs.
    """
    if no_code or gives_no_code(start):
        scaffold_no_code(Path(folder), start)
        return NewRuleset(Path(folder), Path(folder) / FILE_NAME)
    scaffold(Path(folder), ruleset(start) if start else None)
    return NewRuleset(Path(folder))


@dataclass(frozen=True)
class Rulebook(CommandResult):
    """A game without code in plain sentences, with the code that shares it."""

    system: NoCodeRuleset

    def data(self) -> dict[str, Any]:
        return {"game": dict(self.system.data), "code": rules_code(self.system)}

    def document(self) -> Document:
        sentences = rulebook(Rules.as_written(self.system))
        sharing = Paragraph("To play this game in Starkeel, paste in this code.", "quiet")
        return [*sentences, sharing, Code(rules_code(self.system))]


def write_rulebook(folder: str | os.PathLike[str]) -> Rulebook:
    """The rulebook of a game without code, from its folder or its file."""
    return Rulebook(read_no_code_at(Path(folder)))


@dataclass(frozen=True)
class ImportedRows(CommandResult):
    file: Path
    added: Sequence[str]
    changed: Sequence[str]
    passed_over: Sequence[str] = ()  # a sentence for each row or column that was not read

    def data(self) -> dict[str, Any]:
        return {
            "file": str(self.file),
            "added": list(self.added),
            "changed": list(self.changed),
            "passed_over": list(self.passed_over),
        }

    def document(self) -> Document:
        changes = {"Added": self.added, "Changed": self.changed}
        lines = [f"{verb} {join_words(names)}." for verb, names in changes.items() if names]
        return [Paragraph(" ".join([*lines, *self.passed_over, f"Wrote {self.file}."]))]


def import_parts(
    folder: str | os.PathLike[str], table: str | os.PathLike[str], *, hulls: bool = False
) -> ImportedRows:
    """Add the parts, or hulls, in a file of rows from a spreadsheet to a game without code."""
    file = file_of(Path(folder))
    imported = import_rows(file, Path(table), "hulls" if hulls else "parts")
    return ImportedRows(file, imported.added, imported.changed, imported.passed_over)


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
        if self.checks[-1].stops_the_rest:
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
