"""The commands that search for the best design, and for what is broken in the rules.

They use one core unless given more `workers`, or None for all. A script that asks for more needs
the usual `if __name__ == "__main__":`.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from starkeel.commands.results import CommandResult, MadeFile, Rematch
from starkeel.core.errors import Remedy, Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.design import Design, design_fields
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document
from starkeel.files import codes
from starkeel.files.inputs import Loadable, TableSource, load_sides, loader_for
from starkeel.files.loading import Loader, Reference
from starkeel.files.saving import side_data
from starkeel.files.toml.writing import to_toml
from starkeel.lab.balance import study
from starkeel.lab.balance.data import balance_data
from starkeel.lab.balance.names import BuildNames
from starkeel.lab.balance.report import balance_report
from starkeel.lab.optimize import optimizer
from starkeel.lab.optimize.data import enemy_code, optimum_data, side_name
from starkeel.lab.optimize.finals import MeasuredDesign
from starkeel.lab.optimize.report import optimum_report
from starkeel.lab.search.space import Space, read_budget
from starkeel.tasks import Event
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress

Budget = int | float | Fraction | str
LinkedTables = Mapping[str, Reference | Values]  # such as an empire, by their keys in a design


class OptimizeResult(optimizer.Optimum, CommandResult):
    def data(self) -> dict[str, Any]:
        return optimum_data(self)

    def document(self) -> Document:
        return optimum_report(self)

    def files(self) -> list[MadeFile]:
        return [_made_file(finalist) for finalist in (self.best, *self.runners_up)]


def _made_file(finalist: MeasuredDesign) -> MadeFile:
    rematches = []
    for own, meeting in zip(finalist.entry.fleets, finalist.meetings, strict=True):
        side = codes.encode(side_data(own if finalist.fleet else finalist.design))
        rematches.append(Rematch(side_name(meeting.foe), side, enemy_code(meeting.foe)))
    return MadeFile(finalist.entry.name, to_toml(side_data(finalist.side)), rematches)


class BalanceResult(study.Balance, CommandResult):
    def data(self) -> dict[str, Any]:
        return balance_data(self)

    def document(self, *, plots: bool = False) -> Document:
        return balance_report(self, plots=plots)

    def illustrated(self) -> Document:
        return self.document(plots=True)

    def files(self) -> list[MadeFile]:
        files = [MadeFile("Suggested house rules", self.house_rules)] if self.house_rules else []
        for side in BuildNames(self).example_sides():
            files.append(MadeFile(side.name, to_toml(side_data(side))))
        return files


def make_space(
    ruleset: str,
    budget: Budget,
    *,
    against: Sequence[Design | Fleet] = (),
    start: Loadable | None = None,
    hull: str | None = None,
    require: str | Sequence[str] = (),
    ban: str | Sequence[str] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    linked: LinkedTables | None = None,
) -> Space:
    """The designs that a search may choose from.

    Unless house rules are given, those of the starting design or of an opponent apply.
    """
    loader = loader_for(house_rules, empire)
    loader.linked = {**loader.linked, **(linked or {})}
    rules = loader.rules(ruleset)
    first = None if start is None else load_sides([start], house_rules, empire)[0]
    design = first.designs[0] if isinstance(first, Fleet) else first
    for side in (design, *against):
        if side and side.rules.ruleset is rules.ruleset:
            rules = side.rules
            break

    requirements = _as_list(require)
    if hull:
        if not any(field.key == "hull" for field in design_fields(rules)):
            remedy = Remedy("To set their size", {"require": None})
            raise Unusable(f"{rules.ruleset.id} designs name no hull", remedy=remedy)
        requirements.append(f"hull = {hull}")
    return Space(
        rules,
        read_budget(budget),
        require=requirements,
        ban=_as_list(ban),
        start=design,
        tables=loader.linked_tables(rules),
    )


def optimize(
    ruleset: str,
    budget: Budget,
    *,
    against: Loadable | Sequence[Loadable] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    fleet: bool = False,
    classes: int | None = None,
    start: Loadable | None = None,
    hull: str | None = None,
    require: str | Sequence[str] = (),
    ban: str | Sequence[str] = (),
    house_rules: TableSource = None,
    empire: TableSource = None,
    linked: LinkedTables | None = None,
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Event | None = None,
) -> OptimizeResult:
    """The best legal design found within a budget. `start` is a design or fleet to improve on.

    With `classes`, or a fleet to start from, it finds a mixed fleet with the budget for all of it.
    """
    first = None if start is None else load_sides([start], house_rules, empire)[0]
    opponents = load_sides(_as_list(against), house_rules)  # they keep their own empires
    space = make_space(
        ruleset,
        budget,
        against=opponents,
        start=first,
        hull=hull,
        require=require,
        ban=ban,
        house_rules=house_rules,
        empire=empire,
        linked=linked,
    )
    with processes(workers, cluster) as executor:
        optimum = optimizer.optimize(
            space,
            against=opponents,
            maximize=maximize,
            minimize=minimize,
            fleet=fleet,
            classes=classes,
            start_fleet=first if isinstance(first, Fleet) else None,
            allow_illegal=allow_illegal,
            seconds=seconds,
            steps=steps,
            seed=seed,
            executor=executor,
            progress=progress,
            stop=stop,
        )
    return OptimizeResult(**vars(optimum))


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
    linked: LinkedTables | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Event | None = None,
) -> BalanceResult:
    """What dominates, what is never worth buying, and what would mend it.

    `compare` is other house rules, to study in place of suggesting any.
    """
    budgets = [read_budget(each) for each in _as_list(budget)]
    if not budgets:
        raise Unusable("give a budget")
    space = make_space(
        ruleset,
        budgets[0],
        hull=hull,
        require=require,
        ban=ban,
        house_rules=house_rules,
        empire=empire,
        linked=linked,
    )
    other_rules = None if compare is None else Loader(compare).rules(ruleset)
    with processes(workers, cluster) as executor:
        findings = study.balance(
            space,
            also=budgets[1:],
            compare=other_rules,
            seconds=seconds,
            steps=steps,
            seed=seed,
            executor=executor,
            progress=progress,
            stop=stop,
        )
    return BalanceResult(**vars(findings))


def _as_list(given: Any) -> list[Any]:
    """Where several values are allowed, one may be given alone."""
    if isinstance(given, str | os.PathLike | Mapping | Design | Fleet | int | float | Fraction):
        return [given]
    return list(given)
