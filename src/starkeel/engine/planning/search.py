"""Portfolio greedy search (Churchill and Buro, 2013): each team answers the others in turn."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from starkeel.core.ruleset import Ruleset
from starkeel.engine.planning.best_response import Planner
from starkeel.engine.planning.plans import Plans, Squadron, copy_plans, first_plans
from starkeel.engine.planning.playouts import MakeBattle, Playouts
from starkeel.engine.planning.scoring import Score, wanting_victory
from starkeel.tasks.executors import threads

MOST_PASSES = 8  # in which each team answers once
PASS_SHARE = 0.6  # of the effort that is left
LEAST_SHARE = 0.12  # of the whole effort: an answer with less could miss a large gain


class SearchResult(NamedTuple):
    """If the teams never stop answering each other, `plans` are those that the next answer gained
    least against, and `unsettled` lists the plans that the search went round.
    """

    plans: Plans
    unsettled: Sequence[Plans] = ()

    @property
    def settled(self) -> bool:
        return not self.unsettled


class _Step(NamedTuple):
    """Some plans, and what the team that changed them gained by it."""

    plans: Plans
    gain: float


def search_plans(
    ruleset: Ruleset,
    squadrons: Sequence[Squadron],
    make_battle: MakeBattle,
    *,
    effort: float,
    begun: bool = False,
    score: Score = wanting_victory,
    twins: Mapping[int, int] | None = None,
    workers: int = 1,
    watch: Callable[[], object] = lambda: None,
) -> SearchResult:
    """Plans from which no team gains clearly by changing one order. It raises NotCompiled where the
    rules cannot be compiled.

    A team with no squadrons keeps its orders. `twins` gives, for a team that brings the very same
    ships as an earlier one, that team: the two get the same plans.
    """
    twins = twins or {}
    start = first_plans(squadrons)
    teams = sorted({squadron.team for squadron in squadrons if squadron.options} - set(twins))
    if not teams:
        return SearchResult(start)
    with threads(workers) as executor:
        playouts = Playouts(ruleset, make_battle, start, executor, begun=begun, watch=watch)
        planners = [Planner(team, squadrons, playouts, score) for team in teams]
        return _take_turns(planners, squadrons, twins, playouts, effort)


def _take_turns(
    planners: Sequence[Planner],
    squadrons: Sequence[Squadron],
    twins: Mapping[int, int],
    playouts: Playouts,
    effort: float,
) -> SearchResult:
    plans = first_plans(squadrons)
    steps: list[_Step] = []
    content = 0  # how many teams in a row have found nothing better
    finished: set[int] = set()  # those of them that have tried every change
    for planner in itertools.islice(itertools.cycle(planners), MOST_PASSES * len(planners)):
        if planner.team in finished:
            continue
        left = effort - playouts.effort
        if left < LEAST_SHARE * effort / 2:
            break
        allowed = max(LEAST_SHARE * effort, PASS_SHARE * left / len(planners))
        answer, gain = planner.answer(plans, allowed)
        if answer == plans:
            content += 1
            if planner.has_tried_all:
                finished.add(planner.team)
            if len(finished) == len(planners):
                return SearchResult(plans)
            continue

        content = 0
        finished.clear()
        steps.append(_Step(plans, gain))
        plans = answer
        for twin, original in twins.items():
            if original == planner.team:
                plans = copy_plans(original, twin, squadrons, plans)

        # Plans that come round again would do so for ever.
        earlier = [step.plans for step in steps]
        if plans in earlier:
            start = earlier.index(plans)
            return SearchResult(_steadiest(steps[min(1, start) :]), earlier[start:])

    # The effort has run out. Unless the last answer has itself been answered in vain, the latest
    # plans are taken to be as open to an answer as those before them.
    if not steps or content >= max(1, len(planners) - 1):
        return SearchResult(plans)
    answers = [*steps[1:], _Step(plans, steps[-1].gain)]
    latest = answers[-2 * len(planners) :]
    return SearchResult(_steadiest(latest), [step.plans for step in latest])


def _steadiest(steps: Sequence[_Step]) -> Plans:
    return min(reversed(steps), key=lambda step: step.gain).plans
