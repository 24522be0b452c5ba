"""What jobs do, in their own processes."""

from typing import Any, NamedTuple

from starkeel.core.text.document import Document, Picture
from starkeel.engine.fight import ShipView, fight
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import odds
from starkeel.engine.simulate import simulate
from starkeel.reports import battles
from starkeel.tasks.worker import Reporter
from starkeel.web.jobs.job_list import JobResult


class Replay(NamedTuple):
    """A battle to step through. The lists run from the opening to the last round."""

    sides: list[str]
    frames: list[list[ShipView]]
    told: list[list[str]]
    hulls: list[list[float]]
    outcome: str
    seed: int


def _with_plot(document: Document, plot: str, result: Any, caption: str) -> Document:
    from starkeel.reports.charts import plots

    picture = Picture(plots.render_image(getattr(plots, plot)(result), "svg").decode(), caption)
    return [document[0], picture, *document[1:]]


def exact_odds(reporter: Reporter, matchup: Matchup) -> JobResult:
    result = odds(matchup)
    return JobResult(
        _with_plot(
            battles.odds_report(result), "odds_plot", result, "The damage of a whole volley."
        )
    )


def simulation(reporter: Reporter, matchup: Matchup, count: int, seed: int | None) -> JobResult:
    def progress(done: int) -> None:
        reporter.progress(done / count)
        if reporter.stop.is_set():
            raise KeyboardInterrupt  # as Ctrl-C does, this ends it with the battles fought so far

    result = simulate(matchup, count, seed=seed, progress=progress)
    report = battles.simulation_report(result)
    caption = "Wins, and the lengths of the battles."
    return JobResult(
        _with_plot(report, "simulation_plot", result, caption) if result.battles else report
    )


def battle(reporter: Reporter, matchup: Matchup, seed: int | None, trial: int) -> JobResult:
    result = fight(matchup, seed, trial)
    told: list[list[str]] = [[] for _ in result.frames]
    for line in result.lines:
        told[line.round].append(line.text)
    outcome = battles.describe_ending(
        result.battle, [matchup.names[side] for side in result.winners]
    )
    return JobResult(
        battles.fight_report(result),
        replay=Replay(matchup.names, result.frames, told, result.hulls, outcome, result.seed),
    )
