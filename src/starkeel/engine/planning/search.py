"""Portfolio greedy search (Churchill and Buro, 2013): each team answers the others in turn."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from starkeel.core.ruleset import Ruleset
from starkeel.engine.planning.best_response import Planner
from starkeel.engine.planning.mixes import SearchResult, always
from starkeel.engine.planning.mixing import find_mixes
from starkeel.engine.planning.plan_table import PlanTable
from starkeel.engine.planning.plans import Plans, Squadron, first_plans, joined, twin_plans
from starkeel.engine.planning.playouts import MakeBattle, Playouts
from starkeel.engine.planning.scoring import wanting_victory
from starkeel.tasks.executors import threads

MOST_PASSES = 8  # in which each team answers once
PASS_SHARE = 0.6  # of the effort that is left
LEAST_SHARE = 0.12  # of the effort for taking turns: an answer with less could miss a large gain
TABLE_SHARE = 0.004  # of the same, for each pair of plans in the table


class Effort(NamedTuple):
    """As `playouts` counts it."""

    taking_turns: float
    in_all: float  # if two teams must then mix their plans


def search_plans(
    ruleset: Ruleset,
    squadrons: Sequence[Squadron],
    make_battle: MakeBattle,
    *,
    effort: Effort,
    twins: Mapping[int, int] | None = None,
    workers: int = 1,
    watch: Callable[[], object] = lambda: None,
) -> SearchResult:
    """Plans from which no team gains clearly by changing one order. It raises NotCompiled where the
    rules cannot be compiled.

    A team with no options keeps its orders. `twins` gives, for a team that brings the very same
    ships as an earlier one, that team: the two get the same plans.
    """
    twins = twins or {}
    team_count = 1 + max(squadron.team for squadron in squadrons)
    start = [first_plans(team, squadrons) for team in range(team_count)]
    free_teams = {squadron.team for squadron in squadrons if squadron.options}
    if not free_teams:
        return SearchResult([always(plans) for plans in start])

    with threads(workers) as executor:
        playouts = Playouts(ruleset, make_battle, joined(*start), executor, watch=watch)
        teams = sorted(free_teams - set(twins))
        planners = [Planner(team, squadrons, playouts, wanting_victory) for team in teams]
        table = None
        if team_count == len(free_teams) == 2:
            pair_effort = TABLE_SHARE * effort.taking_turns
            table = PlanTable(playouts, squadrons, pair_effort, is_mirror=bool(twins))

        turns = _Turns(squadrons, twins, start, table)
        found = turns.take(planners, playouts, effort.taking_turns)
        if table and found.unsettled:
            return find_mixes(planners, table, playouts, effort.in_all)
        return found


class _Turns:
    """The teams' plans, as they answer each other. Two teams also enter theirs in a `table`."""

    def __init__(
        self,
        squadrons: Sequence[Squadron],
        twins: Mapping[int, int],
        start: Sequence[Plans],
        table: PlanTable | None,
    ) -> None:
        self._squadrons = squadrons
        self._twins = twins
        self._table = table
        self._plans = list(start)  # by team
        self._history = [joined(*start)]

    def take(self, planners: Sequence[Planner], playouts: Playouts, effort: float) -> SearchResult:
        content = 0  # how many teams in a row have found nothing better
        finished: set[int] = set()  # those of them that have tried every change
        for planner in itertools.islice(itertools.cycle(planners), MOST_PASSES * len(planners)):
            left = effort - playouts.effort
            if left < LEAST_SHARE * effort / 2 or len(finished) == len(planners):
                break
            if planner.team in finished:
                continue

            allowed = max(LEAST_SHARE * effort, PASS_SHARE * left / len(planners))
            if self._let_answer(planner, allowed):
                content = 0
                finished.clear()
                if self._is_going_round(planner.team):
                    return self._result(unsettled=self._history[-2 * len(planners) :])
            else:
                content += 1
                if planner.has_tried_all:
                    finished.add(planner.team)

        # Unless the last answer has itself been answered in vain, the latest plans are taken to be
        # as open to an answer as those before them.
        if len(self._history) == 1 or content >= max(1, len(planners) - 1):
            return self._result(unsettled=())
        return self._result(unsettled=self._history[1:][-2 * len(planners) :])

    def _let_answer(self, planner: Planner, effort: float) -> bool:
        """Did the team change its plans?"""
        team = planner.team
        others = [always(plans) for other, plans in enumerate(self._plans) if other != team]
        answer, _ = planner.answer(self._plans[team], effort, others)
        if answer == self._plans[team]:
            return False

        self._plans[team] = answer
        for twin, original in self._twins.items():
            if original == team:
                self._plans[twin] = twin_plans(team, twin, self._squadrons, answer)
        self._history.append(joined(*self._plans))
        if self._table:
            self._table.add(team, answer)
        return True

    def _is_going_round(self, last_team: int) -> bool:
        """Have these plans come before, or would the other team go back to an earlier one?"""
        if self._history[-1] in self._history[:-1]:
            return True
        return self._table is not None and self._table.would_go_back(1 - last_team)

    def _result(self, unsettled: Sequence[Plans]) -> SearchResult:
        return SearchResult([always(plans) for plans in self._plans], unsettled)
