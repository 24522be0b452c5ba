import socket

import pytest

import starkeel

QUICK = "--steps", 1, "--seed", 1, "--workers", 1


def test_the_saved_winner_is_legal_and_wins(run):
    foes = "proposed:picket", "proposed:raider"
    found = run(
        "optimize",
        "proposed",
        "--budget",
        90,
        "--against",
        *foes,
        "--output",
        "best.toml",
        "--json",
        *QUICK,
    )
    assert found.status == 0 and [each["name"] for each in found.json["best"]["against"]] == [
        "Picket",
        "Raider",
    ]
    assert run("check", "best.toml", "--json").json["stats"] == found.json["best"]["stats"]
    for foe, claim in zip(foes, found.json["best"]["against"], strict=True):
        wins = run("simulate", "best.toml", foe, "--battles", 10_000, "--seed", 3, "--json").json[
            "wins"
        ]
        assert wins[0] / 10_000 == pytest.approx(claim["win_rate"], abs=0.03)


def test_a_hull_and_a_cap_on_a_stat(run):
    wishes = "--hull", "combat frame", "--require", "dust <= 0", "--ban", "Boosters"
    best = run(
        "optimize", "sphere", "--budget", 60, "--maximize", "speed", *wishes, "--json", *QUICK
    ).json["best"]
    assert (best["design"]["hull"], best["stats"]["dust"], best["value"]) == ("Combat Frame", 0, 3)


def test_an_empire_binds_the_design_and_not_its_foe(run, write):
    write(
        "us.toml",
        "traits = { hardiness = 2 }\ntech = { energy = 2, biotech = 1, energy_weapons = 2 }",
    )
    search = (
        "optimize",
        "guide",
        "--budget",
        60,
        "--against",
        "guide:kestrel",
        "--empire",
        "us.toml",
    )
    assert run(*search, "--output", "ours.toml", *QUICK).status == 0
    assert run("check", "ours.toml", "--empire", "us.toml").status == 0


def test_it_says_when_the_foe_has_tech_that_the_search_was_not_given(run):
    search = "optimize", "loe", "--budget", 20, "--against", "foe.toml", *QUICK
    starkeel.save(starkeel.design("loe:resolute").but(milieu=5), "foe.toml")
    assert "has the default milieu" in run(*search).out


@pytest.mark.parametrize("command", [("optimize", "--maximize", "hull"), ("balance",)])
def test_no_design_fits_is_a_no(run, command):
    ran = run(command[0], "proposed", "--budget", 0, *command[1:], *QUICK)
    assert (ran.status, ran.out) == (1, "") and "No legal design" in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--budget", "50"], "say what to search for"),
        (["--budget", "lots", "--maximize", "hull"], "budget must be a number"),
        (["--budget", "-5", "--maximize", "hull"], "budget must be a number"),
        (["--budget", "50", "--maximize", "hul"], 'Did you mean "hull"'),
        (["--budget", "50", "--maximize", "hull", "--seconds", "nan"], "seconds must be"),
        (["--budget", "50", "--maximize", "hull", "--seconds", "1", "--steps", "1"], "not both"),
        (["--budget", "50", "--maximize", "hull", "--hull", "Frigate"], "name no hull"),
        (["--budget", "50", "--maximize", "hull", "--output", "no/such.toml"], "no such folder"),
        (["--budget", "50", "--against", "loe:resolute"], "is for the loe rules"),
        (["--budget", "50", "--against", "foe.toml", "--output", "foe.toml"], "already used"),
    ],
)
def test_unusable_input_is_refused_before_searching(run, arguments, message):
    ran = run("optimize", "proposed", *arguments)
    assert ran.status == 2 and message in ran.err


def test_a_cluster_that_does_not_answer(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("starkeel.tasks.executors.CONNECTING_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        ran = run(
            "optimize", "proposed", "--budget", 50, "--maximize", "hull", "--cluster", address
        )
    assert ran.status == 2 and "no dask scheduler answers" in ran.err


def test_balance_writes_a_page_but_no_prices_from_a_short_run(run, tmp_path):
    ran = run(
        "balance",
        "proposed",
        "--budget",
        60,
        60,
        "--html",
        "page.html",
        "--output",
        "house.toml",
        *QUICK,
    )
    assert ran.status == 0 and "Duels at 60" in ran.out and "Fleets of 240" in ran.out
    assert "<img" in (tmp_path / "page.html").read_text("utf-8")
    assert "Only a full study" in ran.err and not (tmp_path / "house.toml").exists()


def test_two_house_rules_are_compared(run, write):
    for name, points in ("before", 1), ("after", 500):
        write(f"{name}.toml", f'[parts."Swarm Missile Launcher"]\npoints = {points}')
    files = "--house-rules", "before.toml", "--compare", "after.toml"
    data = run("balance", "proposed", "--budget", 60, 60, *files, "--json", *QUICK).json
    assert {each["part"]: each["share"] for each in data["parts"]}["Swarm Missile Launcher"] > 0.5
    assert data["compared"]["shares"]["Swarm Missile Launcher"] == 0


@pytest.mark.parametrize(
    "command", [("optimize", "--maximize", "hull"), ("balance",)], ids=lambda each: each[0]
)
def test_ctrl_c_before_the_first_design_is_not_the_answer_no(run, monkeypatch, command):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("starkeel.tasks.runner.TaskRunner.report", ctrl_c)
    assert run(command[0], "proposed", "--budget", 60, *command[1:], *QUICK).status == 130


def test_a_saved_fleet_wins_as_claimed_against_the_copies_that_it_met(run):
    search = "optimize", "proposed", "--budget", 150, "--against", "proposed:picket"
    found = run(*search, "--fleet", "--classes", 2, "--output", "ours.toml", "--json", *QUICK).json
    assert run("check", "ours.toml", "--budget", 150).status == 0
    (enemy,) = found["copied_enemies"]
    again = run("simulate", "ours.toml", enemy["code"], "--battles", 5000, "--json").json
    assert enemy["name"] == "2 × Picket"
    assert again["wins"][0] / 5000 == pytest.approx(found["best"]["win_rate"], abs=0.04)
