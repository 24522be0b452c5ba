import os
import re
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest
from discord_stand_in import TOKEN, stand_in

import starkeel
from starkeel import Game
from starkeel.hosting import running
from starkeel.storage.sqlite_store import SqliteStore
from starkeel.web.scheduler import Watcher

HERE = "/hosting?file=battle.game"
TABLE = "/table/game?file=battle.game"


def links(page):
    return re.findall(r"(/play/\w+)#([\w-]+)", page.text)


def enter(client, link):
    return client.post(f"{link[0]}/enter", data={"token": link[1]})


def save(referee, page=None, **inputs):
    page = page or referee.get(HERE)
    version = re.search(r'name="version" value="(\w+)"', page.text)[1]
    return referee.post(HERE, data={"do": "schedule", "version": version, **inputs})


def news(page):
    return {"X-News": re.search(r'data-news="([^"]*)"', page.text)[1]}


@pytest.fixture
def table(referee):
    return referee.submit(referee.get("/table"), "start")


@pytest.fixture
def game(workspace):
    return lambda: Game(workspace / "battle.game")


@pytest.fixture
def catch_up(app):
    def catch_up():
        scheduler = app.state.site.scheduler
        while scheduler.playing.look() or scheduler.posting.look():
            pass

    return catch_up


@pytest.fixture
def host_page(referee):
    return referee.submit(referee.get("/friend"), "start")


def test_the_players_alone_move_a_scheduled_game_on(referee, visitor, table, game, catch_up):
    save(referee, when_ready="on", hours="24")
    first, second = visitor(), visitor()
    page = first.submit(enter(first, links(table)[0]), "send")
    assert "Round 1 is waiting for Side B." in page.text
    catch_up()
    assert first.get(links(table)[0][0], headers=news(page)).status_code == 204
    seconds_page = enter(second, links(table)[1])
    assert "waiting for Side B (you)." in seconds_page.text
    second.submit(seconds_page, "send")
    catch_up()
    assert game().round == 1
    assert "Round 2 is waiting for" in first.get(links(table)[0][0], headers=news(page)).text


def test_a_quiet_game_is_not_opened_for_each_poll_and_no_change_is_missed(
    guest, table, game, workspace, monkeypatch
):
    address = links(table)[0][0]
    seen = news(enter(guest, links(table)[0]))
    os.utime(workspace / "battle.game", (1000, 1000))
    assert guest.get(address, headers=seen).status_code == 204
    with monkeypatch.context() as patch:
        patch.delattr(SqliteStore, "_transaction")
        assert guest.get(address, headers=seen).status_code == 204
    game().give(0, {})
    os.utime(workspace / "battle.game", (1001, 1001))
    assert guest.get(address, headers=seen).status_code == 200


def test_a_deadline_is_read_in_the_referees_zone_and_is_news_to_a_player(referee, guest, table):
    page = enter(guest, links(table)[0])
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    save(referee, hours="24", deadline=f"{day}T20:00", zone="+05:30")
    page = guest.get(links(table)[0][0], headers=news(page))
    assert f'<local-time datetime="{day}T14:30:00+00:00">' in page.text


def test_a_mistake_or_a_stale_page_saves_nothing_and_keeps_what_was_typed(
    referee, table, workspace
):
    stale = referee.get(HERE)
    refused = save(referee, hours="a day")
    assert "Hours must be" in refused.text
    assert 'value="a day"' in refused.text
    save(referee, hours="5")
    assert "Nothing was saved" in save(referee, stale, hours="7").text
    assert starkeel.host_status(workspace / "battle.game").schedule.hours == 5


def test_only_the_referee_sets_the_channel_and_sees_its_trouble_but_never_its_address(
    referee, guest, table, catch_up
):
    with stand_in() as channel:
        player = enter(guest, links(table)[0])
        form = {"do": "connect", "address": channel.address}
        assert guest.post(HERE, data=form).status_code == 403
        channel.answers = [(404, {}, {})]
        pages = [referee.post(HERE, data=form)]
        catch_up()
        pages += [referee.get(HERE), referee.get(TABLE, headers=news(table))]
        assert all("error 404" in page.text for page in pages[1:])
        assert not any(TOKEN in page.text for page in pages)
        assert guest.get(links(table)[0][0]).text == player.text
        referee.post(HERE, data={"do": "retry"})
        catch_up()
        assert "the opening" in channel.texts[0]


def test_a_broken_game_is_reported_and_holds_up_no_other(app, referee, table, game, workspace):
    (workspace / "a.game").write_text("not a game")
    save(referee, when_ready="on")
    for side in (0, 1):
        game().give(side, {})
    watcher = Watcher(app.state.site.links, running.play)
    watcher.look()
    assert game().round == 1
    assert "damaged" in watcher.problems["a.game"]


def test_a_copy_of_a_game_neither_plays_nor_posts(referee, table, game, workspace, catch_up):
    with stand_in() as channel:
        save(referee, when_ready="on")
        referee.post(HERE, data={"do": "connect", "address": channel.address})
        for side in (0, 1):
            game().give(side, {})
        shutil.copy(workspace / "battle.game", workspace / "a.game")
        catch_up()
    assert (game().round, Game(workspace / "a.game").round) == (1, 0)
    assert len(set(channel.texts)) == len(channel.texts) > 0
    assert "a copy of battle.game" in referee.get("/table/game?file=a.game").text


def test_a_running_server_plays_on_while_discord_hangs(address, referee, table, game):
    def hang():
        for side in (0, 1):
            game().give(side, {})
        wait_for(lambda: game().round == 1)
        return (200, {}, {})

    def wait_for(condition):
        give_up = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < give_up
            time.sleep(0.05)

    with stand_in() as channel:
        channel.answers = [hang]
        save(referee, when_ready="on")
        referee.post(HERE, data={"do": "connect", "address": channel.address})
        wait_for(lambda: "round 2" in "".join(channel.texts[-1:]))
        referee.post(HERE, data={"do": "off"})


def test_two_friends_play_with_no_referee(referee, guest, host_page, game, catch_up):
    own, invitation = links(host_page)
    referee.submit(referee.get(own[0]), "send")
    guest.submit(enter(guest, invitation), "send")
    catch_up()
    assert game().round >= 1


@pytest.mark.parametrize(
    "address",
    ["orders?side=1&", "page?side=1&", "edit?", "check?", "export?", "game?view=referee&"],
)
def test_the_host_has_none_of_the_referees_pages(referee, host_page, game, address):
    url = f"/table/{address}file=battle.game"
    for answer in referee.get(url), referee.post(url, data={"do": "end", "entries": 1}):
        assert answer.status_code in (403, 405) or answer.url.path == "/hosting"
    assert not game().over


def test_the_host_cannot_hurry_the_deadline(referee, host_page, workspace):
    assert 'name="version"' not in host_page.text
    referee.post(HERE, data={"do": "schedule", "hours": "0.02"})
    assert starkeel.host_status(workspace / "battle.game").schedule.hours == 48


def test_an_invitation_works_once_and_never_for_the_host(referee, guest, visitor, host_page):
    _, invitation = links(host_page)
    assert enter(referee, invitation).status_code == 403
    lost_answer = visitor()
    lost_answer.post(
        f"{invitation[0]}/enter", data={"token": invitation[1]}, follow_redirects=False
    )
    (own_link,) = links(enter(guest, invitation))
    assert enter(visitor(), invitation).status_code == 403
    assert enter(visitor(), own_link).status_code == 200
    assert own_link[1] not in referee.get(HERE).text
