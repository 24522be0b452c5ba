"""The lab as `starkeel.optimize` and `starkeel.balance`, with the command line's options as
arguments.

They use one core unless given more `workers`, or None for all. A script that asks for more needs
the usual `if __name__ == "__main__":`.
"""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design, design_fields
from starkeel.core.ships.fleet import Fleet
from starkeel.files.loading import Loader, only_design
from starkeel.files.sides import Side, TableSource, load_sides, loader_for
from starkeel.lab.balance import study
from starkeel.lab.optimize import optimizer
from starkeel.lab.search.space import Space, read_budget
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress

Budget = int | float | Fraction | str


def optimize(
    ruleset: str,
    budget: Budget,
    *,
    against: Side | Sequence[Side] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    fleet: bool = False,
    start: Side | None = None,
    hull: str | None = None,
    require: str | Sequence[str] = (),
    ban: str | Sequence[str] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: threading.Event | None = None,
) -> optimizer.Optimum:
    """The best legal design found within a budget. `start` is a design to improve on."""
    loader = loader_for(house_rules, empire)
    rules = loader.rules(ruleset)
    design = None if start is None else only_design(load_sides([start], house_rules, empire)[0])
    foes = load_sides(_several(against), house_rules)  # with their own empires
    rules = next(
        (side.rules for side in (design, *foes) if side and side.rules.ruleset is rules.ruleset),
        rules,
    )
    space = _space(loader, rules, budget, hull, require, ban, design)
    aim: dict[str, Any] = {
        "against": foes,
        "maximize": maximize,
        "minimize": minimize,
        "fleet": fleet,
    }
    how: dict[str, Any] = {
        "seconds": seconds,
        "steps": steps,
        "seed": seed,
        "progress": progress,
        "stop": stop,
    }
    with processes(workers, cluster) as executor:
        return optimizer.optimize(
            space, allow_illegal=allow_illegal, executor=executor, **aim, **how
        )


def balance(
    ruleset: str,
    budget: Budget | Sequence[Budget],
    *,
    compare: TableSource = None,
    hull: str | None = None,
    require: str | Sequence[str] = (),
    ban: str | Sequence[str] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: threading.Event | None = None,
) -> study.Balance:
    """What dominates, what is never worth buying, and what would mend it. `compare` is other house
    rules.
    """
    if not (budgets := [read_budget(each) for each in _several(budget)]):
        raise Unusable("give a budget")
    loader = loader_for(house_rules, empire)
    space = _space(loader, loader.rules(ruleset), budgets[0], hull, require, ban, None)
    other = None if compare is None else Loader(compare).rules(ruleset)
    how: dict[str, Any] = {
        "seconds": seconds,
        "steps": steps,
        "seed": seed,
        "progress": progress,
        "stop": stop,
    }
    with processes(workers, cluster) as executor:
        return study.balance(space, also=budgets[1:], compare=other, executor=executor, **how)


def _several(given: Any) -> list[Any]:
    alone = isinstance(given, str | os.PathLike | Mapping | Design | Fleet | int | float | Fraction)
    return [given] if alone else list(given)


def _space(
    loader: Loader,
    rules: Rules,
    budget: Budget,
    hull: str | None,
    require: str | Sequence[str],
    ban: str | Sequence[str],
    start: Design | None,
) -> Space:
    if hull and not any(field.key == "hull" for field in design_fields(rules)):
        raise Unusable(f"{rules.ruleset.id} designs name no hull: use --require to set their size")
    wishes = [*_several(require), *([f"hull = {hull}"] if hull else [])]
    tables = loader.linked_tables(rules)
    return Space(
        rules, read_budget(budget), require=wishes, ban=_several(ban), start=start, tables=tables
    )
