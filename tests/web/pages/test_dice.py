import json

import pytest
from referee.games import duel

from starkeel.referee.exports import export, verify
from starkeel.referee.game import Game
from starkeel.web.jobs import dice_checks
from starkeel.web.pages.games.dice_check import UPLOAD_BYTES


@pytest.fixture
def game(workspace):
    """One round has been played, with a lock and a public value."""
    game = Game.create(workspace / "duel.game", duel(apart=200), title="<b>Duel</b>")
    game.lock()
    game.resolve(mix="7")
    return game


def sit(app, client, game):
    """Returns the address of the player's page."""
    links = app.state.site.links
    links.renew(game.store.path.name, game, 0)
    seat = links.of(game.store.path.name, game)[0]
    client.post(f"{seat.url}/enter", data={"token": seat.token})
    return seat.url


def upload(client, content, posts=""):
    return client.post(
        "/check", files={"upload": ("duel.json", content)}, data={"posts": posts}
    ).text


def test_a_stranger_checks_an_export_against_a_thread(guest, game):
    game.end()
    assert 'href="/check"' in guest.get("/").text
    start, lock, *_ = game.log
    page = upload(guest, export(game).encode("utf-16"), f"Digest for round 1: {lock.seal}")
    assert "Verified: 1 round" in page and "the 1 published value" in page and "<b>Duel" not in page
    page = upload(guest, export(game), f"Digest for round 1: {start.seal}")
    assert "Not verified" in page and "posted as the digest of round 1" in page


def test_what_cannot_be_checked_gets_a_reason_and_the_posts_are_kept(guest, game):
    assert "choose the export" in guest.post("/check", data={"posts": "x"}).text.lower()
    assert "before the battle ended" in upload(guest, export(game))
    assert "over the limit" in upload(guest, b" " * (UPLOAD_BYTES + 1))
    page = upload(guest, "[" * 100_000, "my thread")
    assert "is not the export of a battle" in page and ">my thread</textarea>" in page


def test_checks_are_limited_in_time_and_number(guest, game, monkeypatch):
    game.end()
    monkeypatch.setattr(dice_checks, "SECONDS", 0)
    for _ in range(dice_checks.MOST_WAITING + 1):
        assert "which is the limit here" in upload(guest, export(game))
    monkeypatch.setattr(dice_checks, "MOST_WAITING", 0)
    assert "try again in a minute" in upload(guest, export(game))


def test_a_player_gets_the_check_and_the_export_once_it_is_over(app, guest, visitor, referee, game):
    seat = sit(app, guest, game)
    assert (guest.get(f"{seat}/check").status_code, guest.post(f"{seat}/export").status_code) == (
        403,
        403,
    )
    assert f"{seat}/check" not in guest.get(seat).text
    game.end()
    assert f'href="{seat}/check"' in guest.get(seat).text
    assert "/table/check?file=duel.game" in referee.get("/table/game?file=duel.game").text

    for page in (guest.get(f"{seat}/check"), referee.get("/table/check?file=duel.game")):
        assert "Verified: 1 round" in page.text and game.log.secret.text not in page.text
    assert not Game(game.store.path).file.revealed
    assert "Not verified" in guest.post(f"{seat}/check", data={"posts": "ab" * 32}).text
    assert verify(json.loads(guest.post(f"{seat}/export").text)).replayed
    assert Game(game.store.path).file.revealed

    stranger = visitor()
    refused = [
        stranger.get(f"{seat}/check"),
        stranger.post(f"{seat}/export"),
        stranger.get("/table/check?file=duel.game"),
    ]
    assert [page.status_code for page in refused] == [403] * 3


def test_a_campaigns_battle_keeps_its_secrets_from_players(app, guest, workspace):
    game = Game.create(workspace / "front.game", duel(), in_campaign=True)
    game.end()
    seat = sit(app, guest, game)
    assert f"{seat}/check" not in guest.get(seat).text
    assert (guest.get(f"{seat}/check").status_code, guest.post(f"{seat}/export").status_code) == (
        403,
        403,
    )
