import json
import math
import socket

import pytest
from discord_stand_in import TOKEN, stand_in
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel import Game, Unusable
from starkeel.commands.hosting import open_hosted
from starkeel.hosting import webhook
from starkeel.hosting.running import play, post
from starkeel.hosting.schedule import Schedule, set_schedule
from starkeel.storage.secret import Secret
from starkeel.storage.store import Overtaken

HOUR = 3600


@pytest.fixture
def connected(path, channel):
    starkeel.host_discord(path, channel.address)
    return path


@pytest.fixture
def drain(work):
    """Post all that there is, over as long as that takes."""

    def drain(path, now=0):
        while now < math.inf:
            now = work(post, path, now)

    return drain


def openings(channel):
    return [text for text in channel.texts if "the opening" in text.partition("\n")[0]]


def state(path):
    return starkeel.host_status(path).channel


@pytest.mark.parametrize("system", starkeel.ruleset_names())
def test_each_round_is_posted_once_with_its_picture_and_its_seal(system, tmp_path, channel, drain):
    path = tmp_path / "any.game"
    Game.create(path, [f"{system}:{name}" for name in starkeel.ruleset(system).demo])
    starkeel.host_discord(path, channel.address)
    Game(path).resolve()
    drain(path)
    drain(path)
    assert len(openings(channel)) == 1
    assert sum(": round 1" in text.partition("\n")[0] for text in channel.texts) == 1
    assert sum("picture" in message for message in channel.messages) == 2
    assert Game(path).log.last_seal in channel.texts[-1]


def test_the_call_and_the_reminder_name_who_is_awaited(connected, channel, work, drain):
    set_schedule(open_hosted(connected), Schedule(hours=24), now=0)
    drain(connected)
    assert "awaited from Side A and Side B" in channel.texts[-1]
    assert "<t:86400:F>" in channel.texts[-1]
    Game(connected).give("Picket", {})
    for _ in range(2):
        work(play, connected, 18 * HOUR)
        drain(connected, 18 * HOUR)
    (reminder,) = [text for text in channel.texts if "reminder" in text]
    assert "no orders yet for round 1 from Side B." in reminder


def test_a_lock_an_undo_and_the_end_are_told(connected, channel, drain):
    digest = Game(connected).lock()
    drain(connected)
    Game(connected).resolve()
    Game(connected).undo()
    Game(connected).end()
    drain(connected)
    assert digest in channel.texts[-3]
    assert "took back round 1" in channel.texts[-2]
    assert "ended the battle" in channel.texts[-1]


def test_nothing_that_is_posted_depends_on_secret_orders(tmp_path, work, drain):
    heard = []
    for number, orders in enumerate([{"hold": True}, {"move_to": [3, 4]}]):
        path = tmp_path / f"{number}.game"
        game = Game.create(path, ["proposed:picket", "proposed:raider"], secret=Secret("ab" * 32))
        game.give(0, {"Picket": orders})
        with stand_in() as channel:
            starkeel.host_discord(path, channel.address)
            work(play, path, 0)
            drain(path)
        heard.append(channel.messages)
    assert heard[0] == heard[1]
    assert "ab" * 32 not in str(heard)


def test_odd_and_long_names_fit_and_mention_nobody(tmp_path, channel, work, drain):
    path = tmp_path / "odd.game"
    ship = starkeel.design("proposed:picket")
    sides = [ship.but(name=f"@everyone <@1> {number}" + "*🚀" * 90) for number in range(7)]
    Game.create(path, sides, title="@here " + "_🚀" * 90)
    starkeel.host_discord(path, channel.address)
    set_schedule(open_hosted(path), Schedule(hours=24), now=0)
    drain(path)
    assert "<t:86400:R>" in channel.texts[-1]
    assert not any(word in "".join(channel.texts) for word in ("@everyone", "@here", "<@"))


def test_a_failure_is_shown_holds_up_no_round_and_is_retried_ever_later(
    connected, channel, work, drain
):
    channel.answers = [(502, {}, {}), (500, {}, {})]
    assert work(post, connected, 0) == pytest.approx(5, abs=3)
    assert "error 502" in state(connected)["problem"]
    assert work(post, connected, 100) == pytest.approx(110, abs=3)
    Game(connected).resolve()
    drain(connected, 200)
    assert len(openings(channel)) == 1
    assert ": round 1" in "".join(channel.texts)
    assert state(connected)["problem"] == ""


