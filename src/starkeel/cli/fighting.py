"""`starkeel odds`, `starkeel fight` and `starkeel simulate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import ANSWER_IS_NO, INTERRUPTED, complain
from starkeel.cli.options import (
    RULE_FILES,
    Allies,
    AllowIllegal,
    Plot,
    RuleFiles,
    Seed,
    Sides,
    Workers,
    option,
)
from starkeel.cli.output import OUTPUT, Output, progress_bar, save_survivors
from starkeel.cli.reading import read_battle, read_sides
from starkeel.commands import fighting, inputs
from starkeel.commands.fighting import FightResult, OddsResult, SimulationResult
from starkeel.core.errors import Refused, Unusable
from starkeel.core.scenarios.scenario import Scenario
from starkeel.files.saving import check_unused
from starkeel.files.scenarios import Loaded

Ship = Annotated[
    str, Parameter(help="A file, an example such as RULESET:NAME, a share code, or - for a post.")
]
Tactics = Annotated[str, option(inputs.TACTICS)]
Survivors = Annotated[
    list[Path] | None,
    Parameter(
        help="A new fleet file for the first side's survivors, with their damage. "
        "Repeat it for the next side."
    ),
]


def _save_chart(result: OddsResult | FightResult | SimulationResult, file: Path | None) -> None:
    if file:
        from starkeel.reports.pictures import save_picture

        save_picture(result.chart(), file)


def _check_survivor_files(files: Sequence[Path], loaded: Sequence[Loaded]) -> None:
    sides = sum(len(each.sides) for each in loaded if isinstance(each, Scenario)) or len(loaded)
    different = {file.resolve() for file in files}
    if len(files) > sides or len(different) < len(files):
        raise Unusable(
            f"--survivors takes a file of its own for each side, and there are {sides} sides"
        )
    check_unused(files)


def odds(
    attacker: Ship,
    target: Ship,
    /,
    *,
    both_ways: Annotated[bool, option(inputs.BOTH_WAYS)] = False,
    plot: Plot = None,
    allow_illegal: AllowIllegal = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    first, second = read_sides(rule_files.loader(), [attacker, target])
    result = fighting.odds(first, second, both_ways=both_ways, allow_illegal=allow_illegal)
    output.show(result)
    _save_chart(result, plot)


def fight(
    sides: Sides,
    /,
    *,
    seed: Seed = None,
    trial: Annotated[int, option(inputs.TRIAL)] = 0,
    tactics: Tactics = inputs.TACTICS.default,
    allies: Allies = None,
    story: Annotated[bool, Parameter(help="Each round as a short story, not every roll.")] = False,
    survivors: Survivors = None,
    plot: Plot = None,
    allow_illegal: AllowIllegal = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> int:
    files = survivors or []
    loaded = read_battle(rule_files.loader(), sides)
    _check_survivor_files(files, loaded)
    result = fighting.fight(
        *loaded,
        seed=seed,
        trial=trial,
        tactics=tactics,
        allies=allies or (),
        allow_illegal=allow_illegal,
    )
    status = 0
    for side, file in enumerate(files):
        try:
            save_survivors(result.survivors(side), file)
        except Refused as error:
            complain(error)
            status = ANSWER_IS_NO
    output.show(result.story() if story else result)
    _save_chart(result, plot)
    return status


def simulate(
    sides: Sides,
    /,
    *,
    battles: Annotated[
        int, option(inputs.BATTLES, "Ctrl-C stops early and reports.")
    ] = inputs.BATTLES.default,
    seed: Seed = None,
    tactics: Tactics = inputs.TACTICS.default,
    rounds: Annotated[int | None, option(inputs.ROUNDS)] = None,
    workers: Workers = None,
    allies: Allies = None,
    plot: Plot = None,
    plain: Annotated[
        bool, Parameter(help="Fight in plain Python: the same result, far more slowly.")
    ] = False,
    allow_illegal: AllowIllegal = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> int:
    with progress_bar("Fighting", battles) as progress:
        result = fighting.simulate(
            *read_battle(rule_files.loader(), sides),
            battles=battles,
            seed=seed,
            tactics=tactics,
            rounds=rounds,
            workers=workers,
            allies=allies or (),
            allow_illegal=allow_illegal,
            plain=plain,
            progress=progress,
        )
    output.show(result)
    _save_chart(result, plot)
    return INTERRUPTED if result.interrupted else 0
