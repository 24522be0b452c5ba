"""A refereed battle. Each method that changes it has saved the change when it returns."""

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Field, Text, Values, Whole
from starkeel.engine.matchup import Matchup
from starkeel.files.inputs import Loadable, load_battle
from starkeel.files.loading import Reference
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.dice.replayed_rounds import check_mix
from starkeel.referee.edits.apply import blaming_edits
from starkeel.referee.game_editing import EditableGame
from starkeel.referee.game_file import BATTLE, BattleIntake
from starkeel.referee.game_reading import SideName as SideName
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.orders.ship_orders import SideOrders, order_forms
from starkeel.referee.reports.waiting_orders import OrdersReport, SentOrders
from starkeel.referee.state.computer_sides import CANNOT_PLAN, Difficulty
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.triggers import UNTIL, Trigger, play_until
from starkeel.reports.battles.matchups import matchup_title
from starkeel.storage.order_intake import ReplacedOrders
from starkeel.storage.order_messages import Message
from starkeel.storage.saved_game import Location, store_at
from starkeel.storage.secret import Secret

if TYPE_CHECKING:
    from starkeel.referee.crew.seating import CrewTable


class RoundsPlayed(NamedTuple):
    """The rounds that one `resolve` played. Why it stopped is for the referee alone."""

    first: int
    last: int
    stopped_by: Sequence[str]


