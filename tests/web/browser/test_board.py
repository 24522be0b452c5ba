"""Playing on the board, in Chromium."""

import itertools
import re

import pytest
from playwright.sync_api import expect
from referee.games import duel
from web.browsing import PHONE, board_data, listed, orders_for, press, settled, tap_ship

from starkeel.core.ships.fleet import Fleet
from starkeel.referee.game import Game

DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def game(workspace):
    return lambda: Game(workspace / "battle.game")


@pytest.fixture
def play(open_page, app, workspace, game):
    """Start a battle, and open the first side's link."""

    def play(sides, rounds=0, viewport=PHONE, motion="reduce"):
        Game.create(workspace / "battle.game", sides)
        if rounds:
            game().resolve(rounds=rounds)
        links = app.state.site.links
        links.renew("battle.game", game(), 0)
        seat = links.of("battle.game", game())[0]
        page = open_page(f"{seat.url}#{seat.token}", viewport=viewport, reduced_motion=motion)
        page.wait_for_selector("[data-tag]")
        return page

    return play


def fleets(count, apart=30):
    return [Fleet.of(design, count) for design in duel(apart, shared_sight="always")]


def send(page):
    settled(page)
    press(page, "Send orders")
    expect(page.locator("#sent")).to_have_text("Sent")


def places(game):
    return {ship.name: [ship.x, ship.y] for ship in game.battle().ships}


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_twelve_ships_take_a_move_and_a_target_in_four_taps(play, game, viewport):
    page = play(fleets(12), viewport=viewport)
    expect(page.locator(".surface")).to_be_in_viewport(ratio=1)
    expect(page.locator("#send")).to_be_in_viewport(ratio=1)
    press(page, "All")
    page.locator(".surface").click(position={"x": 40, "y": 60})
    tap_ship(page, "Raider 3")
    expect(page.locator(".status")).to_contain_text(re.compile(r"Move .* Attack Raider 3, \d+"))
    send(page)

    orders = game().orders(0)
    assert [each["target"] for each in orders.values()] == ["Raider 3"] * 12
    before = places(game())
    game().resolve()
    after = places(game())
    assert all(after[name] == each["move_to"] != before[name] for name, each in orders.items())


def test_stacked_ships_and_their_labels_never_overprint(play):
    page = play(fleets(12, apart=200))
    boxes = """() => [...document.querySelectorAll(".label, [data-tag] > use:first-child")]
      .map((each) => each.getBoundingClientRect())
      .map(({ left, top, right, bottom }) => [left + 5, top + 5, right - 5, bottom - 5])"""
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")
        found = page.evaluate(boxes)
        on_screen = [box for box in found if 0 < box[0] < PHONE["width"] - 20]
        assert len(on_screen) > 12
        for one, other in itertools.combinations(on_screen, 2):
            assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
        press(page, "Zoom out")


def test_dragging_pans_and_gives_no_order(play):
    page = play(duel())
    piece = page.locator("[data-tag]").first
    before = piece.get_attribute("transform")
    page.mouse.move(100, 300)
    page.mouse.down()
    page.mouse.move(140, 260, steps=4)
    page.mouse.up()
    expect(piece).not_to_have_attribute("transform", before)
    expect(listed(page, "Picket")).to_contain_text("By standing orders")
    press(page, "Show all")
    expect(piece).to_have_attribute("transform", before)


def test_a_keyboard_gives_orders_and_a_new_one_replaces_its_contradiction(play, game):
    page = play(duel())
    page.get_by_label("Orders for Picket").press("Enter")
    page.get_by_label("Hold", exact=True).select_option("yes")
    page.get_by_label("Move west", exact=True).press("Enter")
    expect(page.get_by_label("Hold", exact=True)).to_have_value("–")
    page.keyboard.press("Escape")
    page.get_by_label("Attack Raider").press("Enter")
    expect(listed(page, "Picket")).to_contain_text(re.compile(r"backing away.*% to hurt"))
    send(page)
    assert game().orders(0)["Picket"].keys() == {"target", "move_to"}


def test_the_last_round_is_repeated_and_standing_orders_are_changed(play, game):
    page = play(duel(200))
    with orders_for(page, "Picket") as sheet:
        sheet.get_by_label("Move north", exact=True).click()
    press(page, "Standing orders")
    page.get_by_label("Retreat at").fill("50")
    press(page, "Done")
    send(page)
    x, y = places(game())["Picket"]
    game().resolve()
    _, north = places(game())["Picket"]

    press(page, "Repeat last round")
    send(page)
    assert game().orders(0) == {"Picket": {"move_to": [x, 2 * north - y]}}
    press(page, "Standing orders")
    expect(page.get_by_role("dialog")).to_contain_text("retreat at 50")


def test_a_round_announces_itself_and_plays_back_and_the_end_names_the_winner(play, game):
    page = play(duel(), motion="no-preference")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    game().resolve()
    expect(page.locator("#news")).to_contain_text("Round 1 has been played")
    expect(page.locator(".news")).to_be_in_viewport(ratio=1)
    page.evaluate("""() => {
      window.captions = new Set();
      const caption = document.querySelector(".caption");
      const note = () => captions.add(caption.textContent);
      new MutationObserver(note).observe(caption, { childList: true });
    }""")
    press(page, "Watch")
    page.wait_for_function("() => captions.has('After round 1')")
    assert page.evaluate("[...captions]")[:2] == ["Round 1: moves", "Round 1: fire"]

    (chapter,) = game().report(0).data()["story"]
    expect(page.locator(".story li")).to_have_text(chapter["sentences"])

    game().resolve(until=["end"])
    expect(page.locator("#news")).to_contain_text(game().report(0).outcome)
    expect(page.locator(".outcome")).to_have_text(game().report(0).outcome)


def test_a_tap_on_a_range_band_sets_a_course(play, game):
    page = play(["starships:fighter", "starships:freighter"])
    page.locator(".surface text", has_text="POINT BLANK").click(force=True)
    expect(page.locator(".status")).to_contain_text("Close in")
    send(page)
    (ship,) = game().orders(0).values()
    (pilot,) = ship.values()
    assert pilot == {"close_on": [board_data(page)["board"]["ships"][1]["name"]]}


def test_the_odds_do_not_wait_for_the_list_of_contradictions(play):
    page = play(["starships:fighter", "starships:freighter"])
    page.route(re.compile("view=advice&target=$"), lambda route: route.abort())
    page.reload()
    tap_ship(page, board_data(page)["board"]["ships"][1]["name"])
    expect(page.locator(".status")).to_contain_text("% to hurt")


def test_the_picture_is_saved_as_a_png(play):
    page = play(duel(), rounds=1)
    with page.expect_download() as download:
        press(page, "Save a picture to post")
    assert download.value.suggested_filename == "round-1.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
