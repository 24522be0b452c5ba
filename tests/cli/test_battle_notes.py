"""What `starkeel battle` tells the referee when something is replaced, dropped or not printed."""

import errno
import shlex
import sys

import pytest

from starkeel.referee.game import Game


@pytest.fixture
def battle(run):
    run("battle", "new", "g.game", "loe:resolute", "loe:corsair")
    return lambda command, *more: run("battle", command, "g.game", *more)


def test_replaced_orders_are_named(battle, write):
    first = write("first.toml", "[ships.Resolute]\nhold = true\n")
    second = write("second.toml", "[ships.Resolute]\nrange = 3\n")
    assert "replace" not in battle("orders", first, "--side", "A").err
    ran = battle("orders", second, "--side", "A", "--json")
    assert (ran.status, ran.json["replaced"]) == (0, {"Resolute": ["Resolute, hold: yes"]})
    assert "replace earlier orders from Resolute" in ran.err


def test_an_order_that_an_edit_spoils_is_marked(battle, write):
    battle("edit", "--add", "loe:corsair", "--side", "B")
    battle(
        "orders",
        write("a.toml", '[ships.Resolute]\nhold = true\ntarget = "Corsair"\n'),
        "--side",
        "A",
    )
    assert "“target: Corsair”" in battle("edit", "--ship", "Corsair", "--remove").err
    assert "no longer possible" in " ".join(battle("orders", "--side", "A").out.split())


def test_an_undo_is_previewed_and_its_edits_come_back(battle):
    battle("resolve")
    battle("edit", "--ship", "Resolute", "y=40")
    assert "to 40" in battle("undo", "--preview").out
    assert Game("g.game").round == 1
    ran = battle("undo")
    assert "to 40" in ran.err
    assert "starkeel battle redo-edits g.game" in ran.err
    assert "redo-edits" in battle("resolve").err
    assert battle("redo-edits").status == 0
    assert battle("undo", "--keep-edits").status == 0
    assert (Game("g.game").round, Game("g.game").values("Resolute")["y"]) == (0, "40")


def test_the_main_values_are_those_of_the_form(battle):
    listed = [
        line.split()[0] for line in battle("edit", "--ship", "Resolute").out.splitlines() if line
    ]
    assert listed[:-1] == ["name", "status", "hull", "full_hull", "x", "y", "speed", "barrier"]
    assert "nearest_squared" in battle("edit", "--ship", "Resolute", "--all").out


@pytest.mark.parametrize(
    "command", [["resolve"], ["lock"], ["end"], ["edit", "round_limit=9"], ["resolve", "--json"]]
)
def test_a_change_that_cannot_be_printed_is_said_to_be_saved(run, battle, monkeypatch, command):
    def full_disk(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", full_disk)
        failed = battle(*command)
    assert (failed.status, "was saved" in failed.err) == (2, True)
    again = failed.err.partition("To print it: starkeel ")[2].splitlines()[0]
    printed = run(*shlex.split(again))
    log = Game("g.game").log
    assert (printed.status, len(log.entries)) == (0, 2)
    assert log.entries[-1].seal in printed.out


def test_lines_of_a_message_that_are_not_read_are_named(battle, write):
    message = write("message.txt", "Hi!\n```\n[ships.Resolute]\nhold = true\n```")
    assert 'line 1 ("Hi!")' in battle("orders", message, "--side", "A").err
