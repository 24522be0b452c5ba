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
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.ship_orders import order_side
from starkeel.referee.orders.standing_orders import change_standing_orders
from starkeel.referee.state.snapshots import Bookmark
from starkeel.referee.state.versions import CHANGES
from starkeel.storage.log import Entry

EFFORT = 12_000  # rounds of one ship that may be spent
FEWEST_REPLAYS = 8  # of each round
MOST_REPLAYS = 200


class Luck(NamedTuple):
    """The hull that a side lost, and that it took from enemies."""

    taken: float
    expected_taken: float
    dealt: float
    expected_dealt: float
    swing: float  # how much better it did than expected, in standard deviations


class Exchange(NamedTuple):
    """What one side lost and dealt in one playing of a round."""

    taken: float
    dealt: float


class LoggedDice(Table):
    """The dice as they fell. If the rules have changed and ask for more, those are middling."""

    def __init__(self, rolls: Sequence[Sequence[int]]) -> None:
        self.faces = (face for _, face in rolls)

    def face(self, sides: int) -> int:
        return min(sides, next(self.faces, (sides + 1) // 2))


class Scorer(Table):
    """Another Table's dice. It notes who attacks whom, from events with a `ship` and a `target`."""

    def __init__(self, dice: Table) -> None:
        self.dice = dice
        self.damage_by_side: dict[Unit, Counter[int]] = defaultdict(Counter)  # for each target

    def face(self, sides: int) -> int:
        return self.dice.face(sides)

    def tell(self, event: object) -> None:
        ship = getattr(event, "ship", None)
        target = getattr(event, "target", None)
        if isinstance(ship, Unit) and isinstance(target, Unit) and ship.team != target.team:
            self.damage_by_side[target][ship.side] += getattr(event, "damage", 0)

    def exchanges(self, losses: dict[Unit, float], sides: int) -> list[Exchange]:
        """Credit each loss to its attackers by their damage, or equally if the events give none."""
        taken = [0.0] * sides
        dealt = [0.0] * sides
        for ship, lost in losses.items():
            taken[ship.side] += lost
            damage = self.damage_by_side[ship]
            for side, amount in damage.items():
                share = amount / damage.total() if damage.total() else 1 / len(damage)
                dealt[side] += max(0, lost) * share
        return list(map(Exchange, taken, dealt))


def measure_luck(history: GameHistory) -> list[Luck]:
    changes = itertools.pairwise(history.log.in_force(*CHANGES))
    rounds = [(before, entry) for before, entry in changes if entry.kind == "round"]
    work = sum(len(entry["ships"]) for _, entry in rounds if entry["rolls"])
    replays = max(FEWEST_REPLAYS, min(MOST_REPLAYS, EFFORT // max(1, work)))

    # For each side, for each round: its exchange in each playing.
    by_side: list[list[list[Exchange]]] = [[] for _ in history.setup.sides]
    for before, entry in rounds:
        playings = _play_again(history, before, entry, replays if entry["rolls"] else 1)
        for side, own_rounds in enumerate(by_side):
            own_rounds.append([playing[side] for playing in playings])
    return [_side_luck(own_rounds) for own_rounds in by_side]


def _play_again(
    history: GameHistory, before: Entry, entry: Entry, replays: int
) -> list[list[Exchange]]:
    """The sides' exchanges in the round as it went, and then in each replay with other dice."""
    ruleset = history.ruleset

    # Go back to the moment when the orders had been given.
    battle = history.battle(before)
    earlier = [each for each in history.log.in_force() if each.number < entry.number]
    change_standing_orders(history.setup, earlier, battle, entry["orders"])
    carried_out = entry.data.get("carried_out", entry["orders"])
    if "live" in entry.data:
        carried_out = entry["live"]["orders"]  # with those that were given as the round went on
    for side, given in enumerate(carried_out):
        order_side(ruleset, Scene(battle, ruleset.observe, side), given)
    start = Bookmark(ruleset, battle)
    hulls_before = _hulls(battle)

    playings = []
    for trial in range(1 + replays):
        is_real = trial == 0
        scorer = Scorer(LoggedDice(entry["rolls"]) if is_real else Seeded(entry["round"], trial))
        advance_round(scorer, battle, ruleset.play_round, ruleset.can_hurt)
        hulls_after = _hulls(history.battle(entry) if is_real else battle)
        hulls = zip(battle.ships, hulls_before, hulls_after, strict=True)
        losses = {ship: was - now for ship, was, now in hulls if was != now}
        playings.append(scorer.exchanges(losses, len(history.setup.sides)))
        start.go_back()
    return playings


def _hulls(battle: Battle[Any]) -> list[float]:
    """Each ship's hull in points. Auxiliaries do not count."""
    return [
        0 if ship.auxiliary or ship.status == Status.DESTROYED else max(0, ship.hull) / ship.GRAIN
        for ship in battle.ships
    ]


def _side_luck(rounds: Sequence[Sequence[Exchange]]) -> Luck:
    """Each round has what did happen to the side, followed by what might have."""
    taken = sum(real.taken for real, *_ in rounds)
    dealt = sum(real.dealt for real, *_ in rounds)
    usual_taken = sum(statistics.fmean(each.taken for each in others) for _, *others in rounds)
    usual_dealt = sum(statistics.fmean(each.dealt for each in others) for _, *others in rounds)
    gain = (dealt - usual_dealt) - (taken - usual_taken)

    # The gain is measured from a mean of n replays, which itself strays by 1/n of the variance.
    variance = 0.0
    for playings in rounds:
        spread = statistics.variance([each.dealt - each.taken for each in playings])
        variance += spread * len(playings) / (len(playings) - 1)
    swing = gain / math.sqrt(variance) if variance else 0.0
    return Luck(taken, usual_taken, dealt, usual_dealt, swing)
