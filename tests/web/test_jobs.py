import re
import time

import pytest

import starkeel
from starkeel.core.text.words import percent
from starkeel.rulesets import ruleset_names

PATIENCE = 240


@pytest.fixture
def job(app):
    return lambda page: app.state.site.jobs.known[page.url.path.rpartition("/")[2]]


@pytest.fixture
def result(referee, job):
    def result(page):
        assert job(page).ended.wait(PATIENCE)
        return referee.get(page.url)

    return result


def under_way(job):
    deadline = time.monotonic() + PATIENCE
    while not job.share and not job.ended.wait(0.05):
        assert time.monotonic() < deadline


def test_a_simulation_agrees_with_the_command_line(referee, result):
    page = result(
        referee.submit(
            referee.get("/prove"), "simulate", {"text:seed": "5", "text:battles": "2000"}
        )
    )
    wins = starkeel.simulate("proposed:picket", "proposed:raider", battles=2000, seed=5).wins
    assert all(percent(count / 2000) in page.text for count in wins)
    assert "data:image/svg+xml" in page.text
    again = re.search(r'href="(/prove\?[^"]+)', page.text)[1].replace("&amp;", "&")
    assert re.search(r'name="text:battles"[^>]* value="2000"', referee.get(again).text)


def test_odds_are_exact(referee, result):
    (_, damage), *_ = starkeel.odds("proposed:picket", "proposed:raider").attacks
    assert f"({damage.at_least(1)})" in result(referee.submit(referee.get("/prove"), "odds")).text


@pytest.mark.parametrize("system", ruleset_names())
def test_a_battle_can_be_stepped_through(referee, result, system):
    page = result(
        referee.submit(
            referee.get("/prove", params={"system": system}), "fight", {"text:seed": "1"}
        )
    )
    told = starkeel.fight(*(f"{system}:{name}" for name in starkeel.ruleset(system).demo), seed=1)
    last = referee.get(page.url, params={"round": 9999}).text
    assert f"Round {told.battle.round} of {told.battle.round}" in last
    is_plane = any(mark.position for mark in told.frames[0])
    assert ('"isPlane":true' in page.text) == is_plane


def test_an_illegal_design_fights_only_when_allowed(referee, result):
    form = referee.submit(
        referee.get("/edit?start=proposed:picket"), "prove", {"numbers:length": "10"}
    )
    assert "tick “Allow illegal”" in referee.submit(form, "fight").text
    assert " v Raider" in result(referee.submit(form, "fight", {"text:allow_illegal": "yes"})).text


def test_only_two_jobs_run_at_once_and_cancel_gives_what_there_is(referee, job, result):
    many = {"text:battles": "100000000", "text:sides/1": "proposed:home-guard"}
    forms = [referee.get("/prove") for _ in range(3)]  # one form would start only one job
    first, second, third = [referee.submit(form, "simulate", many) for form in forms]
    assert "2 jobs are running already" in third.text
    referee.post(f"{second.url}/cancel")
    under_way(job(first))
    assert "Stopped early" in result(referee.post(f"{first.url}/cancel")).text
    assert job(second).ended.wait(PATIENCE)


def test_the_best_design_can_be_kept(referee, result, workspace):
    page = result(
        referee.submit(referee.get("/lab"), "optimize", {"text:seconds": "1", "text:budget": "60"})
    )
    assert not re.search(r"\s--[a-z]", page.text), "it speaks of the command line"
    referee.post(f"{page.url}/keep/0")
    (file,) = workspace.iterdir()
    assert starkeel.check(file).legal
    assert starkeel.load(file).price <= 60


def test_a_cancelled_balance_run_ends(referee, job, result):
    page = referee.submit(referee.get("/lab"), "balance", {"text:seconds": "600"})
    under_way(job(page))
    result(referee.post(f"{page.url}/cancel"))
    assert job(page).result or job(page).error.problem.startswith(("Cancelled", "Stopped"))


def test_a_search_that_makes_no_sense_is_refused_in_its_form(referee):
    assert (
        "not both"
        in referee.submit(referee.get("/lab"), "optimize", {"text:maximize": "hull"}).text
    )


def test_the_survivors_of_a_battle_can_be_kept(referee, result, workspace):
    page = result(referee.submit(referee.get("/prove"), "fight", {"text:seed": "4"}))
    referee.post(f"{page.url}/keep/0")
    (file,) = workspace.iterdir()
    fight = starkeel.fight("proposed:picket", "proposed:raider", seed=4)
    (winner,) = [ship for ship in fight.battle.ships if ship.side in fight.winners]
    (kept,) = starkeel.load(file).berths
    assert kept.name == winner.name
    assert kept.placement["hull_lost"] * winner.GRAIN == winner.full_hull - winner.hull


def chosen_sides(page):
    """The labels of the sides that a proving ground's form has chosen."""
    lists = re.findall(r'(?s)<select[^>]*name="text:sides/.*?</select>', page.text)
    return [re.search(r"<option[^>]* selected[^>]*>([^<]*)", each)[1] for each in lists]


def test_try_it_meets_the_enemy_that_the_lab_fought(referee, result):
    form = {
        "text:more_options/steps": "1",
        "text:against/0": "proposed:lancer",
        "text:budget": "60",
    }
    page = result(referee.submit(referee.get("/lab"), "optimize", form))
    address = re.search(r'href="([^"]+)">Try it against Lancer', page.text)[1]
    assert chosen_sides(referee.get(address.replace("&amp;", "&")))[1].startswith("Lancer")

    # So does the editor, for what was kept.
    editor = referee.post(f"{page.url}/keep/0")
    assert chosen_sides(referee.submit(editor, "prove"))[1].startswith("Lancer")


def test_try_it_meets_the_enemy_of_the_last_battle(referee, result):
    result(referee.submit(referee.get("/prove"), "odds", {"text:sides/1": "proposed:bomber"}))
    page = referee.get("/prove", params={"side": "proposed:dart"})
    assert "bomber" in chosen_sides(page)[1].lower()
