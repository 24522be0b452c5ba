import tomllib

import pytest

import starkeel

CREW = """# Our ships
ruleset = "starships"
ships = [
  # the old girl
  { Hull-Lost = 40, design = "starships:freighter" },  # since Tuesday
  "starships:smuggler",  # borrowed
]
"""


@pytest.fixture
def downtime(run):
    return lambda *words: run("campaign", "downtime", "f.toml", *words)


@pytest.mark.parametrize("text", [CREW, "\ufeff" + CREW.replace("\n", "\r\n")])
def test_the_file_keeps_its_comments_and_references(write, downtime, text):
    file = write("f.toml", text)
    assert downtime("wait", "days=7").status == downtime("Repair").status == 0
    saved = file.read_text("utf-8-sig")
    assert all(
        comment in saved
        for comment in ("# Our ships", "# the old girl", "# since Tuesday", "# borrowed")
    )
    first, second = tomllib.loads(saved)["ships"]
    assert first == {"design": "starships:freighter", "life_support_used": 4, "hours_run": 168}
    assert second["design"] == "starships:smuggler"


def test_a_last_line_with_a_comment_and_no_line_end_swallows_nothing(write, downtime):
    file = write(
        "f.toml",
        'ruleset = "starships"\n[[ships]]\ndesign = "starships:freighter"\ncount = 2  # twins',
    )
    assert downtime("wait", "days=7", "--ship", "long odds 2").status == 0
    assert [berth.placement["life_support_used"] for berth in starkeel.load(file).berths] == [0, 4]


def test_a_fleet_in_a_code_block_is_changed_there(write, downtime):
    file = write("f.toml", f"Ours:\n```\n{CREW}```\n")
    assert downtime("wait", "days=7").status == 0
    assert starkeel.load(file).berths[0].placement["life_support_used"] == 4
    assert file.read_text("utf-8").startswith("Ours:\n```\n# Our ships")


def test_sections_keep_the_comments_inside_them(write, downtime):
    file = write(
        "f.toml",
        'ruleset = "starships"\n[[ships]]\n# ours\ndesign = "starships:freighter"  # old\n',
    )
    downtime("wait", "days=7")
    assert '# ours\ndesign = "starships:freighter"  # old\nlife_support_used = 4' in file.read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    "ships",
    [
        'ships = [{ design = "starships:freighter", count = 4 }]',
        "[[ships]]\ncount = 4\n[ships.design]\nname = 'Long Odds'\ntonnage = 9\n"
        "[[ships.design.parts]]\npart = 'Hull'",
        'ships = { design = "starships:freighter", Count = 4 }',
        '[[ships]]\ndesign = "starships:freighter"\ncount = 3\n'
        '[[ships]]\ndesign = "starships:freighter"',
    ],
)
def test_a_line_of_several_ships_is_split_when_they_differ(write, downtime, ships):
    file = write("f.toml", f'ruleset = "starships"\n{ships}\n')
    assert downtime("wait", "days=1", "--ship", "long odds 2").status == 0
    hours = {berth.name: berth.placement["hours_run"] for berth in starkeel.load(file).berths}
    assert hours == {"Long Odds 1": 0, "Long Odds 2": 24, "Long Odds 3": 0, "Long Odds 4": 0}


def test_a_seed_repeats_a_trip_and_its_dice_are_shown(write, downtime):
    told = []
    for _ in range(2):
        write("f.toml", CREW)
        told.append(downtime("trip", "hours=10", "route=day", "--seed", 4, "--json").json)
    assert told[0] == told[1]
    assert (told[0]["seed"], told[0]["saved"]) == (4, True)
    assert told[0]["lines"][0].startswith("Try 1: [")


def test_a_fatal_trip_needs_consent(run, write, downtime):
    file = write("f.toml", CREW)
    trip = ("trip", "hours=700", "route=day", "--ship", "Long Odds", "--seed", 1)
    refused = downtime(*trip)
    preview = downtime(*trip, "--preview", "--json").json
    assert (refused.status, "would die" in refused.err) == (1, True)
    assert (len(preview["dangers"]), preview["seed"], preview["saved"]) == (1, None, False)
    assert file.read_text("utf-8") == CREW
    assert "Everyone aboard dies" in downtime(*trip, "--risk-lives").out
    assert "people_aboard is 0" in run("fight", file, "starships:fighter").err
    assert "no one aboard" in downtime(*trip).err


def test_life_support_stays_used_through_a_battle(run, write, downtime):
    write("f.toml", CREW)
    write("short.toml", "[rulings]\nround_limit = 1")
    downtime("wait", "days=7")
    run(
        "fight",
        "f.toml",
        "starships:fighter",
        "--house-rules",
        "short.toml",
        "--seed",
        1,
        "--survivors",
        "g.toml",
    )
    assert (
        run("campaign", "downtime", "g.toml", "recharge", "--ship", "Long Odds", "--json").json[
            "price"
        ]
        == 4
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tirp"], 'Did you mean "trip"'),
        (["trip"], "hours is missing"),
        (["trip", "48"], "KEY=VALUE"),
        (["trip", "hours=1", "route=year"], "unknown route"),
        (["wait", "days=1", "days=2"], "given twice"),
        (["repair", "only=hull,galley"], 'unknown repair "galley"'),
        (["repair", "--ship", "Nobody"], "unknown ship"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(write, downtime, words, message):
    file = write("f.toml", CREW)
    ran = downtime(*words)
    assert (ran.status, file.read_text("utf-8")) == (2, CREW)
    assert message in ran.err


def test_it_needs_a_possible_fleet_under_rules_that_have_downtime(run, write, downtime):
    run("new", "starships", "f.toml")
    assert 'ships = ["f.toml"]' in downtime().err
    write("f.toml", 'ruleset = "loe"\nships = ["loe:resolute"]')
    assert "have no trips or repairs" in downtime().err
    write("f.toml", CREW.replace("40", "150"))
    assert "cannot have lost 150" in downtime("repair").err
