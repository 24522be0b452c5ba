"""Print where a search spends its time, and how it fares: `python benchmarks/searching.py [--quality] [RULESET...]`."""

import contextlib
import functools
import sys
import time
from collections import Counter
from collections.abc import Iterator
from unittest import mock

import starkeel
from starkeel.core.document import Grid
from starkeel.core.words import percent
from starkeel.lab.bouts import Bout
from starkeel.lab.optimizing import optimize
from starkeel.lab.space import Space
from starkeel.lab.work import workforce
from starkeel.reports.formats import render

STAGES = {"Evaluating": (Space, "faults"), "Setting out": (Bout, "__init__"), "Fighting": (Bout, "fight_to")}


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
    example, spent = demo(name)[0], Counter[str]()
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
    with workforce(2) as executor:
        search = functools.partial(optimize, seconds=10, seed=1, executor=executor)
        rates = [search(level_with(each), against=[each]).best.rate.share for each in demo(name)]
    return {"Wins against the two demo ships": ", ".join(map(percent, rates))}


def main(arguments: list[str]) -> None:
    names = [argument for argument in arguments if argument != "--quality"] or starkeel.ruleset_names()
    columns = [(quality if "--quality" in arguments else split)(name) for name in names]
    print(render([Grid(["", *names], [[key, *(each[key] for each in columns)] for key in columns[0]])], "markdown"))


if __name__ == "__main__":
    main(sys.argv[1:])
