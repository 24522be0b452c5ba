"""Starting places, ranges and cloaks, and the scenarios that come with each rule system."""

from pathlib import Path

import pytest
from scenario_builders import chase, loaded, ships, side

import starkeel
from starkeel.core.errors import Unusable
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import Matchup
from starkeel.files.loading import naming
from starkeel.files.no_code import read_no_code
from starkeel.nocode import games
from starkeel.rulesets import ruleset, ruleset_names

BUILT_IN = [f"{name}:{each}" for name in ruleset_names() for each in ruleset(name).scenarios]


def begun(data):
    matchup = Matchup(loaded(data), as_listed=True)
    battle = matchup.muster()
    matchup.ruleset.begin(Seeded(0), battle)
    return battle


@pytest.mark.parametrize("system", ["proposed", "loe", "sphere"])
def test_on_a_plane_sides_start_at_the_range_or_at_their_places(system):
    mule, _, hunter, _ = begun(chase(system, range=17)).ships
    assert (hunter.x - mule.x, hunter.y - mule.y) == (17, 0)

    runner = {"place": [5, -7], "places": {"Mule": [-40, 3]}}
    mule, friend, hunter, _ = begun(chase(system, runner, range=17)).ships
    assert (mule.x, mule.y, friend.x, hunter.x) == (-40, 3, 5, 9)


def test_starships_start_at_a_band():
    ships = begun(chase("starships", range="Point Blank")).ships
    assert ships[0].range_to(ships[2]) == ships[3].range_to(ships[1]) == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (chase("guide", range=3), "no ranges"),
        (chase("starships", {"place": [0, 0]}), "no map"),
        (chase("starships", range=3), "unknown range"),
        (chase("proposed", range="long"), "range must be a whole number"),
        (chase("proposed", {"cloaked": "Mule"}), "Mule cannot start cloaked"),
        (chase("guide", {"cloaked": "Mule"}), "Mule cannot start cloaked"),
    ],
)
def test_what_the_rules_lack_is_refused(data, words):
    with pytest.raises(Unusable, match=words):
        starkeel.fight(data)
    assert not starkeel.check(data).legal


def test_only_the_ships_that_are_named_start_cloaked():
    pair = {"ships": [ships("guide:shade", 2)], "cloaked": "Shade 2"}
    assert [ship.cloaked for ship in begun(chase("guide", pair)).ships[:2]] == [False, True]
    pair = {"ships": [ships("starships:smuggler", 2)], "cloaked": "Quiet Word 2"}
    assert [ship.cloak > 0 for ship in begun(chase("starships", pair)).ships[:2]] == [False, True]


@pytest.mark.parametrize("game", ["ironwake", "lanterns", "tenfold"])
def test_a_game_without_code_takes_a_scenario(game):
    system = read_no_code(Path(games.__file__).with_name(f"{game}.toml").read_text(), game)
    first, second = (system.examples[name] for name in system.demo)
    red = side("Red", ships(first, name="Mule"), objectives={"lasts": "Mule", "rounds": 1})
    data = naming(system) | {"sides": [red, side("Blue", ships(second))]}
    movement = system.book["game"].get("movement", {}).get("map")
    if movement == "bands":
        assert begun(data | {"range": system.book["game"]["bands"][1]["name"]}).band == 1
    elif movement == "plane":
        assert [ship.x for ship in begun(data | {"range": 6}).ships] == [-3, 3]
    assert starkeel.fight(data, seed=1, tactics="usual").battle.round == 1


@pytest.mark.parametrize("system", ruleset_names())
def test_each_rule_system_has_two(system):
    assert len(ruleset(system).scenarios) == 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_scenario_is_legal_and_roughly_fair(name):
    assert starkeel.check(name).legal
    result = starkeel.simulate(name, battles=1000, seed=1)
    assert min(result.wins) > 300
    assert result.draws < 150
