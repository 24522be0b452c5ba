"""A scenario's page, and playing it against the computer."""

import html
import re

import pytest
from scenario_builders import chase, getaway, loaded, ships

from starkeel.files.scenarios import scenario_code, scenario_text
from starkeel.referee.game import Game


def play(visitor, page, side, **more):
    request_id = re.search(r'name="request_id" value="(\w+)"', page.text)[1]
    return visitor.post(str(page.url), data={"request_id": request_id, "side": side, **more})


def page_of(visitor, data):
    return visitor.get("/scenario", params={"open": scenario_code(loaded(data))})


@pytest.fixture
def games(workspace):
    return lambda: [Game(path) for path in workspace.rglob("*.game")]


def test_a_newcomer_plays_any_built_in_one_in_two_taps(guest, games):
    links = re.findall(r'href="(/scenario\?[^"]+)"', guest.get("/").text)
    assert len(links) == 10
    for number, link in enumerate(links):
        page = play(guest, guest.get(html.unescape(link)), number % 2)
        assert (page.status_code, page.url.path[:6]) == (200, "/play/")
    assert sorted(game.setup.computer.sides for game in games()) == [[0]] * 5 + [[1]] * 5


def test_pressing_twice_makes_one_game_and_the_other_side_another(guest, games):
    page = page_of(guest, getaway())
    assert play(guest, page, 0).url == play(guest, page, 0).url != play(guest, page, 1).url
    assert len(games()) == 2


def test_a_pasted_file_or_code_leads_to_its_page(guest):
    scenario = loaded(getaway(briefing="<b>Run</b>"))
    pages = [
        guest.post("/open", data={"post": text})
        for text in (scenario_text(scenario), scenario_code(scenario))
    ]
    pages.append(guest.get("/edit", params={"start": scenario_code(scenario)}))
    for page in pages:
        assert "Play as Runner" in page.text
        assert "&lt;b&gt;Run" in page.text


def test_a_visitor_may_command_a_fleet_of_their_own_within_the_budget(guest, games):
    page = page_of(guest, getaway())
    assert (
        "its budget is 142"
        in play(guest, page, 1, fleet='ruleset = "proposed"\nships = ["proposed:carrier"]').text
    )
    play(guest, page, 1, fleet='ruleset = "proposed"\nships = ["proposed:lancer"]')
    assert [ship.name for ship in games()[0].battle().ships] == ["Mule", "Picket", "Lancer"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (chase(round_limit=201), "rounds in a battle"),
        (chase(hunters={"ships": [ships("proposed:dart", 21)]}), "ships on a side"),
        (chase(budget=10), "It cannot be played yet"),
    ],
)
def test_what_a_visitor_may_not_play_is_refused(guest, games, data, words):
    assert words in play(guest, page_of(guest, data), 0).text
    assert games() == []


def test_the_workspace_is_the_referees(guest, referee, workspace):
    (workspace / "mine.toml").write_text(scenario_text(loaded(getaway())))
    assert "Play as Runner" in referee.get("/edit", params={"file": "mine.toml"}).text
    assert "Runner" not in guest.get("/scenario", params={"open": "mine.toml"}).text
    assert guest.get("/scenario/host", params={"open": "proposed:picket"}).status_code == 403


def test_a_referee_edits_a_copy_and_is_told_of_a_mistake(referee, workspace):
    page = referee.post("/scenario/copy", params={"open": scenario_code(loaded(getaway()))})
    text = (workspace / "the-chase.toml").read_text()
    page = referee.submit(
        page, "save", {"text": text.replace('destroyed = "Mule"', 'destroyed = "Mole"')}
    )
    assert re.search(r"the-chase.toml, line \d+: unknown ship of Runner", page.text, re.IGNORECASE)


def test_a_referee_tests_that_it_is_fair(referee):
    form = referee.get("/prove", params={"side": scenario_code(loaded(getaway()))})
    page = referee.submit(form, "simulate", {"text:battles": "10", "text:tactics": "usual"})
    assert page.url.path.startswith("/jobs/")
    assert "The Chase" in page.text


def test_a_referee_starts_it_and_makes_a_truce(referee, games):
    form = referee.get("/scenario/host", params={"open": scenario_code(loaded(getaway()))})
    assert referee.submit(form, "start").url.path == "/table/game"
    form = referee.get("/table/edit", params={"file": "the-chase.game", "task": "truce"})
    referee.submit(form, "make", {"text:side": "Runner", "text:other_side": "Hunters"})
    assert games()[0].truces == [[0, 1]]
