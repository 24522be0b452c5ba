"""A game as a folder, a file and a code, and inside designs and saved games."""

import pickle
import re
from pathlib import Path

import pytest
from nocode_builders import example_data

import starkeel
from starkeel import rulesets
from starkeel.files import codes
from starkeel.files.no_code import read_no_code, rules_code
from starkeel.files.parts_list import with_pasted_rows
from starkeel.files.saving import share_code

FILE = Path("skiffs/no-code.toml")
FOLDER = "--ruleset-folder", "skiffs"


@pytest.fixture
def skiffs(run):
    assert run("ruleset", "new", "skiffs", "--no-code").status == 0
    return starkeel.load_ruleset("skiffs")


def change_hull():
    FILE.write_text(FILE.read_text("utf-8").replace("hull = 20", "hull = 33"), "utf-8")
    return starkeel.load_ruleset("skiffs")


def test_loading_runs_no_code(skiffs, write):
    write("skiffs/__init__.py", "raise SystemExit('ran')")
    assert starkeel.load_ruleset("skiffs").id == "skiffs"


def test_a_share_code_opens_without_the_folder_and_names_nothing(skiffs):
    code = share_code(starkeel.design("skiffs:cutter"))
    rulesets.forget("skiffs")
    design = starkeel.design(code)
    assert design.evaluation["hull"] == 20
    assert "skiffs" not in starkeel.ruleset_names()
    starkeel.save(design, "cutter.toml")
    starkeel.save(starkeel.Fleet.of(design, 2), "pair.toml")
    assert starkeel.simulate("cutter.toml", "pair.toml", battles=50, tactics="usual").wins[1] > 40


def test_so_does_the_code_on_the_sheet_of_a_fleet(skiffs):
    sheet = starkeel.sheet({"ruleset": "skiffs", "ships": ["skiffs:cutter", "skiffs:brawler"]})
    fleets = [data for data in codes.decode_all(sheet) if "ships" in data]
    rulesets.forget("skiffs")
    assert starkeel.simulate(fleets[0], fleets[0], battles=1, tactics="usual").battles == 1


def test_two_games_of_one_name_are_never_mixed_up(skiffs, run):
    old = share_code(starkeel.design("skiffs:cutter"))
    starkeel.save(starkeel.design(old), "mine.toml")
    change_hull()
    assert starkeel.design(old).evaluation["hull"] == 20
    assert starkeel.design("mine.toml").evaluation["hull"] == 33
    with pytest.raises(starkeel.Unusable, match="both called skiffs"):
        starkeel.odds(old, "skiffs:brawler")
    with pytest.raises(starkeel.Unusable, match="also called skiffs"):
        starkeel.odds({"ruleset": "skiffs", "ships": [old]}, "skiffs:brawler")
    assert run("new", "skiffs", "moved.toml", "--from", old).status == 0
    assert starkeel.design("moved.toml").evaluation["hull"] == 33

    starkeel.new_ruleset("other/skiffs", start="tenfold")
    with pytest.raises(starkeel.Unusable, match="already loaded"):
        starkeel.load_ruleset("other/skiffs")


def test_new_examples_do_not_make_another_game(skiffs):
    old = share_code(starkeel.design("skiffs:cutter"))
    FILE.write_text(FILE.read_text("utf-8").replace("Brawler", "Bruiser"), "utf-8")
    starkeel.load_ruleset("skiffs")
    assert starkeel.odds(old, "skiffs:bruiser").hull == 20


@pytest.mark.parametrize("own_id", ["guide", "skiffs"])
def test_no_game_passes_for_a_built_in_one(own_id):
    carried = example_data("tenfold") | {"id": own_id}
    code = codes.encode({"ruleset": "guide", "hull": "Picket", "rulebook": carried})
    with pytest.raises(starkeel.Unusable, match=r"built-in|carries those of"):
        starkeel.design(code)
    assert not rulesets.is_no_code(starkeel.ruleset("guide"))


def test_a_saved_game_holds_its_own_copy(skiffs, run):
    new = "battle", "new", "duel.game", "skiffs:cutter", "skiffs:brawler", "--computer", "Brawler"
    assert run(*new).status == 0
    change_hull()
    with pytest.raises(starkeel.Unusable, match="another version"):
        starkeel.Game("duel.game").add("Cutter", "skiffs:cutter")

    rulesets.forget("skiffs")
    game = starkeel.Game("duel.game")
    game.play("Cutter", {"Cutter": {"fire Laser": {"hold": True}}})
    assert {ship.name: ship.hull for ship in game.battle().ships}["Brawler"] == 20
    game.edit("Cutter", {"Screen working": 0})
    game.end()
    Path("duel.json").write_text(starkeel.export(game), encoding="utf-8")
    assert starkeel.verify("duel.json").rolls > 0


