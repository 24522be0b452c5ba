"""Making a goal of the sides that a design or fleet is to beat."""

import math
from collections.abc import Sequence
from dataclasses import replace

from starkeel.core import limits
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.lab.search.carriers import with_carrier
from starkeel.lab.search.fleet_design import FleetLimits
from starkeel.lab.search.judging.battle_series import BattleSeries
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Foe, Goal, rate_wins
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

MOST_COPIES = 50  # or twice as many as it takes to match a larger fleet
SCALED_SHIPS = 24  # a larger fleet is scaled down
EFFORT_OF_MAKING = 400  # the least that it takes to make a candidate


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


def fleet_limits(space: Space, goal: Goal, classes: int, start_ships: int) -> FleetLimits:
    """A mixed fleet has the space's budget for all of its ships."""
    foe_ships = max(len(foe.fleet.berths) for foe in goal.foes)
    most = max(MOST_COPIES, 2 * foe_ships, start_ships)
    return FleetLimits(space.budget, min(most, limits.SHIPS - foe_ships), classes)


def scale_down(space: Space, goal: BattleGoal) -> BattleGoal:
    """Make large fleets of equal cost smaller on both sides, so that more designs can be tried."""
    foes = []
    for foe in goal.foes:
        scale = min(_scale_of(foe), foe.plan.copies(space.budget))
        fleet = _scaled(foe.fleet, scale)
        foes.append(Foe(fleet, foe.weight, _equal_cost_plan(space, fleet)) if scale > 1 else foe)
    return replace(goal, foes=foes)


def scale_down_mixed(
    goal: BattleGoal, full_size: FleetLimits
) -> tuple[BattleGoal, FleetLimits, int]:
    """A mixed fleet meets all its foes with the same ships, so they have one scale, given last."""
    dearest = max(design.price for foe in goal.foes for design in foe.fleet.designs)
    # The smaller budget must still buy a ship like any of theirs.
    most = full_size.budget // dearest if dearest > 0 else full_size.ships
    scale = max(1, min(most, full_size.ships, *map(_scale_of, goal.foes)))
    small = FleetLimits(full_size.budget / scale, full_size.ships // scale, full_size.classes)
    plan = FleetPlan(small.budget, small.ships)
    foes = [Foe(_scaled(foe.fleet, scale), foe.weight, plan) for foe in goal.foes]
    return replace(goal, foes=foes), small, scale


def _scale_of(foe: Foe) -> int:
    return math.ceil(len(foe.fleet.berths) / SCALED_SHIPS)


def _scaled(fleet: Fleet, scale: int) -> Fleet:
    if scale == 1:
        return fleet
    # Nothing starts aboard a carrier, which may have been left out.
    kept = [with_carrier(berth, "") for berth in fleet.berths[scale // 2 :: scale]]
    return replace(fleet, berths=kept)


def effort_of_one_try(goal: Goal) -> float:
    """Estimate the least effort that a candidate takes, by trying a design of each foe's own."""
    work = Work(effort=EFFORT_OF_MAKING)
    for foe in goal.foes:
        own = foe.plan.fleet(foe.fleet.berths[-1].design)
        BattleSeries.of(own, foe.fleet, 0, work).fight_first_batch()
    return work.effort
