"""Print where a search spends its time: `python benchmarks/searching.py [--quality | --seconds]
[RULESET...]`.
"""

import contextlib
import functools
import sys
import time
from collections import Counter
from collections.abc import Iterator
from timeit import timeit
from unittest import mock

import starkeel
from starkeel.core.text.document import Grid
from starkeel.core.text.words import percent
from starkeel.lab.optimize.optimizer import optimize
from starkeel.lab.search.judging.battle_series import BattleSeries
from starkeel.lab.search.space import Space
from starkeel.reports.formats import render
from starkeel.tasks.executors import processes

STAGES = {
    "Evaluating": (Space, "faults"),
    "Setting out": (BattleSeries, "__init__"),
    "Fighting": (BattleSeries, "fight_to"),
}


@contextlib.contextmanager
def timed(spent: Counter[str], stage: str) -> Iterator[None]:
    real = getattr(*STAGES[stage])

    def wrapper(*arguments: object) -> object:
        started = time.thread_time()
        result = real(*arguments)
        spent[stage] += time.thread_time() - started
        return result

    with mock.patch.object(*STAGES[stage], wrapper):
        yield


def demo(name: str) -> list[starkeel.Design]:
    return [starkeel.design(f"{name}:{example}") for example in starkeel.ruleset(name).demo]


def split(name: str) -> dict[str, str]:
    """Processor time on one core."""
    example = demo(name)[0]
    spent = Counter[str]()
    space = Space(example.rules, example.price)
    starkeel.simulate(example, example, battles=1)
    started = time.process_time()
    with contextlib.ExitStack() as stack:
        for stage in STAGES:
            stack.enter_context(timed(spent, stage))
        work = optimize(space, against=[example], steps=4, seed=1).work
    seconds = time.process_time() - started
    spent["Changing designs"] = seconds - spent.total()
    return {stage: f"{spent[stage] / seconds:.0%}" for stage in (*STAGES, "Changing designs")} | {
        "Designs a second": f"{work.designs / seconds:,.0f}",
        "Battles a second": f"{work.battles / seconds:,.0f}",
        "Seconds for each second of effort": f"{seconds / work.effort * 1e6:.1f}",
    }


def level_with(example: starkeel.Design) -> Space:
    """The example's price, tech and crew, but none of its parts."""
    return Space(example.rules, example.price, tables=Space(example.rules, 0, start=example).pins)


def quality(name: str) -> dict[str, str]:
    """Ten seconds on two cores against each demo ship, at its price."""
    with processes(2) as executor:
        search = functools.partial(optimize, seconds=10, seed=1, executor=executor)
        rates = [search(level_with(each), against=[each]).best.rate.share for each in demo(name)]
    return {"Wins against the two demo ships": ", ".join(map(percent, rates))}


def punctuality(name: str) -> dict[str, str]:
    """How long searches take on two cores, at the usual size and at ten times it."""
    example = demo(name)[0]
    searches = {}
    for times in 1, 10:
        search = functools.partial(starkeel.optimize, name, seconds=5)
        budget = times * example.price
        fleet = starkeel.Fleet.of(example, 10 * times)
        searches |= {
            f"5 s against one ship, budget × {times}": functools.partial(
                search, budget, against=example
            ),
            f"5 s against {10 * times} ships": functools.partial(
                search, example.price, against=fleet, fleet=True
            ),
            f"20 s of balance, budget × {times}": functools.partial(
                starkeel.balance, name, budget, seconds=20
            ),
        }
    starkeel.simulate(example, example, battles=1)
    return {
        what: f"{timeit(functools.partial(run, seed=1, workers=2), number=1):.1f} s"
        for what, run in searches.items()
    }


def main(arguments: list[str]) -> None:
    names = [
        argument for argument in arguments if not argument.startswith("--")
    ] or starkeel.ruleset_names()
    measure = split
    if "--quality" in arguments:
        measure = quality
    elif "--seconds" in arguments:
        measure = punctuality
    columns = [measure(name) for name in names]
    rows = [[key, *(column[key] for column in columns)] for key in columns[0]]
    print(render([Grid(["", *names], rows)], "markdown"))


if __name__ == "__main__":
    main(sys.argv[1:])
