"""A store that is one SQLite file. The table `papers` holds the entries' attachments."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.files.saving import write_file
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret, canonical_json
from starkeel.storage.store import Notes, Store

CREATE_TABLES = """
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, data TEXT NOT NULL, seal TEXT NOT NULL);
CREATE TABLE papers (number INTEGER, name TEXT, packed BLOB NOT NULL, PRIMARY KEY (number, name));
"""
# The row is matched as well as the index, since a damaged index could lead to an enemy's view.
SELECT_ATTACHMENT = """
SELECT packed FROM papers NOT INDEXED WHERE number = :number AND name = :name
AND rowid = (SELECT rowid FROM papers WHERE number = :number AND name = :name)
"""
FILE_SEAL = "seal of the file"  # the key of the note that holds it
WAIT_SECONDS = 10  # for another command to finish writing
ATTACHMENT_BYTES = 200_000_000  # once unpacked
SIGNS_OF_DAMAGE = (sqlite3.Error, zlib.error, ValueError, KeyError, TypeError, RecursionError)


class SqliteStore(Store):
    """Keeps a game in the file at `path`. No connection outlives a call.

    A file of an older format is read as it is, and brought up to date by its next change.
    """

    def create(self, log: Log, notes: Notes | None = None) -> None:
        with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"PRAGMA application_id = {self._application_id}")
            db.executescript(CREATE_TABLES)
            self._write(db, log.entries, {"secret": log.secret.text, **(notes or {})})
            write_file(self.path, db.serialize(), overwrite=False)

    def read(self) -> tuple[Log, dict[str, Any]]:
        """An entry's attachments are read later, when they are asked for."""
        with self._transaction("BEGIN") as db:
            notes = _read_notes(db)
            names: dict[int, list[str]] = {}
            for number, name in _attachment_names(db):
                names.setdefault(number, []).append(name)
            rows = db.execute("SELECT number, data, seal FROM log ORDER BY number")
            entries = [
                Entry(number, text, seal, _Attachments(self, number, names.get(number, [])))
                for number, text, seal in rows
            ]
            log = Log(_read_secret(notes.pop("secret")), entries)
            if not log.is_sealed() or max(names, default=0) >= len(entries):
                raise sqlite3.DatabaseError
            return log, notes

    def write(self, log: Log, saved: int, notes: Notes, relied_on: Notes) -> None:
        with self._transaction("BEGIN IMMEDIATE") as db:
            stored = _read_notes(db)
            self._check_unchanged(_last_seal(db), log.entries[saved - 1].seal, stored, relied_on)
            self._write(db, log.entries[saved:], {**stored, **notes})

    def swap_note(self, key: str, old: Any, new: Any) -> bool:
        with self._transaction("BEGIN IMMEDIATE") as db:
            stored = _read_notes(db)
            if stored.get(key) != old:
                return False
            self._write(db, [], {**stored, key: new})
            return True

    def delete(self) -> None:
        self.path.unlink()

    def read_attachment(self, number: int, name: str) -> Any:
        with self._transaction("BEGIN") as db:
            (packed,) = db.execute(SELECT_ATTACHMENT, {"number": number, "name": name}).fetchone()
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(packed, ATTACHMENT_BYTES)
            if not unpacker.eof:
                raise zlib.error
            return json.loads(text)

    def _write(self, db: sqlite3.Connection, entries: Sequence[Entry], notes: Notes) -> None:
        """Add some entries, and replace all of the notes."""
        for entry in entries:
            db.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.number, entry.text, entry.seal))
            for name, attachment in entry.attachments.items():
                packed = zlib.compress(canonical_json(attachment))
                db.execute("INSERT INTO papers VALUES (?, ?, ?)", (entry.number, name, packed))
        texts = {key: json.dumps(value) for key, value in notes.items()}
        texts[FILE_SEAL] = _file_seal(db, texts)
        db.execute("DELETE FROM notes")
        db.executemany("INSERT INTO notes VALUES (?, ?)", texts.items())
        db.execute(f"PRAGMA user_version = {self.kind.version}")

    @property
    def _application_id(self) -> int:
        return int.from_bytes(self.kind.mark, "big")

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():
            raise Unusable(f"there is no {self.kind.name} at {self.path}")
        try:
            db = sqlite3.connect(self.path.absolute(), timeout=WAIT_SECONDS, isolation_level=None)
            with contextlib.closing(db):
                db.execute(begin)
                self._check_format(db)
                yield db
                db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise Unusable(f"cannot use {self.path}: {error}. Nothing in it has changed.") from None
        except SIGNS_OF_DAMAGE:
            raise Unusable(
                f"{self.path} is not a Starkeel {self.kind.name}, or is damaged"
            ) from None

    def _check_format(self, db: sqlite3.Connection) -> None:
        (application_id,) = db.execute("PRAGMA application_id").fetchone()
        if application_id != self._application_id:
            raise Unusable(f"{self.path} is not a Starkeel {self.kind.name}")
        version = _format_version(db)
        if version > self.kind.version:
            raise Unusable(
                f"{self.path} is in format version {version}, and this Starkeel reads up to "
                f"version {self.kind.version}: upgrade Starkeel"
            )


def _format_version(db: sqlite3.Connection) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    return int(version)


def _read_notes(db: sqlite3.Connection) -> dict[str, Any]:
    """The notes, if they are as they were last written. Format 1 had no seal to tell by."""
    texts = dict(db.execute("SELECT key, value FROM notes"))
    seal = texts.pop(FILE_SEAL, None)
    is_unsealed_format = _format_version(db) == 1 and seal is None
    if not is_unsealed_format and seal != _file_seal(db, texts):
        raise sqlite3.DatabaseError
    return {key: json.loads(text) for key, text in texts.items()}


def _file_seal(db: sqlite3.Connection, notes: Mapping[str, str]) -> str:
    """A seal on what the log's seals leave out: the notes, its end, and its list of attachments."""
    secret = _read_secret(json.loads(notes["secret"]))
    return secret.digest("file", sorted(notes.items()), _last_seal(db), _attachment_names(db)).hex()


def _read_secret(text: str) -> Secret:
    try:
        return Secret(text)
    except Unusable:
        raise sqlite3.DatabaseError from None


def _last_seal(db: sqlite3.Connection) -> str:
    (seal,) = db.execute("SELECT seal FROM log ORDER BY number DESC LIMIT 1").fetchone()
    return str(seal)


def _attachment_names(db: sqlite3.Connection) -> list[tuple[int, str]]:
    return db.execute("SELECT number, name FROM papers ORDER BY number, name").fetchall()


class _Attachments(Mapping[str, Any]):
    """One entry's attachments, each read when first wanted. A missing one means a damaged file."""

    def __init__(self, store: SqliteStore, number: int, names: Sequence[str]) -> None:
        self._store = store
        self._number = number
        self._names = names
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            self._read[name] = self._store.read_attachment(self._number, name)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
