"""The Python face: `import starkeel`.

Wherever a design or fleet is wanted, its path, example name, share code, text or dict will do.
`house_rules` and `empire` are each a path or a dict, and replace those that the designs name.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Protocol

from starkeel.core.evaluation import Evaluation
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document
from starkeel.engine import fight as fighting
from starkeel.engine import odds as reckoning
from starkeel.engine import simulate as simulating
from starkeel.engine.matchup import Matchup
from starkeel.files.loading import only_design
from starkeel.files.sides import Side, TableSource, load_sides
from starkeel.reports import battles as battle_reports
from starkeel.reports.formats import Format, render
from starkeel.reports.ships.fleets import sheets_report


def load(
    source: Side, *, house_rules: TableSource = None, empire: TableSource = None
) -> Design | Fleet:
    return load_sides([source], house_rules, empire)[0]


def design(source: Side, *, house_rules: TableSource = None, empire: TableSource = None) -> Design:
    """As `load`, but a fleet is refused."""
    return only_design(load(source, house_rules=house_rules, empire=empire))


def check(
    source: Side, *, house_rules: TableSource = None, empire: TableSource = None
) -> Evaluation:
    """A design's stats and all of its faults."""
    return design(source, house_rules=house_rules, empire=empire).evaluation


def sheet(
    *sources: Side,
    format: Format = "text",
    explain: bool = False,
    public: bool = False,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> str:
    """Record sheets, as the command line prints them."""
    return render(
        sheets_report(load_sides(sources, house_rules, empire), explain=explain, public=public),
        format,
    )


def _matchup(
    sides: Sequence[Side], house_rules: TableSource, empire: TableSource, allow_illegal: bool
) -> Matchup:
    return Matchup(load_sides(sides, house_rules, empire), allow_illegal=allow_illegal)


def odds(
    attacker: Side,
    target: Side,
    *,
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> reckoning.Odds:
    """The exact odds of each of one ship's attacks on another, and of its whole volley."""
    return reckoning.odds(_matchup([attacker, target], house_rules, empire, allow_illegal))


def fight(
    *sides: Side,
    seed: int | None = None,
    trial: int = 0,
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
) -> fighting.Fight:
    """One battle, told roll by roll: number `trial` of the simulation with this seed."""
    return fighting.fight(_matchup(sides, house_rules, empire, allow_illegal), seed, trial)


def simulate(
    *sides: Side,
    battles: int = 100_000,
    seed: int | None = None,
    workers: int | None = None,
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> simulating.Simulation:
    """Many battles. They run on `executor`, if there is one, and `progress` is told how many are
    done.
    """
    ready = _matchup(sides, house_rules, empire, allow_illegal)
    return simulating.simulate(
        ready, battles, seed=seed, workers=workers, executor=executor, progress=progress
    )


class Reported(Protocol):
    """A result that words itself, such as a game's report."""

    def document(self) -> Document: ...


def report(
    result: reckoning.Odds | fighting.Fight | simulating.Simulation | Reported,
    format: Format = "text",
) -> str:
    """A result as the command line prints it."""
    if isinstance(result, reckoning.Odds):
        return render(battle_reports.odds_report(result), format)
    if isinstance(result, fighting.Fight):
        return render(battle_reports.fight_report(result), format)
    if isinstance(result, simulating.Simulation):
        return render(battle_reports.simulation_report(result), format)
    return render(result.document(), format)
