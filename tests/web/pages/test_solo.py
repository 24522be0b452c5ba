"""Playing against the computer, with no referee."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import starkeel
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.game import Game
from starkeel.web.pages.games import solo
from starkeel.web.workspace.sides import full_code


def start(visitor, **changes):
    inputs = {f"text:{key}": value for key, value in changes.items()}
    return visitor.submit(visitor.get("/computer"), "start", inputs)


@pytest.fixture
def games(workspace):
    return lambda: [Game(path) for path in workspace.rglob("*.game")]


def test_a_visitor_plays_a_whole_battle(guest, games):
    assert 'href="/computer"' in guest.get("/").text
    page = start(guest)
    assert "knows every side" in page.text
    page = guest.submit(page, "play")
    assert "Play round 2" in page.text
    while "The battle is over" not in page.text:
        page = guest.submit(page, "run")
    assert games()[0].over
    assert "Play again" in page.text
    assert guest.post(f"{page.url.path}/export").status_code == 200


def test_only_that_browser_sees_the_game_and_only_its_own_side(guest, visitor, games):
    page = start(guest)
    assert visitor().get(page.url.path).status_code == 403
    assert page.url.path in guest.get("/computer").text
    assert page.url.path not in visitor().get("/computer").text
    assert "Raider" not in guest.get(page.url.path, params={"view": "full"}).text
    file = f"visitors/{games()[0].store.path.name}"
    assert guest.get("/table/game", params={"file": file}).status_code == 403


def test_starting_twice_makes_one_game(guest, games):
    form = guest.get("/computer")
    assert guest.submit(form, "start").url == guest.submit(form, "start").url
    assert len(games()) == 1


def test_a_stale_page_plays_no_second_round(guest, games):
    page = start(guest)
    guest.submit(page, "play")
    again = guest.submit(page, "play")
    assert "has been played already" in again.text
    assert games()[0].round == 1


def test_taps_at_once_play_one_round(guest, games):
    page = start(guest)
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: guest.submit(page, "play"), range(3)))
    assert all("Play round 2" in answer.text for answer in answers)
    assert games()[0].round == 1


def test_a_player_in_a_refereed_game_cannot_play_the_round(referee, visitor, app, games):
    referee.submit(referee.get("/table"), "start", {"text:computer": "B"})
    (link,) = app.state.site.links.all()
    player = visitor()
    page = player.post(f"{link.url}/enter", data={"token": link.token})
    for button in ("play", "run", "end"):
        player.submit(page, button)
    assert len(games()[0].log.entries) == 1


def test_a_visitor_brings_a_fleet_by_its_code_within_the_limit(guest, games):
    dart = starkeel.design("proposed:dart")
    refused = start(guest, share_code=full_code(Fleet.of(dart, solo.MOST_SHIPS + 1)))
    assert "Too many ships on a side" in refused.text
    assert not games()
    start(guest, share_code=full_code(Fleet.of(dart, 2)))
    assert games()[0].sides[0] == "Dart"


def test_a_visitor_cannot_name_the_referees_files(guest, workspace, games):
    starkeel.save(starkeel.design("proposed:dart"), workspace / "secret.toml")
    assert "are the referee" in start(guest, your_fleet="secret.toml").text
    assert not games()


def test_only_an_idle_game_makes_way_for_a_new_one(guest, visitor, games, monkeypatch):
    monkeypatch.setattr(solo, "MOST_GAMES", 1)
    first = start(guest)
    assert "Try again later" in start(visitor()).text
    os.utime(games()[0].store.path, (0, 0))
    assert "Play round 1" in start(visitor()).text
    assert len(games()) == 1
    assert guest.get(first.url.path).status_code == 403
