"""The site as people use it, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, press, settled

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.words import format_value
from starkeel.referee.game import Game
from starkeel.rulesets import ruleset, ruleset_names


@pytest.mark.parametrize("name", ruleset_names())
def test_a_design_is_built_by_clicks(page, workspace, name):
    system = ruleset(name)
    first, second = Rules.as_written(system).names(system.sections[0])[:2]
    page.get_by_role("region", name=system.title).get_by_role("link", name="New design").click()
    page.get_by_label("Name", exact=True).fill("Clicked")
    page.get_by_label("Search the catalogue").fill(first)
    press(page, f"Add {first}")
    page.get_by_label("Search the catalogue").fill("no such part")
    expect(page.locator(".offer:visible")).to_have_count(0)
    page.get_by_label("Search the catalogue").fill("")
    press(page, f"Add {second}")
    page.get_by_role("group", name=second, exact=True).get_by_label("Count").fill("3")
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("Saved in clicked.toml")
    design = starkeel.load(workspace / "clicked.toml")
    assert [(entry.part, entry.count) for entry in design["parts"]] == [(first, 1), (second, 3)]
    expect(page.locator(".price")).to_have_text(format_value(design.price))


def test_typing_undo_and_saving_work_by_keyboard(page, workspace):
    page.goto("/edit?start=proposed:picket")
    length = page.get_by_label("Length")
    length.fill("")
    length.press_sequentially("150, 50")
    expect(page.locator(".price")).to_have_text("90")  # 74, and a point for each 5 m more
    expect(length).to_have_value("150, 50")
    expect(length).to_be_focused()
    page.keyboard.press("Control+z")
    expect(length).to_have_value("120")
    page.keyboard.press("Control+Shift+z")
    expect(length).to_have_value("150, 50")
    page.keyboard.press("Control+s")
    expect(page.locator("#saving")).to_have_text("Saved in picket.toml")
    page.locator("#stat-hull summary").press("Enter")
    expect(page.locator("#stat-hull").get_by_text("for 200 m")).to_be_visible()


def test_work_survives_a_reload_a_second_tab_and_closing(page):
    tabs = [page, page.context.new_page()]
    for tab, name in zip(tabs, ["One", "Two"], strict=True):
        tab.goto("/edit?start=proposed:picket")
        tab.get_by_label("Name", exact=True).fill(name)
        expect(tab.locator("h1")).to_have_text(name)
    page.get_by_label("Length").fill("long")
    page.evaluate(
        "new Promise((moved) => { onhashchange = () => moved(); location.hash = 'catalogue'; })"
    )
    page.reload()
    expect(page.get_by_label("Length")).to_have_value("long")
    press(page, "Undo")
    expect(page.get_by_label("Length")).to_have_value("120")
    expect(page.locator("h1")).to_have_text("One")
    tabs[1].close()
    page.goto("/")
    page.get_by_role("link", name="Two").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Two")


def test_a_design_is_tried_in_a_simulation_and_a_battle(page):
    page.goto("/edit?start=proposed:picket")
    page.get_by_label("Name", exact=True).fill("Trial Horse")
    press(page, "Try it")
    page.get_by_label("Battles", exact=True).fill("1000")
    press(page, "Simulate")
    expect(page.locator("#result")).to_contain_text("1,000 battles", timeout=240_000)
    expect(page.locator("#result h1")).to_have_text("Trial Horse v Raider")
    assert page.locator("#result img").evaluate(
        "image => image.decode().then(() => image.naturalWidth)"
    )
    page.go_back()
    settled(page)
    press(page, "Watch a battle")
    page.get_by_label("Next round").click()
    expect(page.get_by_role("heading", name="Round 1 of")).to_be_visible()


def test_two_players_fight_and_neither_reaches_the_others_secrets(page, open_page, workspace):
    page.get_by_role("link", name="Referee’s table").click()
    press(page, "Start the battle")
    links = [
        page.get_by_label(f"Secret link of {name}").input_value() for name in ("Picket", "Raider")
    ]
    players = [open_page(link, viewport=PHONE) for link in links]
    for player, secret in zip(players, ["765", "567"], strict=True):
        player.wait_for_selector("#orders")
        assert "#" not in player.url
        player.goto(f"{player.url}?plain=1")
        player.get_by_role("spinbutton", name="Range", exact=True).fill(secret)
        player.reload()
        expect(player.get_by_role("spinbutton", name="Range", exact=True)).to_have_value(secret)
        press(player, "Send orders")
        expect(player.locator("#sent")).to_have_text("Sent")
    expect(page.locator("#waiting")).to_have_text("All orders are in.")
    press(page, "Lock the orders")
    expect(page.get_by_label("Digest")).to_be_visible()
    press(page, "Resolve")
    for player, other, secret in zip(players, players[::-1], ["567", "765"], strict=True):
        expect(player.get_by_role("heading", name="Orders for round 2")).to_be_visible()
        assert f"range: {secret}" in other.content()
        assert f"range: {secret}" not in player.content()
    for player, link in zip(players, links[::-1], strict=True):
        for forbidden in (
            link.partition("#")[0],
            page.url,
            "/table/orders?file=battle.game&side=1",
        ):
            assert player.goto(forbidden).status == 403
    assert Game(workspace / "battle.game").round == 1


def test_a_large_fleets_orders_unfold_as_they_are_opened(page, workspace):
    fleets = [
        starkeel.Fleet.of(starkeel.load(f"proposed:{name}"), 40) for name in ("picket", "raider")
    ]
    Game.create(workspace / "large.game", fleets)
    page.goto("/table/orders?file=large.game&side=0&plain=1")
    ships = [
        page.locator("#orders details", has=page.get_by_text(f"Picket {n} on standing"))
        for n in (38, 39)
    ]
    expect(ships[0].locator("input")).to_have_count(0)
    for ship, distance in zip(ships, ("7", "8"), strict=True):
        ship = page.locator(f"[id='{ship.get_attribute('id')}']")
        ship.locator("summary").first.click()
        ship.get_by_role("spinbutton", name="Range", exact=True).fill(distance)
        ship.locator("summary").first.click()
    press(page, "Send orders")
    expect(page.locator("#sent")).to_have_text("Sent")
    assert Game(workspace / "large.game").orders(0) == {
        "Picket 38": {"range": 7},
        "Picket 39": {"range": 8},
    }
    page.locator("#orders summary", has_text="Picket 38").click()
    expect(page.locator("[name='text:Picket%2038/range']")).to_have_value("7")
    expect(page.locator("#sent")).to_have_text("Sent")
    expect(page.locator("#report h1")).to_be_visible()
    Game(workspace / "large.game").edit("Picket 1", {"hull": "3"})
    page.locator("[name='text:Picket%2038/range']").fill("9")
    expect(page.locator("#report")).to_contain_text("The referee edits")
    page.get_by_role("link", name="Odds").click()
    page.locator("#pick-ship").select_option("Picket 2")
    expect(page.locator("#report h1")).to_contain_text("Picket 2 fires on")
    expect(page.locator("[name='text:Picket%2038/range']")).to_have_value("9")
    Game(workspace / "large.game").resolve()
    expect(page.locator("#report h1")).to_contain_text("round 1")


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size(PHONE)
    designs = [f"{name}:{ruleset(name).demo[0]}" for name in ruleset_names()]
    paths = ["/", "/prove", "/lab", "/table", "/rules", f"/sheet?side={designs[0]}&format=text"]
    for path in [*paths, *(f"/edit?start={design}" for design in designs)]:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def test_a_fleets_line_shows_its_count_and_tucks_the_ships_condition_away(page):
    page.set_viewport_size(PHONE)
    page.goto("/edit?start=guide:home-fleet")
    line = page.get_by_role("group", name="Bulwark", exact=True)
    expect(line.get_by_label("Count")).to_be_visible()
    expect(line.get_by_label("Hull lost")).to_be_hidden()
    expect(page.get_by_role("link", name="Rulebook")).to_be_in_viewport()
