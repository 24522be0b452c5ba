"""Ways of timing things. Each gives the best of a few runs, since noise only ever adds time."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials

PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best(
    work: Callable[[], object], runs: int = 3, clock: Callable[[], float] = time.perf_counter
) -> float:
    times = []
    for _ in range(runs):
        started = clock()
        work()
        times.append(clock() - started)
    return min(times)


def starkeel(*arguments: object, **environment: str) -> str:
    line = [sys.executable, "-m", "starkeel", *map(str, arguments)]
    return subprocess.run(
        line, env=os.environ | environment, capture_output=True, check=True, encoding="utf-8"
    ).stdout


def command(*arguments: object) -> float:
    """Seconds for a whole warm command."""
    starkeel(*arguments)
    return best(lambda: starkeel(*arguments))


def megabytes(*arguments: object) -> float:
    line = [
        sys.executable,
        "-c",
        PEAK_MEMORY,
        sys.executable,
        "-m",
        "starkeel",
        *map(str, arguments),
    ]
    return int(subprocess.check_output(line)) / (1e6 if sys.platform == "darwin" else 1e3)


def limit(folder: Path) -> float:
    """Attacks a second in limit.c."""
    program = folder / "limit"
    subprocess.run(["gcc", "-O3", Path(__file__).with_name("limit.c"), "-o", program], check=True)
    return max(float(subprocess.check_output([program]).split()[-1]) for _ in range(3))


def pace(matchup: Matchup, *, plain: bool = False) -> dict[str, float]:
    """Battles, rounds and attacks a second of processor time, on one core."""
    trials = Trials(matchup, plain=plain)
    battles = 1
    while best(lambda: trials.run(1, 0, battles), 1, time.process_time) < 0.1:  # noqa: B023
        battles *= 3
    seconds = best(lambda: trials.run(1, 0, battles), 3, time.process_time)
    tally = trials.run(1, 0, battles)
    rounds = sum(length * count for length, count in enumerate(tally.lengths))
    return {
        "battles": battles / seconds,
        "rounds": rounds / seconds,
        "attacks": tally.attacks / seconds,
    }
