"""What the server gives a board, and takes from it."""

import json
import re

import pytest

from starkeel.referee.game import Game

ORDERS = "/table/orders?file=battle.game&side=0"


@pytest.fixture
def game(workspace):
    Game.create(workspace / "battle.game", ["loe:resolute", "loe:corsair"])
    return lambda: Game(workspace / "battle.game")


def data_in(page):
    return json.loads(re.search('id="board-data" *>(.*?)</script>', page.text)[1])


def test_a_contradiction_from_the_board_is_refused_before_it_is_sent(referee, game):
    both = json.dumps({"Resolute": {"hold": True, "move_to": [1, 1]}})
    assert "give only one of" in referee.submit(referee.get(ORDERS), "", {"orders": both}).text
    assert game().orders(0) is None


@pytest.mark.parametrize("orders", ["[1]", "{", "null", '"text"', "[" * 5000, '{"Resolute": 3}'])
def test_damaged_orders_are_refused_and_change_nothing(referee, game, orders):
    page = referee.submit(referee.get(ORDERS), "send", {"orders": orders})
    assert "notice bad" in page.text
    assert game().orders(0) is None


def test_an_order_that_an_edit_made_impossible_is_left_off_the_board(referee, game):
    game().add(1, "loe:wasp")
    game().give(0, {"Resolute": {"target": "Corsair", "hold": True}})
    game().remove("Corsair")
    page = referee.get(ORDERS)
    assert "target: Corsair" in page.text
    referee.submit(page, "send")
    assert game().orders(0) == {"Resolute": {"hold": True}}


def test_only_the_latest_round_takes_orders(referee, game):
    game().resolve()
    assert data_in(referee.get(ORDERS))["facts"]["round"] == 2
    assert "facts" not in data_in(referee.get(f"{ORDERS}&round=0"))


def test_the_referee_has_the_public_picture_and_a_secret_one(referee, game):
    public, secret = data_in(referee.get("/table/game?file=battle.game&view=1"))["pictures"]
    assert referee.get(public["url"]).text == game().report().board().svg()
    assert referee.get(secret["url"]).text == game().report(1).board().svg()
