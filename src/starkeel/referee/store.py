"""One SQLite file that holds a secret, its log and some notes. Every change is whole, or does not happen."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core.errors import Refused, Unusable
from starkeel.files.saving import write_file
from starkeel.referee.log import Entry, Log
from starkeel.referee.secret import Secret, canonical

TABLES = """
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, data TEXT NOT NULL, seal TEXT NOT NULL);
CREATE TABLE papers (number INTEGER, name TEXT, packed BLOB NOT NULL, PRIMARY KEY (number, name));
"""
PATIENCE = 10  # seconds to wait for another command to finish writing
PAPER_BYTES = 200_000_000  # once unpacked


class Kind(NamedTuple):
    """A kind of file. `mark` is its SQLite application id, and `version` the newest format that is understood."""

    name: str
    mark: bytes
    version: int

    @property
    def application_id(self) -> int:
        return int.from_bytes(self.mark, "big")


@dataclass(frozen=True)
class Store:
    """No connection outlives a call. Notes are plain data that may change, such as orders before the lock."""

    path: Path
    kind: Kind

    def create(self, log: Log) -> None:
        """Never overwrites."""
        with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"PRAGMA application_id = {self.kind.application_id}")
            db.execute(f"PRAGMA user_version = {self.kind.version}")
            db.executescript(TABLES)
            _write(db, log.entries, {"secret": log.secret.text})
            write_file(self.path, db.serialize(), overwrite=False)

    def read(self) -> tuple[Log, dict[str, Any]]:
        """The log and the notes. An entry's papers are read when they are asked for."""
        with self._transaction("BEGIN") as db:
            notes, names = _notes(db), dict[int, list[str]]()
            for number, name in db.execute("SELECT number, name FROM papers"):
                names.setdefault(number, []).append(name)
            entries = [
                Entry(number, text, seal, _Papers(self, number, names.get(number, [])))
                for number, text, seal in db.execute("SELECT number, data, seal FROM log ORDER BY number")
            ]
            log = Log(Secret(notes.pop("secret")), entries)
            if not log.is_sealed() or max(names, default=0) >= len(entries):
                raise sqlite3.DatabaseError
            return log, notes

    def write(self, log: Log, saved: int, notes: Mapping[str, Any], relied_on: Mapping[str, Any]) -> None:
        """Add the entries after the first `saved`, and set some notes.

        It is refused if another command has added to the log, or changed a note that was `relied_on`.
        """
        with self._transaction("BEGIN IMMEDIATE") as db:
            now, (length,) = _notes(db), db.execute("SELECT count(*) FROM log").fetchone()
            if length != saved or any(now.get(key) != value for key, value in relied_on.items()):
                raise Refused(f"another command has just changed {self.path}, so this one has done nothing")
            _write(db, log.entries[saved:], notes)

    def paper(self, number: int, name: str) -> Any:
        with self._transaction("BEGIN") as db:
            (packed,) = db.execute("SELECT packed FROM papers WHERE number = ? AND name = ?", (number, name)).fetchone()
            inflater = zlib.decompressobj()
            text = inflater.decompress(packed, PAPER_BYTES)
            if not inflater.eof:
                raise zlib.error
            return json.loads(text)

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():
            raise Unusable(f"there is no {self.kind.name} at {self.path}")
        try:
            with contextlib.closing(
                sqlite3.connect(self.path.absolute(), timeout=PATIENCE, isolation_level=None)
            ) as db:
                db.execute(begin)
                self._check_format(db)
                yield db
                db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise Unusable(f"cannot use {self.path}: {error}. Nothing in it has changed.") from None
        except (sqlite3.Error, zlib.error, ValueError, KeyError, TypeError, RecursionError):
            raise Unusable(f"{self.path} is not a Starkeel {self.kind.name}, or is damaged") from None

    def _check_format(self, db: sqlite3.Connection) -> None:
        (mark,), (version,) = (db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version"))
        if mark != self.kind.application_id:
            raise Unusable(f"{self.path} is not a Starkeel {self.kind.name}")
        if version > self.kind.version:
            known = f"this Starkeel reads up to version {self.kind.version}"
            raise Unusable(f"{self.path} is in format version {version}, and {known}: upgrade Starkeel")


def _notes(db: sqlite3.Connection) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM notes")}


def _write(db: sqlite3.Connection, entries: Sequence[Entry], notes: Mapping[str, Any]) -> None:
    db.executemany("REPLACE INTO notes VALUES (?, ?)", [(key, json.dumps(value)) for key, value in notes.items()])
    for entry in entries:
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.number, entry.text, entry.seal))
        papers = [(entry.number, name, zlib.compress(canonical(paper))) for name, paper in entry.papers.items()]
        db.executemany("INSERT INTO papers VALUES (?, ?, ?)", papers)


class _Papers(Mapping[str, Any]):
    """To ask for one that is missing is to find the file damaged."""

    def __init__(self, store: Store, number: int, names: Sequence[str]) -> None:
        self.store, self.number, self.names = store, number, names
        self.read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.read:
            self.read[name] = self.store.paper(self.number, name)
        return self.read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)
