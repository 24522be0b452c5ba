"""Real dice between battles. The starter freighter's crew are trained, and so roll at +4."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.referee.dice.real_dice import DiceWanted

CREW = """ruleset = "starships"
ships = [
  { design = "starships:freighter", hull_lost = 40, damaged = ["weapons"] },
  { design = "starships:smuggler", count = 3 },
]
"""
TRIP = {"hours": 84, "route": "week"}
LOGBOOK = Path("crew.logbook")


@pytest.fixture
def file(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write("crew.toml", CREW)


def test_too_few_dice_name_the_next_roll_and_change_nothing(file):
    with pytest.raises(DiceWanted, match=r"Mara of Long Odds, Astrogation check: d20\+6 against"):
        starkeel.downtime(file, "trip", TRIP | {"modifier": 2}, ships="Long Odds", dice=[20])
    starkeel.downtime(file, "trip", TRIP, preview=True)
    assert file.read_text("utf-8") == CREW
    assert not LOGBOOK.exists()


def test_a_repair_goes_by_its_real_dice(file):
    """The weapons' check fails, the hull's passes, and its dice are the points fixed."""
    with pytest.raises(DiceWanted) as wanted:
        starkeel.downtime(file, "jury rig", dice=[1, 20])
    hull_dice = [3] * wanted.value.roll.dice.count
    freighter = starkeel.downtime(file, "jury rig", dice=[1, 20, *hull_dice]).fleet.berths[0]
    assert freighter.placement["hull_lost"] == 40 - sum(hull_dice)
    assert list(freighter.placement["damaged"]) == ["weapons"]
    assert starkeel.logbook(file).entries[0].dice == [1, 20, *hull_dice]


def test_the_logbook_verifies_by_itself(file):
    starkeel.downtime(file, "trip", TRIP, dice=[20, 1, 19, 18])
    starkeel.downtime(file, "wait", {"days": 1})
    starkeel.downtime(file, "trip", TRIP, ships=starkeel.load(file).berths[2].name, seed=7)
    file.unlink()
    first, second = starkeel.logbook(LOGBOOK).entries
    assert (first.seed, first.dice, second.seed) == (None, [20, 1, 19, 18], 7)


@pytest.mark.parametrize(
    "change",
    [
        {"dice": [20, 19, 17]},
        {"dice": [20, 19]},
        {"dice": "20 19 18"},
        {"settings": TRIP | {"modifier": 1}},
        {"after": []},
        {"before": "nonsense"},
        {"seed": 1},
        {"activity": None},
    ],
)
def test_a_changed_entry_does_not_verify(file, run, change):
    starkeel.downtime(file, "trip", TRIP, dice=[20, 19, 18])
    LOGBOOK.write_text(json.dumps(json.loads(LOGBOOK.read_text("utf-8")) | change), "utf-8")
    ran = run("campaign", "downtime", "crew.toml", "--log")
    assert ran.status == 1
    assert "entry 1" in ran.err.lower()


def test_a_dropped_entry_changes_the_later_digests_and_line_ends_do_not(file):
    for seed in (1, 2):
        starkeel.downtime(file, "trip", {"hours": 1, "route": "day"}, seed=seed)
    digest = starkeel.logbook(file).entries[-1].digest
    lines = LOGBOOK.read_bytes().splitlines()
    LOGBOOK.write_bytes(b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines))
    assert starkeel.logbook(file).entries[-1].digest == digest
    LOGBOOK.write_bytes(lines[1])
    assert starkeel.logbook(file).entries[-1].digest != digest


@settings(
    max_examples=8,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from([("trip", TRIP), ("jury rig", {})]), st.integers(0, 999), st.integers(-9, 9))
def test_whatever_is_rolled_verifies(write, activity, seed, modifier):
    name, values = activity
    file = write("crew.toml", CREW)
    done = starkeel.downtime(
        file, name, values | {"modifier": modifier}, seed=seed, risk_lives=True
    )
    assert starkeel.logbook(file).entries[-1].lines[-1] == done.data()["lines"][-1]
