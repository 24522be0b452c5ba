"""Finding mixes of plans that hold, for two teams whose single plans all have answers.

This is the double oracle method (McMahan, Gordon and Blum, 2003). Each team looks for an answer to
the other's mix, the answers join the table of plans, and the table gives the next mixes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.engine.planning.best_response import Planner
from starkeel.engine.planning.mixes import Mix, SearchResult
from starkeel.engine.planning.plan_table import PlanTable
from starkeel.engine.planning.plans import Plans, joined
from starkeel.engine.planning.playouts import Playouts
from starkeel.engine.planning.race import Care

MOST_PASSES = 20
ANSWER_SHARE = 0.04  # of the whole effort. Many rough answers do more here than a few exact ones
ROUGH = Care(steps=1, least_gain=0.03, slack=0.5)


class _Weakness(NamedTuple):
    """The most that an answer has gained against some mixes, and both teams' plans with it."""

    gain: float = 0
    plans: Sequence[Plans] = ()


def find_mixes(
    planners: Sequence[Planner], table: PlanTable, playouts: Playouts, effort: float
) -> SearchResult:
    """If the effort runs out first, the result is the mixes that answers gained least against."""
    weaknesses: dict[str, _Weakness] = {}
    tried: list[Sequence[Mix]] = []
    for _ in range(MOST_PASSES):
        mixes = table.mixes()
        tried.append(mixes)
        found = [_answer(planner, mixes, table, ANSWER_SHARE * effort) for planner in planners]
        known = weaknesses.get(repr(mixes), _Weakness())
        weaknesses[repr(mixes)] = max(known, *found, key=lambda weakness: weakness.gain)

        holds = not any(weakness.gain for weakness in found)
        if holds and all(planner.has_tried_all for planner in planners):
            break
        if playouts.effort > (1 - ANSWER_SHARE) * effort:
            break

    steadiest = min(reversed(tried), key=lambda mixes: weaknesses[repr(mixes)].gain)
    return SearchResult(steadiest, weaknesses[repr(steadiest)].plans)


def _answer(planner: Planner, mixes: Sequence[Mix], table: PlanTable, effort: float) -> _Weakness:
    """A team sets out from its likeliest plans. What it finds goes into the table."""
    plans = mixes[planner.team][0].plans
    enemy = mixes[1 - planner.team]
    answer, gain = planner.answer(plans, effort, [enemy], ROUGH)
    if answer == plans:
        return _Weakness()
    table.add(planner.team, answer)
    return _Weakness(gain, [joined(answer, enemy[0].plans)])
