import html
import json
import re

import pytest

import starkeel
from starkeel.files import codes
from starkeel.referee.game import Game
from starkeel.rulesets import ruleset_names
from starkeel.storage.order_messages import PREFIX
from starkeel.web.app import create_app


def start(referee, system="proposed"):
    return referee.submit(referee.get("/table", params={"system": system}), "start")


def links(page):
    return re.findall(r"(/play/\w+)#([\w-]+)", page.text)


def seat(client, link):
    """A player's page, with the plain form in place of the board."""
    client.post(f"{link[0]}/enter", data={"token": link[1]})
    return client.get(link[0], params={"plain": 1})


def press(referee, page, do, **inputs):
    entries = re.search(r'name="entries" value="(\d+)"', page.text)[1]
    return referee.post(str(page.url), data={"do": do, "entries": entries, **inputs})


@pytest.fixture
def game(workspace):
    return lambda: Game(workspace / "battle.game")


@pytest.mark.parametrize("system", ruleset_names())
def test_a_battle_is_played_to_its_end_and_its_export_verifies(
    referee, guest, game, system, run, write
):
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
    assert (
        "unknown ship of yours"
        in guest.submit(page, "send", {"text:Raider/hold": "yes"}).text.lower()
    )


def test_what_a_player_cannot_see_changes_nothing_on_their_page(referee, visitor):
    own, other = links(start(referee))
    player = visitor()
    enemy = visitor()
    plain = seat(player, own)
    board = player.get(own[0])
    enemy.submit(seat(enemy, other), "send", {"numbers:Raider/move_to": "9, 9"})
    assert player.get(plain.url).text == plain.text
    assert player.get(board.url).text == board.text


def test_a_page_is_sent_again_only_when_its_viewer_has_news(referee, visitor):
    table = start(referee)
    player = visitor()
    enemy = visitor()
    own, other = links(table)
    page = seat(player, own)

    def polled(client, shown):
        return client.get(
            shown.url, headers={"X-News": re.search('data-news="(.*?)"', shown.text)[1]}
        ).status_code

    assert (polled(referee, table), polled(player, page)) == (204, 204)
    enemy.submit(seat(enemy, other), "send")
    assert (polled(referee, table), polled(player, page)) == (200, 204)
    press(referee, table, "lock")
    assert polled(player, page) == 200


def test_a_player_has_the_full_log_only_while_the_battle_is_over(referee, visitor):
    table = start(referee)
    player = visitor()
    enemy = visitor()
    own, other = links(table)
    seat(player, own)
    enemy.submit(seat(enemy, other), "send", {"text:Raider/range": "567"})
    table = press(referee, table, "resolve")
    full = f"{own[0]}?view=full"
    assert "range: 567" not in player.get(full).text
    table = press(referee, table, "end")
    assert "view=full" in player.get(own[0]).text
    assert "range: 567" in player.get(full).text
    press(referee, table, "step")
    assert "range: 567" not in player.get(full).text


def test_a_link_outlasts_the_server_until_it_is_revoked(referee, visitor, workspace):
    table = start(referee)
    player = visitor(create_app(workspace))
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
    referee.submit(
        referee.get(f"{editing}&task=add"),
        "add",
        {"text:ships": "proposed:dart", "text:side": "Raider"},
    )
    table = referee.submit(referee.get(f"{editing}&ship=Raider"), "remove")
    assert list(game().forms(1)) == ["Dart"]
    press(referee, press(referee, press(referee, table, "resolve"), "undo"), "step")
    assert (game().round, list(game().forms(1))) == (0, ["Raider", "Dart"])


def test_a_side_that_resigns_is_taken_out(referee, game):
    start(referee)
    referee.submit(
        referee.get("/table/edit?file=battle.game&task=remove"), "remove", {"text:side": "Raider"}
    )
    assert (game().over, game().winners) == (True, [0])


@pytest.mark.parametrize("system", ruleset_names())
def test_odds_are_those_of_the_viewer(referee, guest, game, system):
    table = start(referee, system)
    address = seat(guest, links(table)[0]).url.copy_with(
        params={"view": "odds", "ship": "none of theirs"}
    )
    theirs = guest.get(address).text
    true = referee.get(f"{table.url}&view=odds").text
    assert "For the referee alone." in true
    assert "For the referee alone." not in theirs
    assert f"For {game().sides[0]} alone." in theirs or "No enemy is in sight." in theirs


