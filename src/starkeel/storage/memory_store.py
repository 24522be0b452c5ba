"""A store that needs no file, and lasts as long as the program holds it."""

import dataclasses
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.storage.log import Entry, Log
from starkeel.storage.store import FileKind, Notes, Store
from starkeel.tasks import Lock


class MemoryStore(Store):
    """Keeps a game in memory. Several games may be opened on it, as they may on a file."""

    def __init__(self, kind: FileKind, name: str = "memory") -> None:
        super().__init__(Path(name), kind)
        self._log: Log | None = None
        self._notes: dict[str, Any] = {}
        self._lock = Lock()

    def create(self, log: Log, notes: Notes | None = None) -> None:
        with self._lock:
            if self._log is not None:
                raise Unusable(f"{self.path} already exists")
            self._notes = _through_json(notes or {})
            self._log = Log(log.secret, _copy_entries(log.entries))

    def read(self) -> tuple[Log, dict[str, Any]]:
        with self._lock:
            kept = self._kept_log()
            return Log(kept.secret, kept.entries), _through_json(self._notes)

    def write(self, log: Log, saved: int, notes: Notes, relied_on: Notes) -> None:
        new_entries = _copy_entries(log.entries[saved:])
        new_notes = _through_json(notes)
        with self._lock:
            kept = self._kept_log()
            expected_seal = log.entries[saved - 1].seal
            self._check_unchanged(kept.last_seal, expected_seal, self._notes, relied_on)
            kept.entries += new_entries
            self._notes |= new_notes

    def swap_note(self, key: str, old: Any, new: Any) -> bool:
        with self._lock:
            self._kept_log()
            if self._notes.get(key) != old:
                return False
            self._notes |= _through_json({key: new})
            return True

    def delete(self) -> None:
        with self._lock:
            self._log = None
            self._notes = {}

    def _kept_log(self) -> Log:
        if self._log is None:
            raise Unusable(f"there is no {self.kind.name} at {self.path}")
        return self._log


def _copy_entries(entries: Sequence[Entry]) -> list[Entry]:
    return [
        dataclasses.replace(entry, attachments=_through_json(entry.attachments))
        for entry in entries
    ]


def _through_json(data: Notes) -> dict[str, Any]:
    """A copy of some data as a file would give it back, with lists in place of tuples."""
    copy: dict[str, Any] = json.loads(json.dumps(dict(data)))
    return copy
