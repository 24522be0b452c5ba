"""A refereed battle in one file. Each method that changes it has saved the change when it
returns.
"""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.battle.state import Battle
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Field, Text, Values, Whole
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.survivors import Survivor
from starkeel.core.text.words import join_words
from starkeel.engine.matchup import Matchup, check_size
from starkeel.files.loading import Reference
from starkeel.files.sides import Side, load_sides
from starkeel.referee import triggers
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.dice.replayed_rounds import checked_mix, dice_for
from starkeel.referee.edits import dropped as undoing
from starkeel.referee.edits import values as editing
from starkeel.referee.edits.form import EditForm
from starkeel.referee.game_file import BATTLE, BattleIntake, GameFile
from starkeel.referee.history import GameHistory, sides_afloat
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.orders.ship_orders import SideOrders, forms
from starkeel.referee.orders.standing_orders import survivors
from starkeel.referee.reports.odds import GameOdds, game_odds
from starkeel.referee.reports.report import FullLog, Report
from starkeel.referee.state.setup import GameSetup, berths_from_data, berths_to_data
from starkeel.referee.state.side_names import title_with
from starkeel.reports.battles import matchup_title as title_of
from starkeel.storage import order_intake
from starkeel.storage.log import Entry, Log
from starkeel.storage.saved_game import Location, store_at
from starkeel.storage.secret import Secret

SideName = str | int  # a side's name, its letter, or its position from 0


class RoundsPlayed(NamedTuple):
    """The rounds that one `resolve` played. Why it stopped is for the referee alone."""

    first: int
    last: int
    stopped_by: Sequence[str]


