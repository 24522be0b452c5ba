"""The referee's own commands, as scripts use them."""

import json
from pathlib import Path

import pytest

from starkeel.referee.game import Game

LANCE = 'ruleset = "proposed"\n[parts."Siege Lance"]\nlike = "Medium Energy Cannon"\ndamage = 12\n'


@pytest.fixture
def duel(run):
    assert run("battle", "new", "g", "proposed:picket", "proposed:raider").status == 0


def test_every_command_that_reports_prints_one_line_of_json(run):
    commands = [
        "new g guide:kestrel guide:corsair",
        "pages g",
        "orders g",
        "orders g --side A",
        "orders g --side A --template",
        "lock g",
        "resolve g",
        "report g",
        "report g --side B --all",
        "report g --referee --round 0",
        "edit g",
        "edit g --ship Kestrel",
        "edit g --ship Kestrel hull=9",
        "edit g --add guide:kestrel --side B",
        "undo g",
        "end g",
        "report g --full",
        "export g g.json",
        "verify g.json --full",
        "survivors g --side A",
    ]
    for command in commands:
        ran = run("battle", *command.split(), "--json")
        assert (ran.status, ran.out.count("\n"), bool(ran.json)) == (0, 1, True), command
    assert run("battle", "export", "g", "--json").json == json.loads(Path("g.json").read_bytes())


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("undo g", 1),
        ("undo g --step", 1),
        ("undo missing", 2),
        ("edit g --ship Picket hull=lots", 2),
        ("edit g --ship Picket hul=1", 2),
        ("edit g --ship Nobody hull=1", 2),
        ("edit g --remove", 2),
        ("edit g --add guide:kestrel --side A", 2),
        ("edit g --add proposed:picket --side Z", 2),
        ("edit g --add boss.toml --side A", 1),
        ("export g g", 2),
        ("export g no/such/folder.json", 2),
        ("export missing", 2),
    ],
)
def test_a_refusal_has_its_exit_status_and_changes_nothing(run, write, duel, command, status):
    write(
        "boss.toml",
        'ruleset = "proposed"\nlength = 10\nparts = [{ part = "Heavy Energy Cannon", count = 50 }]',
    )
    before = Path("g").read_bytes()
    for ran in run("battle", *command.split()), run("battle", *command.split(), "--json"):
        assert (ran.status, ran.out, ran.err[:10]) == (status, "", "starkeel: ")
    assert Path("g").read_bytes() == before


def test_an_export_says_whether_it_gives_the_secret_out(run, duel):
    assert "only the seals" in run("battle", "export", "g", "early.json").out
    run("battle", "end", "g")
    assert "its secret" in run("battle", "export", "g", "final.json").out


def test_a_ship_that_joins_may_carry_a_part_of_the_games_house_rules(run, write):
    run(
        "battle",
        "new",
        "g",
        "proposed:picket",
        "proposed:raider",
        "--house-rules",
        write("house.toml", LANCE),
    )
    write("house.toml", "").unlink()
    write(
        "lancer.toml",
        'ruleset = "proposed"\nname = "Lancer"\nlength = 120\nparts = [{ part = "Siege Lance" }]',
    )
    ran = run("battle", "edit", "g", "--add", "lancer.toml", "--side", "A", "--allow-illegal")
    assert ran.status == 0, ran.err
    assert "Lancer" in Game("g").ship_names()


def test_what_follows_from_an_edit_is_in_the_report_at_once(run):
    def facts():
        return {
            ship["name"]: ship["facts"]
            for ship in run("battle", "report", "g", "--side", "A", "--json").json["ships"]
        }

    run("battle", "new", "g", "guide:kestrel", "guide:corsair")
    assert "FTL" in facts()["Corsair"]
    sensors = 1 + [module.fitting.part for module in Game("g").battle().ships[0].modules].index(
        "Basic Sensors"
    )
    run("battle", "edit", "g", "--ship", "Kestrel", f"modules.{sensors}.sound=0")
    assert "Basic Sensors 2 disabled" in facts()["Kestrel"]["damaged"]
    assert "FTL" not in facts().get("Corsair", {})
    run("battle", "edit", "g", "--ship", "Kestrel", "crew=0")
    assert facts()["Kestrel"]["crew"] == "0, cannot act"


def test_a_game_under_a_rule_system_from_a_folder_says_how_to_open_it(run, run_apart):
    def battle(*arguments):
        return run_apart("battle", *arguments, "--ruleset-folder", "sphered")

    run_apart("ruleset", "new", "sphered")  # a name that could be taken for a slip of the pen
    assert "pages g --ruleset-folder" in battle("new", "g", "sphered:cutter", "sphered:brawler").err
    for command in (
        "pages g",
        "edit g --add sphered:cutter --side A",
        "resolve g --until end",
        "export g g.json",
    ):
        assert battle(*command.split()).status == 0
    assert "Luckier than" in battle("verify", "g.json", "--full").out
    for ran in run("battle", "report", "g"), run("battle", "verify", "g.json"):
        assert ran.status == 2
        assert '"sphered", which is not loaded. To load' in ran.err
        assert "use --ruleset-folder" in ran.err


def test_the_summary_tells_of_damage_to_a_ship_that_has_just_been_scanned(run, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5a" * size)
    run("battle", "new", "g", "starships:freighter", "starships:fighter")
    run("battle", "edit", "g", "--ship", "Kestrel", "full_hull=900", "hull=890")
    run("battle", "edit", "g", "--ship", "Long Odds", "full_hull=900", "hull=900")
    while True:
        report = run("battle", "report", "g", "--side", "A", "--all", "--json").json
        if "hull" in report["ships"][1]["facts"]:
            break
        Game("g").give(0, {"Long Odds": {"Vale": {"action": "scan target", "target": "Kestrel"}}})
        assert run("battle", "resolve", "g").status == 0
    assert f"Kestrel: damage {report['ships'][1]['facts']['damage']} (was 0)." in report["summary"]


def test_the_inner_values_of_a_ship_are_listed_only_when_asked_for(run):
    run("battle", "new", "drill.game", "loe:resolute", "loe:corsair")
    main = run("battle", "edit", "drill.game", "--ship", "Resolute").out
    every = run("battle", "edit", "drill.game", "--ship", "Resolute", "--all").out
    assert ("full_hull" in main, "--all lists" in main, "batteries.1.guns" in main) == (
        True,
        True,
        False,
    )
    assert ("batteries.1.guns" in every, "--all lists" in every) == (True, False)


def test_a_contact_that_is_identified_and_destroyed_in_one_run_is_not_also_out_of_sight(run):
    assert "Contact " in run("battle", "new", "duel.game", "proposed:picket", "proposed:raider").out
    report = run("battle", "resolve", "duel.game", "--until", "end").out
    assert ("is destroyed" in report, "Out of sight" in report) == (True, False)
