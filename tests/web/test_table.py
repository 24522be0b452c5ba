import html
import json
import re

import pytest

import starkeel
from starkeel.files import codes
from starkeel.referee.game import Game
from starkeel.referee.slips import PREFIX
from starkeel.rulesets import ruleset_names
from starkeel.web.app import create_app


def start(referee, system="proposed"):
    return referee.submit(referee.get("/table", params={"system": system}), "start")


def links(page):
    return re.findall(r"(/play/\w+)#([\w-]+)", page.text)


def seat(client, link):
    return client.post(f"{link[0]}/enter", data={"token": link[1]})


def press(referee, page, do, **inputs):
    entries = re.search(r'name="entries" value="(\d+)"', page.text)[1]
    return referee.post(str(page.url), data={"do": do, "entries": entries, **inputs})


@pytest.fixture
def game(workspace):
    return lambda: Game(workspace / "battle.game")


@pytest.mark.parametrize("system", ruleset_names())
def test_a_battle_is_played_to_its_end_and_its_export_verifies(referee, guest, game, system, run, write):
    page = start(referee, system)
    assert ">Sent<" in guest.submit(seat(guest, links(page)[0]), "send").text
    assert game().waiting == [1]
    page = press(referee, press(referee, page, "lock"), "resolve", mix="17", until="end")
    assert "The battle is over" in guest.get(links(page)[0][0]).text
    assert "Luck" in referee.get(f"{page.url}&view=full").text
    export = referee.post("/table/export?file=battle.game")
    assert run("battle", "verify", write("export.json", export.text)).status == 0


def test_orders_are_echoed_refused_with_the_reason_and_closed_by_the_lock(referee, guest, game):
    table = start(referee)
    page = guest.submit(seat(guest, links(table)[0]), "send", {"numbers:Picket/move_to": "3, -4"})
    assert game().orders(0) == {"Picket": {"move_to": [3, -4]}}
    assert "move to: 3, -4" in page.text
    assert "give only one of" in guest.submit(page, "send", {"text:Picket/hold": "yes"}).text
    press(referee, table, "lock")
    assert "are locked" in guest.submit(page, "send", {"numbers:Picket/move_to": "0, 0"}).text
    assert game().orders(0) == {"Picket": {"move_to": [3, -4]}}


def test_a_page_from_an_earlier_round_does_nothing(referee, guest, game):
    table = start(referee)
    form = seat(guest, links(table)[0])
    press(referee, table, "resolve")
    assert "moved on" in press(referee, table, "resolve").text
    assert "moved on" in guest.submit(form, "send", {"text:Picket/hold": "yes"}).text
    assert (game().round, game().orders(0)) == (1, None)


def test_a_link_gives_only_its_own_seat(referee, guest):
    own, other = links(start(referee))
    page = seat(guest, own)
    assert seat(guest, (other[0], own[1])).status_code == 403
    assert guest.get(other[0], headers={"Cookie": f"starkeel-seat={own[1]}"}).status_code == 403
    assert guest.post("/enter", data={"token": own[1]}).status_code == 403
    assert "unknown ship of yours" in guest.submit(page, "send", {"text:Raider/hold": "yes"}).text.lower()


def test_what_a_player_cannot_see_changes_nothing_on_their_page(referee, visitor):
    own, other = links(start(referee))
    player, enemy = visitor(), visitor()
    before = seat(player, own).text
    enemy.submit(seat(enemy, other), "send", {"numbers:Raider/move_to": "9, 9"})
    assert player.get(own[0]).text == before


def test_a_page_is_sent_again_only_when_its_viewer_has_news(referee, visitor):
    table, player, enemy = start(referee), visitor(), visitor()
    own, other = links(table)
    page = seat(player, own)

    def polled(client, shown):
        return client.get(shown.url, headers={"X-News": re.search('data-news="(.*?)"', shown.text)[1]}).status_code

    assert (polled(referee, table), polled(player, page)) == (204, 204)
    enemy.submit(seat(enemy, other), "send")
    assert (polled(referee, table), polled(player, page)) == (200, 204)
    press(referee, table, "lock")
    assert polled(player, page) == 200


