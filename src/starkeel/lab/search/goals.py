"""What a search is after, and how a candidate is judged."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.search.battle_series import BattleSeries, Outcome, next_stage
from starkeel.lab.search.constraints import is_number
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.work import Work

WORST = -math.inf
# What the manner of a win or a loss counts for: it shows the way when all win or all lose
STYLE = 0.05
DOUBT = 1.5  # standard errors by which a candidate may trail and still be given more battles


class Care(NamedTuple):
    """The most battles with each foe, and about the most effort to spend on them all.

    `seconds` is only for a measure that chooses nothing, since it makes the number of battles
    depend on a clock.
    """

    battles: int
    effort: float
    seconds: float = math.inf


QUICK = Care(512, 6_000)


class Foe(NamedTuple):
    fleet: Fleet
    weight: float  # the weights of a Contest add up to 1
    purse: Purse  # for the candidate


class Goal(ABC):
    foes: Sequence[Foe] = ()

    @property
    def purse(self) -> Purse:
        return self.foes[0].purse if self.foes else Purse()

    @abstractmethod
    def judge(
        self, design: Design, seed: int, work: Work, rival: float = WORST, care: Care = QUICK
    ) -> float:
        """Higher is better. A value that is clearly below `rival` need not be exact."""


@dataclass(frozen=True)
class StatGoal(Goal):
    stat: str
    sign: int = 1

    def judge(
        self, design: Design, seed: int, work: Work, rival: float = WORST, care: Care = QUICK
    ) -> float:
        return self.value(design)

    def value(self, design: Design) -> float:
        stat = design.evaluation.stats.get(self.stat)
        return float(self.sign * stat.value) if stat and is_number(stat.value) else WORST


def _style(outcome: Outcome) -> float:
    """Hurt the foe, and win unhurt. Failing both, last longer."""
    lasting = (1 - outcome.wins) * outcome.rounds / (outcome.rounds + 5) / 20
    return (
        STYLE
        * (math.sqrt(max(0, outcome.harm_done)) + outcome.wins * (1 - outcome.harm_taken) + lasting)
        / 2
    )


def winning(outcome: Outcome) -> float:
    return (1 - STYLE) * outcome.wins + _style(outcome)


def scoring(outcome: Outcome) -> float:
    return (1 - STYLE) * outcome.points + _style(outcome)


def hurting(outcome: Outcome) -> float:
    """Any harm at all is half of it."""
    return (1 + outcome.harm_done) / 2 if outcome.harm_done or outcome.drove_off else 0


@dataclass(frozen=True)
class Contest(Goal):
    """Do well against some foes. `merit` rates an outcome from 0 to 1."""

    foes: Sequence[Foe] = ()
    merit: Callable[[Outcome], float] = winning

    def judge(
        self, design: Design, seed: int, work: Work, rival: float = WORST, care: Care = QUICK
    ) -> float:
        try:
            return self.value(self.outcomes(design, seed, work, rival, care))
        except StarkeelError:  # legal, but it cannot take the field
            return WORST

    def value(self, outcomes: Sequence[Outcome]) -> float:
        return sum(
            foe.weight * self.merit(outcome)
            for foe, outcome in zip(self.foes, outcomes, strict=False)
        )

    def outcomes(
        self, design: Design, seed: int, work: Work, rival: float, care: Care
    ) -> list[Outcome]:
        """Four times as many battles at each stage, while the candidate may yet beat its rival."""
        bouts: list[BattleSeries] = []
        outcomes: list[Outcome] = []
        for foe in self.foes:
            unmet = sum(other.weight for other in self.foes[len(bouts) :])
            if outcomes and _trails(self.value(outcomes) + unmet, rival, outcomes):
                return outcomes
            bouts.append(BattleSeries(foe.purse.fleet(design), foe.fleet, seed, work))
            outcomes.append(bouts[-1].fight_to(bouts[-1].first))
        started = time.monotonic()
        while battles := next_stage(bouts, care.battles, care.effort):
            if (
                _trails(self.value(outcomes), rival, outcomes)
                or 4 * (time.monotonic() - started) > care.seconds
            ):
                break
            outcomes = [bout.fight_to(battles) for bout in bouts]
        return outcomes


def _trails(value: float, rival: float, outcomes: Sequence[Outcome]) -> bool:
    battles = sum(outcome.battles for outcome in outcomes)
    middle = min(1, max(0, (value + rival) / 2))
    # Near 0 and 1 the candidates differ only in style, which varies far less than wins do.
    spread = max(0, middle - STYLE / 2) * max(0, 1 - STYLE / 2 - middle) + (STYLE / 5) ** 2
    return value + DOUBT * math.sqrt(spread / battles) < rival
