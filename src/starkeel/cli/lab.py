"""`starkeel optimize` and `starkeel balance`."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import INTERRUPTED, note
from starkeel.cli.options import (
    REPEATABLE,
    RULE_FILES,
    AllowIllegal,
    RuleFiles,
    RulesetName,
    Seed,
    Workers,
    option,
)
from starkeel.cli.output import OUTPUT, Output, progress_bar
from starkeel.cli.reading import read_sides
from starkeel.commands import inputs, lab
from starkeel.core.errors import Unusable
from starkeel.files.saving import save, write_file
from starkeel.reports.formats import render

Against = Annotated[list[str] | None, option(inputs.AGAINST, consume_multiple=True)]
Hull = Annotated[str | None, option(inputs.HULL)]
Require = Annotated[list[str] | None, option(inputs.REQUIRE, REPEATABLE, consume_multiple=True)]
Ban = Annotated[list[str] | None, option(inputs.BAN, REPEATABLE, consume_multiple=True)]
Budgets = Annotated[
    list[str],
    Parameter(
        help="What a ship may cost. Give several, or half and double are studied too.",
        consume_multiple=True,
    ),
]


@Parameter(name="*")
@dataclass(frozen=True)
class SearchOptions:
    """How long a search runs, and where."""

    seconds: Annotated[float | None, option(inputs.SECONDS, "Ctrl-C stops early and reports.")] = (
        None
    )
    steps: Annotated[int | None, option(inputs.STEPS)] = None
    seed: Seed = None
    workers: Workers = None
    cluster: Annotated[
        str | None, Parameter(help="The address of a dask scheduler to work on.")
    ] = None


USUAL_EFFORT = SearchOptions()


def _check_writable(file: Path | None, other_files: Sequence[str | Path | None]) -> None:
    """A file that cannot be written is refused before a search, and not after it."""
    if not file:
        return
    if file.is_dir():
        raise Unusable(f"cannot write {file}: it is a folder")
    if not file.resolve().parent.is_dir():
        raise Unusable(f"cannot write {file}: there is no such folder")
    if os.path.realpath(file) in [os.path.realpath(other) for other in other_files if other]:
        raise Unusable(f"{file} is already used by this command: choose another file to write")


def optimize(
    ruleset: RulesetName,
    /,
    *,
    budget: Annotated[
        str, Parameter(help="The most that the design may cost, or with --classes the whole fleet.")
    ],
    against: Against = None,
    maximize: Annotated[str | None, option(inputs.MAXIMIZE)] = None,
    minimize: Annotated[str | None, option(inputs.MINIMIZE)] = None,
    fleet: Annotated[bool, option(inputs.FLEET)] = False,
    classes: Annotated[int | None, option(inputs.CLASSES)] = None,
    start: Annotated[str | None, option(inputs.START, name="--from")] = None,
    hull: Hull = None,
    require: Require = None,
    ban: Ban = None,
    file: Annotated[
        Path | None, Parameter(name="--output", help="Save the best design or fleet in this file.")
    ] = None,
    allow_illegal: AllowIllegal = False,
    effort: SearchOptions = USUAL_EFFORT,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> int:
    _check_writable(file, [*(against or ()), rule_files.house_rules, rule_files.empire])
    design = read_sides(rule_files.loader(), [start])[0] if start else None
    opponents = read_sides(RuleFiles(rule_files.house_rules).loader(), against or ())
    with progress_bar("Searching", 1) as advance:
        result = lab.optimize(
            ruleset,
            budget,
            against=opponents,
            maximize=maximize,
            minimize=minimize,
            fleet=fleet,
            classes=classes,
            start=design,
            hull=hull,
            require=require or (),
            ban=ban or (),
            allow_illegal=allow_illegal,
            progress=lambda progress: advance(progress.done),
            **asdict(effort),
            **rule_files.arguments(),
        )
    output.show(result)
    if file:
        save(result.best.side, file)
    return INTERRUPTED if result.interrupted else 0


def balance(
    ruleset: RulesetName,
    /,
    *,
    budget: Budgets,
    compare: Annotated[Path | None, option(inputs.COMPARE)] = None,
    hull: Hull = None,
    require: Require = None,
    ban: Ban = None,
    file: Annotated[
        Path | None, Parameter(name="--output", help="Save the suggested house rules here.")
    ] = None,
    html: Annotated[
        Path | None, Parameter(help="Also write the report, with plots, as this one page.")
    ] = None,
    effort: SearchOptions = USUAL_EFFORT,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> int:
    files_read = [rule_files.house_rules, rule_files.empire, compare]
    _check_writable(file, [*files_read, html])
    _check_writable(html, files_read)
    if file and compare:
        raise Unusable("--compare makes no suggestions for --output to save")

    with progress_bar("Studying", 1) as advance:
        result = lab.balance(
            ruleset,
            budget,
            compare=compare,
            hull=hull,
            require=require or (),
            ban=ban or (),
            progress=lambda progress: advance(progress.done),
            **asdict(effort),
            **rule_files.arguments(),
        )

    output.show_either(result.illustrated if output.has_pictures else result.document, result.data)
    if html:
        write_file(html, render(result.illustrated(), "html"))
    if file and result.house_rules:
        write_file(file, result.house_rules)
    elif file and result.suggestions_tried:
        note(f"There are no suggestions, so {file} is not written.")
    elif file:
        note(f"Only a full study tests prices, so {file} is not written.")
    return INTERRUPTED if result.interrupted else 0
