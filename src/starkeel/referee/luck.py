"""Each side's luck: every round is played again from its own state and orders, with other dice."""

import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core.battle import Battle, Status, Unit, advance
from starkeel.core.dice import Table
from starkeel.core.scene import Scene
from starkeel.engine.tables import Seeded
from starkeel.referee import orders
from starkeel.referee.berths import change_standing_orders
from starkeel.referee.course import CHANGES, Course
from starkeel.referee.log import Entry
from starkeel.referee.snapshots import Bookmark

EFFORT = 12_000  # rounds of one ship that may be spent
FEWEST, MOST = 8, 200  # replays of each round


class Luck(NamedTuple):
    """Hull that the side lost, and that it took from enemies. `swing` is its gain on expectation, in deviations."""

    taken: float
    expected_taken: float
    dealt: float
    expected_dealt: float
    swing: float


class Exchange(NamedTuple):
    """What one side lost and dealt in one playing of a round."""

    taken: float
    dealt: float


class Fallen(Table):
    """The dice as they fell. If the rules have been mended since, and ask for more, those are middling."""

    def __init__(self, rolls: Sequence[Sequence[int]]) -> None:
        self.faces = (face for _, face in rolls)

    def face(self, sides: int) -> int:
        return min(sides, next(self.faces, (sides + 1) // 2))


class Scorer(Table):
    """Another Table's dice. It notes who attacks whom, by the events that have a `ship` and a `target`."""

    def __init__(self, dice: Table) -> None:
        self.dice = dice
        self.attackers: dict[Unit, Counter[int]] = defaultdict(Counter)  # for each target, the `damage` of each side

    def face(self, sides: int) -> int:
        return self.dice.face(sides)

    def tell(self, event: object) -> None:
        ship, target = getattr(event, "ship", None), getattr(event, "target", None)
        if isinstance(ship, Unit) and isinstance(target, Unit) and ship.team != target.team:
            self.attackers[target][ship.side] += getattr(event, "damage", 0)

    def exchanges(self, losses: dict[Unit, float], sides: int) -> list[Exchange]:
        """A ship's loss goes to its attackers by their damage, or equally where the events give none."""
        taken, dealt = [0.0] * sides, [0.0] * sides
        for ship, lost in losses.items():
            taken[ship.side] += lost
            damage = self.attackers[ship]
            for side, amount in damage.items():
                dealt[side] += max(0, lost) * (amount / damage.total() if damage.total() else 1 / len(damage))
        return list(map(Exchange, taken, dealt))


def luck(course: Course) -> list[Luck]:
    rounds = [pair for pair in itertools.pairwise(course.log.standing(*CHANGES)) if pair[1].kind == "round"]
    work = sum(len(entry["ships"]) for _, entry in rounds if entry["rolls"])
    replays = max(FEWEST, min(MOST, EFFORT // max(1, work)))
    playings = [_playings(course, before, entry, replays if entry["rolls"] else 1) for before, entry in rounds]
    return [_luck([[each[side] for each in round] for round in playings]) for side in range(len(course.setting.sides))]


def _playings(course: Course, before: Entry, entry: Entry, replays: int) -> list[list[Exchange]]:
    """The round as it went, and then with other dice."""
    ruleset, battle = course.ruleset, course.battle(before)
    earlier = [each for each in course.log.standing() if each.number < entry.number]
    change_standing_orders(course.setting, earlier, battle, entry["orders"])
    for side, given in enumerate(entry.data.get("carried_out", entry["orders"])):
        orders.give(ruleset, Scene(battle, ruleset.observe, side), given)
    start, hulls, found = Bookmark(ruleset, battle), _hulls(battle), []
    for trial in range(1 + replays):
        table = Scorer(Seeded(entry["round"], trial) if trial else Fallen(entry["rolls"]))
        advance(table, battle, ruleset.play_round, ruleset.can_hurt)
        left = _hulls(battle if trial else course.battle(entry))
        losses = {ship: was - now for ship, was, now in zip(battle.ships, hulls, left, strict=True) if was != now}
        found.append(table.exchanges(losses, len(course.setting.sides)))
        start.go_back()
    return found


def _hulls(battle: Battle[Any]) -> list[float]:
    return [0 if s.auxiliary or s.status == Status.DESTROYED else max(0, s.hull) / s.GRAIN for s in battle.ships]


def _luck(rounds: Sequence[Sequence[Exchange]]) -> Luck:
    """For each round: what did happen to the side, and then what might have."""
    taken, dealt = sum(real.taken for real, *_ in rounds), sum(real.dealt for real, *_ in rounds)
    usual_taken = sum(statistics.fmean(each.taken for each in others) for _, *others in rounds)
    usual_dealt = sum(statistics.fmean(each.dealt for each in others) for _, *others in rounds)
    # The gain is from a mean of n replays, which itself strays by 1/n of the variance.
    variance = sum(
        statistics.variance([each.dealt - each.taken for each in playings]) * len(playings) / (len(playings) - 1)
        for playings in rounds
    )
    gain = (dealt - usual_dealt) - (taken - usual_taken)
    return Luck(taken, usual_taken, dealt, usual_dealt, gain / math.sqrt(variance) if variance else 0.0)
