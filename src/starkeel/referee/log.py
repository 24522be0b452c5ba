"""A game's history: sealed entries that are only ever added to. An undo is one more entry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from starkeel.referee.secret import Secret


@dataclass(frozen=True)
class Entry:
    """`data` is sealed and exported. `papers` are what came of it, such as a state, and are neither."""

    number: int
    data: Mapping[str, Any]
    seal: str
    papers: Mapping[str, Any] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        return str(self.data["kind"])

    def __getitem__(self, key: str) -> Any:
        return self.data[key]


class Log:
    """Iterating gives every entry, undone or not."""

    def __init__(self, secret: Secret, entries: Sequence[Entry] = ()) -> None:
        self.secret = secret
        self.entries = list(entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def add(self, kind: str, data: Mapping[str, Any], **papers: Any) -> Entry:
        sealed = {"kind": kind, **data}
        previous = self.entries[-1].seal if self.entries else self.secret.commitment
        self.entries.append(Entry(len(self.entries), sealed, self.secret.seal(previous, sealed), papers))
        return self.entries[-1]

    def is_sealed(self) -> bool:
        """Are there entries, each in its place and as it was when it was added?"""
        seals = [self.secret.commitment, *(entry.seal for entry in self.entries)]
        return bool(self.entries) and all(
            (entry.number, entry.seal) == (number, self.secret.seal(seals[number], entry.data))
            for number, entry in enumerate(self.entries)
        )

    def undo(self, entry: Entry, **data: Any) -> Entry:
        """Take back this entry and all that follow it."""
        return self.add("undo", {"from": entry.number, **data})

    def standing(self, *kinds: str) -> list[Entry]:
        """The entries that have not been undone: all of them, or those of some kinds."""
        found: list[Entry] = []
        for entry in self.entries:
            if entry.kind == "undo":
                found = [earlier for earlier in found if earlier.number < entry["from"]]
            else:
                found.append(entry)
        return [entry for entry in found if not kinds or entry.kind in kinds]