def test_an_unreachable_channel_is_tried_again(path, channel, work, drain):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        starkeel.host_discord(path, f"http://127.0.0.1:{closed.getsockname()[1]}/api/webhooks/1/x")
        work(post, path, 0)
    assert "cannot be reached" in state(path)["problem"]
    starkeel.host_discord(path, channel.address)
    drain(path)
    assert len(openings(channel)) == 1


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "65"}, {"retry_after": 64.57}),
        (429, {}, {"retry_after": 65}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "65"}, {}),
    ],
)
def test_a_rate_limit_is_waited_out_even_by_an_impatient_referee(
    connected, channel, work, drain, answer
):
    channel.answers = [answer]
    Game(connected).resolve()
    assert work(post, connected, 0) >= 65
    starkeel.host_discord(connected, retry=True)
    work(post, connected, 64)
    assert channel.requests == 1
    drain(connected, 70)
    assert len(openings(channel)) == 1


@pytest.mark.parametrize("status", [400, 401, 403, 404])
def test_a_refused_webhook_is_not_used_again_until_the_referee_says(
    connected, channel, drain, status
):
    channel.answers = [(status, {}, {})]
    drain(connected)
    assert (channel.requests, state(connected)["stopped"]) == (1, True)
    starkeel.host_discord(connected, retry=True)
    drain(connected)
    assert len(openings(channel)) == 1


def test_a_post_whose_answer_is_lost_is_repeated_only_on_request(connected, channel, drain):
    channel.answers = ["hang up"]
    drain(connected)
    assert len(openings(channel)) == 1
    assert state(connected)["in_doubt"][0].startswith("Side A v Side B: the opening")
    for _ in range(2):
        starkeel.host_discord(connected, repost=True)
    drain(connected)
    assert len(openings(channel)) == 2


def test_a_post_that_was_under_way_at_a_crash_is_not_repeated(
    connected, channel, drain, monkeypatch
):
    send = webhook.send

    def crash(*arguments):
        send(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(webhook, "send", crash)
        drain(connected)
    drain(connected)
    assert len(openings(channel)) == 1
    assert len(state(connected)["in_doubt"]) == 1


def test_of_two_servers_only_one_sends_a_post(connected, channel):
    first, second = open_hosted(connected), open_hosted(connected)
    post(first, 0)
    with pytest.raises(Overtaken):
        post(second, 0)
    assert channel.requests == 1


def test_a_round_that_is_played_during_a_post_loses_nothing(connected, channel, drain):
    channel.answers = [lambda: Game(connected).resolve() and (200, {}, {})]
    drain(connected)
    assert len(openings(channel)) == 1
    assert ": round 1" in "".join(channel.texts)
    assert not state(connected)["in_doubt"]


def test_a_picture_that_is_too_large_is_left_out(connected, channel, drain, monkeypatch):
    monkeypatch.setattr(webhook, "PICTURE_BYTES", 10)
    drain(connected)
    assert len(openings(channel)) == 1
    assert not any("picture" in message for message in channel.messages)


def test_the_address_is_in_no_status_and_no_export(connected, channel, drain, run):
    channel.answers = [(404, {}, {})]
    drain(connected)
    Game(connected).end()
    shown = run("host", "status", connected).out
    assert "error 404" in shown
    assert TOKEN not in shown + json.dumps(starkeel.host_status(connected).data())
    assert TOKEN not in starkeel.export(Game(connected))


def test_a_thread_is_kept_in_the_address(path, channel, drain):
    starkeel.host_discord(path, f"{channel.address}?thread_id=77")
    drain(path)
    assert "thread_id=77" in channel.messages[0]["query"]


@pytest.mark.parametrize(
    "typed",
    [
        "https://discord.com/api/webhooks/12/a-B_c",
        " <https://DiscordApp.com/api/webhooks/12/a-B_c/>\r\n",
        "https://canary.discord.com/api/v9/webhooks/12/a-B_c",
    ],
)
def test_an_address_is_read_as_people_paste_it(typed):
    assert webhook.read_address(typed) == "https://discord.com/api/v10/webhooks/12/a-B_c"


@given(st.text(max_size=6), st.integers(0, 41))
def test_no_slip_in_an_address_leads_anywhere_but_to_discord(slip, place):
    good = "https://discord.com/api/webhooks/12/a-B_c"
    try:
        read = webhook.read_address(good[:place] + slip + good[place:])
    except Unusable as error:
        assert "a-B_c" not in str(error)
    else:
        assert read.startswith("https://discord.com/api/v10/webhooks/")
