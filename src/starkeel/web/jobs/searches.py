"""The lab's jobs."""

from typing import Any

from starkeel.files.saving import design_data
from starkeel.files.writing import to_toml
from starkeel.lab.balance.report import balance_report
from starkeel.lab.balance.study import balance
from starkeel.lab.optimize.optimizer import optimize
from starkeel.lab.optimize.report import optimum_report
from starkeel.lab.search.space import Space
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress
from starkeel.tasks.worker import Reporter
from starkeel.web.jobs.job_list import FileToKeep, JobResult


def _watched(reporter: Reporter) -> dict[str, Any]:
    def progress(step: Progress) -> None:
        reporter.progress(step.done, step.doing)

    return {"progress": progress, "stop": reporter.stop}


def optimizing(
    reporter: Reporter, space: Space, seconds: int, seed: int | None, aims: dict[str, Any]
) -> JobResult:
    with processes() as executor:
        found = optimize(
            space, seconds=seconds, seed=seed, executor=executor, **aims, **_watched(reporter)
        )
    designs = [each.design for each in (found.best, *found.runners_up)]
    return JobResult(
        optimum_report(found),
        tuple(FileToKeep(each.name, to_toml(design_data(each))) for each in designs),
    )


def balancing(reporter: Reporter, space: Space, seconds: int, seed: int | None) -> JobResult:
    with processes() as executor:
        found = balance(space, seconds=seconds, seed=seed, executor=executor, **_watched(reporter))
    suggestions = (
        (FileToKeep("Suggested house rules", found.house_rules),) if found.house_rules else ()
    )
    return JobResult(balance_report(found, plots=True), suggestions)