def test_the_referee_takes_orders_by_form_or_from_an_offline_page(referee, game):
    table = start(referee)
    referee.submit(
        referee.get("/table/orders?file=battle.game&side=0"), "send", {"text:Picket/hold": "yes"}
    )
    offline = referee.get("/table/page?file=battle.game&side=1")
    heading = json.loads(re.search('id="board-data" *>(.*?)</script>', offline.text)[1])["heading"]
    press(
        referee,
        table,
        "receive",
        message=codes.encode(heading | {"ships": {"Raider": {"range": 4}}}, PREFIX),
    )
    assert [game().orders(side) for side in (0, 1)] == [
        {"Picket": {"hold": True}},
        {"Raider": {"range": 4}},
    ]


def test_a_resolve_can_run_on_for_some_rounds(referee, game):
    table = start(referee)
    press(referee, table, "resolve", rounds="0")
    assert game().round == 0
    press(referee, table, "resolve", rounds="3")
    assert game().round == 3


HOLD = {"text:Picket/hold": "yes"}
MOVE = {"numbers:Picket/move_to": "3, 4"}


def button(page, label):
    return html.unescape(re.search(f'value="([^"]*)"[^>]*>{label}<', page.text)[1])


def test_a_stale_form_shows_the_stored_orders_and_lets_its_sender_choose(referee, guest, game):
    player = seat(guest, links(start(referee))[0])
    referee.submit(referee.get("/table/orders?file=battle.game&side=0"), "send", HOLD)
    contest = guest.submit(player, "send", MOVE)
    assert game().orders(0) == {"Picket": {"hold": True}}
    assert all(text in contest.text for text in ("hold: yes", 'value="3, 4"', ">Not sent<"))
    assert ">Sent<" in guest.submit(contest, "keep").text
    assert ">Sent<" in guest.submit(contest, button(contest, "Send mine instead")).text
    assert game().orders(0) == {"Picket": {"move_to": [3, 4]}}


def test_a_choice_replaces_only_the_orders_that_it_showed(referee, guest, game):
    player = seat(guest, links(start(referee))[0])
    game().give(0, {"Picket": {"hold": True}})
    contest = guest.submit(player, "send", MOVE)
    game().give(0, {"Picket": {"range": 9}})
    assert "range: 9" in guest.submit(contest, button(contest, "Send mine instead")).text
    assert game().orders(0) == {"Picket": {"range": 9}}


def test_sent_is_said_only_of_a_form_that_holds_what_is_stored(referee, guest, game):
    blank = seat(guest, links(start(referee))[0])
    sent = guest.submit(blank, "send", MOVE)
    assert ">Sent<" in guest.submit(blank, "send", MOVE).text
    assert ">Sent<" in guest.submit(sent).text
    assert ">Not sent<" in guest.submit(sent, "unchanged", {"numbers:Picket/move_to": "4, 3"}).text
    game().lock()
    assert "are locked" not in guest.submit(blank, "send", MOVE).text


def test_a_pasted_code_replaces_orders_only_when_the_referee_agrees(referee, game):
    table = start(referee)
    game().give(0, {"Picket": {"hold": True}})
    code = codes.encode(game().heading(0) | {"ships": {"Picket": {"range": 4}}}, PREFIX)
    asked = press(referee, table, "receive", message=code)
    assert "Picket, hold: yes" in asked.text
    assert game().orders(0) == {"Picket": {"hold": True}}
    assert (
        "orders of Picket are in"
        in press(referee, asked, button(asked, "Replace them"), message=code).text
    )
    assert game().orders(0) == {"Picket": {"range": 4}}


def test_an_impossible_order_is_marked_and_the_rest_are_kept(referee, guest, game):
    link = links(start(referee, "loe"))[0]
    game().add(1, "loe:corsair")
    game().give(0, {"Resolute": {"target": "Corsair", "move_to": [3, 4]}})
    game().remove("Corsair")
    page = seat(guest, link)
    assert re.search('class="fault"[^>]*>[^<]*target: Corsair', page.text)
    mended = guest.submit(page, "send", {"text:Resolute/target": ""})
    assert "no longer possible" not in mended.text
    assert game().orders(0) == {"Resolute": {"move_to": [3, 4]}}


