"""The Table that takes every path: a rule is replayed once for each way that its dice can fall."""

import functools
import itertools
import math
import operator
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from starkeel.core import limits
from starkeel.core.dice import Table

T = TypeVar("T", bound=Hashable)
Ways = tuple[tuple[Any, int], ...]


@functools.lru_cache(maxsize=1024)
def ways(pools: tuple[tuple[int, int], ...]) -> Ways:
    """Each total of some (count, sides) pools, and the number of ways to roll it."""
    lowest = 0
    counts = [1]
    for count, sides in pools:
        lowest += count if count > 0 else count * sides
        for _ in range(abs(count)):
            running = [0] * sides + list(itertools.accumulate(counts + [0] * (sides - 1)))
            counts = [running[i + sides] - running[i] for i in range(len(running) - sides)]
    return tuple(enumerate(counts, lowest))


@functools.lru_cache(maxsize=1024)
def _split(sides: int, need: int) -> Ways:
    short = max(0, min(sides, need - 1))
    return tuple(answer for answer in ((False, short), (True, sides - short)) if answer[1])


@dataclass(slots=True)
class _Fork:
    answers: Ways
    out_of: int
    taken: int = 0


class _Branching(Table):
    def __init__(self) -> None:
        self.forks: list[_Fork] = []
        self.depth = 0
        self.ways = 1
        self.out_of = 1

    def face(self, sides: int) -> int:
        return self.roll(1, sides)

    def roll(self, count: int, sides: int) -> int:
        return self.total(((max(0, count), sides),))

    def total(self, pools: tuple[tuple[int, int], ...]) -> int:
        return int(self._answer(ways(pools)))

    def reaches(self, sides: int, need: int) -> bool:
        return bool(self._answer(_split(sides, need)))

    def gathered(self, rolls: Callable[[Table], int]) -> int:
        return int(
            self._answer(
                tuple(count_outcomes(rolls)[0].items()) if self.depth == len(self.forks) else ()
            )
        )

    def _answer(self, answers: Ways) -> Any:
        if self.depth == len(self.forks):
            self.forks.append(_Fork(answers, sum(count for _, count in answers)))
        fork = self.forks[self.depth]
        answer, count = fork.answers[fork.taken]
        self.depth += 1
        self.ways *= count
        self.out_of *= fork.out_of
        return answer

    def turn_to_next_path(self) -> bool:
        while self.forks and self.forks[-1].taken == len(self.forks[-1].answers) - 1:
            self.forks.pop()
        if self.forks:
            self.forks[-1].taken += 1
        self.depth = 0
        self.ways = 1
        self.out_of = 1
        return bool(self.forks)


def count_outcomes(play: Callable[[Table], T]) -> tuple[dict[T, int], int]:
    """The ways to each thing that `play` can return, and out of how many. It must start afresh each
    time.
    """
    table = _Branching()
    paths = []
    while True:
        paths.append((play(table), table.ways, table.out_of))
        if not table.turn_to_next_path():
            break
    whole = math.lcm(*{out_of for _, _, out_of in paths})
    counts: dict[T, int] = {}
    for outcome, count, out_of in paths:
        counts[outcome] = counts.get(outcome, 0) + count * (whole // out_of)
    return counts, whole


def outcomes(play: Callable[[Table], T]) -> dict[T, Fraction]:
    """The chance of each thing that `play` can return."""
    counts, whole = count_outcomes(play)
    return {outcome: Fraction(count, whole) for outcome, count in counts.items()}


def ways_to_sum(dice: Sequence[tuple[Mapping[int, int], int]]) -> dict[int, int]:
    """Weights for each total of some loaded dice, given as (the weight of each face, how many such
    dice).

    Write a die as a polynomial P, with its weights for coefficients. The answer is F, the product
    of every P^n, and so F' is the sum of every n P' (F / P). That gives each coefficient of F from
    a few before it, which is about n times quicker than adding one die at a time.
    """
    lowest = sum(min(faces) * count for faces, count in dice)
    highest = sum(max(faces) * count for faces, count in dice)
    step = 0  # every total is a multiple of this above the lowest
    for faces, _ in dice:
        least = min(faces)
        step = math.gcd(step, *(face - least for face in faces))
    step = step or 1
    limits.at_most(limits.TOTALS, 1 + (highest - lowest) // step, "totals for a volley's damage")
    factors = [_Factor(faces, count, step) for faces, count in dice]
    weight = math.prod(factor.constant**factor.count for factor in factors)
    found = {lowest: weight}
    for power, total in enumerate(range(lowest + step, highest + 1, step), 1):
        weight = sum(factor.next_slope(weight) for factor in factors) // power
        if weight:
            found[total] = weight
    return found


class _Factor:
    """One P^n of `ways_to_sum`, with the latest coefficients of F / P."""

    def __init__(self, faces: Mapping[int, int], count: int, step: int) -> None:
        least = min(faces)
        common = math.gcd(*faces.values())
        terms = {(face - least) // step: weight // common for face, weight in faces.items()}
        self.count = count
        self.constant = terms.pop(0)
        self.places = [-power for power in terms]
        self.weights = list(terms.values())
        self.slopes = [power * weight for power, weight in terms.items()]
        degree = max(terms, default=0)
        self.quotient = deque([0] * degree, degree)

    def next_slope(self, coefficient: int) -> int:
        """Given the next coefficient of F, the next of n P' (F / P)."""
        self.quotient.append((coefficient - self._times_quotient(self.weights)) // self.constant)
        return self.count * self._times_quotient(self.slopes)

    def _times_quotient(self, coefficients: list[int]) -> int:
        return sum(map(operator.mul, coefficients, map(self.quotient.__getitem__, self.places)))
