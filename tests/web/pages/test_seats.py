"""Who gets into a seat, and what they can do from it."""

import re

import pytest

from starkeel.referee.game import Game
from starkeel.storage.secret import Secret

TABLE = "/table/seats?file=a.game"


@pytest.fixture
def game(workspace):
    path = workspace / "a.game"
    Game.create(path, ["starships:freighter", "starships:fighter"], secret=Secret("ab" * 32))
    return lambda: Game(path)


@pytest.fixture
def press(referee, game):
    def press(button, name="", **inputs):
        key = f" {game().crew.seat(name).key}" if name else ""
        return referee.post(
            TABLE, data={"do": button + key, "position": game().crew.position, **inputs}
        )

    return press


@pytest.fixture
def link(app, game, press):
    press("real-dice", "Dex")
    (found,) = app.state.site.links.seats_of("a.game", game()).values()
    return found


@pytest.fixture
def dex(guest, link):
    """The page to which his code leads, typed carelessly."""
    return guest.post("/seat", data={"token": f" {link.token.lower().replace('-', ' ')} "})


def test_a_code_opens_one_seat_and_nothing_else(guest, link, dex):
    assert "<h1>Dex</h1>" in dex.text
    assert guest.post(f"/play/{link.id}/enter", data={"token": link.token}).status_code == 403
    assert guest.get(TABLE).status_code == 403


@pytest.mark.parametrize("code", ["", "-", "AAAA-AAAA-AAAA", "é"])
def test_a_wrong_code_opens_nothing(guest, link, code):
    assert guest.post("/seat", data={"token": code}).status_code == 403
    assert guest.get(link.url).status_code == 403


def test_a_freed_seat_shuts_its_player_out(guest, link, dex, press, game):
    press("free", "Dex")
    assert guest.submit(dex, "send").status_code == 403
    assert game().orders(0) is None


def test_orders_from_a_page_of_an_earlier_round_are_not_taken(guest, dex, game):
    game().resolve()
    assert "has moved on" in guest.submit(dex, "send").text
    assert game().orders(0) is None


def test_a_roll_that_is_sent_twice_counts_once(guest, link, dex, press, game):
    press("begin dice")
    assert "Dex is to roll" in guest.get(link.url).text
    form = {"do": "roll", "position": game().crew.position}
    assert "cannot show 21" in guest.post(link.url, data=form | {"faces": "21"}).text
    guest.post(link.url, data=form | {"faces": "7"})
    assert "has moved on" in guest.post(link.url, data=form | {"faces": "7"}).text
    assert [step["faces"] for step in game().file.script.steps if "faces" in step] == [[7]]


def test_the_reason_for_a_modifier_stays_text(guest, link, dex, press, game):
    press("modify", who=game().crew.seat("Dex").key, amount="+2", reason="<b>sun</b>")
    page = guest.get(link.url).text
    assert "&lt;b&gt;sun" in page
    assert re.search(r"d20\+4 against Defense 16\s*<b>45%", page)


def test_another_side_is_told_that_the_round_is_live(referee, link, press):
    page = referee.get("/table/orders?file=a.game&side=1")
    news = re.search(r'data-news="(.*?)"', page.text)[1]
    press("begin turns")
    assert "being played live" in referee.get(page.url, headers={"X-News": news}).text


def test_a_seat_can_check_the_dice_once_the_battle_is_over(guest, visitor, link, dex, press, game):
    press("begin dice")
    game().crew.roll("Dex", [7])
    game().crew.finish()
    assert guest.get(f"{link.url}/check").status_code == 403
    assert guest.post(f"{link.url}/export").status_code == 403

    game().end()
    assert f'href="{link.url}/check"' in guest.get(link.url).text
    assert "players rolled some real dice" in guest.get(f"{link.url}/check").text
    assert guest.post(f"{link.url}/export").json()["log"][1]["live"]["real"]
    assert visitor().post(f"{link.url}/export").status_code == 403
