"""Many battles, shared out among workers."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.fields import Whole
from starkeel.engine.dice_tables import seed_or_random
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import Tally
from starkeel.engine.trials import Trials
from starkeel.tasks import Executor, Future
from starkeel.tasks.executors import first_finished, threads_or_helpers, worker_count

BATCH_SECONDS = 0.05  # short enough for Ctrl-C to feel instant, long enough to hide the handing out
Z_95 = 1.959964


class WinRate(NamedTuple):
    """A share of the battles, with its 95% Wilson interval."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: float, battles: int) -> "WinRate":
        if not battles:
            return cls(0, 0, 1)
        centre = count + Z_95**2 / 2
        spread = Z_95 * math.sqrt(count * (battles - count) / battles + Z_95**2 / 4)
        low = (centre - spread) / (battles + Z_95**2) if count else 0
        high = (centre + spread) / (battles + Z_95**2) if count < battles else 1
        return cls(count / battles, low, high)


@dataclass(frozen=True)
class Simulation:
    matchup: Matchup
    seed: int
    tally: Tally
    seconds: float
    compiled: bool
    interrupted: bool

    @classmethod
    def never_begun(cls, matchup: Matchup, seed: int) -> "Simulation":
        """One that was stopped before its first battle."""
        tally = Tally.blank(len(matchup.fleets), round_limit=0)
        return cls(matchup, seed, tally, seconds=0, compiled=False, interrupted=True)

    @property
    def battles(self) -> int:
        return self.tally.battles

    @property
    def wins(self) -> list[int]:
        """By side. Allies share their wins."""
        return [self.tally.wins[team] for team in self.matchup.teams]

    @property
    def draws(self) -> int:
        return self.battles - sum(self.tally.wins)

    @property
    def mean_rounds(self) -> float:
        return self.tally.rounds / max(1, self.battles)


def simulate(
    matchup: Matchup,
    battles: int = 100_000,
    *,
    seed: int | None = None,
    workers: int | None = None,
    plain: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Fight trials 0 to `battles - 1`. After Ctrl-C the result holds those fought so far, with none
    skipped.
    """
    Whole("battles", low=1, high=limits.BATTLES).read(battles)
    seed = seed_or_random(seed)
    workers = worker_count(workers)
    trials = Trials(matchup, plain=plain)
    started = time.perf_counter()
    with threads_or_helpers(workers) as own:
        tally = _share_out(trials, seed, battles, executor or own, workers, progress)
    seconds = time.perf_counter() - started
    return Simulation(matchup, seed, tally, seconds, trials.compiled, tally.battles < battles)


def _timed(trials: Trials, seed: int, first: int, last: int) -> tuple[Tally, float]:
    started = time.perf_counter()
    return trials.run(seed, first, last), time.perf_counter() - started


def _share_out(
    trials: Trials,
    seed: int,
    battles: int,
    pool: Executor,
    workers: int,
    progress: Callable[[int], object] | None,
) -> Tally:
    total = trials.blank()
    batch = 1
    handed_out = 0
    running: dict[Future[tuple[Tally, float]], int] = {}
    early: dict[int, Tally] = {}
    try:
        while total.battles < battles:
            while handed_out < battles and len(running) < 2 * workers:
                left = battles - handed_out
                # Smaller toward the end
                size = min(left, batch, max(1 + left // (2 * workers), batch // 16))
                running[pool.submit(_timed, trials, seed, handed_out, handed_out + size)] = (
                    handed_out
                )
                handed_out += size
            for future in first_finished(running, seconds=0.2):
                tally, seconds = future.result()
                early[running.pop(future)] = tally
                batch = max(1, int(tally.battles * min(64, BATCH_SECONDS / max(seconds, 1e-9))))
            while total.battles in early:
                total = total + early.pop(total.battles)
            if progress:
                progress(total.battles)
    except KeyboardInterrupt:
        for future in running:
            future.cancel()
    return total
