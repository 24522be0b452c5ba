"""What a search is after, and how a candidate is judged."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.trials import Groundwork
from starkeel.lab.search.constraints import is_number
from starkeel.lab.search.fleet_design import FleetDesign
from starkeel.lab.search.judging.battle_series import (
    BattleSeries,
    SeriesResult,
    next_total,
)
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.work import Work

WORST = -math.inf
STYLE = 0.05  # the weight of how a battle went, which guides a search when all win or all lose
DOUBT = 0.7  # standard errors by which a candidate may trail and still be given more battles


class BattleLimit(NamedTuple):
    """The most battles with each foe, and about the most effort to spend on them all."""

    battles: int
    effort: float


QUICK = BattleLimit(512, 1_200)


class Memory:
    """What judging one design leaves for the next, of the same goal and on the same dice."""

    def __init__(self) -> None:
        self.values: dict[tuple[SeriesResult, ...], float] = {}  # by how the first battles went
        self.groundwork: defaultdict[int, Groundwork] = defaultdict(Groundwork)  # by foe


class Foe(NamedTuple):
    fleet: Fleet
    weight: float  # the weights of a goal's foes add up to 1
    plan: FleetPlan = FleetPlan()  # how a lone design meets this foe
    answers: tuple[Fleet, ...] = ()  # the same ships under other orders: the worst result counts


class Goal(ABC):
    foes: Sequence[Foe] = ()

    @property
    def plan(self) -> FleetPlan:
        return self.foes[0].plan if self.foes else FleetPlan()

    @abstractmethod
    def judge(
        self,
        design: Design,
        seed: int,
        work: Work,
        rival: float = WORST,
        limit: BattleLimit = QUICK,
        memory: Memory | None = None,
    ) -> float:
        """Give a value, the higher the better. One clearly below `rival` need not be exact."""


class InstantGoal(Goal):
    """A goal that needs no battles, as its value can be read from the design."""

    @abstractmethod
    def value(self, design: Design) -> float: ...

    def judge(
        self,
        design: Design,
        seed: int,
        work: Work,
        rival: float = WORST,
        limit: BattleLimit = QUICK,
        memory: Memory | None = None,
    ) -> float:
        return self.value(design)


@dataclass(frozen=True)
class StatGoal(InstantGoal):
    """Have the most of a stat or, with a `sign` of -1, the least."""

    stat: str
    sign: int = 1

    def value(self, design: Design) -> float:
        stat = design.evaluation.stats.get(self.stat)
        return float(self.sign * stat.value) if stat and is_number(stat.value) else WORST


def _style(result: SeriesResult) -> float:
    """Reward hurting the foe and winning unhurt or, failing both, lasting longer."""
    hurting = math.sqrt(max(0, result.harm_done))
    hulls_lost = result.harm_taken * result.ships[0]  # as a share, idle ships would thin it out
    unhurt = result.wins / (1 + max(0, hulls_lost))
    lasting = (1 - result.wins) * result.rounds / (result.rounds + 5) / 20
    return STYLE * (hurting + unhurt + lasting) / 2


def rate_wins(result: SeriesResult) -> float:
    return (1 - STYLE) * result.wins + _style(result)


def rate_points(result: SeriesResult) -> float:
    return (1 - STYLE) * result.points + _style(result)


def rate_harm(result: SeriesResult) -> float:
    """Any harm at all earns half."""
    return (1 + result.harm_done) / 2 if result.harm_done or result.drove_off else 0


@dataclass(frozen=True)
class BattleGoal(Goal):
    """Do well against some foes. `rate` gives the result against one a value from 0 to 1."""

    foes: Sequence[Foe] = ()
    rate: Callable[[SeriesResult], float] = rate_wins

    def judge(
        self,
        design: Design,
        seed: int,
        work: Work,
        rival: float = WORST,
        limit: BattleLimit = QUICK,
        memory: Memory | None = None,
    ) -> float:
        return self._judge(lambda foe: foe.plan.fleet(design), seed, work, rival, limit, memory)

    def judge_fleet(
        self,
        fleet: FleetDesign,
        seed: int,
        work: Work,
        rival: float = WORST,
        limit: BattleLimit = QUICK,
        memory: Memory | None = None,
    ) -> float:
        return self._judge(lambda foe: fleet.fleet, seed, work, rival, limit, memory)

    def _judge(
        self,
        side_against: Callable[[Foe], Fleet],
        seed: int,
        work: Work,
        rival: float,
        limit: BattleLimit,
        memory: Memory | None,
    ) -> float:
        """Fight each foe, for as long as the candidate may yet beat its rival's value."""
        memory = memory or Memory()

        # Meet each foe a few times, unless even beating all the rest would be too little.
        all_series: list[BattleSeries] = []
        results: list[SeriesResult] = []
        for number, (index, enemy) in enumerate(self._meetings):
            if results and _is_clearly_behind(self._value(results), rival, results):
                return self._value(results)
            foe = self.foes[index]
            try:
                series = BattleSeries.of(
                    side_against(foe), enemy, seed, work, memory.groundwork[number]
                )
            except StarkeelError:  # it is legal, but cannot take the field
                return WORST
            all_series.append(series)
            results.append(series.fight_to(series.glance))

        # Many changes make no difference to a battle, which then goes just as an earlier one did.
        beginning = tuple(results)
        if beginning in memory.values:
            return memory.values[beginning]

        # Each further stage has four times as many battles.
        while not _is_clearly_behind(self._value(results), rival, results):
            battles = next_total(all_series, limit.battles, limit.effort)
            if not battles:
                break
            results = [series.fight_to(battles) for series in all_series]
        memory.values[beginning] = self._value(results)
        return memory.values[beginning]

    @cached_property
    def _meetings(self) -> list[tuple[int, Fleet]]:
        """Each fleet to be fought, with its foe's position. A foe's latest answer comes first."""
        meetings = []
        for index, foe in enumerate(self.foes):
            meetings += [(index, fleet) for fleet in (*foe.answers, foe.fleet)]
        return meetings

    def _value(self, results: Sequence[SeriesResult]) -> float:
        """A foe that has not been met yet is taken to be beaten."""
        worst = [1.0] * len(self.foes)
        for (index, _), result in zip(self._meetings, results, strict=False):
            worst[index] = min(worst[index], self.rate(result))
        return sum(foe.weight * value for foe, value in zip(self.foes, worst, strict=True))


def _is_clearly_behind(value: float, rival: float, results: Sequence[SeriesResult]) -> bool:
    battles = sum(result.battles for result in results)
    middle = min(1, max(0, (value + rival) / 2))
    # Near 0 and 1 the candidates differ only in style, which varies far less than wins do.
    variance = max(0, middle - STYLE / 2) * max(0, 1 - STYLE / 2 - middle) + (STYLE / 5) ** 2
    return value + DOUBT * math.sqrt(variance / battles) < rival