@pytest.mark.parametrize("answer", ["undo keep", "undo drop"])
def test_an_undo_asks_about_the_edits_after_the_round(referee, game, answer):
    url = press(referee, start(referee), "resolve").url
    game().edit("Picket", {"hull": 7})
    asked = press(referee, referee.get(url), "undo")
    assert "would also drop" in asked.text
    assert game().round == 1
    table = press(referee, asked, answer)
    assert ("Apply the edits again" in table.text) == (answer == "undo drop")
    press(referee, table, "redo")
    assert (game().round, game().values("Picket")["hull"], len(game().log.in_force("edit"))) == (
        0,
        "7",
        1,
    )


@pytest.mark.parametrize("action", ["resolve", "lock", "end", "undo", "step"])
def test_an_action_from_two_pages_acts_once_and_says_what_was_done(referee, game, action):
    url = press(referee, start(referee), "resolve", rounds="2").url
    if action == "step":
        game().lock()
    table = referee.get(url)
    length = len(game().log.entries)
    press(referee, table, action)
    again = press(referee, table, action)
    assert len(game().log.entries) == length + 1
    assert re.search("moved on .*(was played|were locked|was ended|took back)", again.text)


def test_a_stale_edit_form_adds_nothing_until_it_is_sent_again(referee, game):
    start(referee)
    one, other = (referee.get("/table/edit?file=battle.game&task=add") for _ in range(2))
    dart = {"text:ships": "proposed:dart", "text:side": "Raider"}
    referee.submit(one, "add", dart)
    refused = referee.submit(referee.submit(other, "", dart), "add")
    assert "an edit was made" in refused.text
    assert len(game().ship_names()) == 3
    referee.submit(refused, "add")
    assert len(game().ship_names()) == 4


def test_a_stale_page_neither_replaces_nor_revokes_a_newer_link(referee):
    first = start(referee)
    old_seat = links(first)[0][0].rpartition("/")[2]
    without = press(referee, first, "revoke 0")
    new = links(press(referee, without, "invite 0"))
    assert links(press(referee, without, "invite 0")) == new
    assert links(press(referee, first, "revoke 0", seat=old_seat)) == new


def test_after_an_edit_the_public_report_is_the_one_to_copy(referee):
    start(referee)
    form = referee.get("/table/edit?file=battle.game&ship=Picket")
    table = referee.submit(form, "change", {"text:values/hull": "7", "text:note": "A mine."})
    assert "to 7. A mine." in table.text
    copied = referee.get(f"{table.url}&format=text").text.partition('id="whose"')[2]
    assert "the public report, for everybody" in copied
    assert "A mine." not in copied
    assert "secret report of Raider" in referee.get(f"{table.url}&view=1").text


@pytest.mark.parametrize("system", ruleset_names())
def test_the_edit_form_shows_no_keys_and_changes_only_what_is_typed(referee, game, system):
    start(referee, system)
    ship = game().ship_names()[0]
    form = referee.get("/table/edit", params={"file": "battle.game", "ship": ship})
    assert not re.search(r"<label[^>]*>(Dx|Gap|\w+\.\d)", form.text)
    referee.submit(form, "change", {"text:values/hull": "1"})
    assert game().log.entries[-1]["edit"]["form"] == {"hull": "1"}


def test_a_side_that_is_out_is_shown_so(referee, workspace):
    Game.create(
        workspace / "three.game", ["loe:resolute", "loe:corsair", "loe:corsair"]
    ).remove_side(2)
    page = referee.get("/table/game?file=three.game").text
    assert (page.count(">Out<"), page.count(">Orders in<")) == (1, 0)
    assert "Orders from 0 of 2 sides" in page


def test_a_players_page_does_not_name_an_unidentified_ship(referee, guest):
    assert "Raider" not in seat(guest, links(start(referee))[0]).text


def test_lines_of_a_pasted_message_that_are_not_read_are_named(referee, game):
    table = start(referee)
    page = press(
        referee, table, "receive", message=f"Hi!\n```\n{starkeel.order_template(game(), 0)}```"
    )
    assert 'line 1 ("Hi!")' in html.unescape(page.text)
    assert "orders of Picket are in" in page.text
