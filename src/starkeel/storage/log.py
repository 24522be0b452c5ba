"""A game's log: sealed entries that are only ever added to. An undo is one more entry."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from starkeel.storage.secret import Secret, canonical_json


@dataclass(frozen=True)
class Entry:
    """One step of a game. Its `data` is sealed and exported.

    Its `attachments` are what came of the step, such as a state. They are not sealed or exported.
    """

    number: int
    text: str  # `data` as canonical JSON, which is what the seal covers
    seal: str
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def data(self) -> Mapping[str, Any]:
        """The text, parsed when first wanted. Most commands need only the last few entries."""
        data: Mapping[str, Any] = json.loads(self.text)
        return data

    @cached_property
    def kind(self) -> str:
        """The first value in the text, which is found without parsing the rest."""
        return self.text.removeprefix('{"kind":"').partition('"')[0]

    def __getitem__(self, key: str) -> Any:
        return self.data[key]


class Log:
    """A secret and the entries that it has sealed. Iterating gives every entry, undone or not."""

    def __init__(self, secret: Secret, entries: Sequence[Entry] = ()) -> None:
        self.secret = secret
        self.entries = list(entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    @property
    def last_seal(self) -> str:
        """The seal that fixes all of the log so far. Before any entry, it is the commitment."""
        return self.entries[-1].seal if self.entries else self.secret.commitment

    def add(self, kind: str, data: Mapping[str, Any], **attachments: Any) -> Entry:
        text = canonical_json({"kind": kind, **data}).decode()
        seal = self.secret.seal(self.last_seal, text)
        entry = Entry(len(self.entries), text, seal, attachments)
        self.entries.append(entry)
        return entry

    def is_sealed(self) -> bool:
        """Are there entries, each in its place and as it was when it was added?"""
        previous = self.secret.commitment
        for number, entry in enumerate(self.entries):
            if entry.number != number or entry.seal != self.secret.seal(previous, entry.text):
                return False
            previous = entry.seal
        return bool(self.entries)

    def undo(self, entry: Entry, **data: Any) -> Entry:
        """Take back this entry and all that follow it."""
        return self.add("undo", {"from": entry.number, **data})

    def in_force(self, *kinds: str) -> list[Entry]:
        """The entries that have not been undone: all of them, or those of some kinds."""
        kept: list[Entry] = []
        for entry in self.entries:
            if entry.kind == "undo":
                while kept and kept[-1].number >= entry["from"]:
                    kept.pop()
            else:
                kept.append(entry)
        return [entry for entry in kept if not kinds or entry.kind in kinds]
