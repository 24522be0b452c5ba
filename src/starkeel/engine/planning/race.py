"""Finding the best of some plans with few battles, and making sure that its gain is real."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.engine.planning.plans import Plans
from starkeel.engine.planning.playouts import Playouts, Series
from starkeel.engine.planning.scoring import Score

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


class Race:
    """A team's present plans against some rivals. All fight on the same dice, in stages, and those
    that fall behind drop out.
    """

    def __init__(self, playouts: Playouts, team: int, score: Score, effort: float) -> None:
        self._playouts = playouts
        self._team = team
        self._score = score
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
        present = self._playouts.series(plans, seed)
        if present is None:
            return None
        running = {}
        for position, rival in enumerate(rivals):
            self.gains[position] = -math.inf
            if series := self._playouts.series(rival, seed):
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
        wanted = []
        for series in field:
            affordable = int(share / max(series.effort_a_battle, 0.01))
            wanted.append((series, min(battles, series.tally.battles + affordable)))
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
            elif gain.at_best >= LEAST_GAIN:
                hopeful.append(position)
        hopeful.sort(key=lambda position: -self.gains[position])
        if must_thin:
            hopeful = hopeful[: math.ceil(len(hopeful) / 3)]

        # Of rivals that come to the very same, the likelier one stays.
        contenders: dict[int, Series] = {}
        for position in hopeful:
            series = running[position]
            is_repeat = any(series.tally == other.tally for other in contenders.values())
            if not is_repeat and self._gain(series, running[hopeful[0]]).at_best >= 0:
                contenders[position] = series
        return contenders

    def _confirm(self, plans: Plans, rival: Plans) -> Gain:
        """The leader of a race was partly lucky, so its gain is measured again on fresh dice."""
        seed = self._playouts.fresh_seed()
        present = self._playouts.series(plans, seed)
        leader = self._playouts.series(rival, seed)
        assert present is not None
        assert leader is not None
        ends = max(self._racing_ends, self._playouts.effort) + self._confirming
        self._playouts.fight([(present, FEWEST_BATTLES), (leader, FEWEST_BATTLES)])
        battles = FIRST_BATTLES
        while not leader.failed:
            has_room = self._fight([present, leader], battles, ends - self._playouts.effort)
            gain = self._gain(leader, present)
            is_decided = gain.is_real(CERTAIN) or gain.at_best < LEAST_GAIN
            if not leader.failed and (is_decided or not has_room or battles >= MOST_BATTLES):
                return gain
            battles *= GROWTH
        return Gain(-math.inf, 0)

    def _gain(self, series: Series, over: Series) -> Gain:
        ours = self._playouts.results(series, self._team)
        theirs = self._playouts.results(over, self._team)
        amount = self._score(ours) - self._score(theirs)
        return Gain(amount, math.hypot(ours.error, theirs.error), ours.wins - theirs.wins)
