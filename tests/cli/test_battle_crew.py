"""Seats and live rounds at a terminal."""

import io

import pytest

from starkeel.referee.game import Game
from starkeel.storage.secret import Secret


@pytest.fixture
def battle(run):
    Game.create("a.game", ["starships:freighter", "starships:fighter"], secret=Secret("ab" * 32))
    return lambda command, *words: run("battle", command, "a.game", *words)


def test_actions_are_named_as_the_form_shows_them(battle):
    assert battle("station", "dex", "Scan target: Kestrel", "attack", "scan_for=damage").status == 0
    assert Game("a.game").orders(0)["Long Odds"]["Dex"] == {
        "action": "scan target",
        "target": "Kestrel",
        "second_action": "attack",
        "second_target": "Kestrel",
        "scan_for": "damage",
    }


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["Dex", "evade"], 'unknown open action "evade"'),
        (["Vale", "intercept", "aid"], "no time left"),
        (["Dex", "attack", "--computer"], "only one"),
    ],
)
def test_what_is_not_open_is_refused(battle, words, reason):
    ran = battle("station", *words)
    assert (ran.status, Game("a.game").orders(0)) == (2, None)
    assert reason in ran.err


def test_a_round_that_is_asked_for_can_be_left_and_taken_up(battle, run, monkeypatch):
    battle("seats", "Dex", "--real-dice")
    monkeypatch.setattr("sys.stdin", io.StringIO("21\n10\n"))
    left = battle("live", "--ask")
    assert left.status == 1
    assert "cannot show 21" in left.err

    # He attacks and then waits, and a natural 1 misses.
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n3\n\n1\n"))
    assert "Attack on Kestrel" in battle("live", "--ask").err
    steps = Game("a.game").log.entries[-1]["live"]["steps"]
    assert [step["faces"] for step in steps if step["kind"] == "roll"] == [[10], [1]]
    battle("end")
    battle("export", "a.json")
    assert run("battle", "verify", "a.json").status == 0
