"""A game's history: sealed entries that are only ever added to. An undo is one more entry."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from starkeel.storage.secret import Secret, canonical_json


@dataclass(frozen=True)
class Entry:
    """`data` is sealed and exported. `attachments` are what came of it, such as a state, and are
    neither.
    """

    number: int
    text: str  # `data` as canonical JSON, which is what the seal covers
    seal: str
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def data(self) -> Mapping[str, Any]:
        """Parsed when it is first wanted: most commands need only the last few entries of a long
        game.
        """
        data: Mapping[str, Any] = json.loads(self.text)
        return data

    @cached_property
    def kind(self) -> str:
        return self.text.removeprefix('{"kind":"').partition('"')[0]

    def __getitem__(self, key: str) -> Any:
        return self.data[key]


class Log:
    """Iterating gives every entry, undone or not."""

    def __init__(self, secret: Secret, entries: Sequence[Entry] = ()) -> None:
        self.secret = secret
        self.entries = list(entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def add(self, kind: str, data: Mapping[str, Any], **attachments: Any) -> Entry:
        text = canonical_json({"kind": kind, **data}).decode()
        previous = self.entries[-1].seal if self.entries else self.secret.commitment
        self.entries.append(
            Entry(len(self.entries), text, self.secret.seal(previous, text), attachments)
        )
        return self.entries[-1]

    def is_sealed(self) -> bool:
        """Are there entries, each in its place and as it was when it was added?"""
        seals = [self.secret.commitment, *(entry.seal for entry in self.entries)]
        return bool(self.entries) and all(
            (entry.number, entry.seal) == (number, self.secret.seal(seals[number], entry.text))
            for number, entry in enumerate(self.entries)
        )

    def undo(self, entry: Entry, **data: Any) -> Entry:
        """Take back this entry and all that follow it."""
        return self.add("undo", {"from": entry.number, **data})

    def in_force(self, *kinds: str) -> list[Entry]:
        """The entries that have not been undone: all of them, or those of some kinds."""
        found: list[Entry] = []
        for entry in self.entries:
            if entry.kind == "undo":
                while found and found[-1].number >= entry["from"]:
                    found.pop()
            else:
                found.append(entry)
        return [entry for entry in found if not kinds or entry.kind in kinds]
