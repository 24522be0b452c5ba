"""Edits under the sheet's names, how they are reported, and what an undo does with them."""

import json
import re

import pytest
from referee.games import duel, every_ruleset, examples, three_sides

import starkeel
from starkeel.authoring.folders import load_ruleset
from starkeel.authoring.scaffold import scaffold
from starkeel.core.errors import Refused, Unusable
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game


def facts(game, name):
    return next(mark.facts for mark in game.report(referee=True).ships_seen if mark.name == name)


def verifies(game):
    if not game.over:
        game.end()
    return verify(json.loads(export(game))).history.round == game.round


@every_ruleset
def test_the_form_has_no_internals_and_takes_back_each_of_its_values(start, name):
    for example in examples(name):
        game = start(
            [example, starkeel.load(f"{name}:{example.rules.ruleset.demo[1]}")], allow_illegal=True
        )
        ship = game.ship_names()[0]
        values = game.edit_form(ship).values()
        assert list(values)[:4] == ["name", "status", "hull", "full hull"]
        assert [
            key for key in values if re.search(r"_|\w\.\w|^(dx|dy|gap|fled|backed)$", key)
        ] == []
        game.edit(ship, values)
        assert game.edit_form(ship).values() == values
    assert list(game.edit_form().values()) == ["round limit"]
    assert verifies(game)


def test_a_rule_system_without_a_form_offers_what_its_sheet_names(start, tmp_path, monkeypatch):
    monkeypatch.setattr("starkeel.rulesets._from_folders", {})
    scaffold(tmp_path / "dinghies")
    combat = tmp_path / "dinghies" / "combat.py"
    combat.write_text(
        combat.read_text().replace("    armor: int\n", "    armor: int\n    scratch: int = 0\n")
    )
    load_ruleset(tmp_path / "dinghies")
    game = start(["dinghies:cutter", "dinghies:brawler"])
    assert [key.lower() for key in game.edit_form("Cutter").values()] == [
        "name",
        "status",
        "hull",
        "full hull",
        "armor",
    ]
    game.edit("Cutter", {"armor": 4, "scratch": 2})
    assert (game.values("Cutter")["armor"], game.values("Cutter")["scratch"]) == ("4", "2")


def test_a_part_with_no_health_is_destroyed_and_can_be_mended(start):
    game = start()
    gun = "Medium Energy Cannon 1"
    new = game.values("Picket")
    game.edit("Picket", {f"{gun} health": 0})
    assert "Medium Energy Cannon (destroyed)" in facts(game, "Picket")["externals"]
    assert gun not in [field.key for field in game.forms(0)["Picket"]]
    game.edit(
        "Picket",
        {f"{gun} health": game.edit_form("Picket").values()["Medium Energy Cannon 2 health"]},
    )
    assert game.values("Picket") == new


def test_a_module_is_damaged_by_its_name(start):
    game = start(three_sides("guide")[:2])
    ship = game.ship_names()[0]
    line = next(key for key in game.edit_form(ship).values() if key.endswith(" damage"))
    assert game.edit(ship, {line: 1}) == f"{ship}: {line} from 0 to 1."
    assert facts(game, ship)["damaged"].startswith(line.removesuffix(" damage"))
    with pytest.raises(Unusable, match="whole number from 0"):
        game.edit(ship, {line: 999})


def test_a_system_is_damaged_by_its_name(start):
    game = start(three_sides("starships")[:2])
    ship = game.ship_names()[0]
    game.edit(ship, {"engines damaged": "yes", "sensors damaged": "yes"})
    game.edit(ship, {"engines damaged": "no"})
    assert facts(game, ship)["damaged"] == "sensors"


@every_ruleset
def test_hull_and_status_never_disagree(start, name):
    game = start(three_sides(name))
    ship = game.ship_names()[0]

    def after(values):
        game.edit(ship, values)
        return game.values(ship)["status"], game.values(ship)["hull"]

    assert after({"hull": 0}) == ("destroyed", "0")
    assert after({"hull": 3}) == ("fighting", "3")
    assert after({"status": "destroyed"}) == ("destroyed", "0")
    assert after({"status": "fighting"}) == ("fighting", "1")
    with pytest.raises(Unusable, match="no hull"):
        game.edit(ship, {"status": "fighting", "hull": 0})
    game.resolve(rounds=3)
    assert verifies(game)


