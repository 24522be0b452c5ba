import io
import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import starkeel

ILLEGAL = """ruleset = "proposed"
name = "Boss"
length = 20
parts = [{ part = "Heavy Energy Cannon", count = 3 }]"""
PAIR = "proposed:picket", "proposed:raider"


def demo_pair(name):
    return [f"{name}:{example}" for example in starkeel.ruleset(name).demo]


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_every_command_reports_in_text_and_json(name, run):
    pair = demo_pair(name)
    lines = [
        ["demo", name],
        ["rules"],
        ["rules", name],
        ["parts", name],
        ["check", pair[0]],
        ["sheet", pair[0]],
    ]
    lines += [["odds", *pair], ["fight", *pair], ["simulate", *pair, "--battles", 100]]
    for line in lines:
        text = run(*line)
        data = run(*line, "--json")
        assert (text.status, data.status) == (0, 0), line
        assert len(text.out) > 20
        assert data.json


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_new_design_is_legal_and_never_overwrites(name, run):
    assert run("new", name, "mine.toml").status == run("check", "mine.toml").status == 0
    before = Path("mine.toml").read_bytes()
    again = run("new", name, "mine.toml", "--from", starkeel.ruleset(name).demo[1])
    assert (again.status, "already exists" in again.err, Path("mine.toml").read_bytes()) == (
        2,
        True,
        before,
    )


@pytest.mark.parametrize("name", starkeel.ruleset_names())
@pytest.mark.parametrize(
    ("command", "kind"), [("odds", "svg"), ("fight", "png"), ("simulate", "svg")]
)
def test_results_are_plotted(name, command, kind, run):
    assert run(command, *demo_pair(name), "--plot", f"plot.{kind}").status == 0
    assert kind.encode() in Path(f"plot.{kind}").read_bytes()[:300].lower()


