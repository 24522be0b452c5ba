"""Starkeel where Numba and llvmlite cannot be installed.

They are hidden here. `.ci/run` also runs this file where they really are missing.
"""

import sys

import pytest

DUEL = "simulate", "proposed:picket", "proposed:raider", "--seed", 1, "--battles", 200, "--json"


@pytest.fixture
def run_bare(run_apart, write, tmp_path):
    write("hidden/sitecustomize.py", "import sys\nsys.modules.update(numba=None, llvmlite=None)")
    path = ":".join([str(tmp_path / "hidden"), *sys.path])
    return lambda *arguments: run_apart(*arguments, PYTHONPATH=path)


def test_a_simulation_has_the_same_result_and_says_that_it_is_slower(run_bare, run):
    ran = run_bare(*DUEL)
    assert (ran.status, ran.json["compiled"]) == (0, False)
    assert ran.json["wins"] == run(*DUEL, "--tactics", "usual").json["wins"]
    assert "is not installed" in ran.err
    assert "slower" in ran.err


@pytest.mark.parametrize("command", ["simulate", "fight"])
def test_battles_keep_to_usual_tactics_and_say_so(run_bare, command):
    line = DUEL[1:-1] if command == "simulate" else DUEL[1:5]
    assert "keeps to its usual tactics" in run_bare(command, *line).out
    assert run_bare(command, *line, "--json").json["tactics"] == "usual"


def test_the_lab_finds_a_design(run_bare):
    search = "--budget", 74, "--against", "proposed:raider", "--steps", 1, "--seed", 1
    ran = run_bare("optimize", "proposed", *search, "--workers", 2, "--output", "best.toml")
    assert ran.status == 0, ran.err
    assert ran.err.count("slower") == 1
    assert run_bare("check", "best.toml").status == 0


def test_an_author_can_test_a_rule_system(run_bare):
    run_bare("ruleset", "new", "skiffs")
    ran = run_bare("ruleset", "test", "skiffs")
    assert ran.status == 0, ran.out
    assert "is not installed" in ran.err
