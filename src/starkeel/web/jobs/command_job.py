"""The job that runs any command, in a process of its own."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from starkeel.commands.fighting import FightResult
from starkeel.commands.results import CommandResult
from starkeel.core.ruleset import Ruleset
from starkeel.rulesets import make_known
from starkeel.tasks.runner import Progress
from starkeel.tasks.work import Reporter
from starkeel.web.jobs.job_list import JobResult
from starkeel.web.replay import ReplayFrames


def run_command(
    reporter: Reporter,
    systems: Sequence[Ruleset],
    command: Callable[..., CommandResult],
    arguments: Sequence[object],
    options: Mapping[str, Any],
) -> JobResult:
    """A command that takes `progress` and `stop` is connected to the page's bar and to Cancel.

    `systems` are the rule systems that a new process would not know by name.
    """
    for system in systems:
        make_known(system)

    def report_progress(progress: Progress | int) -> None:
        if isinstance(progress, Progress):
            reporter.progress(progress.done, progress.doing)
        else:  # a number of battles
            reporter.progress(progress / options["battles"])

    if "progress" in inspect.signature(command).parameters:
        options = {**options, "progress": report_progress, "stop": reporter.stop}
    result = command(*arguments, **options)

    files = result.files()
    replay = ReplayFrames.of(result) if isinstance(result, FightResult) else None
    return JobResult(result.illustrated(), files, replay)
