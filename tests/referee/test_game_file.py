import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from referee.games import SAVED, duel

import starkeel
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report

# Resolves with a tiny cache, so that pages reach the file before the commit, and dies at one of
# SQLite's steps.
DYING = """
import os, sqlite3, sys
from starkeel.referee.game import Game
game, connect, steps = Game(sys.argv[1]), sqlite3.connect, [0]
def step():
    steps[0] += 1
    if steps[0] == int(sys.argv[2]):
        os._exit(9)
def doomed(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")
    db.set_progress_handler(step, 1)
    return db
sqlite3.connect = doomed
game.resolve(rounds=3)
print(steps[0])
"""


def is_whole(path):
    game = Game(path)
    assert game.battle().round == Report(game.history, 0).last == game.round
    return game.round


def test_a_process_that_dies_in_a_resolve_leaves_a_whole_round(start, tmp_path):
    fresh = start([Fleet.of(design, 12) for design in duel()]).store.path
    path = tmp_path / "copy.game"

    def resolve(dying_at):
        shutil.copy(fresh, path)
        return subprocess.run(
            [sys.executable, "-c", DYING, path, str(dying_at)], capture_output=True, timeout=100
        )

    steps = int(resolve(0).stdout)
    seal = Game(path).log.entries[-1].seal
    journals = 0
    for dying_at in (*Random(1).sample(range(1, steps), 3), steps - 20):
        assert resolve(dying_at).returncode == 9
        journals += Path(f"{path}-journal").exists()
        assert is_whole(path) == 0
        game = Game(path)
        game.resolve(rounds=3)
        assert game.log.entries[-1].seal == seal
    assert journals


def test_a_full_disk_loses_nothing(start, monkeypatch):
    game = start()
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")  # it stays at the present size
        return db

    with (
        monkeypatch.context() as patch,
        pytest.raises(Unusable, match="disk is full. Nothing in it has changed"),
    ):
        patch.setattr(sqlite3, "connect", cramped)
        game.resolve(until=["end"])
    assert is_whole(game.store.path) == game.round == 0
    assert game.resolve().last == 1


def test_of_resolves_at_once_only_one_counts(start):
    path = start().store.path

    def resolve(game):
        with contextlib.suppress(Refused):
            return game.resolve().last

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(resolve, [Game(path) for _ in range(4)]))
    assert (results.count(1), results.count(None), is_whole(path)) == (1, 3, 1)


def test_orders_that_arrive_during_a_resolve_are_not_passed_over(start):
    game = start()
    Game(game.store.path).give(1, {"Raider": {"hold": True}})
    with pytest.raises(Refused, match="another command"):
        game.resolve()


def test_a_newer_format_is_refused_by_name_and_left_untouched(start):
    path = start().store.path
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 7")
    before = path.read_bytes()
    with pytest.raises(Unusable, match="format version 7"):
        Game(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("keep", [0, 50, 5000, None])
def test_what_is_not_a_whole_game_gets_a_plain_message(start, keep):
    path = start().store.path
    path.write_bytes(b"name = 'Picket'" * 99 if keep is None else path.read_bytes()[:keep])
    with pytest.raises(Unusable, match="not a Starkeel battle"):
        Game(path)


def test_a_game_is_never_overwritten_and_opening_makes_none(start, tmp_path):
    with pytest.raises(Unusable, match="already exists"):
        Game.create(start().store.path, duel())
    with pytest.raises(Unusable, match="there is no battle"):
        Game(tmp_path / "typo.game")
    assert not (tmp_path / "typo.game").exists()


def test_a_game_keeps_its_own_rule_data(start, monkeypatch):
    game = start()
    book = json.loads(json.dumps(game.setup.ruleset.book))
    del book["catalog"]["parts"]["Medium Energy Cannon"]
    monkeypatch.setitem(vars(game.setup.ruleset), "book", book)
    game = Game(game.store.path)
    game.resolve(until=["end"])
    assert "catalogue or rulings differ" in verify(json.loads(export(game))).remarks[0]


def test_a_saved_game_of_format_1_opens_and_plays_on(tmp_path):
    game = Game(shutil.copy(SAVED / "version-1.game", tmp_path))
    assert (game.round, game.sides, game.orders(0)) == (
        2,
        ["Picket", "Raider"],
        {"Picket": {"hold": True}},
    )
    assert "Picket's Medium Energy Cannon" in "".join(
        line.text for line in Report(game.history, 0, round=1).lines
    )
    game.resolve(until=["end"])
    assert verify(json.loads(export(game))).history.round == game.round > 2


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_saved_fleet_battle_of_each_rule_system_opens_and_plays_on(name, tmp_path):
    game = Game(shutil.copy(SAVED / f"version-1-{name}.game", tmp_path))
    assert (game.round, len(game.sides), game.over) == (2, 2, False)
    assert Report(game.history, 0, round=2).document()
    game.resolve(until=["end"])
    assert game.over


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_ship_edited_to_no_hull_is_destroyed(name, tmp_path):
    sides = [starkeel.design(f"{name}:{example}") for example in starkeel.ruleset(name).demo]
    game = Game.create(tmp_path / "a.game", sides)
    game.edit(sides[0].name, {"hull": 0})
    assert (game.over, game.winners) == (True, [1])
