"""The commands that search."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from starkeel.cli.options import (
    INPUTS,
    OUTPUT,
    AllowIllegal,
    Inputs,
    Output,
    Seed,
    Workers,
    load,
    progress_bar,
)
from starkeel.core.errors import Unusable
from starkeel.files.loading import only_design, only_one
from starkeel.files.saving import save, write_file
from starkeel.lab import api
from starkeel.lab.balance.data import balance_data
from starkeel.lab.balance.report import balance_report
from starkeel.lab.optimize.report import optimum_data, optimum_report
from starkeel.reports.formats import printable, render

Ruleset = Annotated[str, Parameter(help="A rule system, as `starkeel rules` lists them.")]
Require = Annotated[
    list[str] | None,
    Parameter(
        help='A part, or a test such as "speed >= 7" or "milieu = 4". May be repeated.',
        consume_multiple=True,
    ),
]
Ban = Annotated[
    list[str] | None,
    Parameter(help="A part to do without. May be repeated.", consume_multiple=True),
]
Hull = Annotated[str | None, Parameter(help="Use only this hull, where designs name one.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Running:
    seconds: Annotated[
        float | None, Parameter(help="About how long to take. Ctrl-C stops early and reports.")
    ] = None
    steps: Annotated[
        int | None, Parameter(help="An amount of work in place of --seconds, to repeat a run.")
    ] = None
    seed: Seed = None
    workers: Workers = None
    cluster: Annotated[
        str | None, Parameter(help="The address of a dask scheduler to work on.")
    ] = None

    @contextlib.contextmanager
    def arguments(self, what: str) -> Iterator[dict[str, Any]]:
        with progress_bar(what, 1) as advance:
            yield asdict(self) | {"progress": lambda progress: advance(progress.done)}


RUNNING = Running()


def _check_target(file: Path | None, inputs: Sequence[str | Path | None]) -> None:
    """Refuse before a search, not after it."""
    if file and (file.is_dir() or not file.resolve().parent.is_dir()):
        raise Unusable(
            f"cannot write {file}: "
            + ("it is a folder" if file.is_dir() else "there is no such folder")
        )
    if file and any(each and os.path.realpath(each) == os.path.realpath(file) for each in inputs):
        raise Unusable(f"{file} is already used by this command: choose another file to write")


def _limits(
    inputs: Inputs, hull: str | None, require: list[str] | None, ban: list[str] | None
) -> dict[str, Any]:
    return asdict(inputs) | {"hull": hull, "require": require or (), "ban": ban or ()}


def optimize(
    ruleset: Ruleset,
    /,
    *,
    budget: Annotated[str, Parameter(help="The most that the design may cost.")],
    against: Annotated[
        list[str] | None,
        Parameter(
            help="Designs or fleets to beat, each in its own battles.", consume_multiple=True
        ),
    ] = None,
    maximize: Annotated[str | None, Parameter(help="A stat to make as high as can be.")] = None,
    minimize: Annotated[str | None, Parameter(help="A stat to make as low as can be.")] = None,
    fleet: Annotated[
        bool, Parameter(help="Fight as a fleet of copies, of the same cost as the other side.")
    ] = False,
    start: Annotated[
        str | None, Parameter(name="--from", help="A design to improve on. Its tech is kept.")
    ] = None,
    hull: Hull = None,
    require: Require = None,
    ban: Ban = None,
    file: Annotated[
        Path | None, Parameter(name="--output", help="Save the best design in this file.")
    ] = None,
    allow_illegal: AllowIllegal = False,
    running: Running = RUNNING,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> int:
    _check_target(file, [*(against or ()), inputs.house_rules, inputs.empire])
    design = only_design(only_one(load(inputs.loader(), start))) if start else None
    # Their own empires
    foes = [only_one(load(Inputs(inputs.house_rules).loader(), side)) for side in against or ()]
    aim: dict[str, Any] = {
        "against": foes,
        "maximize": maximize,
        "minimize": minimize,
        "fleet": fleet,
        "start": design,
    }
    with running.arguments("Searching") as how:
        limits = _limits(inputs, hull, require, ban)
        result = api.optimize(ruleset, budget, allow_illegal=allow_illegal, **aim, **limits, **how)
    output.show(lambda: optimum_report(result), lambda: optimum_data(result))
    if file:
        save(result.best.design, file)
    return 130 if result.interrupted else 0


def balance(
    ruleset: Ruleset,
    /,
    *,
    budget: Annotated[
        list[str],
        Parameter(
            help="What a ship may cost. Give several, or half and double are studied too.",
            consume_multiple=True,
        ),
    ],
    compare: Annotated[
        Path | None, Parameter(help="House rules to compare with, in place of suggesting any.")
    ] = None,
    hull: Hull = None,
    require: Require = None,
    ban: Ban = None,
    file: Annotated[
        Path | None, Parameter(name="--output", help="Save the suggested house rules here.")
    ] = None,
    html: Annotated[
        Path | None, Parameter(help="Also write the report, with plots, as this one page.")
    ] = None,
    running: Running = RUNNING,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> int:
    _check_target(file, [inputs.house_rules, inputs.empire, compare, html])
    _check_target(html, [inputs.house_rules, inputs.empire, compare])
    if file and compare:
        raise Unusable("--compare makes no suggestions for --output to save")
    with running.arguments("Studying") as how:
        result = api.balance(
            ruleset, budget, compare=compare, **_limits(inputs, hull, require, ban), **how
        )
    output.show(
        lambda: balance_report(result, plots=output.format == "html"), lambda: balance_data(result)
    )
    if html:
        write_file(html, render(balance_report(result, plots=True), "html"))
    if file and result.house_rules:
        write_file(file, result.house_rules)
    elif file:
        reason = (
            "There are no suggestions"
            if result.suggestions_tried
            else "No suggestion was tested in time"
        )
        print(f"{reason}, so {printable(str(file))} is not written.", file=sys.stderr)
    return 130 if result.interrupted else 0