def paste(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_the_json_has_its_promised_keys(name, run):
    pair = demo_pair(name)
    checked = run("check", pair[0], "--json").json
    odds = run("odds", *pair, "--json").json
    assert (type(checked["name"]), checked["legal"], checked["findings"]) == (str, True, [])
    assert checked["stats"][starkeel.ruleset(name).budget] > 0
    assert (
        len({(attack["weapon"], attack["variant"]) for attack in odds["attacks"]})
        == len(odds["attacks"])
        > 0
    )
    for each in [*odds["attacks"], odds["volley"]]:
        chances = {Fraction(amount): Fraction(chance) for amount, chance in each["damage"].items()}
        assert sum(chances.values()) == 1
        assert str(sum(amount * chance for amount, chance in chances.items())) == each["mean"]
    fights = [
        run("fight", *pair, "--seed", 4, "--trial", trial, "--json").json for trial in range(6)
    ]
    simulated = run("simulate", *pair, "--seed", 4, "--battles", 6, "--json").json
    winners = [fight["winner"] for fight in fights]
    assert all(fight["events"] and fight["rounds"] for fight in fights)
    assert [*simulated["wins"], simulated["draws"]] == [
        winners.count(winner) for winner in (0, 1, None)
    ]
    assert (simulated["battles"], simulated["seed"], type(simulated["seconds"])) == (6, 4, float)
    assert simulated["shots"] == sum(fight["shots"] for fight in fights)


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_every_command_takes_house_rules_and_a_pasted_post(name, run, write, monkeypatch):
    one, other = demo_pair(name)
    post = run("sheet", one, "--format", "BBCode").out
    write("good.toml", "[rulings]\nround_limit = 2")
    write("bad.toml", "[rulings]\nround_limit = 0")
    lines = [
        ["demo", name],
        ["rules", name],
        ["parts", name],
        ["new", name, "--from", "-"],
        ["check", "-"],
    ]
    lines += [
        ["sheet", "-"],
        ["odds", "-", other],
        ["fight", "-", "-"],
        ["simulate", other, "-", "--battles", 9],
    ]
    for line in lines:
        for file, status in ("good.toml", 0), ("bad.toml", 2):
            paste(monkeypatch, post)
            ran = run(*line, "--house-rules", file)
            assert (ran.status, "bad.toml, line 2" in ran.err) == (status, bool(status)), line


def test_a_pattern_is_expanded_where_the_shell_leaves_it(run, write):
    for name in "ba":
        write(f"{name}.toml", ILLEGAL.replace("Boss", name))
    for command in ("check", "sheet"):
        assert [
            json.loads(line)["name"] for line in run(command, "*.toml", "--json").out.splitlines()
        ] == ["a", "b"]


def test_check_totals_a_fleet(run, write):
    write(
        "f.toml",
        'ruleset = "proposed"\nname = "Van"\nships = [{ design = "proposed:picket", count = 3 }]',
    )
    assert "Van has 3 ships: points 222." in run("check", "f.toml").out


def test_check_answers_for_each_design_in_order(run, write):
    write("boss.toml", ILLEGAL)
    assert [
        run("check", *files).status for files in ([PAIR[0]], [PAIR[0], "boss.toml"], ["gone.toml"])
    ] == [0, 1, 2]
    ran = run("check", "boss.toml", "gone.toml", PAIR[0], "--json")
    assert [json.loads(line)["name"] for line in ran.out.splitlines()] == [
        "Boss",
        "gone.toml",
        "Picket",
    ]


def test_check_finds_a_fleet_that_overfills_its_bays(run, write):
    ships = '["proposed:carrier", { design = "proposed:dart", count = 5, aboard = "carrier" }]'
    ran = run("check", write("f.toml", f'ruleset = "proposed"\nships = {ships}'))
    assert (ran.status, "Dart 5 cannot start aboard" in ran.err) == (1, True)


def test_an_illegal_design_fights_only_when_allowed_and_the_report_says_so(run, write):
    write("boss.toml", ILLEGAL)
    assert run("sheet", "boss.toml").status == 0
    for command in ("odds", "fight", "simulate"):
        assert run(command, "boss.toml", PAIR[0]).status == 1
        assert (
            "allowed to fight anyway: Boss"
            in run(command, "boss.toml", PAIR[0], "--allow-illegal").out
        )


def test_sides_under_different_house_rules_wait_for_the_option(run, write):
    write("table.toml", 'ruleset = "proposed"\n[rulings]\ncooldown = "wait"')
    write(
        "a.toml",
        'ruleset = "proposed"\nhouse_rules = "table.toml"\nlength = 50\n'
        'parts = ["Light Energy Cannon"]',
    )
    assert "different house rules" in run("fight", "a.toml", PAIR[0]).err
    assert run("fight", "a.toml", PAIR[0], "--house-rules", "table.toml").status == 0


def test_explain_shows_the_terms(run):
    assert (
        "24 for 120 m + 40 for 2 × Medium Energy Cannon" in run("sheet", PAIR[0], "--explain").out
    )


def test_a_public_sheet_has_no_internals_and_no_code(run):
    for options in ([], ["--json"], [PAIR[0]]):
        out = run("sheet", "proposed:cruiser", *options, "--public").out
        assert "Heavy Energy Cannon" in out
        assert not any(
            secret in out for secret in ("Reinforced", "Power Core", "SK1", "286", "leaves")
        )


def test_supplied_figures_are_marked(run):
    assert "45*" in run("parts", "proposed", "rail").out
    assert "supplied figures for Magnetic Rail System" in run("sheet", "proposed:lancer").out


def test_a_part_is_found_by_its_other_name(run):
    assert [row["name"] for row in run("parts", "starships", "AMS", "--json").json] == [
        "Automated Maintenance System"
    ]


def test_a_ruling_that_house_rules_set_has_its_default_among_the_alternatives(run, write):
    write("table.toml", '[rulings]\ncooldown = "wait"')
    ran = run("rules", "proposed", "--house-rules", "table.toml", "--format", "markdown")
    assert "| cooldown | wait† | period |" in ran.out


def test_a_fresh_seed_is_printed_and_repeats_the_run(run):
    first = run("simulate", *PAIR, "--battles", 500, "--json").json
    again = run(
        "simulate",
        *PAIR,
        "--battles",
        500,
        "--seed",
        first["seed"],
        "--workers",
        1,
        "--plain",
        "--json",
    ).json
    assert (first["wins"], first["draws"], first["shots"]) == (
        again["wins"],
        again["draws"],
        again["shots"],
    )


def test_allies_are_named_on_the_command_line(run):
    result = run("fight", PAIR[0], PAIR[1], PAIR[0], "--allies", "1,3", "--seed", 1, "--json").json
    assert (result["winner"], result["winners"]) == (0, [0, 2])


def test_odd_names_stay_text(run, write):
    write("a.toml", ILLEGAL.replace("Boss", r"\u001b[2J$x^$ 艦"))
    for line in (
        ["check", "a.toml"],
        ["fight", "a.toml", PAIR[0]],
        ["odds", "a.toml", PAIR[0], "--allow-illegal"],
    ):
        ran = run(*line, *(["--plot", "p.png"] if line[0] == "odds" else []))
        assert "\x1b" not in ran.out + ran.err
        assert "艦" in ran.out + ran.err


@pytest.mark.parametrize(
    "line",
    [
        ["frobnicate"],
        ["check"],
        ["check", "."],
        ["parts", "proposed", "zzzz"],
        ["fight", PAIR[0]],
        ["fight", *PAIR, "--seed", "-1"],
        ["fight", *PAIR, "--allies", "1,2"],
        ["fight", *PAIR, *PAIR, "--allies", "1,2", "--allies", "2,3"],
        ["fight", *PAIR, "--plot", "a.gif"],
        ["odds", "proposed:home-guard", PAIR[0]],
        ["simulate", *PAIR, "--battles", "0"],
        ["simulate", *PAIR, "--workers", "0"],
        ["sheet", PAIR[0], "--format", "pdf"],
        ["sheet", PAIR[0], "--empire", "e.toml"],
    ],
    ids=" ".join,
)
def test_a_mistake_gets_a_message_and_status_2(line, run):
    ran = run(*line)
    assert (ran.status, ran.out, ran.err.startswith("starkeel: ")) == (2, "", True)


def test_an_argument_that_is_not_text_is_refused(run):
    ran = run("battle", "new", "a.game", *PAIR, "--title", "\udcc3\udca9")
    assert (ran.status, "not UTF-8" in ran.err, Path("a.game").exists()) == (2, True, False)


def test_a_missing_argument_is_named_with_the_way_to_help(run):
    ran = run("battle", "new")
    assert (
        ran.status,
        "FILE needs a value" in ran.err,
        "starkeel battle new --help" in ran.err,
    ) == (2, True, True)


def test_help_is_also_a_command(run):
    assert run("help", "check").out == run("check", "--help").out != ""


def test_a_bare_name_is_met_with_the_file_or_example_that_it_may_mean(run, write):
    assert "Did you mean proposed:lancer or sphere:lancer?" in run("check", "Lancer").err
    write("lancer.toml", ILLEGAL)
    assert "Did you mean lancer.toml?" in run("check", "lancer").err


def test_an_illegal_side_is_named_once_above_its_faults(run, write):
    write("boss.toml", ILLEGAL.replace("length = 20", "length = 21"))
    refusal = run("fight", "boss.toml", "boss.toml").err
    assert (refusal.count("Boss is illegal"), refusal.count("\n• ")) == (1, 2)


def test_a_volley_that_cannot_hurt_says_so(run):
    assert (
        "It cannot damage the hull of Dart." in run("odds", "proposed:picket", "proposed:dart").out
    )


def test_parts_without_levels_are_not_listed_under_another_part(run):
    listed = run("parts", "starships", "weapons").out
    assert (
        listed.index("Ion Cannon") < listed.index("Torpedo Launcher") < listed.index("Laser Cannon")
    )


def test_a_starships_sheet_has_its_speed_and_its_engines(run):
    shown = " ".join(run("sheet", "starships:freighter").out.split())
    assert "Speed 6 spaces a round" in shown
    # An output of 6 × 1,000 tons, at 2 credits each and 100 to the ton
    assert "Engines 12,000 60" in shown


def test_the_rules_list_each_example_at_its_price_under_the_house_rules(run, write):
    write("table.toml", 'ruleset = "proposed"\n[parts."Medium Energy Cannon"]\npoints = 30')
    listed = " ".join(run("rules", "proposed", "--house-rules", "table.toml").out.split())
    assert "proposed:picket 94 A plain gunship" in listed  # 74, and 10 more for each of two guns
