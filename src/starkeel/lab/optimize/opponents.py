"""Making a goal of the sides that a design is to beat."""

import math
from collections.abc import Sequence
from dataclasses import replace

from starkeel.core import limits
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.lab.search.carriers import with_carrier
from starkeel.lab.search.judging.battle_series import BattleSeries
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Foe, Goal, rate_wins
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

MOST_COPIES = 50  # or twice as many as it takes to match a larger fleet
SCALED_SHIPS = 24  # a larger fleet is scaled down
EFFORT_OF_MAKING = 1_000  # the least that it takes to make a candidate


def goal_against(
    space: Space, sides: Sequence[Design | Fleet], equal_cost: bool, allow_illegal: bool
) -> BattleGoal:
    limits.at_most(limits.SIDES, len(sides), "sides to search against")
    foes = []
    for side in sides:
        space.check_rules(side)
        fleet = replace(as_fleet(side), alliance="")
        # Refuse a side that cannot fight, and compile the rules, before the clock starts.
        Trials(Matchup([fleet, fleet.designs[0]], allow_illegal=allow_illegal))
        plan = _equal_cost_plan(space, fleet) if equal_cost else FleetPlan()
        if isinstance(side, Design):
            fleet = plan.fleet(side)
        foes.append(Foe(fleet, 1 / len(sides), plan))
    return BattleGoal(foes, rate_wins)


def _equal_cost_plan(space: Space, foe: Fleet) -> FleetPlan:
    budget = max(space.budget, foe.price)
    foe_ships = len(foe.berths)
    fewest_copies = math.ceil(budget / space.budget) if space.budget else 0
    most_copies = max(MOST_COPIES, 2 * foe_ships, 2 * fewest_copies)
    return FleetPlan(budget, min(most_copies, limits.SHIPS - foe_ships))


def scale_down(space: Space, goal: BattleGoal) -> BattleGoal:
    """Make large fleets of equal cost smaller on both sides, so that more designs can be tried."""
    return replace(goal, foes=[_scale_foe(space, foe) for foe in goal.foes])


def _scale_foe(space: Space, foe: Foe) -> Foe:
    berths = foe.fleet.berths
    scale = min(math.ceil(len(berths) / SCALED_SHIPS), foe.plan.copies(space.budget))
    if scale == 1:
        return foe
    # Nothing starts aboard a carrier, which may have been left out.
    kept = [with_carrier(berth, "") for berth in berths[scale // 2 :: scale]]
    fleet = replace(foe.fleet, berths=kept)
    return Foe(fleet, foe.weight, _equal_cost_plan(space, fleet))


def effort_of_one_try(goal: Goal) -> float:
    """Estimate the least effort that a candidate takes, by trying a design of each foe's own."""
    work = Work(effort=EFFORT_OF_MAKING)
    for foe in goal.foes:
        own = foe.plan.fleet(foe.fleet.berths[-1].design)
        BattleSeries(own, foe.fleet, 0, work).fight_first_batch()
    return work.effort
