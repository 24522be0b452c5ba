"""One team's best answer to the plans of the others, found one order at a time."""

import math
from collections.abc import Sequence

from starkeel.engine.planning.mixes import Mix
from starkeel.engine.planning.plans import Change, Plans, Squadron, possible_changes, squadrons_of
from starkeel.engine.planning.playouts import Playouts
from starkeel.engine.planning.race import CAREFUL, LEAST_GAIN, Care, Problem, Race
from starkeel.engine.planning.scoring import Score

SETTING_OUT_SHARE = 0.5  # of a race's effort
FEWEST_RIVALS = 3
GLANCE_BATTLES = 1_000
GLANCE_SHARE = 0.05  # of an answer's effort

# How promising a change is taken to be, beside the gains that others have shown
UNTRIED = 0.02
IDLE = -0.1
REVERSAL = 0.2  # of a loss: an order that matters may pay once the enemy's plans have changed


class Planner:
    """Plans for one team. When there is no room for all changes, it tries those that it has not yet
    tried on these plans, and of those the ones that have promised most.
    """

    def __init__(
        self, team: int, squadrons: Sequence[Squadron], playouts: Playouts, score: Score
    ) -> None:
        self.team = team
        self._squadrons = squadrons
        self._playouts = playouts
        self._problem = Problem(team, score)
        self._promise: dict[str, float] = {}
        self._idle: set[str] = set()  # orders that made no difference, given to the whole team
        self._raced: dict[str, set[str]] = {}  # the changes tried, by all the plans of the time
        self.has_tried_all = True  # in its last answer, or in earlier ones to the same plans

        # Some orders pay only if all obey them, so the whole team is a group too.
        own = [index for index in squadrons_of(team, squadrons) if squadrons[index].options]
        self._groups = [[index] for index in own]
        if len(own) > 1:
            self._groups.insert(0, own)

    def answer(
        self, plans: Plans, effort: float, others: Sequence[Mix] = (), care: Care = CAREFUL
    ) -> tuple[Plans, float]:
        """Better plans against the other teams' and what they gain, or the same plans and 0."""
        self._problem = self._problem._replace(others=others, care=care)
        ends = self._playouts.effort + effort
        gained = 0.0
        self.has_tried_all = True
        if self._always_wins(plans, GLANCE_SHARE * effort):
            return plans, gained
        for done, group in enumerate(self._groups):
            for _ in range(care.steps):
                left = ends - self._playouts.effort
                if left <= 0:
                    self.has_tried_all = False
                    return plans, gained
                shares: float = len(self._groups) - done
                if care.steps > 1:
                    shares += 0.5  # some is kept for a further step
                if done == 0:
                    shares = min(shares, 3)
                plans, gain = self._improve(plans, group, left / shares)
                gained += gain
                if not gain or self._always_wins(plans, GLANCE_SHARE * effort):
                    break
        return plans, gained

    def _always_wins(self, plans: Plans, effort: float) -> bool:
        series = self._playouts.series(plans, self._playouts.fresh_seed(), self._problem.others)
        if series is None:
            return False
        battles = 8
        while series.effort <= effort and series.tally.battles < GLANCE_BATTLES:
            self._playouts.fight([(series, battles)])
            if series.failed or self._playouts.results(series, self.team).wins < 1 - LEAST_GAIN:
                return False
            battles *= 5
        return True

    def _improve(self, plans: Plans, group: Sequence[int], effort: float) -> tuple[Plans, float]:
        """The plans with the one change to this group's orders that gains most."""
        others = self._problem.others
        changes = possible_changes(group, self._squadrons, plans)
        changes.sort(key=lambda change: -self._promise_of(change))
        raced = self._raced.setdefault(repr((plans, others)), set())
        changes.sort(key=lambda change: repr(change) in raced)
        setting_out = self._playouts.setting_out * math.prod(map(len, others))
        room = max(FEWEST_RIVALS, int(SETTING_OUT_SHARE * effort / setting_out))
        tried = changes[:room]
        raced.update(map(repr, tried))
        if any(repr(change) not in raced for change in changes[room:]):
            self.has_tried_all = False

        race = Race(self._playouts, self._problem, effort)
        winner = race.winner(plans, [change.made_to(plans) for change in tried])
        for position, gain in race.gains.items():
            change = tried[position]
            if position in race.idle or not math.isfinite(gain):
                self._promise[repr(change)] = IDLE
            else:
                self._promise[repr(change)] = max(gain, -REVERSAL * gain)
            if position in race.idle and len(group) > 1:
                self._idle.add(repr((change.key, change.value)))
        return winner

    def _promise_of(self, change: Change) -> float:
        if repr(change) in self._promise:
            return self._promise[repr(change)]
        return IDLE if repr((change.key, change.value)) in self._idle else UNTRIED
