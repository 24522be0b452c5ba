"""Meeting a foe that searches its plan, as it does in the proving ground.

A search fights foes under fixed orders, which is quick, but rewards a design that only exploits
those orders. So now and then each foe looks for an answer to the best design, and later candidates
must beat that too.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.backends.compiling import NotCompiled
from starkeel.engine.matchup import Matchup
from starkeel.engine.planning.battle_plans import BattlePlans, best_plans, effort_for
from starkeel.engine.planning.plans import Plans, Squadron
from starkeel.engine.planning.review import win_ranges
from starkeel.engine.planning.search import Effort, search_plans
from starkeel.engine.planning.squadrons import ship_classes, squadrons_for, under_plans
from starkeel.lab.search.judging.battle_series import BattleSeries, SeriesResult, next_total
from starkeel.lab.search.judging.candidates import Candidate
from starkeel.lab.search.judging.goals import BattleGoal, BattleLimit
from starkeel.lab.search.work import Work, subseed
from starkeel.reports.battles.plans import PlansReport

OWN_SIDE = 0
FOE_SIDE = 1

ANSWER_SHARE = 0.1  # of the effort of a full search for plans
LEAST_ANSWER_EFFORT = 80_000
MOST_ANSWERS = 3  # of one foe: the oldest is forgotten
WORTH_MEETING = 0.02  # the least that an answer must take from the best design's value
CHECKING = BattleLimit(2_000, 10_000)

RANKING_BATTLES = 20_000
MEASURING_BATTLES = 10_000
FIGHTING_SHARE = 0.15  # of the effort of the search for plans, for each of those two


class Meeting(NamedTuple):
    """A side against one foe, both under their best plans."""

    foe: Fleet
    plans: PlansReport
    ranking: SeriesResult  # by which the finalists are put in order
    result: SeriesResult  # on other dice, so that the winner's luck is not in it
    win_range: tuple[float, float] | None  # under the plans tried, if each had an answer


def effort_of_meeting(own: Fleet, foe: Fleet) -> float:
    return (1 + 2 * FIGHTING_SHARE) * effort_for(len(own.berths) + len(foe.berths)).taking_turns


def meet(own: Fleet, foe: Fleet, seed: int) -> Meeting:
    """The plans depend on the fleets alone, so `simulate` finds the very same ones."""
    planning = best_plans(Matchup([own, foe], allow_illegal=True))
    effort = FIGHTING_SHARE * effort_for(len(planning.usual.berths)).taking_turns

    def fight(purpose: str, most: int) -> SeriesResult:
        series = BattleSeries(planning.matchup, subseed(seed, purpose), Work())
        result = series.fight_first_batch()
        while battles := next_total([series], most, effort):
            result = series.fight_to(battles)
        return result

    ranges = win_ranges(planning)
    return Meeting(
        foe=foe,
        plans=PlansReport.of(planning),
        ranking=fight("ranking", RANKING_BATTLES),
        result=fight("proof", MEASURING_BATTLES),
        win_range=ranges[OWN_SIDE] if ranges else None,
    )


def with_answer(
    goal: BattleGoal, index: int, best: Candidate, seed: int
) -> tuple[BattleGoal | None, Work]:
    """The goal with one foe's answer to the best candidate, if it finds one that matters."""
    foe = goal.foes[index]
    own = best.side_against(foe)
    ships = len(own.berths) + len(foe.fleet.berths)
    work = Work(effort=max(LEAST_ANSWER_EFFORT, ANSWER_SHARE * effort_for(ships).taking_turns))
    answer = _answer_to(own, foe.fleet, work.effort)
    if answer is None:
        return None, work

    harder = foe._replace(answers=(answer, *foe.answers)[:MOST_ANSWERS])
    before = best.judged_by(replace(goal, foes=[foe._replace(weight=1)]), seed, work, CHECKING)
    after = best.judged_by(replace(goal, foes=[harder._replace(weight=1)]), seed, work, CHECKING)
    if before.value - after.value < WORTH_MEETING:
        return None, work
    return replace(goal, foes=[*goal.foes[:index], harder, *goal.foes[index + 1 :]]), work


def _answer_to(own: Fleet, foe: Fleet, effort: float) -> Fleet | None:
    """The foe under the plan that does best against this side as it is ordered."""
    matchup = Matchup([own, foe], allow_illegal=True)
    classes = ship_classes(matchup)
    squadrons = []
    for ship_class, squadron in zip(classes, squadrons_for(matchup, classes), strict=True):
        squadrons.append(squadron if ship_class.side == FOE_SIDE else Squadron(squadron.team, {}))

    def make_battle(plans: Plans) -> Battle[Any]:
        return under_plans(matchup, classes, plans).muster()

    try:
        found = search_plans(matchup.ruleset, squadrons, make_battle, effort=Effort(effort, effort))
    except NotCompiled:
        return None
    return BattlePlans(matchup, classes, found).planned_fleet(FOE_SIDE)
