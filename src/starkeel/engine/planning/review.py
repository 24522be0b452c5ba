"""What a reader should know beside the plans: how much they matter, and whether they settled."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.fields import read_table
from starkeel.core.ships.orders import given_orders
from starkeel.engine.matchup import Matchup
from starkeel.engine.planning.battle_plans import BattlePlans
from starkeel.engine.planning.plans import Plans
from starkeel.engine.planning.scoring import Force, Results
from starkeel.engine.trials import Trials

SEED = -(2**40)  # dice that neither a player nor a search uses
MOST_BATTLES = 10_000
SHIPS_IN_ALL_BATTLES = 40_000
FEWEST_BATTLES = 20
WORTH_TELLING = 0.05  # a difference between two win rates

# A side could get away if it loses this many of its ships by fighting, and this few by not
HEAVY_LOSSES = 0.5
LIGHT_LOSSES = 0.1
RETREAT_AT_ONCE = {"retreat_at": 100}


class PlanReview(NamedTuple):
    """Each list is by side. Rates that would tell nothing new are None."""

    usual_wins: list[float] | None = None
    win_ranges: list[tuple[float, float]] | None = None  # under the plans that never settled
    could_get_away: Sequence[int] = ()  # sides


def review_plans(planning: BattlePlans) -> PlanReview:
    if planning.found is None:
        return PlanReview()
    planned = _results(planning.matchup)
    return PlanReview(
        usual_wins=_usual_wins(planning, planned),
        win_ranges=win_ranges(planning),
        could_get_away=_could_get_away(planning, planned),
    )


def _results(matchup: Matchup, share: float = 1) -> list[Results]:
    """By side, from a share of the usual number of battles."""
    battles = min(MOST_BATTLES, SHIPS_IN_ALL_BATTLES // len(matchup.berths))
    tally = Trials(matchup).run(SEED, 0, max(FEWEST_BATTLES, int(share * battles)))
    sides = zip(matchup.teams, matchup.fleets, strict=True)
    forces = [Force(team, len(fleet.berths)) for team, fleet in sides]
    return [Results.of(tally, team, forces) for team in matchup.teams]


def _differ_much(one: Results, other: Results) -> bool:
    noise = 3 * math.hypot(one.error, other.error)
    return abs(one.wins - other.wins) >= max(WORTH_TELLING, noise)


def _usual_wins(planning: BattlePlans, planned: Sequence[Results]) -> list[float] | None:
    if not planning.adds_orders:
        return None
    usual = _results(planning.usual)
    if any(map(_differ_much, usual, planned)):
        return [results.wins for results in usual]
    return None


def win_ranges(planning: BattlePlans) -> list[tuple[float, float]] | None:
    """Plans that go round with little to choose between them have as good as settled."""
    if planning.found is None or planning.is_settled:
        return None
    possible = planning.found.possible_plans
    share = min(0.3, 2 / len(possible))
    by_plans = [_results(planning.under(plans), share) for plans in possible]
    by_side = [sorted(side, key=lambda each: each.wins) for side in zip(*by_plans, strict=True)]
    if any(_differ_much(side[0], side[-1]) for side in by_side):
        return [(side[0].wins, side[-1].wins) for side in by_side]
    return None


def _could_get_away(planning: BattlePlans, planned: Sequence[Results]) -> list[int]:
    sides = []
    for side, results in enumerate(planned):
        if results.wins >= 0.5 or results.ships_lost < HEAVY_LOSSES:
            continue
        retreat = _retreat_of(planning, planning.usual.teams[side])
        if retreat and _results(planning.under(retreat), 0.1)[side].ships_lost <= LIGHT_LOSSES:
            sides.append(side)
    return sides


def _retreat_of(planning: BattlePlans, team: int) -> Plans | None:
    """The plans with a team leaving at once, if the rules and the team's own orders allow it."""
    fields = planning.usual.ruleset.standing_orders
    try:
        read_table(fields, RETREAT_AT_ONCE)
    except StarkeelError:
        return None
    plans = list(planning.plans)
    for index, ship_class in enumerate(planning.classes):
        if planning.usual.teams[ship_class.side] == team:
            if RETREAT_AT_ONCE.keys() & given_orders(fields, ship_class.berths[0].orders):
                return None
            plans[index] = RETREAT_AT_ONCE
    return tuple(plans)
