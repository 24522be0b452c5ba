"""A battle or campaign as it was read from its store, and the one way to save a change to it."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from starkeel.core.errors import Refused, Unusable
from starkeel.storage.sqlite_store import SqliteStore
from starkeel.storage.store import FileKind, Notes, Store

Location = str | os.PathLike[str] | Store  # a file's path, or a store that is handed in


def store_at(location: Location, kind: FileKind) -> Store:
    if not isinstance(location, Store):
        return SqliteStore(Path(location), kind)
    if location.kind != kind:
        raise Unusable(f"{location.path} is not a Starkeel {kind.name}")
    return location


class SavedGame:
    """The `log` and `notes` of a store. They change only when the store has taken the change."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.log, self.notes = store.read()

    @contextlib.contextmanager
    def saving(self, relying_on: Iterable[str] = (), notes: Notes | None = None) -> Iterator[None]:
        """Save the entries that the block adds to the log, with some `notes`, or else forget them.

        Saving is Refused if somebody else has added to the log, or has changed a note whose key is
        in `relying_on`.
        """
        saved = len(self.log.entries)
        relied_on = {key: self.notes.get(key) for key in relying_on}
        try:
            yield
            self.store.write(self.log, saved, notes or {}, relied_on)
        except BaseException:
            del self.log.entries[saved:]
            raise
        self.notes |= notes or {}

    def keep_notes(self, notes: Notes, relying_on: Iterable[str] = ()) -> None:
        """Save some notes, and no entry."""
        with self.saving(relying_on, notes):
            pass

    def swap_note(self, key: str, value: Any) -> bool:
        """Save a note that does not rest on the log. False means that somebody else changed it."""
        is_saved = self.store.swap_note(key, self.notes.get(key), value)
        if is_saved:
            self.notes[key] = value
        return is_saved

    def replace_notes(self, notes: Notes) -> None:
        """Save some notes, unless somebody else has meanwhile given them other values."""
        try:
            self.keep_notes(notes, relying_on=notes)
        except Refused:
            # All is well if that somebody saved the very same values. If not, this is refused too.
            self.store.write(self.log, len(self.log.entries), {}, relied_on=notes)
            self.notes |= notes
