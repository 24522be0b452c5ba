"""Finding the best of some plans with few battles, and making sure that its gain is real."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.engine.planning.mixes import Mix
from starkeel.engine.planning.plans import Plans
from starkeel.engine.planning.playouts import Playouts, Series
from starkeel.engine.planning.scoring import Results, Score

LEAST_GAIN = 0.01  # a smaller one is not worth a change of plan
FEWEST_BATTLES = 4
FIRST_BATTLES = 128
MOST_BATTLES = 32_768
GROWTH = 4  # of the number of battles, from one stage to the next
RACING_SHARE = 0.7  # of the effort. The rest is for confirming the winner

# In standard errors
OUT_OF_REACH = 2
CERTAIN = 3.5
CONVINCING = 2.3


class Care(NamedTuple):
    """How closely a team looks for an answer."""

    steps: int = 3  # changes to one group's orders, at most
    least_gain: float = LEAST_GAIN  # that is looked for
    slack: float = 0  # a rival drops out unless it could beat the leader's gain by this share of it


CAREFUL = Care()


class Problem(NamedTuple):
    """What a team is looking for: plans that score more against these of the other teams."""

    team: int
    score: Score
    others: Sequence[Mix] = ()
    care: Care = CAREFUL


class Gain(NamedTuple):
    """How much more some plans score than others."""

    amount: float
    error: float
    wins: float = 0  # the part of the amount that is battles won

    @property
    def weight(self) -> float:
        """How much it upsets the answer to "who wins?", in which a draw counts for little."""
        return max(0, self.wins) + self.amount / 10

    @property
    def at_best(self) -> float:
        return self.amount + OUT_OF_REACH * self.error

    def is_real(self, errors: float) -> bool:
        return self.amount >= max(LEAST_GAIN, errors * self.error)


def gain_over(results: Results, others: Results, score: Score) -> Gain:
    amount = score(results) - score(others)
    return Gain(amount, math.hypot(results.error, others.error), results.wins - others.wins)


class Race:
    """A team's present plans against some rivals. All fight on the same dice, in stages, and those
    that fall behind drop out.
    """

    def __init__(self, playouts: Playouts, problem: Problem, effort: float) -> None:
        self._playouts = playouts
        self._team = problem.team
        self._score = problem.score
        self._others = problem.others
        self._care = problem.care
        self._racing_ends = playouts.effort + RACING_SHARE * effort
        self._confirming = (1 - RACING_SHARE) * effort
        self.gains: dict[int, float] = {}  # as last measured, by the rival's position
        self.idle: set[int] = set()  # the rivals that made no difference at all

    def winner(self, plans: Plans, rivals: Sequence[Plans]) -> tuple[Plans, float]:
        """The best rival and the weight of its gain, if that is real. Else these plans, and 0."""
        leader = self._leader(plans, rivals)
        if leader is None:
            return plans, 0
        gain = self._confirm(plans, rivals[leader])
        self.gains[leader] = gain.amount
        if gain.is_real(CONVINCING):
            return rivals[leader], gain.weight
        return plans, 0

    def _leader(self, plans: Plans, rivals: Sequence[Plans]) -> int | None:
        seed = self._playouts.fresh_seed()
        present = self._playouts.series(plans, seed, self._others)
        if present is None:
            return None
        running = {}
        for position, rival in enumerate(rivals):
            self.gains[position] = -math.inf
            if series := self._playouts.series(rival, seed, self._others):
                running[position] = series

        # A few battles show what each costs to fight.
        self._playouts.fight([(each, FEWEST_BATTLES) for each in (present, *running.values())])
        battles = FIRST_BATTLES
        while running and not present.failed:
            stages_left = 1 + math.log(len(running), GROWTH)
            effort = (self._racing_ends - self._playouts.effort) / stages_left
            has_room = self._fight([present, *running.values()], battles, effort)
            running = self._contenders(present, running, must_thin=not has_room)
            if len(running) == 1 or (running and battles >= MOST_BATTLES):
                return next(iter(running))
            battles *= GROWTH
        return None

    def _fight(self, field: Sequence[Series], battles: int, effort: float) -> bool:
        """Bring each up to this many battles, on equal shares of the effort. Was it enough?"""
        share = max(0, effort) / len(field)
        wanted = [(series, min(battles, series.battles_for(share))) for series in field]
        self._playouts.fight(wanted)
        return all(total == battles for _, total in wanted)

    def _contenders(
        self, present: Series, running: dict[int, Series], *, must_thin: bool
    ) -> dict[int, Series]:
        """Those that could still be the best and worth a change, from the leader down."""
        hopeful = []
        for position, series in running.items():
            if series.failed:
                continue
            gain = self._gain(series, present)
            self.gains[position] = gain.amount
            if series.tally == present.tally:
                self.idle.add(position)
            elif gain.at_best >= self._care.least_gain:
                hopeful.append(position)
        hopeful.sort(key=lambda position: -self.gains[position])
        if must_thin:
            hopeful = hopeful[: math.ceil(len(hopeful) / 3)]

        return self._challengers(hopeful, running) if hopeful else {}

    def _challengers(self, hopeful: Sequence[int], running: dict[int, Series]) -> dict[int, Series]:
        """The leader, who is first, and those that could yet prove clearly better."""
        first, *others = hopeful
        margin = max(self._care.least_gain, self._care.slack * self.gains[first])
        contenders = {first: running[first]}
        for position in others:
            # Of rivals that come to the very same, the likelier one stays.
            series = running[position]
            is_repeat = any(series.tally == other.tally for other in contenders.values())
            if not is_repeat and self._gain(series, running[first]).at_best >= margin:
                contenders[position] = series
        return contenders

    def _confirm(self, plans: Plans, rival: Plans) -> Gain:
        """The leader of a race was partly lucky, so its gain is measured again on fresh dice."""
        seed = self._playouts.fresh_seed()
        present = self._playouts.series(plans, seed, self._others)
        leader = self._playouts.series(rival, seed, self._others)
        assert present is not None
        assert leader is not None
        ends = max(self._racing_ends, self._playouts.effort) + self._confirming
        self._playouts.fight([(present, FEWEST_BATTLES), (leader, FEWEST_BATTLES)])
        battles = FIRST_BATTLES
        while not leader.failed:
            has_room = self._fight([present, leader], battles, ends - self._playouts.effort)
            gain = self._gain(leader, present)
            is_decided = gain.is_real(CERTAIN) or gain.at_best < self._care.least_gain
            if not leader.failed and (is_decided or not has_room or battles >= MOST_BATTLES):
                return gain
            battles *= GROWTH
        return Gain(-math.inf, 0)

    def _gain(self, series: Series, over: Series) -> Gain:
        ours = self._playouts.results(series, self._team)
        theirs = self._playouts.results(over, self._team)
        return gain_over(ours, theirs, self._score)