class Game:
    """The game as it was when opened. If the file has moved on since, a change is Refused: open it
    again.
    """

    def __init__(self, path: Location) -> None:
        self.file = GameFile(store_at(path, BATTLE))
        self.store, self.history, self.log = self.file.store, self.file.history, self.file.log
        self.setup = self.history.setup
        # What the last `give` or `receive` overwrote
        self.replaced: list[order_intake.ReplacedOrders] = []
        self.passed_over: list[str] = []  # words on the lines that the last `receive` did not read

    @classmethod
    def create(
        cls,
        path: Location,
        sides: Sequence[Side],
        *,
        title: str = "",
        house_rules: Reference | Values | None = None,
        empire: Reference | Values | None = None,
        allow_illegal: bool = False,
        in_campaign: bool = False,
        secret: Secret | None = None,
    ) -> "Game":
        matchup = Matchup(
            load_sides(sides, house_rules, empire), allow_illegal=allow_illegal, as_listed=True
        )
        setup = GameSetup.of(
            matchup, Text("the title").read(title) or title_of(matchup), in_campaign=in_campaign
        )
        store_at(path, BATTLE).create(GameHistory.start(secret or Secret(), setup).log)
        return cls(path)

    @property
    def sides(self) -> list[str]:
        return self.setup.sides

    def title_for(self, side: SideName | None = None) -> str:
        """The title as a side, or else the public, may read it: it names no unidentified ship."""
        return title_with(self.setup, self.history.side_names(self._viewer(side, False)))

    @property
    def round(self) -> int:
        """How many rounds have been played. Orders are for the next."""
        return self.history.round

    @property
    def over(self) -> bool:
        return self.history.over

    @property
    def locked(self) -> bool:
        return self.history.last_kind == "lock"

    @property
    def winners(self) -> list[int]:
        return self.setup.sides_of(self.history.latest["winner"])

    def battle(self) -> Battle[Any]:
        """A copy of the whole state, with nothing hidden."""
        return self.history.battle()

    def report(
        self,
        side: SideName | None = None,
        *,
        referee: bool = False,
        round: int | None = None,
        whole: bool = False,
    ) -> Report:
        """The public report, a side's or the referee's: of the latest run of rounds, one `round` or
        the `whole`.
        """
        return Report(self.history, self._viewer(side, referee), round=round, whole=whole)

    def full_log(self) -> FullLog:
        return FullLog(self.history)

    def odds(
        self, ship: str, target: str, side: SideName | None = None, *, referee: bool = False
    ) -> GameOdds:
        """Of a ship's attacks on an enemy: as far as a side knows that enemy, or the true ones."""
        if side is None and not referee:
            raise Unusable("say who the odds are for: a side, or the referee")
        return game_odds(self.history, self._viewer(side, referee), ship, target)

    def _viewer(self, side: SideName | None, referee: bool) -> int:
        if side is None:
            return REFEREE if referee else PUBLIC
        if referee:
            raise Unusable("this is for a side or for the referee, not for both")
        return self.setup.side(side)

    def forms(self, side: SideName) -> dict[str, Sequence[Field]]:
        """What each of the side's ships can be ordered to do in the next round."""
        return {} if self.over else forms(self.setup.ruleset, self.battle(), self.setup.side(side))

    def heading(self, side: int) -> dict[str, Any]:
        """What a code or file of this side's orders begins with. Its key is for that side alone."""
        return BattleIntake(self.file).heading(side)

    def orders(self, side: SideName) -> SideOrders | None:
        """What the side has sent for the next round, if anything."""
        return self.file.orders[self.setup.side(side)]

    def lapses(self, side: SideName) -> list[Lapse]:
        """Those of the side's waiting orders that an edit has made impossible. The rest stand."""
        return self.history.sift(self.setup.side(side), self.orders(side) or {})[1]

    @property
    def waiting(self) -> list[int]:
        """The sides that have sent no orders. One whose end is a secret is among them, lest the
        list give it away.
        """
        out = self.history.sides_out
        return [
            side
            for side, orders in enumerate(self.file.orders)
            if side not in out and orders is None
        ]

    @property
    def beaten(self) -> list[int]:
        """The sides that have no ship left in the battle, which may be a secret."""
        return sorted(set(range(len(self.sides))) - sides_afloat(self.history.latest))

    def give(self, side: SideName, ships: Values, *, seen: str | None = None) -> SideOrders:
        """Take a side's orders, by ship name, in place of its last. Returns them as understood.

        `seen` is the `sending.fingerprint` of the orders that the sender knew of. If others have
        arrived since, it raises `UnseenOrders`.
        """
        side = self.setup.side(side)
        understood = self.understand(side, ships)
        self.replaced = BattleIntake(self.file).keep({side: understood}, seen=seen)
        return understood

    def receive(self, messages: Sequence[tuple[str, str]], sender: int | None = None) -> list[int]:
        """Take all or none of some (label, text) of order codes or filled-in templates. Returns
        whose they are.
        """
        received = BattleIntake(self.file).receive(messages, sender)
        self.replaced = received.replaced
        self.passed_over = received.passed_over
        return received.senders

    def would_replace(
        self, messages: Sequence[tuple[str, str]], sender: int | None = None
    ) -> list[order_intake.ReplacedOrders]:
        """What would be lost of the waiting orders, if these messages were received."""
        return BattleIntake(self.file).receive(messages, sender, preview=True).replaced

    def understand(self, side: int, ships: object) -> SideOrders:
        """A side's orders as they would be stored, or the reason why they cannot be given."""
        self.history.check_open(for_orders=True)
        return BattleIntake(self.file).understand(side, ships)

    def lock(self) -> str:
        """Close the orders. Returns their digest, to publish."""
        with self.file.saving_step():
            return self.history.lock(self._given()).seal

    def resolve(
        self,
        *,
        mix: str | None = None,
        dice: Sequence[int] | None = None,
        rounds: int | None = None,
        until: triggers.Trigger | Sequence[triggers.Trigger] = (),
    ) -> RoundsPlayed:
        """Play a round, or run on by standing orders for some `rounds` or `until` a trigger.

        `mix` is a public value chosen after the lock. `dice` are real ones; too few raise
        `DiceWanted`.
        """
        history = self.history
        first = self.round + 1
        if rounds is None:
            rounds = limits.FIGURE if until else 1
        last = self.round + Whole("rounds", low=1).read(rounds)
        history.check_open()
        if mix is not None and dice is not None:
            raise Unusable("real dice need no public value: give one or the other")
        mix = None if mix is None else checked_mix(history, mix)
        typed = None if dice is None else TypedDice(dice)
        fired: list[str] = []
        seen = {
            trigger: triggers.signs(history, history.latest, trigger)
            for trigger in triggers.UNTIL.read(until)
        }
        blame = editing.blamed() if self.log.in_force("edit") else contextlib.nullcontext()
        with self.file.saving_step(), blame:
            while not (self.over or fired or self.round == last):
                given = self._given()
                source = (
                    ("", typed)
                    if typed
                    else dice_for(history, given, mix, revealed=self.file.revealed)
                )
                entry = history.play(given, *source, first)
                before = seen
                seen = {trigger: triggers.signs(history, entry, trigger) for trigger in seen}
                fired = [
                    triggers.REASONS[trigger] for trigger in seen if seen[trigger] - before[trigger]
                ]
            if typed:
                typed.check_all_used()
        return RoundsPlayed(first, self.round, fired)

    def ship_names(self) -> list[str]:
        """Every ship, as `edit` knows it."""
        return list(editing.ship_names(self.battle()))

    def values(self, ship: str | None = None) -> dict[str, str]:
        """What `edit` can change on a ship, or on the battle itself."""
        battle = self.battle()
        return editing.values_of(self.setup, editing.ship_named(battle, ship) if ship else battle)

    def edit_form(self, ship: str | None = None) -> EditForm:
        """What a referee would change, under the sheet's names, which `edit` takes too."""
        battle = self.battle()
        return self.history.edit_form(battle, editing.ship_named(battle, ship) if ship else None)

    def edit(
        self, ship: str | None, values: Values, *, side: SideName | None = None, note: str = ""
    ) -> str:
        """Set values of a ship or of the battle, or hand a ship to another side. Returns what was
        done.
        """
        if not values and (side is None or not ship):
            raise Unusable("say what to change, such as the hull")
        target: dict[str, Any] = {"ship": ship} if ship else {}
        if ship and side is not None:
            target["side"] = self.setup.side(side)
        by_name, by_key = self.edit_form(ship).sort(editing.as_text(values))
        return self._edit({**target, "values": by_key, "form": by_name}, note)

    def add(
        self,
        side: SideName,
        ships: Side,
        values: Values | None = None,
        *,
        note: str = "",
        allow_illegal: bool = False,
    ) -> str:
        """The ships come under the game's own copy of the rules."""
        fleet = as_fleet(load_sides([ships])[0])
        if fleet.rules.ruleset is not self.setup.ruleset:
            raise Unusable(
                f"{fleet.name} is for the {fleet.rules.ruleset.id} rules, and this game is not"
            )
        data = berths_to_data(fleet.berths)
        joining = Fleet(fleet.name, berths_from_data(self.setup.rules, data))
        check_size([joining])
        if Matchup([joining, joining], allow_illegal=allow_illegal).illegal:
            note = f"Illegal, and allowed to fight anyway. {note}".strip()
        edit = {"side": self.setup.side(side), "add": data, "values": editing.as_text(values or {})}
        return self._edit(edit, note)

    def remove(self, ship: str, *, note: str = "") -> str:
        return self._edit({"ship": ship, "remove": True}, note)

    def remove_side(self, side: SideName, *, note: str = "") -> str:
        """Take out any ships that it has, and tell everybody: it has resigned, or its end need be
        no secret.
        """
        return self._edit({"side": self.setup.side(side), "remove": True}, note)

    def _edit(self, edit: Values, note: str) -> str:
        with self.file.saving_step():
            return self._log_edit(edit, Text("the note", longest=limits.TEXT_LENGTH).read(note))

    def _log_edit(self, edit: Values, note: str) -> str:
        with editing.blamed():
            entry = self.history.edit(edit, note)
            if not self.over:  # a rehearsal, with other dice
                GameHistory(Log(Secret(), self.log.entries), self.setup).play(
                    [{}] * len(self.sides), "", None, 0
                )
        return str(entry["text"])

    def undo(self, *, step: bool = False, keep_edits: bool = False) -> str:
        """Take back a round or, with `step`, the last lock, edit or end. Returns which it was.

        The edits made since the round go with it, unless `keep_edits` applies them again at once.
        """
        if step and keep_edits:
            raise Unusable("edits are kept when a whole round is taken back, not a single step")
        kept = undoing.edits_since_the_last_round(self.log) if keep_edits else []
        with self.file.saving_step():
            text = str(self.history.undo(step=step)["text"])
            for entry in kept:
                try:
                    self._log_again(entry)
                except StarkeelError as error:
                    raise Refused(f"nothing was taken back. {_not_again(entry, error)}") from None
        return f"round {self.round + 1}, keeping the edits after it" if kept else text

    def undo_drops(self, *, keep_edits: bool = False) -> list[str]:
        """What else would go if the last round were taken back."""
        edits = [] if keep_edits else undoing.edits_since_the_last_round(self.log)
        drops = [f"The edit “{entry['text']}”" for entry in edits]
        senders = [
            name
            for name, orders in zip(self.sides, self.file.orders, strict=True)
            if orders is not None
        ]
        if senders and self.round:
            drops.append(
                f"The orders of {join_words(senders)} for round {self.round + 1}. "
                f"They come back only if round {self.round} goes the same way again."
            )
        return drops

    def dropped_edits(self) -> list[str]:
        """The edits that an undo dropped, and that `redo_edits` would apply."""
        return [str(entry["text"]) for entry in undoing.dropped_edits(self.log, self.round)]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns a line for each, with any that failed last."""
        dropped = undoing.dropped_edits(self.log, self.round)
        if not dropped:
            raise Refused("there is no dropped edit to apply again")
        done = []
        failed = []
        for entry in dropped:
            try:
                with self.file.saving_step():
                    done.append(self._log_again(entry))
            except StarkeelError as error:
                failed.append(_not_again(entry, error))
        if not done:
            raise Refused(" ".join(failed))
        return done + failed

    def _log_again(self, entry: Entry) -> str:
        return self._log_edit({**entry["edit"], "again": entry.number}, entry["note"])

    def end(self) -> None:
        """Stop the battle where it stands, so that all of it can be shown."""
        with self.file.saving_step():
            self.history.end()

    def survivors(self, side: SideName) -> list[Survivor]:
        """The side's ships that are not destroyed, those that left included. Their berths hold
        their condition.
        """
        return survivors(self.setup, self.log.in_force(), self.battle(), self.setup.side(side))

    def _given(self) -> list[SideOrders]:
        return [orders or {} for orders in self.file.orders]


def _not_again(edit: Entry, error: StarkeelError) -> str:
    return f"The edit “{edit['text']}” cannot be applied again: {str(error).rstrip('.')}."
