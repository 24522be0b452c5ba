"""The job that runs any command, in a process of its own."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.commands.fighting import FightResult
from starkeel.commands.results import CommandResult
from starkeel.core.ruleset import Ruleset
from starkeel.engine.fight import ShipView
from starkeel.reports.battles.fights import describe_ending
from starkeel.rulesets import make_known
from starkeel.tasks.runner import Progress
from starkeel.tasks.work import Reporter
from starkeel.web.jobs.job_list import JobResult


class Replay(NamedTuple):
    """A battle to step through. The lists run from the opening to the last round."""

    sides: list[str]
    frames: list[list[ShipView]]
    told: list[list[str]]
    hulls: list[list[float]]
    outcome: str
    seed: int

    @classmethod
    def of(cls, fight: FightResult) -> "Replay":
        told: list[list[str]] = [[] for _ in fight.frames]
        for line in fight.lines:
            told[line.round].append(line.text)
        names = fight.matchup.names
        outcome = describe_ending(fight.battle, [names[side] for side in fight.winners])
        return cls(names, fight.frames, told, fight.hulls, outcome, fight.seed)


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
    replay = Replay.of(result) if isinstance(result, FightResult) else None
    return JobResult(result.illustrated(), files, replay)
