"""Each side's luck: every round is played again from its own state and orders, with other dice."""

import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Status, Unit, advance_round
from starkeel.core.dice import Table
from starkeel.engine.dice_tables import Seeded
from starkeel.referee.history import CHANGES, GameHistory
from starkeel.referee.orders import ship_orders
from starkeel.referee.orders.standing_orders import change_standing_orders
from starkeel.referee.state.snapshots import Bookmark
from starkeel.storage.log import Entry

EFFORT = 12_000  # rounds of one ship that may be spent
# replays of each round
FEWEST = 8
MOST = 200


class Luck(NamedTuple):
    """Hull that the side lost, and that it took from enemies. `swing` is its gain on expectation,
    in deviations.
    """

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
    """The dice as they fell. If the rules have been mended since, and ask for more, those are
    middling.
    """

    def __init__(self, rolls: Sequence[Sequence[int]]) -> None:
        self.faces = (face for _, face in rolls)

    def face(self, sides: int) -> int:
        return min(sides, next(self.faces, (sides + 1) // 2))


class Scorer(Table):
    """Another Table's dice. It notes who attacks whom, by the events that have a `ship` and a
    `target`.
    """

    def __init__(self, dice: Table) -> None:
        self.dice = dice
        # For each target, the `damage` of each side
        self.attackers: dict[Unit, Counter[int]] = defaultdict(Counter)

    def face(self, sides: int) -> int:
        return self.dice.face(sides)

    def tell(self, event: object) -> None:
        ship = getattr(event, "ship", None)
        target = getattr(event, "target", None)
        if isinstance(ship, Unit) and isinstance(target, Unit) and ship.team != target.team:
            self.attackers[target][ship.side] += getattr(event, "damage", 0)

    def exchanges(self, losses: dict[Unit, float], sides: int) -> list[Exchange]:
        """A ship's loss goes to its attackers by their damage, or equally where the events give
        none.
        """
        taken = [0.0] * sides
        dealt = [0.0] * sides
        for ship, lost in losses.items():
            taken[ship.side] += lost
            damage = self.attackers[ship]
            for side, amount in damage.items():
                dealt[side] += max(0, lost) * (
                    amount / damage.total() if damage.total() else 1 / len(damage)
                )
        return list(map(Exchange, taken, dealt))


def luck(history: GameHistory) -> list[Luck]:
    rounds = [
        pair
        for pair in itertools.pairwise(history.log.in_force(*CHANGES))
        if pair[1].kind == "round"
    ]
    work = sum(len(entry["ships"]) for _, entry in rounds if entry["rolls"])
    replays = max(FEWEST, min(MOST, EFFORT // max(1, work)))
    playings = [
        _playings(history, before, entry, replays if entry["rolls"] else 1)
        for before, entry in rounds
    ]
    return [
        _luck([[each[side] for each in round] for round in playings])
        for side in range(len(history.setup.sides))
    ]


def _playings(
    history: GameHistory, before: Entry, entry: Entry, replays: int
) -> list[list[Exchange]]:
    """The round as it went, and then with other dice."""
    ruleset = history.ruleset
    battle = history.battle(before)
    earlier = [each for each in history.log.in_force() if each.number < entry.number]
    change_standing_orders(history.setup, earlier, battle, entry["orders"])
    for side, given in enumerate(entry.data.get("carried_out", entry["orders"])):
        ship_orders.give(ruleset, Scene(battle, ruleset.observe, side), given)
    start = Bookmark(ruleset, battle)
    hulls = _hulls(battle)
    found = []
    for trial in range(1 + replays):
        table = Scorer(Seeded(entry["round"], trial) if trial else Fallen(entry["rolls"]))
        advance_round(table, battle, ruleset.play_round, ruleset.can_hurt)
        left = _hulls(battle if trial else history.battle(entry))
        losses = {
            ship: was - now
            for ship, was, now in zip(battle.ships, hulls, left, strict=True)
            if was != now
        }
        found.append(table.exchanges(losses, len(history.setup.sides)))
        start.go_back()
    return found


def _hulls(battle: Battle[Any]) -> list[float]:
    return [
        0 if s.auxiliary or s.status == Status.DESTROYED else max(0, s.hull) / s.GRAIN
        for s in battle.ships
    ]


def _luck(rounds: Sequence[Sequence[Exchange]]) -> Luck:
    """For each round: what did happen to the side, and then what might have."""
    taken = sum(real.taken for real, *_ in rounds)
    dealt = sum(real.dealt for real, *_ in rounds)
    usual_taken = sum(statistics.fmean(each.taken for each in others) for _, *others in rounds)
    usual_dealt = sum(statistics.fmean(each.dealt for each in others) for _, *others in rounds)
    # The gain is from a mean of n replays, which itself strays by 1/n of the variance.
    variance = sum(
        statistics.variance([each.dealt - each.taken for each in playings])
        * len(playings)
        / (len(playings) - 1)
        for playings in rounds
    )
    gain = (dealt - usual_dealt) - (taken - usual_taken)
    return Luck(
        taken, usual_taken, dealt, usual_dealt, gain / math.sqrt(variance) if variance else 0.0
    )
