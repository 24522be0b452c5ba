"""The Table that takes every path: a rule is replayed once for each way that its dice can fall."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from starkeel.core.dice import Table

T = TypeVar("T", bound=Hashable)
Ways = tuple[tuple[Any, int], ...]


@functools.lru_cache(maxsize=1024)
def ways(pools: tuple[tuple[int, int], ...]) -> Ways:
    """Each total of some (count, sides) pools, and the number of ways to roll it."""
    lowest, counts = 0, [1]
    for count, sides in pools:
        lowest += count if count > 0 else count * sides
        for _ in range(abs(count)):
            running = [0] * sides + list(itertools.accumulate(counts + [0] * (sides - 1)))
            counts = [running[i + sides] - running[i] for i in range(len(running) - sides)]
    return tuple(enumerate(counts, lowest))


@dataclass(slots=True)
class _Fork:
    answers: Ways
    out_of: int
    taken: int = 0


class _Branching(Table):
    def __init__(self) -> None:
        self.forks: list[_Fork] = []
        self.depth, self.ways, self.out_of = 0, 1, 1

    def face(self, sides: int) -> int:
        return self.roll(1, sides)

    def roll(self, count: int, sides: int) -> int:
        return self.total(((max(0, count), sides),))

    def total(self, pools: tuple[tuple[int, int], ...]) -> int:
        return int(self._answer(ways(pools)))

    def reaches(self, sides: int, need: int) -> bool:
        short = max(0, min(sides, need - 1))
        return bool(self._answer(tuple(a for a in ((False, short), (True, sides - short)) if a[1])))

    def _answer(self, answers: Ways) -> Any:
        if self.depth == len(self.forks):
            self.forks.append(_Fork(answers, sum(count for _, count in answers)))
        fork = self.forks[self.depth]
        answer, count = fork.answers[fork.taken]
        self.depth, self.ways, self.out_of = self.depth + 1, self.ways * count, self.out_of * fork.out_of
        return answer

    def turn_to_next_path(self) -> bool:
        while self.forks and self.forks[-1].taken == len(self.forks[-1].answers) - 1:
            self.forks.pop()
        if self.forks:
            self.forks[-1].taken += 1
        self.depth, self.ways, self.out_of = 0, 1, 1
        return bool(self.forks)


def outcomes(play: Callable[[Table], T]) -> dict[T, Fraction]:
    """The chance of each thing that `play` can return. It must start from the same state each time."""
    table, tally = _Branching(), Counter[tuple[T, int]]()
    while True:
        outcome = play(table)
        tally[outcome, table.out_of] += table.ways
        if not table.turn_to_next_path():
            break
    chances: dict[T, Fraction] = {}
    for (outcome, out_of), count in tally.items():
        chances[outcome] = chances.get(outcome, 0) + Fraction(count, out_of)
    return chances
