import contextlib
import json
import shutil
import sqlite3
from pathlib import Path
from random import Random

import pytest
from referee.games import SAVED, SECRET

from starkeel.core.errors import Refused, Unusable
from starkeel.storage.log import Log
from starkeel.storage.sqlite_store import SqliteStore
from starkeel.storage.store import FileKind

NOTES = {"orders of side 0": {"Picket": {"move_to": [4, 5]}}, "dice after entry 1": [3, 5]}


@pytest.fixture
def store(tmp_path):
    store = SqliteStore(tmp_path / "small", FileKind("battle", b"SKbt", 2))
    log = Log(SECRET)
    log.add("start", {}, **{"view 0": "ours", "view 1": "theirs"})
    store.create(log)
    log.add("lock", {})
    store.write(log, 1, NOTES, {})
    return store


def contents(store):
    log, notes = store.read()
    return [(entry.text, dict(entry.attachments)) for entry in log], notes


def run_sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_no_flipped_bit_changes_what_is_read(store):
    whole = store.path.read_bytes()
    expected = contents(store)
    assert expected[1] == NOTES
    random = Random(1)
    used = [place for place, byte in enumerate(whole) if byte]
    refused = 0
    for place in used:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << random.randrange(8)
        store.path.write_bytes(damaged)
        try:
            assert contents(store) == expected, place
        except Unusable:
            refused += 1
    assert refused > len(json.dumps(NOTES))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE notes SET value = '[3, 4]' WHERE key LIKE 'dice%'",
        "UPDATE notes SET key = 'orders of side 1' WHERE key LIKE 'orders%'",
        "DELETE FROM notes WHERE key LIKE 'orders%'",
        "DELETE FROM notes WHERE key != 'secret'",
        "INSERT INTO notes VALUES ('revealed', 'true')",
        "UPDATE notes SET value = replace(value, '5a', '5q')",
        "DELETE FROM log WHERE number = 1",
        "DELETE FROM papers WHERE name = 'view 1'",
    ],
)
def test_damage_is_noticed_and_no_write_seals_it_in(store, damage):
    log, _ = store.read()
    run_sql(store.path, damage)
    with pytest.raises(Unusable, match="damaged"):
        store.read()
    with pytest.raises(Unusable, match="damaged"):
        store.write(log, 2, {"more": 1}, {})


def test_format_1_is_left_alone_by_reading_and_brought_up_to_date_by_the_first_write(tmp_path):
    path = Path(shutil.copy(SAVED / "version-1.game", tmp_path))
    store = SqliteStore(path, FileKind("battle", b"SKbt", 2))
    before = path.read_bytes()
    entries, notes = contents(store)
    log, _ = store.read()
    with pytest.raises(Refused):
        store.write(log, len(entries), {"more": 1}, {"relied on": "something else"})
    assert path.read_bytes() == before

    store.write(log, len(entries), {"more": 1}, {})
    assert run_sql(path, "PRAGMA user_version") == [(2,)]
    assert contents(store) == (entries, notes | {"more": 1})
    run_sql(path, "DELETE FROM notes WHERE key LIKE 'orders%'")
    with pytest.raises(Unusable, match="damaged"):
        store.read()
