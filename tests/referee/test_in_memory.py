"""A game whose store is handed in."""

import json
from random import Random

from referee.games import SECRET, code_for, every_ruleset, random_orders, three_sides

import starkeel
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game
from starkeel.referee.game_file import BATTLE
from starkeel.storage.memory_store import MemoryStore


def play_whole_game(location, name):
    """The game is opened afresh for each step. Returns its export and a side's whole report."""
    ship = Game.create(location, three_sides(name), secret=SECRET).ship_names()[0]
    random_orders(Game(location), 0, Random(1))
    Game(location).receive([("a code", code_for(Game(location), 1, {}))])
    Game(location).lock()
    Game(location).resolve(mix="4127")
    Game(location).edit(ship, {"full hull": 999})
    Game(location).undo(keep_edits=True)
    Game(location).resolve(rounds=2)
    game = Game(location)
    if not game.over:
        game.end()
    return export(game), starkeel.report(game.report(0, whole=True))


@every_ruleset
def test_a_whole_game_in_memory_makes_no_file_and_goes_as_on_disk(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exported, report = play_whole_game(MemoryStore(BATTLE), name)
    assert list(tmp_path.iterdir()) == []
    assert verify(json.loads(exported)).replayed
    assert (exported, report) == play_whole_game("on-disk.game", name)
