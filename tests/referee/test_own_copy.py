import copy
import json

import pytest

import starkeel
from starkeel.referee.game import Game


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_game_plays_the_same_with_its_files_gone_and_the_catalogue_emptied(name, start, write, monkeypatch):
    system = starkeel.ruleset(name)
    files = [write("table.toml", "[rulings]\nround_limit = 40")]
    files += [write(f"{example}.toml", system.examples[example].read_bytes()) for example in system.demo]
    usual, orphan = (start([starkeel.load(file, house_rules=files[0]) for file in files[1:]]) for _ in range(2))
    usual.resolve(until=["end"])
    for file in files:
        file.unlink()
    book = copy.deepcopy(system.book)
    book["catalog"]["parts"] = {}
    monkeypatch.setitem(vars(system), "book", book)
    orphan = Game(orphan.store.path)
    orphan.resolve(until=["end"])
    ends = [(game.round, [ship.hull for ship in game.battle().ships]) for game in (usual, orphan)]
    assert ends[0] == ends[1]
    assert starkeel.verify(json.loads(starkeel.export(orphan))).course.round == usual.round