def test_an_edit_is_told_in_one_round_and_the_next_points_to_it(start):
    game = start(duel(60))
    game.resolve()
    game.edit("Picket", {"hull": 5}, note="A mine.")
    assert "A mine." in starkeel.report(game.report(0))
    game.resolve()
    first = starkeel.report(game.report(0, round=1))
    second = starkeel.report(game.report(0, round=2))
    assert "A mine." in first
    assert "A mine." not in second
    assert "(was" not in second
    assert "See the report of round 1 for 1 change made by the referee." in second


def test_the_full_log_has_the_edits_that_were_taken_back(start):
    game = start()
    game.edit("Picket", {"hull": 5}, note="A mine.")
    game.undo(step=True)
    assert "A mine." not in starkeel.report(game.report(1))
    game.end()
    assert any("taken back" in line and "A mine." in line for line in game.full_log().summary)


def test_the_full_log_has_an_edit_as_often_as_it_was_made(start):
    game = start()
    for north in (5, 0, 5):
        game.edit("Picket", {"y": north})
    game.end()
    assert game.full_log().summary.count("The referee edits. Picket: y from 0 to 5.") == 2


def test_a_round_of_launches_is_headed_by_them(start):
    game = start([starkeel.load("proposed:home-guard"), starkeel.load("proposed:raider")])
    craft = next(mark.name for mark in game.report(0).ships_seen if mark.status == "stowed")
    game.give(0, {craft: {"launch": True}})
    game.resolve()
    assert any(line.startswith("Launched: ") and craft in line for line in game.report(0).summary)


@every_ruleset
def test_nothing_is_said_to_change_only_when_nothing_does(start, name):
    game = start(three_sides(name))
    while game.round < 4 and not game.over:
        game.resolve()
        report = game.report(0)
        is_still = not report.lines and report.frames[0] == report.ships_seen
        assert ("Nothing is seen to happen" in starkeel.report(report)) == is_still
        in_full = starkeel.report(game.report(0, rolls=True))
        assert ("Nothing is seen to change" in in_full) == is_still


@pytest.fixture
def edited(start):
    game = start(duel(60))
    game.resolve()
    game.edit("Picket", {"hull": 5}, note="A mine.")
    game.add(1, duel()[0])
    return game


def test_an_undo_says_what_it_drops_and_the_edits_can_be_applied_again(edited):
    edited.give(0, {})
    mine, newcomer, orders = edited.undo_drops()
    assert ("A mine." in mine, "added to Raider" in newcomer, "Picket for round 2" in orders) == (
        True,
        True,
        True,
    )
    edited.undo()
    edited.resolve()
    game = Game(edited.store.path)
    assert len(game.dropped_edits()) == len(game.redo_edits()) == 2
    assert (game.values("Picket (A)")["hull"], len(game.ship_names())) == ("5", 3)
    with pytest.raises(Refused, match="no dropped edit"):
        game.redo_edits()
    assert verifies(game)


def test_an_undo_can_keep_the_edits(edited):
    edited.undo(keep_edits=True)
    assert (edited.round, edited.values("Picket (A)")["hull"], edited.dropped_edits()) == (
        0,
        "5",
        [],
    )
    assert verifies(edited)


def test_dropped_edits_are_not_offered_once_the_game_has_passed_them_or_after_a_step(edited):
    edited.undo(step=True)
    assert edited.dropped_edits() == []
    edited.undo()
    edited.resolve(rounds=2)
    assert edited.dropped_edits() == []


def test_an_edit_that_no_longer_applies_is_named(edited):
    edited.undo()
    edited.edit("Picket", {"name": "Sentry"})
    added, failed = edited.redo_edits()
    assert "added to Raider" in added
    assert "A mine." in failed
    assert 'unknown ship "Picket"' in failed


def test_a_side_that_is_named_after_a_ship_does_not_give_it_away(start):
    game = start(["proposed:picket", "proposed:raider"])
    game.edit("Raider", {"x": 900})
    for told in (game.report(0), game.report()):
        assert "Raider" not in starkeel.report(told) + json.dumps(told.data())
    assert "Raider" not in starkeel.player_page(game, 0)
    assert (game.title_for(), game.title_for(0)) == ("Side A v Side B", "Picket v Side B")
    assert game.report(referee=True).title == "Picket v Raider: the opening"
    game.edit("Raider", {"x": game.values("Picket")["x"], "y": 1})
    assert game.title_for(0) == "Picket v Raider"


def test_fleets_and_titles_keep_the_names_that_they_were_given(start):
    fleets = [
        Fleet(name, Fleet.of(design).berths)
        for name, design in zip(("Red", "Blue"), duel(900), strict=True)
    ]
    assert start(fleets).title_for() == "Red v Blue"
    assert start(duel(900), title="Ambush").title_for() == "Ambush"
