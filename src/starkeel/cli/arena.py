"""The commands that make ships fight."""

import dataclasses
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from starkeel.cli import complain
from starkeel.cli.options import (
    INPUTS,
    OUTPUT,
    AllowIllegal,
    Inputs,
    Output,
    Plot,
    Seed,
    Workers,
    load,
    progress_bar,
)
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Whole
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.survivors import Survivor, survivors_of
from starkeel.core.text.words import count_of
from starkeel.engine import fight as fighting
from starkeel.engine import odds as reckoning
from starkeel.engine import simulate as simulating
from starkeel.engine.matchup import Matchup
from starkeel.files.loading import only_one
from starkeel.files.saving import check_unused, save_new_fleet
from starkeel.reports import battles as reports
from starkeel.reports.formats import printable

Side = Annotated[
    str, Parameter(help="A file, an example such as RULESET:NAME, a share code, or - for a post.")
]
Sides = Annotated[
    list[str], Parameter(help="Two or more designs or fleets: files, examples or share codes.")
]
Allies = Annotated[
    list[str] | None,
    Parameter(help="Sides that fight together, counted from 1, such as 1,3. May be repeated."),
]
Survivors = Annotated[
    list[Path] | None,
    Parameter(
        help="A new fleet file for the first side's survivors, with their damage. Repeat it for the next side."
    ),
]


def matchup_of(
    sides: Sequence[str], inputs: Inputs, allow_illegal: bool, allies: Sequence[str] | None = None
) -> Matchup:
    loader = inputs.loader()
    # `-` is read once
    loaded = {side: as_fleet(only_one(load(loader, side))) for side in dict.fromkeys(sides)}
    fleets = [loaded[side] for side in sides]
    allied: set[int] = set()
    position = Whole("a side in --allies", low=1, high=len(fleets))
    for alliance in allies or ():
        for side in {position.read(typed) for typed in alliance.split(",")}:
            if side in allied:
                raise Unusable(
                    f"side {side} is in two alliances: give all of its allies in one --allies"
                )
            allied.add(side)
            fleets[side - 1] = dataclasses.replace(fleets[side - 1], alliance=f"sides {alliance}")
    return Matchup(fleets, allow_illegal=allow_illegal)


def draw(file: Path | None, plot: str, result: Any) -> None:
    if file:
        from starkeel.reports.charts import plots

        plots.save_plot(getattr(plots, plot)(result), file)


def save_survivors(fleet: Fleet, survivors: Sequence[Survivor], file: Path) -> None:
    if not survivors:
        raise Refused(f"{fleet.name} has no ships left, so {file} is not written")
    save_new_fleet(dataclasses.replace(fleet, berths=[each.berth for each in survivors]), file)
    print(
        printable(f"Saved {count_of(len(survivors), 'ship')} of {fleet.name} in {file}."),
        file=sys.stderr,
    )


def _check_new(files: Sequence[Path], sides: int) -> None:
    if len(files) > sides or len({file.resolve() for file in files}) < len(files):
        raise Unusable(
            f"--survivors takes a file of its own for each side, and there are {sides} sides"
        )
    check_unused(files)


def odds(
    attacker: Side,
    target: Side,
    /,
    *,
    plot: Plot = None,
    allow_illegal: AllowIllegal = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    result = reckoning.odds(matchup_of([attacker, target], inputs, allow_illegal))
    output.show(lambda: reports.odds_report(result), lambda: reports.odds_data(result))
    draw(plot, "odds_plot", result)


def fight(
    sides: Sides,
    /,
    *,
    seed: Seed = None,
    trial: Annotated[
        int, Parameter(help="Which battle of `simulate` with that seed, counted from 0.")
    ] = 0,
    allies: Allies = None,
    survivors: Survivors = None,
    plot: Plot = None,
    allow_illegal: AllowIllegal = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> int:
    matchup = matchup_of(sides, inputs, allow_illegal, allies)
    files = survivors or []
    status = 0
    _check_new(files, len(sides))
    result = fighting.fight(matchup, seed, trial)
    for side, file in enumerate(files):
        try:
            save_survivors(
                matchup.fleets[side], survivors_of(matchup.berths, result.battle, side), file
            )
        except Refused as error:
            status = complain(error, 1)
    output.show(lambda: reports.fight_report(result), lambda: reports.fight_data(result))
    draw(plot, "fight_plot", result)
    return status


def simulate(
    sides: Sides,
    /,
    *,
    battles: Annotated[
        int, Parameter(help="How many to fight. Ctrl-C stops early and reports.")
    ] = 100_000,
    seed: Seed = None,
    workers: Workers = None,
    allies: Allies = None,
    plot: Plot = None,
    plain: Annotated[
        bool, Parameter(help="Do not compile: the same result, far more slowly.")
    ] = False,
    allow_illegal: AllowIllegal = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> int:
    matchup = matchup_of(sides, inputs, allow_illegal, allies)
    with progress_bar("Fighting", battles) as progress:
        result = simulating.simulate(
            matchup, battles, seed=seed, workers=workers, plain=plain, progress=progress
        )
    output.show(lambda: reports.simulation_report(result), lambda: reports.simulation_data(result))
    draw(plot, "simulation_plot", result)
    return 130 if result.interrupted else 0
