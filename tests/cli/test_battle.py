import io
import json
from pathlib import Path
from random import Random

import pytest
from referee.games import code_for, duel, every_ruleset, random_orders, three_sides

from starkeel.files.saving import save
from starkeel.referee.game import Game


@pytest.fixture
def battle(run):
    """A command on the game `g`, which must end with this status."""

    def battle(command, *arguments, status=0):
        ran = run("battle", command, "g", *arguments)
        assert ran.status == status, ran.err
        return ran

    return battle


@pytest.fixture
def begin(battle, monkeypatch):
    """Start `g` from files, with a known secret, and delete them."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "5a" * size)

    def begin(sides=None):
        files = []
        for side in sides or duel():
            files.append(Path(f"{side.name}.toml"))
            save(side, files[-1])
        ran = battle("new", *files)
        for file in files:
            file.unlink()
        return ran

    return begin


@every_ruleset
def test_a_three_sided_battle_is_played_to_its_end_and_verified(run, battle, begin, write, name):
    thread = [begin(three_sides(name)).out]
    random = Random(1)
    for turn in range(3):
        game = Game("g")
        if game.over:
            break
        write("red.toml", battle("orders", "--template", "--side", "red").out)
        battle("orders", "red.toml")
        battle("orders", code_for(game, 1, random_orders(Game("g"), 1, random)))
        assert battle("orders", "--json").json["waiting"] == ["Gold"]
        thread += [battle("lock").out, battle("resolve", "--mix", turn, "--format", "bbcode").out]
        assert len(battle("pages", "--json").json) == 3
    write("early.json", battle("export").out)
    while not Game("g").over:
        thread.append(battle("resolve", "--until", "loss", "--until", "half-hull").out)
    battle("resolve", status=1)
    battle("export", "final.json")
    write("thread.txt", "\n".join(thread))
    Path("g").rename("away")
    ran = run(
        "battle",
        "verify",
        "final.json",
        "--published",
        "thread.txt",
        "--published",
        "early.json",
        "--json",
    )
    assert (ran.status, ran.json["verified"], ran.json["rounds"]) == (0, True, Game("away").round)
    assert ran.json["published"] > len(thread) and ran.json["rolls"]


def test_the_full_log_is_the_same_from_the_game_and_from_its_export(run, battle, begin):
    begin()
    battle("report", "--full", status=1)
    battle("resolve", "--until", "end")
    battle("export", "final.json")
    battle("export", "g", status=2)
    full = battle("report", "--full").out
    assert "Luckier than" in full
    assert run("battle", "verify", "final.json", "--full").out.endswith(full)


def test_a_failed_verification_exits_with_1_and_a_file_that_is_no_export_with_2(
    run, battle, begin, write
):
    begin()
    write("early.json", battle("export").out)
    assert "before the battle ended" in run("battle", "verify", "early.json").err
    battle("resolve", "--until", "end")
    data = json.loads(battle("export").out)
    write("saved.json", "\ufeff" + json.dumps(data, indent=2).replace("\n", "\r\n"))
    data["log"][1]["rolls"].pop()
    write("bad.json", json.dumps(data))
    assert [run("battle", "verify", f).status for f in ("saved.json", "bad.json", "g", "none")] == [
        0,
        1,
        2,
        2,
    ]
    write("thread.txt", f"[img]pictures/{'ab' * 32}.png[/img] The secret was {data['secret']}.")
    assert run("battle", "verify", "saved.json", "--published", "thread.txt").status == 0
    assert run("battle", "verify", "saved.json", "--published", "ab" * 32).status == 1
    assert run("battle", "verify", "bad.json", "--json").json["verified"] is False


def test_orders_are_echoed_as_understood(battle, begin, write):
    begin()
    write(
        "o.toml",
        '\ufeff[Ships.PICKET]\r\n"move to" = [1, 2]\r\n'
        'medium_energy_cannon_1.target = "raider"\r\n',
    )
    assert "--side" in battle("orders", "o.toml", status=2).err
    ran = battle("orders", "o.toml", "--side", "a")
    assert "move to: 1, 2" in ran.out and "Medium Energy Cannon 1: target Raider" in ran.out
    assert "No orders yet for round 1 from Raider." in ran.err
    assert battle("orders", "--side", "Picket").out == ran.out


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode"])
def test_a_template_is_taken_back_as_it_was_posted(battle, begin, write, format):
    begin()
    posted = battle("orders", "--template", "--side", "A", "--format", format).out
    write("reply.txt", posted.replace("# hold = true", "hold = true"))
    assert battle("orders", "reply.txt", "--json").json["orders"] == {
        "Picket": {"Picket": {"hold": True}}
    }


def test_real_dice_are_asked_for_and_no_mistake_loses_one(battle, begin, monkeypatch):
    begin()
    monkeypatch.setattr("sys.stdin", io.StringIO("2\nback\nsix\n1 9\n"))
    asked = battle("resolve", "--dice", "ask", status=1).err
    assert "Roll a d6 (Picket" in asked and "cannot show 9" in asked and '"six" is not' in asked
    monkeypatch.setattr("sys.stdin", io.StringIO("6 3\n\n"))
    assert "Going on from the 1 die" in battle("resolve", "--dice", "ask").err
    assert Game("g").history.latest["rolls"] == [[6, 1], [6, 6]]
    assert "real dice" in battle("resolve", "--dice", "2, 5").out


def test_the_referee_edits_adds_removes_and_undoes(battle, begin):
    begin()
    assert battle("edit", "--ship", "picket", "--json").json["hull"] == "24"
    assert "hull from 24 to 10.5" in battle("edit", "--ship", "picket", "hull=10.5", "x=-7").out
    battle("edit", "--add", "proposed:lancer", "--side", "Picket", "y=30")
    battle("edit", "--ship", "Picket", "--remove")
    battle("edit", "round_limit=2")
    battle("resolve", "--round", 2, status=1)
    assert "round limit" in battle("resolve", "--until", "end").out
    assert "Round 2 is due" in battle("undo").out
    assert "took back round 2" in battle("report").out
    battle("end")
    assert [
        ship["name"]
        for ship in battle("survivors", "--side", "A", "--save", "f.toml", "--json").json
    ] == [
        "Picket",
        "Lancer",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "report --side Nobody",
        "report --round 5",
        "report --side A --referee",
        "orders --template",
        "orders SKO1:AAAA.",
        "orders missing.toml",
        "resolve --rounds 0",
        "resolve --until dawn",
        "resolve --dice 1 --mix 2",
        "edit Picket hull=1",
        "edit --remove",
        "edit --add proposed:dart",
        "pages --folder g",
    ],
)
def test_a_mistake_gets_a_message_and_changes_nothing(battle, begin, line):
    begin()
    before = Path("g").read_bytes()
    assert battle(*line.split(), status=2).err.startswith("starkeel: ")
    assert Path("g").read_bytes() == before


def test_a_sides_map_is_drawn(battle, begin):
    begin()
    battle("report", "--side", "A", "--plot", "map.svg")
    assert "Raider" in Path("map.svg").read_text("utf-8")


def test_a_code_that_a_forum_broke_with_spaces_is_taken_whole(battle, begin):
    begin()
    code = code_for(Game("g"), 0, {"Picket": {"hold": True}})
    assert "hold: yes" in battle("orders", code[:30], code[30:60], code[60:]).out


def test_odds_are_for_one_side_or_for_the_referee(battle, begin):
    begin()
    assert "For Picket alone." in battle("odds", "picket", "raider", "--side", "A").out
    true = json.loads(battle("odds", "picket", "raider", "--referee", "--json").out)
    assert (true["note"], true["attacks"][0]["shots"]) == ("", 2)
    assert "--side and --referee" in battle("odds", "picket", "raider", status=2).err


def test_a_side_that_resigns_is_removed_whole(battle, begin):
    begin()
    assert "The battle is over." in battle("edit", "--side", "B", "--remove").out
    assert Game("g").winners == [0]
