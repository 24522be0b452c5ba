import copy
import json
from dataclasses import dataclass, field, replace

import pytest
from referee.games import every_ruleset

import starkeel
from starkeel.core.catalog import Row
from starkeel.core.rulebook.rules import Rules
from starkeel.referee.game import Game
from starkeel.referee.state.rules_copy import usable_book
from starkeel.referee.state.setup import rules_from_data, rules_to_data


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_game_plays_the_same_with_its_files_gone_and_the_catalogue_emptied(
    name, start, write, monkeypatch
):
    system = starkeel.ruleset(name)
    files = [write("table.toml", "[rulings]\nround_limit = 40")]
    files += [
        write(f"{example}.toml", system.examples[example].read_bytes()) for example in system.demo
    ]
    usual, orphan = (
        start([starkeel.load(file, house_rules=files[0]) for file in files[1:]]) for _ in range(2)
    )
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
    assert starkeel.verify(json.loads(starkeel.export(orphan))).history.round == usual.round


def saved_rules(system):
    return json.loads(json.dumps(rules_to_data(Rules.as_written(system))))


@every_ruleset
def test_a_copy_gains_each_section_that_is_newer_than_it(name):
    system = starkeel.ruleset(name)
    for kind in system.sections:
        old = saved_rules(system)
        del old["book"]["catalog"][kind.section]
        assert rules_from_data(old).rows(kind) == Rules.as_written(system).rows(kind)


@dataclass(frozen=True, kw_only=True)
class Gadget(Row):
    section = "parts"
    price: int = field(default=0, metadata={"saved_as": "cost"})
    weight: int = 5


def test_a_new_column_takes_its_default_and_a_renamed_one_keeps_its_figure():
    system = replace(starkeel.ruleset("proposed"), sections=(Gadget,))
    vars(system)["book"] = {
        "catalog": {"parts": {"Horn": {"price": 1, "weight": 9}}},
        "rulings": {},
    }
    horn = {"cost": 7, "supplied": ["cost"], "levels": {"2": {"cost": 8}}}
    rules = Rules(
        system, {}, usable_book(system, {"catalog": {"parts": {"Horn": horn}}, "rulings": {}})
    )
    row = rules.row(Gadget, "Horn")
    assert (row.price, row.weight, row.supplied, rules.row(Gadget, "Horn", 2).price) == (
        7,
        5,
        {"price"},
        8,
    )


def test_a_copy_keeps_its_figures_and_loses_a_column_that_is_gone():
    system = starkeel.ruleset("proposed")
    old = saved_rules(system)
    cannon = "Medium Energy Cannon"
    old["book"]["catalog"]["parts"][cannon] |= {system.budget: 77, "glow": 3, "supplied": ["glow"]}
    old["house"] = {"parts": {cannon: {"glow": 4}}}
    assert getattr(rules_from_data(old).row(system.sections[0], cannon), system.budget) == 77


@every_ruleset
def test_a_copy_keeps_its_defaults_and_gains_rulings_and_alternatives(name):
    system = starkeel.ruleset(name)
    for key, ruling in system.book["rulings"].items():
        old = saved_rules(system)
        del old["book"]["rulings"][key]
        assert rules_from_data(old).ruling(key) == ruling["default"]
        if isinstance(ruling["default"], str) and ruling.get("alternatives"):
            former = ruling["alternatives"][0]
            old["book"]["rulings"][key] = ruling | {"default": former, "alternatives": []}
            assert rules_from_data(old).chose(key, former)
            assert not rules_from_data(old).chose(key, ruling["default"])
