"""Compiled battles follow a constant wherever it comes from. Plain Python is the judge."""

import json
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

DUEL = "simulate", "skiffs:cutter", "skiffs:brawler", "--ruleset-folder", "skiffs"
DUEL += "--seed", 1, "--battles", 300, "--json"
FROM_FILE = "from pathlib import Path\nBONUS = int(Path('bonus.txt').read_text())\n"


@pytest.fixture
def with_bonus(run, write):
    """The starter, with some code before it and an expression added to every hit."""

    def with_bonus(preamble, bonus):
        run("ruleset", "new", "skiffs")
        rules = Path("skiffs/combat.py").read_text(encoding="utf-8")
        rules = rules.replace("gun.damage - target.armor", f"gun.damage - target.armor + {bonus}")
        write("skiffs/combat.py", rules.replace("class Fired(", f"{preamble}\n\nclass Fired("))

    return with_bonus


@pytest.mark.parametrize(
    ("preamble", "bonus"),
    [
        (FROM_FILE, "BONUS"),
        ("import elsewhere", "elsewhere.BONUS"),
        ("from elsewhere import bonus", "bonus()"),
        (FROM_FILE + "def extra(amount=BONUS):\n    return amount", "extra()"),
        (FROM_FILE + "DICE = kit.Dice(BONUS, 1)", "DICE.highest"),
        (FROM_FILE + "Ship.extra = property(lambda self: BONUS)", "ship.extra"),
    ],
    ids=["data file", "module", "function", "default", "dice", "property"],
)
def test_a_changed_constant_is_compiled_again(preamble, bonus, with_bonus, run_apart, write):
    with_bonus(preamble, bonus)
    write("elsewhere.py", FROM_FILE + "def bonus():\n    return BONUS\n")
    surroundings = {"STARKEEL_CACHE": "cache", "PYTHONPATH": ":".join([".", *sys.path])}
    wins = []
    for amount in "09":
        write("bonus.txt", amount)
        compiled = run_apart(*DUEL, **surroundings).json
        assert compiled["compiled"]
        assert compiled["wins"] == run_apart(*DUEL, "--plain", **surroundings).json["wins"]
        wins.append(compiled["wins"])
    assert wins[0] != wins[1]


SCRIPT = """
import json, starkeel
combat = starkeel.load_ruleset("skiffs").module(".combat")
def wins():
    return starkeel.simulate("skiffs:cutter", "skiffs:brawler", battles=300, seed=1).wins
before = wins()
combat.BONUS = 9
print(json.dumps([before, wins()]))
"""


def test_a_constant_that_a_script_changes_is_obeyed(with_bonus, run_apart, write):
    with_bonus(FROM_FILE, "BONUS")
    expected = []
    for amount in "90":
        write("bonus.txt", amount)
        expected.insert(0, run_apart(*DUEL, "--plain").json["wins"])
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, check=True)
    assert json.loads(done.stdout) == expected
    assert expected[0] != expected[1]


def test_rules_that_print_as_they_load_still_compile(with_bonus, run_apart):
    with_bonus("print('loading')", "0")
    ran = run_apart(*DUEL, STARKEEL_CACHE="cache")
    assert json.loads(ran.out.removeprefix("loading"))["compiled"]


STALL = """
import os, sys, time
if "compiler" in sys.argv[0]:
    open("compiler.txt", "w").write(str(os.getpid()))
    time.sleep(600)
"""


def test_the_compiler_ends_when_its_parent_is_killed(with_bonus, monkeypatch):
    with_bonus(STALL, "0")
    monkeypatch.setenv("STARKEEL_CACHE", "cache")
    note = Path("compiler.txt")
    with subprocess.Popen([sys.executable, "-m", "starkeel", *map(str, DUEL)]) as parent:
        while parent.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        compiler = psutil.Process(int(note.read_text()))
        parent.kill()
    for _ in range(600):
        if has_ended(compiler):
            return
        time.sleep(0.1)
    compiler.kill()
    pytest.fail("the compiler is still running")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
