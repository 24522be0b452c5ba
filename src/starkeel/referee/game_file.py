"""A game's file as it was when opened: its log, and the notes that wait beside it for the next
round.
"""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from starkeel.referee.history import GameHistory
from starkeel.referee.orders.ship_orders import SideOrders
from starkeel.storage.order_intake import save_orders
from starkeel.storage.secret import canonical_json
from starkeel.storage.sqlite_store import FileKind, SqliteStore

BATTLE = FileKind("battle", b"SKbt", 2)


class GameFile:
    def __init__(self, path: Path) -> None:
        self.store = SqliteStore(path, BATTLE)
        self.log, self._notes = self.store.read()
        self.history = GameHistory(self.log)

    @property
    def orders(self) -> list[SideOrders | None]:
        """What each side has sent for the next round, if anything."""
        return [self._notes.get(key) for key in self._order_keys()]

    def keep_orders(self, given: Mapping[int, SideOrders]) -> None:
        keys = self._order_keys()
        notes = {keys[side]: orders for side, orders in given.items()}
        save_orders(self.store, self.log, self._notes, notes)
        self._notes |= notes

    def _order_keys(self) -> list[str]:
        """Orders answer what a round did: they come back after an undo, and lapse if it then goes
        otherwise.
        """
        last = self.log.in_force("start", "round")[-1]
        outcome = hashlib.sha256(
            canonical_json([last.data.get(key) for key in ("orders", "rolls", "ships")])
        ).hexdigest()
        sides = range(len(self.history.setup.sides))
        return [
            f"orders of side {side} for round {self.history.round + 1} after {outcome[:16]}"
            for side in sides
        ]

    @property
    def typed_dice(self) -> list[int]:
        """Real dice that were kept for a round that is not finished."""
        return list(self._notes.get(self._dice_key(), ()))

    def keep_typed_dice(self, faces: Sequence[int]) -> None:
        self._keep({self._dice_key(): list(faces)})

    def _dice_key(self) -> str:
        return f"dice after entry {self.log.entries[-1].number}"

    @property
    def revealed(self) -> bool:
        """Has the secret been exported?"""
        return bool(self._notes.get("revealed"))

    def note_revealed(self) -> None:
        if not self.revealed:
            self._keep({"revealed": True})

    def _keep(self, notes: Mapping[str, Any]) -> None:
        self.store.write(self.log, len(self.log.entries), notes, {})
        self._notes |= notes

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        """Save the entries that the block adds to the log, or else forget them."""
        saved = len(self.log.entries)
        relied_on = {key: self._notes.get(key) for key in self._order_keys()}
        try:
            yield
            self.store.write(self.log, saved, {}, relied_on)
        except BaseException:
            del self.log.entries[saved:]
            raise
