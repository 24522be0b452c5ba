"""One SQLite file that holds a secret, its log and some notes. Every change is whole, or does not
happen.
"""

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
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret, canonical_json

TABLES = """
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, data TEXT NOT NULL, seal TEXT NOT NULL);
CREATE TABLE papers (number INTEGER, name TEXT, packed BLOB NOT NULL, PRIMARY KEY (number, name));
"""
# The row is matched as well as the index, lest a damaged index hand one side another's paper.
PAPER = """
SELECT packed FROM papers NOT INDEXED WHERE number = :number AND name = :name
AND rowid = (SELECT rowid FROM papers WHERE number = :number AND name = :name)
"""
FILE_SEAL = "seal of the file"  # the key of the note that holds it
PATIENCE = 10  # seconds to wait for another command to finish writing
PAPER_BYTES = 200_000_000  # once unpacked


class FileKind(NamedTuple):
    """A kind of file. `mark` is its SQLite application id, and `version` the newest format that is
    understood.
    """

    name: str
    mark: bytes
    version: int

    @property
    def application_id(self) -> int:
        return int.from_bytes(self.mark, "big")


@dataclass(frozen=True)
class SqliteStore:
    """No connection outlives a call. Notes are plain data that may change, such as orders before
    the lock.
    """

    path: Path
    kind: FileKind

    def create(self, log: Log) -> None:
        """Never overwrites."""
        with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"PRAGMA application_id = {self.kind.application_id}")
            db.executescript(TABLES)
            self._write(db, log.entries, {"secret": log.secret.text})
            write_file(self.path, db.serialize(), overwrite=False)

    def read(self) -> tuple[Log, dict[str, Any]]:
        """The log and the notes. An entry's papers are read when they are asked for."""
        with self._transaction("BEGIN") as db:
            notes = _checked_notes(db)
            names: dict[int, list[str]] = {}
            for number, name in _paper_names(db):
                names.setdefault(number, []).append(name)
            entries = [
                Entry(number, text, seal, _Papers(self, number, names.get(number, [])))
                for number, text, seal in db.execute(
                    "SELECT number, data, seal FROM log ORDER BY number"
                )
            ]
            log = Log(_secret(notes.pop("secret")), entries)
            if not log.is_sealed() or max(names, default=0) >= len(entries):
                raise sqlite3.DatabaseError
            return log, notes

    def write(
        self, log: Log, saved: int, notes: Mapping[str, Any], relied_on: Mapping[str, Any]
    ) -> None:
        """Add the entries after the first `saved`, and set some notes.

        It is refused if another command has added to the log, or changed a note that was
        `relied_on`. A file of an older format is brought up to date by the same transaction.
        """
        with self._transaction("BEGIN IMMEDIATE") as db:
            now = _checked_notes(db)
            moved_on = _last_seal(db) != log.entries[saved - 1].seal
            if moved_on or any(now.get(key) != value for key, value in relied_on.items()):
                raise Refused(
                    f"another command has just changed {self.path}, so this one has done nothing"
                )
            self._write(db, log.entries[saved:], {**now, **notes})

    def _write(
        self, db: sqlite3.Connection, entries: Sequence[Entry], notes: Mapping[str, Any]
    ) -> None:
        """Add some entries, and replace all of the notes."""
        for entry in entries:
            db.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.number, entry.text, entry.seal))
            attachments = [
                (entry.number, name, zlib.compress(canonical_json(paper)))
                for name, paper in entry.attachments.items()
            ]
            db.executemany("INSERT INTO papers VALUES (?, ?, ?)", attachments)
        texts = {key: json.dumps(value) for key, value in notes.items()}
        texts[FILE_SEAL] = _file_seal(db, texts)
        db.execute("DELETE FROM notes")
        db.executemany("INSERT INTO notes VALUES (?, ?)", texts.items())
        db.execute(f"PRAGMA user_version = {self.kind.version}")

    def paper(self, number: int, name: str) -> Any:
        with self._transaction("BEGIN") as db:
            (packed,) = db.execute(PAPER, {"number": number, "name": name}).fetchone()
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
            raise Unusable(
                f"{self.path} is not a Starkeel {self.kind.name}, or is damaged"
            ) from None

    def _check_format(self, db: sqlite3.Connection) -> None:
        (mark,), (version,) = (
            db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
        )
        if mark != self.kind.application_id:
            raise Unusable(f"{self.path} is not a Starkeel {self.kind.name}")
        if version > self.kind.version:
            known = f"this Starkeel reads up to version {self.kind.version}"
            raise Unusable(
                f"{self.path} is in format version {version}, and {known}: upgrade Starkeel"
            )


def _checked_notes(db: sqlite3.Connection) -> dict[str, Any]:
    """The notes, if they are as they were last written. Format 1 had no seal to tell by."""
    texts = dict(db.execute("SELECT key, value FROM notes"))
    seal = texts.pop(FILE_SEAL, None)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if (version, seal) != (1, None) and seal != _file_seal(db, texts):
        raise sqlite3.DatabaseError
    return {key: json.loads(text) for key, text in texts.items()}


def _file_seal(db: sqlite3.Connection, notes: Mapping[str, str]) -> str:
    """Covers what the log's seals cannot: the notes, where the log ends, and its list of papers."""
    secret = _secret(json.loads(notes["secret"]))
    return secret.digest("file", sorted(notes.items()), _last_seal(db), _paper_names(db)).hex()


def _secret(text: str) -> Secret:
    try:
        return Secret(text)
    except Unusable:
        raise sqlite3.DatabaseError from None


def _last_seal(db: sqlite3.Connection) -> str:
    (seal,) = db.execute("SELECT seal FROM log ORDER BY number DESC LIMIT 1").fetchone()
    return str(seal)


def _paper_names(db: sqlite3.Connection) -> list[tuple[int, str]]:
    return db.execute("SELECT number, name FROM papers ORDER BY number, name").fetchall()


class _Papers(Mapping[str, Any]):
    """To ask for one that is missing is to find the file damaged."""

    def __init__(self, store: SqliteStore, number: int, names: Sequence[str]) -> None:
        self.store = store
        self.number = number
        self.names = names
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