class Game(EditableGame):
    """A game as it was when opened, from a file's `path` or from a `Store` given in its place.

    If the stored game has moved on since, a change is Refused: open it again.
    """

    def __init__(self, path: Location) -> None:
        super().__init__(path)
        self.replaced: list[ReplacedOrders] = []  # what the last `give` or `receive` overwrote
        self.passed_over: list[str] = []  # words on the lines that the last `receive` did not read

    @classmethod
    def create(
        cls,
        path: Location,
        sides: Sequence[Loadable],
        *,
        title: str = "",
        house_rules: Reference | Values | None = None,
        empire: Reference | Values | None = None,
        allow_illegal: bool = False,
        in_campaign: bool = False,
        secret: Secret | None = None,
        computer: SideName | Sequence[SideName] = (),
        difficulty: Difficulty = "hard",
        solo: bool = False,
    ) -> "Game":
        """Start a game between some sides, or from a scenario and any fleets for it.

        The `computer` plays the sides named, and a `solo` game has no referee.
        """
        loaded = load_battle(sides, house_rules, empire)
        matchup = Matchup(loaded, allow_illegal=allow_illegal, as_listed=True)
        title = Text("the title").read(title) or matchup_title(matchup)
        setup = GameSetup.of(matchup, title, in_campaign=in_campaign)
        computer_sides = [computer] if isinstance(computer, str | int) else computer
        setup = setup.with_computer(computer_sides, difficulty, solo=solo)
        history = GameHistory.start(secret or Secret(), setup)
        store_at(path, BATTLE).create(history.log)
        return cls(path)

    # Orders

    def forms(self, side: SideName) -> dict[str, Sequence[Field]]:
        """What each of the side's ships can be ordered to do in the next round."""
        if self.over:
            return {}
        return order_forms(self.setup.ruleset, self.battle(), self.setup.side(side))

    def heading(self, side: int) -> dict[str, Any]:
        """What a code or file of this side's orders begins with. Its key is for that side alone."""
        return BattleIntake(self.file).heading(side)

    def orders(self, side: SideName) -> SideOrders | None:
        """What the side has sent for the next round, if anything."""
        return self.file.orders[self.setup.side(side)]

    def orders_due(self, side: SideName) -> SideOrders | None:
        """The same or, if nothing was sent and the computer plays the side, what it will order."""
        return self.file.orders_of(self.setup.side(side))

    def computer_warning(self) -> str:
        """A sentence if the computer cannot plan on this machine. Asking compiles the rules."""
        computer = self.setup.computer
        if not computer.sides or computer.difficulty == "easy" or self.over:
            return ""
        from starkeel.referee.computer.captain import can_plan  # slow to import

        return "" if can_plan(self.setup.ruleset) else CANNOT_PLAN

    def lapses(self, side: SideName) -> list[Lapse]:
        """Those of the side's waiting orders that an edit has made impossible. The rest stand."""
        _, lapses = self.history.split_orders(self.setup.side(side), self.orders(side) or {})
        return lapses

    @property
    def waiting(self) -> list[int]:
        """The players who have sent no orders. One whose end is still a secret is among them.

        So is a side with a player at one of its seats who has sent none.
        """
        excused = self.history.sides_out.union(self.setup.computer.sides)
        silent = {side for side, orders in enumerate(self.file.orders) if orders is None}
        return sorted((silent - excused) | self.file.sides_with_silent_seats())

    def understand(self, side: int, ships: object) -> SideOrders:
        """A side's orders as they would be stored. Raises the reason if they cannot be given."""
        intake = BattleIntake(self.file)
        intake.check_open()
        return intake.understand(side, ships)

    def give(self, side: SideName, ships: Values, *, seen: str | None = None) -> SideOrders:
        """Take a side's orders, by ship name, in place of its last. Returns them as understood.

        `seen` is the `fingerprint` of the orders that the sender knew of. If others have arrived
        since, this raises `UnseenOrders`.
        """
        side = self.setup.side(side)
        understood = self.understand(side, ships)
        self.replaced = BattleIntake(self.file).keep({side: understood}, seen=seen)
        return understood

    def receive(self, messages: Sequence[Message], sender: int | None = None) -> list[int]:
        """Take all or none of the codes and templates in some messages, and say whose they are.

        A message is a label, which errors call it by, and its text.
        """
        received = BattleIntake(self.file).receive(messages, sender)
        self.replaced = received.replaced
        self.passed_over = received.passed_over
        return received.senders

    def would_replace(
        self, messages: Sequence[Message], sender: int | None = None
    ) -> list[ReplacedOrders]:
        """What would be lost of the waiting orders, if these messages were received."""
        return BattleIntake(self.file).receive(messages, sender, preview=True).replaced

    def orders_report(self, sides: Sequence[SideName] = ()) -> OrdersReport:
        """Who has yet to send orders, and how the orders of these sides were understood."""
        shown = [
            SentOrders(
                self.sides[side], self.orders_due(side), [*self.forms(side)], self.lapses(side)
            )
            for side in map(self.setup.side, sides)
        ]
        waiting = [self.sides[side] for side in self.waiting]
        due = self.round + 1
        return OrdersReport(due, self.locked, waiting, shown, self.replaced, self.passed_over)

    @property
    def crew(self) -> "CrewTable":
        """Seats for several players on one ship, and live rounds, where the rules have crews."""
        from starkeel.referee.crew.seating import CrewTable  # slow to import

        return CrewTable(self.file)

    # Playing

    def lock(self) -> str:
        """Close the orders. Returns their digest, to publish."""
        self.history.check_open(for_orders=True)
        with self.file.saving_step():
            return self.history.lock(self.file.orders_to_play()).seal

    @property
    def digest(self) -> str:
        """The digest of the lock that is in place."""
        if not self.locked:
            raise Refused("the orders are not locked, so there is no digest to print")
        return self.log.in_force()[-1].seal

    def resolve(
        self,
        *,
        mix: str | None = None,
        dice: Sequence[int] | None = None,
        rounds: int | None = None,
        until: Trigger | Sequence[Trigger] = (),
        round: int | None = None,
    ) -> RoundsPlayed:
        """Play a round, or run on by standing orders for some `rounds` or `until` a trigger.

        `mix` is a public value chosen after the lock. `dice` are real ones, and too few of them
        raise `DiceWanted`. With `round`, nothing is played unless that is the round that is due.
        """
        if rounds is None:
            rounds = limits.FIGURE if until else 1
        first = self.round + 1
        last = self.round + Whole("rounds", low=1).read(rounds)
        self.history.check_open()
        if round not in (None, first):
            raise Refused(f"round {first} is due, not round {round}")
        if mix is not None and dice is not None:
            raise Unusable("real dice need no public value: give one or the other")
        if mix is not None:
            mix = check_mix(self.log, mix)
        typed = None if dice is None else TypedDice(dice)
        triggers = UNTIL.read(until)

        guard = blaming_edits() if self.log.in_force("edit") else contextlib.nullcontext()
        with self.file.saving_step(), guard:
            stopped_by = play_until(self.file, last, triggers, mix, typed)
        return RoundsPlayed(first, self.round, stopped_by)

    def play(self, side: SideName, ships: Values, *, rounds: int = 1) -> RoundsPlayed:
        """Give a side's orders and resolve at once, as one does against the computer.

        Either both are saved or neither, so of two calls for one round only the first counts.
        """
        side = self.setup.side(side)
        understood = self.understand(side, ships)
        first = self.round + 1
        last = self.round + Whole("rounds", low=1).read(rounds)
        with self.file.saving_step():
            play_until(self.file, last, (), None, None, {side: understood})
        return RoundsPlayed(first, self.round, ())

    def end(self) -> None:
        """Stop the battle where it stands, so that all of it can be shown."""
        with self.file.saving_step():
            self.history.end()