def test_a_game_travels_as_a_file_and_as_a_code(skiffs, run):
    posted = run("ruleset", "rulebook", "skiffs", "--format", "discord").out
    assert read_no_code(posted, "the post").data == skiffs.data
    assert run("ruleset", "new", "copy", "--from", rules_code(skiffs)).status == 0
    assert starkeel.load_ruleset("copy").data == {**skiffs.data, "id": "copy"}
    rulesets.forget("skiffs")
    FILE.rename("sent.toml")
    assert run("check", "skiffs:cutter", "--ruleset-folder", "sent.toml").status == 0


def test_it_comes_back_from_another_process_as_itself(skiffs):
    assert pickle.loads(pickle.dumps(skiffs)) is skiffs


@pytest.mark.parametrize(
    "text",
    [
        "Part\tPrice\tMounts\tGives power\tDamage\tArmour\tCrew\tNotes\n"
        "Mortar\t1,200\t2\t\t2d6 / 1d6 / -\t\t-1\tnew\n\nreactor\t4\t-\t5\t\t1\t\t\n",
        "\ufeffname;marks;mounts;gives power;damage;armor;crew\r\n"
        'Mortar;1200;2;;"2d6;1d6;0";;−1\r\n'
        "reactor;4;;5;;1\r\n",
        "Our parts\n\nName,Cost (marks),Mounts,Gives power,Dmg,Armor,Crew\n"
        "Mortar,1 200,2.0,,2d6/1d6/0,,-1\nreactor,4,,5,,1\nTotal,1204\n",
        "| Name | Cost | Mounts | Gives power | Damage | Armor | Crew |\n|---|---|---|\n"
        "| Mortar | 1200 | 2 | | 2d6/1d6/0 | | -1 |\n| reactor | 4 | | 5 | | 1 |\n",
    ],
)
def test_a_pasted_list_adds_and_changes(text):
    parts = with_pasted_rows(example_data("ironwake"), text)["parts"]
    kept = {"uses": {"bays": 1}}
    assert parts[3] == {"name": "reactor", "cost": 4, "gives": {"power": 5}, "armor": 1, **kept}
    assert parts[-1] == {
        "name": "Mortar",
        "cost": 1200,
        "uses": {"mounts": 2},
        "stats": {"crew": -1},
        "damage": ["2d6", "1d6", "0"],
    }


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("name,cots\nRam,1", 1, 'Did you mean "cost"'),
        ("name,cost\nRam,1\n\nPike,lots", 4, "whole number"),
        ("name,cost\nRam,1\nram,2", 3, "listed twice"),
        ("name,cost\nRam,1,2", 2, "under no column"),
        ("name,damage\nRam,3/2/2001", 2, "made a date of"),
        ("name,cots,heft\nRam,1,2", 1, 'unknown column of parts "heft"'),
        ("name,cost,limit\nRam,x,1\nPike,x,0", 2, "(also on line 3) Line 3: limit"),
        ("name,type\nRam,gun\nPike,drive", 2, "is a group. (also on line 3)"),
        ("name,shots\nRam,\nPike,2", 3, "no damage"),
    ],
)
def test_a_mistake_in_a_list_has_its_line_and_changes_nothing(
    text, line, words, skiffs, run, write
):
    before = FILE.read_bytes()
    write("parts.csv", text)
    ran = run("ruleset", "import", "skiffs", "parts.csv")
    assert ran.status == 2
    assert f"parts.csv, line {line}" in ran.err
    assert words in " ".join(ran.err.split())
    assert FILE.read_bytes() == before


def test_rows_that_are_passed_over_are_named(skiffs, run, write):
    write("parts.csv", "Our parts\nname,cost\nRam,3\nPike,4\nTotal,7")
    said = " ".join(run("ruleset", "import", "skiffs", "parts.csv").out.split())
    assert "Added Ram and Pike." in said
    assert "line 1 of parts.csv: above the header" in said
    assert "line 5 of parts.csv: a row of totals" in said


def test_importing_keeps_the_remarks_and_can_be_repeated(skiffs, run, write):
    remarks = re.findall("#.*", FILE.read_text("utf-8"))
    write("parts.csv", "name,cost,slots,damage\nRam,3,1,d4\nLaser,9,1,d8")
    for _ in range(2):
        assert run("ruleset", "import", "skiffs", "parts.csv").status == 0
    assert re.findall("#.*", FILE.read_text("utf-8")) == remarks
    parts = starkeel.load_ruleset("skiffs").data["parts"]
    assert [part["cost"] for part in parts] == [9, 8, 5, 4, 3]
    assert parts[0]["to_hit"] == 1
    assert 'uses = { slots = 1 }\ndamage = "1d4"\n\n# Ships to try' in FILE.read_text("utf-8")
