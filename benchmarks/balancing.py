"""Print how far the findings of `balance` agree: `python benchmarks/balancing.py [RULESET...]`.

Each rule system is studied with three seeds, at full length and in shorter runs, on one core.
That takes about eight minutes for each.
"""

import sys
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import starkeel
from starkeel.core.text.document import Bullets, Grid
from starkeel.reports.formats import render

BUDGETS = {"guide": 80, "loe": 44, "proposed": 74, "sphere": 80, "starships": 100_000}
SEEDS = 9, 10, 11  # the limits of the findings were chosen on 1 to 8
SHORT_STEPS = 1, 4, 8

Claim = tuple[str, str]  # its kind and its subject


class Study(NamedTuple):
    findings: set[Claim]
    prices: set[tuple[str, float]]
    is_settled: bool
    seconds: float  # of processor time


def study(name: str, seed: int, steps: int | None = None) -> Study:
    started = time.process_time()
    data: dict[str, Any] = starkeel.balance(name, BUDGETS[name], seed=seed, steps=steps).data()
    findings = {(each["kind"], each["subject"]) for each in data["findings"]}
    changes = data["suggested"]["changes"] if data["suggested"] else []
    prices = {(change["part"], change["factor"]) for change in changes}
    return Study(findings, prices, data["settled"], time.process_time() - started)


def agreement(answers: Sequence[set[Any]]) -> str:
    """How many of the answers that the seeds gave were given by them all."""
    given = sum(len(answer) for answer in answers)
    shared = len(answers) * len(set.intersection(*answers))
    return f"{shared} of {given}"


def opposites(studies: Sequence[Study]) -> int:
    """The parts that one seed calls too good and another useless."""
    findings = set.union(*(each.findings for each in studies))
    too_good = {subject for kind, subject in findings if kind in ("always", "untouchable")}
    return sum(("never", subject) in findings for subject in too_good)


def measure(name: str) -> tuple[dict[str, str], list[str]]:
    """The figures for one rule system, and a line for each finding that was not shared."""
    example = f"{name}:{starkeel.ruleset(name).demo[0]}"
    starkeel.simulate(example, example, battles=1)  # compile first
    studies = [study(name, seed) for seed in SEEDS]
    shared = set.intersection(*(each.findings for each in studies))

    remarks = []
    early = 0
    others = 0
    for seed, full in zip(SEEDS, studies, strict=True):
        for kind, subject in sorted(full.findings - shared):
            remarks.append(f"{name}, seed {seed}: {kind}, {subject}")
        for steps in SHORT_STEPS:
            short = study(name, seed, steps)
            early += len(short.findings)
            for kind, subject in sorted(short.findings - full.findings):
                others += 1
                remarks.append(f"{name}, seed {seed}, only at {steps} steps: {kind}, {subject}")

    figures = {
        "Findings that all three seeds give": agreement([each.findings for each in studies]),
        "Prices that all three seeds give": agreement([each.prices for each in studies]),
        "Opposite findings": str(opposites(studies)),
        "Findings of short runs that the full run lacks": f"{others} of {early}",
        "Settled": f"{sum(each.is_settled for each in studies)} of {len(studies)}",
        "Most processor time": f"{max(each.seconds for each in studies):.0f} s",
    }
    return figures, remarks


def main(names: Sequence[str]) -> None:
    columns = []
    remarks = []
    for name in names:
        figures, lines = measure(name)
        columns.append(figures)
        remarks += lines
    rows = [[key, *(column[key] for column in columns)] for key in columns[0]]
    print(render([Grid(["", *names], rows), Bullets(remarks)], "markdown"))


if __name__ == "__main__":
    main(sys.argv[1:] or list(BUDGETS))
