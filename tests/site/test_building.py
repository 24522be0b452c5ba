"""What the builder refuses, before it has any need of Pyodide. The browser tests build for real."""

import os
import sys
from pathlib import Path

import pytest

from starkeel.core.errors import Unusable
from starkeel.site.building.league_files import league_files

HOUSE = 'ruleset = "proposed"\n[parts."Medium Energy Cannon"]\npoints = 9\n'
SHIP = 'ruleset = "proposed"\nname = "Ship"\nlength = 120\nnotes = "secret.toml"\n'
SCENARIO = """ruleset = "proposed"
house_rules = "../house.toml"
[[sides]]
name = "Red"
ships = ["ships/ship.toml"]
[[sides]]
name = "Blue"
ships = ["proposed:raider"]
"""


def test_a_scenario_brings_the_files_that_it_names_and_no_others(write):
    write("rules/house.toml", HOUSE)
    write("rules/wars/ships/ship.toml", SHIP)
    write("rules/wars/ships/secret.toml", SHIP)
    files = league_files([], [write("rules/wars/raid.toml", SCENARIO)])
    assert sorted(files) == ["house.toml", "wars/raid.toml", "wars/ships/ship.toml"]


@pytest.mark.parametrize(
    ("option", "text", "reason"),
    [
        ("--house-rules", HOUSE.replace("Medium", "Medum"), "Medum"),
        ("--scenario", SHIP, "scenario"),
        ("--scenario", SCENARIO, "house.toml"),
    ],
)
def test_a_leagues_file_that_would_not_open_is_refused(run, write, option, text, reason):
    write("league.toml", text)
    ran = run("site", "www", option, "league.toml")
    assert ran.status == 2
    assert reason in ran.err
    assert not Path("www").exists()


def test_a_folder_of_other_files_is_left_alone(run, write):
    page = write("www/index.html", "mine")
    assert "already holds other files" in run("site", "www").err
    assert page.read_text() == "mine"


def test_a_missing_npm_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setenv("STARKEEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = run("site", "www")
    assert ran.status == 2
    assert "npm was not found. Install Node.js" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_what_npm_says_when_it_fails_is_passed_on(write, monkeypatch, tmp_path):
    from starkeel.site.building.pyodide import pyodide_folder

    write("bin/npm", "#!/bin/sh\necho 'npm error network is down' >&2\nexit 1\n").chmod(0o755)
    monkeypatch.setenv("STARKEEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    for _ in range(2):  # a failure leaves nothing that would pass for Pyodide
        with pytest.raises(Unusable, match=r"cannot fetch Pyodide .*\nnpm error network is down"):
            pyodide_folder()
