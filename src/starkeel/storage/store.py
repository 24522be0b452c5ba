"""The interface to wherever a game is kept."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core.errors import Refused
from starkeel.storage.log import Log

Notes = Mapping[str, Any]  # plain data that may change, such as orders that wait for their round


class Overtaken(Refused):
    """Somebody else has changed the game first. Opening it again is all that is needed."""


class FileKind(NamedTuple):
    """What a store holds, such as a battle or a campaign."""

    name: str
    mark: bytes  # four bytes that tell its files from others
    version: int  # the newest format that is understood


class Store(ABC):
    """Holds one secret, its log and some notes. Every change is whole, or does not happen.

    `path` is what messages call the store. Only for a file is it also a place on disk.
    """

    def __init__(self, path: Path, kind: FileKind) -> None:
        self.path = path
        self.kind = kind

    @abstractmethod
    def create(self, log: Log, notes: Notes | None = None) -> None:
        """Put a new game into the store. One that is there already is never overwritten."""

    @abstractmethod
    def read(self) -> tuple[Log, dict[str, Any]]:
        """The log and the notes, as copies that the caller may add to."""

    @abstractmethod
    def write(self, log: Log, saved: int, notes: Notes, relied_on: Notes) -> None:
        """Add the log's entries after the first `saved`, and set some notes.

        This is Refused if somebody else has added to the log, or if a note that was `relied_on`
        no longer has that value. A note that is missing counts as None.
        """

    @abstractmethod
    def swap_note(self, key: str, old: Any, new: Any) -> bool:
        """Set one note if it still has its `old` value, whatever the log has gained meanwhile."""

    @abstractmethod
    def delete(self) -> None:
        """Throw the game away."""

    def _check_unchanged(
        self, last_seal: str, expected_seal: str, notes: Notes, relied_on: Notes
    ) -> None:
        """The check that every `write` makes against what the store now holds."""
        note_changed = any(notes.get(key) != value for key, value in relied_on.items())
        if last_seal != expected_seal or note_changed:
            raise Overtaken(
                f"another command has just changed {self.path}, so this one has done nothing"
            )
