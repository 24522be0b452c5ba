"""Each side's luck: every round is played again from its own state and orders, with other dice."""

import itertools
import math
import statistics
from typing import Any, NamedTuple

from starkeel.core.battle import Battle, Status, advance
from starkeel.core.scene import Scene
from starkeel.engine.tables import Seeded
from starkeel.referee import orders
from starkeel.referee.berths import change_standing_orders
from starkeel.referee.course import CHANGES, Course
from starkeel.referee.snapshots import freeze, thaw

EFFORT = 12_000  # rounds of one ship that may be spent
FEWEST, MOST = 20, 200  # replays of each round


class Luck(NamedTuple):
    """Hull lost by the side and by its enemies. `swing` is its gain on expectation, in standard deviations."""

    taken: float
    expected_taken: float
    dealt: float
    expected_dealt: float
    swing: float


def _hulls(battle: Battle[Any], sides: int) -> list[float]:
    hulls = [0.0] * sides
    for ship in battle.ships:
        if not ship.auxiliary and ship.status != Status.DESTROYED:
            hulls[ship.side] += max(0, ship.hull) / ship.GRAIN
    return hulls


def luck(course: Course) -> list[Luck]:
    ruleset, teams, standing = course.ruleset, course.setting.teams, course.log.standing(*CHANGES)
    rounds = [pair for pair in itertools.pairwise(standing) if pair[1].kind == "round"]
    rolled = sum(len(entry["ships"]) for _, entry in rounds if entry["rolls"])
    totals = [[0.0] * 5 for _ in teams]
    for before, entry in rounds:
        battle = course.battle(before)
        earlier = [each for each in standing if each.number < entry.number]
        change_standing_orders(course.setting, earlier, battle, entry["orders"])
        for side, given in enumerate(entry["orders"]):
            orders.give(ruleset, Scene(battle, ruleset.observe, side), given)
        ready, hulls, ends = freeze(ruleset, battle), _hulls(battle, len(teams)), [course.battle(entry)]
        for trial in range(max(FEWEST, min(MOST, EFFORT // rolled)) if entry["rolls"] else 1):
            ends.append(thaw(ruleset, ready))
            advance(Seeded(entry["round"], trial), ends[-1], ruleset.play_round, ruleset.can_hurt)
        losses = [[was - left for was, left in zip(hulls, _hulls(end, len(teams)), strict=True)] for end in ends]
        for side, team in enumerate(teams):
            taken = [lost[side] for lost in losses]
            dealt = [sum(each for each, other in zip(lost, teams, strict=True) if other != team) for lost in losses]
            spread = statistics.pvariance([d - t for d, t in zip(dealt, taken, strict=True)])
            figures = taken[0], statistics.fmean(taken[1:]), dealt[0], statistics.fmean(dealt[1:]), spread
            totals[side] = [total + figure for total, figure in zip(totals[side], figures, strict=True)]
    return [
        Luck(taken, usual_taken, dealt, usual_dealt, gain / math.sqrt(spread) if spread else 0.0)
        for taken, usual_taken, dealt, usual_dealt, spread in totals
        for gain in [dealt - usual_dealt - (taken - usual_taken)]
    ]
