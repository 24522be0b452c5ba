"""A battle in its store: its history, and the notes that wait beside it for the next round."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Field, Values, read_table
from starkeel.referee.history import GameHistory
from starkeel.referee.live.director import CALL_OFF
from starkeel.referee.live.script import Script
from starkeel.referee.live.seats import tag_in
from starkeel.referee.orders.ship_orders import SideOrders, check_orders
from starkeel.referee.orders.standing_orders import berths_as_filed
from starkeel.referee.state.versions import last_round_entry
from starkeel.storage.order_intake import OrderIntake
from starkeel.storage.saved_game import SavedGame
from starkeel.storage.secret import canonical_json
from starkeel.storage.store import FileKind, Notes, Store

BATTLE = FileKind("battle", b"SKbt", 2)
SEAT = "seat "  # with a seat's key after it, the note that says that a player has taken it


class GameFile(SavedGame):
    """A battle as it was when it was read from its store."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.history = GameHistory(self.log)

    def read_again(self) -> None:
        """Catch up with what others have saved."""
        log, self.notes = self.store.read()
        self.log.entries = log.entries

    def saving_step(self) -> AbstractContextManager[None]:
        """Save what the block adds to the log, unless new orders have arrived meanwhile."""
        self.check_not_live()
        return self.saving(relying_on=[*self.order_keys(), self.script_key()])

    @property
    def orders(self) -> list[SideOrders | None]:
        """What each side has sent for the next round, if anything."""
        return [self.notes.get(key) for key in self.order_keys()]

    def orders_to_play(self, in_hand: Mapping[int, SideOrders] | None = None) -> list[SideOrders]:
        """Each side's orders, which are empty for a player who has sent none.

        Any that are `in_hand` for a side take the place of those that wait.
        """
        if self.history.last_kind == "lock":
            return list(self.log.in_force()[-1]["orders"])
        in_hand = in_hand or {}
        sides = range(len(self.history.setup.sides))
        return [in_hand[side] if side in in_hand else self.orders_of(side) or {} for side in sides]

    def orders_of(self, side: int) -> SideOrders | None:
        """What was sent for a side. If nothing was, and the computer plays it, it decides now."""
        sent = self.orders[side]
        if sent is not None or side not in self.history.setup.computer.sides or self.history.over:
            return sent
        from starkeel.referee.computer.captain import computer_orders  # slow to import

        return computer_orders(self.history, side)

    def order_keys(self) -> list[str]:
        """The key of the note that holds each side's orders.

        Orders answer what the last round did, so the key names its outcome. They come back after
        an undo, and lapse if that round then goes otherwise.
        """
        last = last_round_entry(self.log)
        outcome = [last.data.get(key) for key in ("orders", "rolls", "ships")]
        digest = hashlib.sha256(canonical_json(outcome)).hexdigest()[:16]
        due = self.history.round + 1
        sides = range(len(self.history.setup.sides))
        return [f"orders of side {side} for round {due} after {digest}" for side in sides]

    def script_key(self) -> str:
        return f"script, with the {self.order_keys()[0]}"

    @property
    def script(self) -> Script:
        """What has been done at the seats in the round that is due."""
        script = Script(self.notes.get(self.script_key()) or ())
        beginning = script.beginning
        if beginning and beginning["after"] != self.history.latest.number:
            return script.called_off()  # an undo has left other ships than it began with
        return script

    @property
    def is_live(self) -> bool:
        """Has the round that is due begun, and stopped for a player?"""
        return self.script.beginning is not None

    def check_not_live(self) -> None:
        if self.is_live:
            raise Refused(
                f"round {self.history.round + 1} is being played live, and must be finished first",
                remedy=CALL_OFF,
            )

    @property
    def taken_seats(self) -> dict[str, Values]:
        """The settings of each seat that has a player, by its key."""
        seats = {key: note for key, note in self.notes.items() if key.startswith(SEAT) and note}
        return {key.removeprefix(SEAT): note for key, note in seats.items()}

    def ready_key(self, seat: str) -> str:
        """The key of the note that says that a seat has sent its orders, even empty ones."""
        return f"{seat} is ready, with the {self.order_keys()[0]}"

    def sides_with_silent_seats(self) -> set[int]:
        silent = [key for key in self.taken_seats if not self.notes.get(self.ready_key(key))]
        if not silent:
            return set()
        tags = {tag_in(key) for key in silent}
        ships = self.history.battle().ships
        return {ship.side for ship in ships if ship.tag in tags and not ship.gone}

    @property
    def typed_dice(self) -> list[int]:
        """Real dice that were kept for a round that is not finished."""
        return list(self.notes.get(self._dice_key(), ()))

    def keep_typed_dice(self, faces: Sequence[int]) -> None:
        self.keep_notes({self._dice_key(): list(faces)})

    def _dice_key(self) -> str:
        return f"dice after entry {self.log.entries[-1].number}"

    @property
    def revealed(self) -> bool:
        """Has the secret been exported?"""
        return bool(self.notes.get("revealed"))

    def note_revealed(self) -> None:
        if not self.revealed:
            self.keep_notes({"revealed": True})


class BattleIntake(OrderIntake):
    """Takes in the sides' orders for the round that is due."""

    SENDER = "side"
    PERIOD = "round"
    ORDERS_UNDER = ("ships",)

    def __init__(self, file: GameFile) -> None:
        super().__init__(file, file.history.setup.sides, file.history.round + 1)
        self.file = file
        self.history = file.history

    def check_open(self) -> None:
        self.history.check_open(for_orders=True)
        if self.file.is_live:
            raise Refused(
                f"round {self.history.round + 1} has begun, and is being played live. "
                "Orders can be sent again when it has ended."
            )

    def sender_named(self, name: str) -> int:
        return self.history.setup.side(name)

    def orders_in(self, data: Values) -> Any:
        fields = [*self.heading_fields(), Field("ships", default={})]
        return read_table(fields, data)["ships"]

    def understand(self, sender: int, typed: Any) -> SideOrders:
        if not isinstance(typed, Mapping):
            raise Unusable('orders go under the name of a ship, such as [ships."Picket 1"]')
        history = self.history
        berths = berths_as_filed(history.setup, history.log.in_force())
        designs = {tag: berth.design.name for tag, berth in berths.items()}
        return check_orders(history.ruleset, history.battle(), sender, typed, designs)

    def stored(self, sender: int) -> SideOrders | None:
        return self.file.orders[sender]

    def as_notes(self, orders: Mapping[int, Values]) -> Notes:
        keys = self.file.order_keys()
        notes: dict[str, Any] = {keys[side]: sent for side, sent in orders.items()}
        if self.history.ruleset.crew:  # saving it unchanged fails if a live round has just begun
            notes[self.file.script_key()] = self.file.notes.get(self.file.script_key())
        return notes