def test_a_player_has_the_full_log_only_while_the_battle_is_over(referee, visitor):
    table, player, enemy = start(referee), visitor(), visitor()
    own, other = links(table)
    seat(player, own)
    enemy.submit(seat(enemy, other), "send", {"text:Raider/range": "567"})
    table, full = press(referee, table, "resolve"), f"{own[0]}?view=full"
    assert "range: 567" not in player.get(full).text
    table = press(referee, table, "end")
    assert "view=full" in player.get(own[0]).text
    assert "range: 567" in player.get(full).text
    press(referee, table, "step")
    assert "range: 567" not in player.get(full).text


def test_a_link_outlasts_the_server_until_it_is_revoked(referee, visitor, workspace):
    table, player = start(referee), visitor(create_app(workspace))
    old = links(table)[0]
    assert seat(player, old).status_code == 200
    table = press(referee, table, "revoke 0")
    assert (player.get(old[0]).status_code, seat(player, old).status_code) == (403, 403)
    assert seat(player, links(press(referee, table, "invite 0"))[0]).status_code == 200


def test_a_link_does_not_open_a_later_game_of_the_same_name(referee, guest, workspace):
    old = links(start(referee))[0]
    (workspace / "battle.game").unlink()
    Game.create(workspace / "battle.game", [starkeel.load("proposed:dart")] * 2)
    assert seat(guest, old).status_code == 403


def test_the_referee_edits_adds_removes_and_undoes(referee, game):
    start(referee)
    editing = "/table/edit?file=battle.game"
    referee.submit(referee.get(f"{editing}&ship=Picket"), "change", {"text:values/hull": "7"})
    assert game().values("Picket")["hull"] == "7"
    referee.submit(referee.get(f"{editing}&task=add"), "add", {"text:ships": "proposed:dart", "text:side": "Raider"})
    table = referee.submit(referee.get(f"{editing}&ship=Raider"), "remove")
    assert list(game().forms(1)) == ["Dart"]
    press(referee, press(referee, press(referee, table, "resolve"), "undo"), "step")
    assert (game().round, list(game().forms(1))) == (0, ["Raider", "Dart"])


def test_a_side_that_resigns_is_taken_out(referee, game):
    start(referee)
    referee.submit(referee.get("/table/edit?file=battle.game&task=remove"), "remove", {"text:side": "Raider"})
    assert (game().over, game().winners) == (True, [0])


@pytest.mark.parametrize("system", ruleset_names())
def test_odds_are_those_of_the_viewer(referee, guest, game, system):
    table = start(referee, system)
    address = seat(guest, links(table)[0]).url.copy_with(params={"view": "odds", "ship": "none of theirs"})
    theirs, true = guest.get(address).text, referee.get(f"{table.url}&view=odds").text
    assert "For the referee alone." in true
    assert "For the referee alone." not in theirs
    assert f"For {game().sides[0]} alone." in theirs or "No enemy is in sight." in theirs


def test_the_referee_takes_orders_by_form_or_from_an_offline_page(referee, game):
    table = start(referee)
    referee.submit(referee.get("/table/orders?file=battle.game&side=0"), "send", {"text:Picket/hold": "yes"})
    offline = referee.get("/table/page?file=battle.game&side=1")
    heading = json.loads(html.unescape(re.search('data-heading="(.*?)"', offline.text)[1]))
    press(referee, table, "receive", message=codes.encode(heading | {"ships": {"Raider": {"range": 4}}}, PREFIX))
    assert [game().orders(side) for side in (0, 1)] == [{"Picket": {"hold": True}}, {"Raider": {"range": 4}}]


def test_a_resolve_can_run_on_for_some_rounds(referee, game):
    table = start(referee)
    press(referee, table, "resolve", rounds="0")
    assert game().round == 0
    press(referee, table, "resolve", rounds="3")
    assert game().round == 3
