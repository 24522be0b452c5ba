"""Whatever a reader is given, it soon ends in a result or a refusal in words, and takes little
memory.
"""

import contextlib
import json
import sqlite3
import zlib
from random import Random

import pytest
from fuzzing import BYTES, altered, garbled, outcome
from referee.games import code_for, every_ruleset, random_orders, three_sides

from starkeel.files import codes
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.exports import export, read_export, verify
from starkeel.referee.game import Game
from starkeel.referee.order_templates import order_template
from starkeel.referee.reports.report import Report
from starkeel.storage import sqlite_store
from starkeel.storage.order_messages import PREFIX
from starkeel.web.offline.battle_page import player_page


@every_ruleset
def test_order_codes_and_what_they_order(start, name):
    game = start(three_sides(name))
    random = Random(1)
    found = set()
    for _ in range(10):
        slip = game.heading(0) | {"ships": random_orders(game, 0, random)}
        odd = [slip | {"ships": altered(slip["ships"], random)}, altered(slip, random)]
        for text in (
            *(codes.encode(data, PREFIX) for data in odd),
            garbled(codes.encode(slip, PREFIX), random),
        ):
            found.add(outcome(game.receive, [("the code", text)]))
    game.resolve()
    assert found == {"read", "refused"}


@every_ruleset
def test_order_files(start, name):
    game = start(three_sides(name))
    random = Random(2)
    lines = [line for line in order_template(game, 0).splitlines() if not line.startswith("##")]
    found = set()
    for _ in range(15):
        text = "\n".join(
            line.removeprefix("# ") if random.random() < 0.1 else line.partition("#")[0]
            for line in lines
        )
        found.add(outcome(game.receive, [("the file", garbled(text, random))]))
    game.resolve()
    assert "refused" in found


@pytest.mark.parametrize(
    "text",
    [
        "SKO1:" * 100_000,
        "SKO1:" + "A" * 900_000,
        "\n" * 900_000 + "SKO1:A",
        " " * 900_000,
        "x" * 1_000_001,
    ],
    ids=["many codes", "long code", "blank lines", "spaces", "too long"],
)
def test_a_huge_message_is_refused(start, text):
    assert outcome(start().receive, [("the message", text)]) == "refused"


def test_a_huge_key_is_not_repeated_in_the_refusal(start):
    assert outcome(start().receive, [("the file", "9" * 5000 + " x = 1")]) == "refused"


def test_a_code_that_expands_without_end_is_refused(start):
    game = start()
    assert outcome(game.receive, [("the code", code_for(game, 0, "0" * BYTES))]) == "refused"


def test_typed_dice_play_a_whole_round_or_none(start):
    game = start()
    random = Random(3)
    for _ in range(60):
        before = game.round
        text = " ".join(str(random.randint(1, 6)) for _ in range(random.randint(1, 8)))
        text = garbled(text, random) if random.random() < 0.5 else text
        played = outcome(lambda typed: game.resolve(dice=parse_faces(typed)), text) == "read"
        assert Game(game.store.path).round == before + played
    assert game.round


def well_used(game):
    """With an entry of every kind."""
    random_orders(game, 0, Random(4))
    game.lock()
    game.resolve(mix="7")
    game.edit(game.ship_names()[0], {"hull": 5})
    game.add(1, game.setup.matchup.designs[0])
    game.resolve()
    game.undo()
    random_orders(game, 1, Random(5))
    return game


def play_on(path):
    game = Game(path)
    Report(game.history, 0, whole=True).document()
    player_page(game, 1)
    game.resolve()
    return game.log.entries[-1].seal


def test_a_game_file_with_damaged_bytes(start):
    path = well_used(start()).store.path
    random = Random(6)
    found = set()
    whole = path.read_bytes()
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(60):
        place = random.choice(used)
        path.write_bytes(
            whole[:place] + random.randbytes(1) + whole[place + random.choice([1, 1, 1, 999]) :]
        )
        found.add(outcome(play_on, path))
    assert found == {"read", "refused"}


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM log",
        "DELETE FROM log WHERE number = 1",
        "DELETE FROM log WHERE number > 2",
        "DELETE FROM papers WHERE name = 'state'",
        "DELETE FROM notes WHERE key = 'secret'",
        "UPDATE notes SET value = replace(value, '5a', '5b')",
        "UPDATE log SET data = replace(data, 'Picket', 'Pocket')",
        "UPDATE log SET data = '[]'",
        "UPDATE papers SET packed = substr(packed, 1, length(packed) - 1)",
        "DROP TABLE papers",
    ],
)
def test_a_game_with_rows_changed_or_missing_is_refused(start, damage):
    path = well_used(start()).store.path
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute(damage)
    assert outcome(play_on, path) == "refused"


def test_a_paper_is_unpacked_only_up_to_the_limit(start, monkeypatch):
    path = start().store.path
    monkeypatch.setattr(sqlite_store, "ATTACHMENT_BYTES", 1_000_000)
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE papers SET packed = ?", [zlib.compress(bytes(2 * BYTES))])
    assert outcome(play_on, path) == "refused"


@every_ruleset
def test_no_altered_export_is_verified(start, tmp_path, name):
    game = well_used(start(three_sides(name)[:2]))
    random = Random(7)
    path = tmp_path / "export.json"
    game.end()
    text = export(game)
    data = json.loads(text)
    seals = [game.log.entries[-1].seal]
    for _ in range(12):
        odd = data | {"log": altered(data["log"], random)}
        path.write_text(
            garbled(text, random) if random.random() < 0.2 else json.dumps(odd), encoding="utf-8"
        )
        if outcome(lambda: verify(read_export(path), seals).document()) == "read":
            assert read_export(path) == data
