"""The Python face: `import starkeel`. Wherever a design or side is wanted, its path, example name or code will do."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any

from starkeel.core.design import Design
from starkeel.core.evaluation import Evaluation
from starkeel.core.fleet import Fleet
from starkeel.engine import fight as fighting
from starkeel.engine import odds as reckoning
from starkeel.engine import simulate as simulating
from starkeel.engine.matchup import Matchup
from starkeel.files.loading import Loader, Reference, only_design
from starkeel.files.source import Source
from starkeel.reports import battles as battle_reports
from starkeel.reports import sheets
from starkeel.reports.formats import Format, render

Side = Design | Fleet | Reference


def load(reference: Reference, *, house_rules: Reference | None = None) -> Design | Fleet:
    """A design or fleet from a file, an example's name, a share code, or a post that holds one."""
    return Loader(house_rules).side(reference)


def design(source: Reference | Design | dict[str, Any], *, house_rules: Reference | None = None) -> Design:
    """A design as `load` gives it, or from a dict with the keys of a design file."""
    if isinstance(source, dict):
        return only_design(Loader(house_rules).read(Source("", "", source)))
    return source if isinstance(source, Design) else only_design(load(source, house_rules=house_rules))


def check(source: Reference | Design) -> Evaluation:
    return design(source).evaluation


def sheet(*sources: Reference | Design, format: Format = "text", explain: bool = False, public: bool = False) -> str:
    return render(sheets.sheets([design(source) for source in sources], explain=explain, public=public), format)


def matchup(sides: Sequence[Side], *, allow_illegal: bool = False) -> Matchup:
    loader = Loader()
    loaded = [side if isinstance(side, Design | Fleet) else loader.side(side) for side in sides]
    return Matchup(loaded, allow_illegal=allow_illegal)


def odds(attacker: Side, target: Side, *, allow_illegal: bool = False) -> reckoning.Odds:
    return reckoning.odds(matchup([attacker, target], allow_illegal=allow_illegal))


def fight(*sides: Side, seed: int | None = None, trial: int = 0, allow_illegal: bool = False) -> fighting.Fight:
    return fighting.fight(matchup(sides, allow_illegal=allow_illegal), seed, trial)


def simulate(
    *sides: Side,
    battles: int = 100_000,
    seed: int | None = None,
    workers: int | None = None,
    allow_illegal: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> simulating.Simulation:
    ready = matchup(sides, allow_illegal=allow_illegal)
    return simulating.simulate(ready, battles, seed=seed, workers=workers, executor=executor, progress=progress)


def report(result: reckoning.Odds | fighting.Fight | simulating.Simulation, format: Format = "text") -> str:
    """A result as the command line prints it."""
    if isinstance(result, reckoning.Odds):
        return render(battle_reports.odds_report(result), format)
    if isinstance(result, fighting.Fight):
        return render(battle_reports.fight_report(result), format)
    return render(battle_reports.simulation_report(result), format)
