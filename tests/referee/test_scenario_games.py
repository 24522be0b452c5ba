"""Refereed games that begin from a scenario."""

import json

import pytest
from referee.games import every_ruleset
from scenario_builders import chase, getaway, ships

import starkeel
from starkeel.core.battle.state import Status
from starkeel.referee.game import Game


def told(report):
    return " ".join(starkeel.report(report).split())


def test_each_side_reads_its_own_briefing(start):
    data = getaway(briefing="The mail must go through.")
    data["sides"][0]["briefing"] = "Run!"
    game = start([data])
    assert game.title_for() == "The Chase"
    assert "The mail must go through. Run!" in told(game.report("Runner"))
    assert "Run!" not in told(game.report("Hunters"))
    assert "Victory for Hunters if Mule is destroyed." in told(game.report())


@every_ruleset
def test_an_objective_ends_the_game_and_it_verifies(start, name):
    game = start([chase(name, {"objectives": [{"lasts": "Mule", "rounds": 1}]})])
    game.edit("Mule", {"full hull": 5000, "hull": 5000})
    game.resolve(until="end")
    game = Game(game.store.path)
    assert game.report().outcome == "Runner wins in 1 round: Mule lasts 1 round."
    assert "Edit after round 0" in told(starkeel.verify(json.loads(starkeel.export(game))))


def test_an_edit_can_meet_an_objective_and_take_that_back(start):
    game = start([getaway()])
    game.add("Hunters", "proposed:dart")  # the battle is mustered again
    game.edit("Mule", {"hull": 0})
    assert game.winners == [1]
    game.edit("Mule", {"hull": 5})
    assert not game.over


def test_a_ship_that_is_removed_has_not_got_away(start):
    game = start([getaway()])
    game.remove("Mule")
    assert not game.over
    game = start([getaway()])
    game.remove_side("Runner")
    assert game.winners == [1]


def test_a_fleet_over_its_budget_is_named_when_the_game_is_verified(start):
    game = start([chase(budget=145)], allow_illegal=True)
    game.end()
    assert "allowed to fight anyway: Runner" in told(
        starkeel.verify(json.loads(starkeel.export(game)))
    )


@pytest.mark.parametrize("difficulty", ["hard", "easy"])
def test_the_computer_runs_when_running_wins(start, difficulty):
    game = start([getaway(range=60)], computer="Runner", difficulty=difficulty)
    game.resolve(until="end")
    assert game.winners == [0]
    assert game.battle().ships[0].status == Status.LEFT


def test_the_computer_goes_for_the_ship_that_matters(start):
    decoys = [ships("guide:kestrel", 4), ships("guide:pathfinder", name="Mule")]
    runner = {"ships": decoys, "orders": {"hold": True}}
    hunters = {"ships": [ships("guide:corsair", 3)], "objectives": [{"destroyed": "Mule"}]}
    game = start([chase("guide", runner, hunters)], computer="Hunters")
    game.resolve(until="end")
    assert game.report().outcome.endswith("Mule is destroyed.")
