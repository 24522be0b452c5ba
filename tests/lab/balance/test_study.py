import json
import threading
import tomllib
from pathlib import Path

import pytest

import starkeel
from starkeel import rulesets
from starkeel.core.errors import Remedy
from starkeel.core.rulebook.rules import Rules
from starkeel.files.loading import Loader
from starkeel.lab.balance.evidence import FULL_STEPS
from starkeel.lab.balance.searching import arenas, challenges, pool_growth
from starkeel.lab.search.work import StepLimit
from starkeel.reports.formats import render

POPGUN = "<b>Popgun</b>"


@pytest.fixture(scope="module")
def study():
    """Studies a game with planted faults, which is so small that short climbs are enough."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rulesets, "_from_folders", {})  # other tests list the rule systems
        patch.setattr(arenas, "CLIMB_EFFORT", 5000)
        patch.setattr(arenas, "PRUNING_EFFORT", 2000)
        patch.setattr(arenas, "FLEET_SHIPS", 4)
        patch.setattr(pool_growth, "OUTSIDERS_KEPT", 3)
        patch.setattr(challenges, "MEASURING_EFFORT", 1000)
        starkeel.load_ruleset(Path(__file__).with_name("twoguns"))
        yield lambda **options: starkeel.balance("twoguns", [23, 23], **options)


@pytest.fixture(scope="module")
def planted(study):
    return study(seed=1)


def found(result):
    return {(finding["kind"], finding["subject"]) for finding in result.data()["findings"]}


def test_the_planted_faults_are_found_and_each_has_a_build_that_shows_it(planted):
    data = json.loads(json.dumps(planted.data()))
    assert data["settled"] and data["steps"] == FULL_STEPS
    examples = {(each["kind"], each["subject"]): each["example"] for each in data["findings"]}
    assert examples["never", POPGUN]["points"] < 0.1
    for claim in ("always", "Laser"), ("never", POPGUN):
        design = starkeel.design(examples[claim]["code"])
        assert claim[1] in [line.part for line in design.parts] and design.price <= 23


def test_the_suggested_price_ends_the_bargain_and_survives_its_file(planted):
    system = planted.space.rules.ruleset
    mended = Rules(system, tomllib.loads(planted.house_rules))
    assert mended.row(system.sections[0], "Laser").cost == 12  # as the Cannon, which is its like
    data = planted.data()
    assert data["suggested"]["variety"] > data["variety"]
    assert {"Laser", "Cannon"} <= set(data["suggested"]["bought"])


@pytest.mark.parametrize("steps", [1, 4])
def test_a_shorter_run_gives_fewer_findings_and_says_how_long_to_run(study, planted, steps):
    short = study(seed=2, steps=steps)
    assert found(short) <= found(planted) and bool(found(short)) == (steps > 1)
    assert not short.house_rules and not short.data()["settled"]
    assert short.data()["longer_run"]["steps"] == FULL_STEPS


def test_the_first_screen_is_in_plain_words(planted):
    text = starkeel.report(planted)
    first_screen = text[: text.index("The builds that show it")]
    for heading in "What is too good", "What is useless", "What to change":
        assert heading in first_screen
    assert not any(word in first_screen for word in ("mix", "pool", "_"))


def test_the_page_has_plots_needs_nothing_else_and_keeps_names_as_text(planted):
    page = render(planted.illustrated(), "html")
    assert page.count('<img src="data:image/svg+xml') == page.count("<img") >= 3
    assert "<script" not in page and "<link" not in page
    assert POPGUN not in page and "Popgun" in page


def test_the_builds_that_show_the_findings_can_be_kept(planted, tmp_path):
    house_rules, *builds = planted.files()
    assert house_rules.text == planted.house_rules
    names = {finding["example"]["name"] for finding in planted.data()["findings"]}
    assert {build.title for build in builds} == names
    for build in builds:
        (tmp_path / "kept.toml").write_text(build.text, "utf-8")
        assert Loader().side(tmp_path / "kept.toml").name == build.title


def test_fleets_are_mixed_and_keep_to_four_budgets():
    fleets = []
    for survey in starkeel.balance("proposed", [74, 74], steps=1, seed=1).evidence.surveys:
        fleets += survey.pools[-1].builds
        fleets += survey.latest.values()  # a mixed fleet need not be good enough for the pool
    assert all(build.price <= 4 * 74 and build.ships <= 12 for build in fleets)
    assert any(len(build.classes) == 2 for build in fleets)


def test_however_few_the_seconds_a_study_takes_one_step(study):
    result = study(seconds=0.001, seed=1)
    assert result.steps == 1 and "Not yet known" in starkeel.report(result)


def test_a_study_that_runs_out_of_time_says_what_it_left_out(study, monkeypatch):
    monkeypatch.setattr(StepLimit, "share_used", lambda _, steps, to_follow: steps / 3)
    result = study(seconds=0.001, seed=1)
    assert (result.steps, result.out_of_time, result.interrupted) == (3, True, False)
    assert "other rulings and other prices." in " ".join(starkeel.report(result).split())
    assert Remedy("To give it more time", {"seconds": None}) in result.document()


@pytest.mark.parametrize("name", ["guide", "loe", "proposed", "sphere", "starships"])
def test_a_stopped_study_gives_what_it_has(name):
    price = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}").price
    stop = threading.Event()

    def progress(report):
        if report.done > 0:
            stop.set()

    result = starkeel.balance(name, [price, price], seed=1, progress=progress, stop=stop)
    pools = result.evidence.pools
    assert result.interrupted and len(pools) == 2 and not found(result)
    assert all(pool.arena.allows(build) for pool in pools for build in pool.builds)
    assert "Stopped early" in starkeel.report(result)


def test_a_part_that_only_powers_others_is_said_to_be_needed(study, tmp_path):
    text = (Path(__file__).with_name("twoguns") / "no-code.toml").read_text("utf-8")
    # With a Cell, the Laser costs as much as the Cannon, so that only some of the best have one.
    text = text.replace("cost = 6\nuses = { mounts = 1", "cost = 6\nuses = { power = 1, mounts = 1")
    text += (
        '[[budgets]]\nname = "power"\n[[parts]]\nname = "Cell"\ncost = 6\ngives = { power = 1 }\n'
    )
    (tmp_path / "cells.toml").write_text(f'id = "cells"\n{text}', "utf-8")
    starkeel.load_ruleset(tmp_path / "cells.toml")
    report = starkeel.report(starkeel.balance("cells", [23], seed=1, steps=4, workers=1))
    assert "would not be allowed without them: Cell." in " ".join(report.split())
