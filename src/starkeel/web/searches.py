"""The lab's jobs."""

from typing import Any

from starkeel.files.saving import design_data
from starkeel.files.writing import to_toml
from starkeel.lab.balance_report import balance_report
from starkeel.lab.balancing import balance
from starkeel.lab.optimizing import optimize
from starkeel.lab.optimum_report import optimum_report
from starkeel.lab.space import Space
from starkeel.lab.work import Progress, workforce
from starkeel.web.jobs import Product, Result
from starkeel.web.workers import Reporter


def _watched(reporter: Reporter) -> dict[str, Any]:
    def progress(step: Progress) -> None:
        reporter.progress(step.done, step.doing)

    return {"progress": progress, "stop": reporter.stop}


def optimizing(reporter: Reporter, space: Space, seconds: int, seed: int | None, aims: dict[str, Any]) -> Result:
    with workforce() as executor:
        found = optimize(space, seconds=seconds, seed=seed, executor=executor, **aims, **_watched(reporter))
    designs = [each.design for each in (found.best, *found.runners_up)]
    return Result(optimum_report(found), tuple(Product(each.name, to_toml(design_data(each))) for each in designs))


def balancing(reporter: Reporter, space: Space, seconds: int, seed: int | None) -> Result:
    with workforce() as executor:
        found = balance(space, seconds=seconds, seed=seed, executor=executor, **_watched(reporter))
    suggestions = (Product("Suggested house rules", found.house_rules),) if found.house_rules else ()
    return Result(balance_report(found, plots=True), suggestions)
