"""A game's file as it was when opened: its log, and the notes that wait beside it for the next round."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from starkeel.referee.course import Course
from starkeel.referee.orders import SideOrders
from starkeel.referee.secret import canonical
from starkeel.referee.sending import save_orders
from starkeel.referee.store import Kind, Store

BATTLE = Kind("battle", b"SKbt", 2)


class Desk:
    def __init__(self, path: Path) -> None:
        self.store = Store(path, BATTLE)
        self.log, self._notes = self.store.read()
        self.course = Course(self.log)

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
        """Orders answer what a round did: they come back after an undo, and lapse if it then goes otherwise."""
        last = self.log.standing("start", "round")[-1]
        outcome = hashlib.sha256(canonical([last.data.get(key) for key in ("orders", "rolls", "ships")])).hexdigest()
        sides = range(len(self.course.setting.sides))
        return [f"orders of side {side} for round {self.course.round + 1} after {outcome[:16]}" for side in sides]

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
        saved, relied_on = len(self.log.entries), {key: self._notes.get(key) for key in self._order_keys()}
        try:
            yield
            self.store.write(self.log, saved, {}, relied_on)
        except BaseException:
            del self.log.entries[saved:]
            raise
