"""The battles of a search against given sides."""

import math
from collections.abc import Sequence
from dataclasses import replace

from starkeel.core import limits
from starkeel.core.plane.carriers import ABOARD
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.lab.search.battle_series import BattleSeries
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.goals import Contest, Foe, Goal, winning
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

MOST_COPIES = 50  # or twice as many as it takes to match a larger fleet
MODEL_SHIPS = 24
LEAST_EFFORT = 1_000  # of making a candidate


def contest(
    space: Space, sides: Sequence[Design | Fleet], equal_cost: bool, allow_illegal: bool
) -> Contest:
    limits.at_most(limits.SIDES, len(sides), "sides to search against")
    foes = []
    for side in sides:
        space.check_rules(side)
        fleet = replace(as_fleet(side), alliance="")
        # Refuse, or compile, before the clock
        Trials(Matchup([fleet, fleet.designs[0]], allow_illegal=allow_illegal))
        purse = _purse(space, fleet) if equal_cost else Purse()
        foes.append(
            Foe(purse.fleet(side) if isinstance(side, Design) else fleet, 1 / len(sides), purse)
        )
    return Contest(foes, winning)


def _purse(space: Space, foe: Fleet) -> Purse:
    stake = max(space.budget, foe.price)
    ships = len(foe.berths)
    needed = max(ships, math.ceil(stake / space.budget) if space.budget else 0)
    return Purse(stake, min(max(MOST_COPIES, 2 * needed), limits.SHIPS - ships))


def in_miniature(space: Space, goal: Contest) -> Contest:
    """Fleets of equal cost, both scaled down, so that a search can try enough designs."""
    return replace(goal, foes=[_scaled(space, foe) for foe in goal.foes])


def _scaled(space: Space, foe: Foe) -> Foe:
    berths = foe.fleet.berths
    scale = min(math.ceil(len(berths) / MODEL_SHIPS), foe.purse.copies(space.budget))
    if scale == 1:
        return foe
    kept = [
        berth._replace(placement={**berth.placement, ABOARD.key: ""})
        for berth in berths[scale // 2 :: scale]
    ]
    model = replace(foe.fleet, berths=kept)
    return Foe(model, foe.weight, _purse(space, model))


def effort_of_trying(goal: Goal) -> float:
    """About the least that a candidate takes, going by a design of the foes' own."""
    work = Work(effort=LEAST_EFFORT)
    for foe in goal.foes:
        bout = BattleSeries(foe.purse.fleet(foe.fleet.berths[-1].design), foe.fleet, 0, work)
        bout.fight_to(bout.first)
    return work.effort
