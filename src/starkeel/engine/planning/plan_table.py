"""All the plans that two teams have found, and how each does against each of the other's."""

from collections.abc import Sequence

from starkeel.engine.planning.equilibrium import equilibrium, mirror_equilibrium
from starkeel.engine.planning.mixes import Mix, Share
from starkeel.engine.planning.plans import Plans, Squadron, first_plans, joined, twin_plans
from starkeel.engine.planning.playouts import Playouts, Series
from starkeel.engine.planning.race import CONVINCING, FEWEST_BATTLES, gain_over
from starkeel.engine.planning.scoring import Results, wanting_victory

MOST_BATTLES = 8_000  # for a pair of plans


class PlanTable:
    """The teams are 0 and 1. Two plans fight when their result is first needed, for `effort`.

    In a mirror match, each plan of team 0 is also one of team 1.
    """

    def __init__(
        self, playouts: Playouts, squadrons: Sequence[Squadron], effort: float, *, is_mirror: bool
    ) -> None:
        self._playouts = playouts
        self._squadrons = squadrons
        self._effort = effort
        self._is_mirror = is_mirror
        self._seed = playouts.fresh_seed()
        self._plans = [[first_plans(team, squadrons)] for team in (0, 1)]  # the latest last
        self._fought: dict[str, Series | None] = {}

    def add(self, team: int, plans: Plans) -> None:
        self._plans[team] = [*(each for each in self._plans[team] if each != plans), plans]
        if self._is_mirror:
            self._plans[1] = [twin_plans(0, 1, self._squadrons, each) for each in self._plans[0]]

    def would_go_back(self, team: int) -> bool:
        """Against the enemy's latest plans, would a team clearly do better with earlier ones?"""
        *earlier, latest = self._plans[team]
        enemy = self._plans[1 - team][-1]
        for plans in earlier:
            then = self._results(team, plans, enemy)
            now = self._results(team, latest, enemy)
            if then and now and gain_over(then, now, wanting_victory).is_real(CONVINCING):
                return True
        return False

    def mixes(self) -> list[Mix]:
        """By team, the mix of its plans that holds best against the other's."""
        if self._is_mirror:
            by_team = [mirror_equilibrium(self._scores(0))] * 2
        else:
            by_team = list(equilibrium(self._scores(0), self._scores(1)))

        mixes = []
        for plans, per_cents in zip(self._plans, by_team, strict=True):
            shares = [share for share in map(Share, plans, per_cents) if share.per_cent]
            mixes.append(tuple(sorted(shares, key=lambda share: -share.per_cent)))
        return mixes

    def _scores(self, team: int) -> list[list[float]]:
        rows = []
        for plans in self._plans[team]:
            row = [self._results(team, plans, enemy) for enemy in self._plans[1 - team]]
            rows.append([wanting_victory(results) if results else 0 for results in row])
        return rows

    def _results(self, team: int, plans: Plans, enemy: Plans) -> Results | None:
        """None if the rules refuse the plans, or fail under them."""
        both = joined(plans, enemy)
        if repr(both) not in self._fought:
            self._fought[repr(both)] = self._fight(both)
        series = self._fought[repr(both)]
        return self._playouts.results(series, team) if series else None

    def _fight(self, plans: Plans) -> Series | None:
        series = self._playouts.series(plans, self._seed)
        if series is None:
            return None
        self._playouts.fight([(series, FEWEST_BATTLES)])
        self._playouts.fight([(series, min(series.battles_for(self._effort), MOST_BATTLES))])
        return None if series.failed else series
