"""Double taps, slow or cut networks, Back, reloads and closed tabs, in Chromium."""

import tomllib

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, Network, listed, orders_for, press, settled

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.core.rulebook.rules import Rules
from starkeel.referee.game import Game
from starkeel.rulesets import ruleset

PARTS = Rules.as_written(ruleset("proposed")).names(ruleset("proposed").sections[0])[:4]
SHIP = 'ruleset = "proposed"\nname = "Ship"\nlength = 120\n'
ORDERS = "/table/orders?file=battle.game&side=0"


@pytest.fixture
def editor(page, workspace):
    """The editor, on a phone, with a saved design of four parts."""
    lines = ", ".join(f'{{ part = "{part}" }}' for part in PARTS)
    (workspace / "ship.toml").write_text(f"{SHIP}parts = [{lines}]\n", encoding="utf-8")
    page.set_viewport_size(PHONE)
    page.goto("/edit?file=ship.toml")
    return page


@pytest.fixture
def game(workspace):
    sides = [
        starkeel.Fleet.of(starkeel.load(f"proposed:{name}"), 1) for name in ("picket", "raider")
    ]
    Game.create(workspace / "battle.game", sides)
    return lambda: Game(workspace / "battle.game")


def lines(page):
    return page.locator(".line > b")


def name_box(page):
    return page.get_by_label("Name", exact=True)


def keep_range(page, distance):
    with orders_for(page, "Picket") as sheet:
        sheet.get_by_label("Range", exact=True).fill(distance)


def count_box(page, part):
    return page.get_by_role("group", name=part, exact=True).get_by_label("Count")


def spot(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(page):
    """So that any two taps are quick, however busy this computer is."""
    page.clock.set_fixed_time(0)


def reopened(page, address):
    tab = page.context.new_page()
    page.close()
    tab.goto(address)
    return tab


@pytest.mark.parametrize("first_is_answered", [False, True])
def test_two_quick_taps_remove_one_part(editor, first_is_answered):
    stop_the_clock(editor)
    network = Network(editor)
    cross = spot(editor.get_by_label(f"Remove {PARTS[1]}"))
    network.state = "up" if first_is_answered else "slow"
    editor.mouse.click(*cross)
    expect(lines(editor)).to_have_count(3 if first_is_answered else 4)
    editor.mouse.click(*cross)
    network.recover()
    settled(editor)
    expect(lines(editor)).to_have_text([PARTS[0], *PARTS[2:]])


def test_taps_and_typing_that_wait_for_a_removal_stay_with_their_parts(editor):
    network = Network(editor)
    network.state = "slow"
    for part in (PARTS[0], PARTS[2], PARTS[0]):
        editor.get_by_label(f"Remove {part}").dispatch_event("click")
    count_box(editor, PARTS[3]).fill("1")
    network.recover()
    expect(lines(editor)).to_have_text([PARTS[1], PARTS[3]])
    editor.keyboard.type("2")
    settled(editor)
    expect(count_box(editor, PARTS[3])).to_have_value("12")
    expect(count_box(editor, PARTS[1])).to_have_value("")


def test_two_quick_taps_in_the_catalogue_add_two(editor):
    editor.get_by_label(f"Add {PARTS[0]}", exact=True).dblclick()
    expect(count_box(editor, PARTS[0])).to_have_value("3")


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_page(page, workspace):
    Campaign.create(workspace / "reach.campaign", Rules.as_written(ruleset("guide")), sample=True)
    stop_the_clock(page)
    page.goto("/campaign/year?file=reach.campaign")
    button = page.get_by_role("button", name="Play the year")
    with page.expect_navigation():
        page.mouse.click(*spot(button))
    page.mouse.click(*spot(button))
    page.clock.set_fixed_time(10)
    with page.expect_navigation():
        press(page, "Play the year")
    assert Campaign(workspace / "reach.campaign").world().year == 3


@pytest.mark.parametrize("mistake", ["7-", "7e", "1,5"])
def test_a_mistyped_count_is_an_error_in_sight(editor, workspace, mistake):
    before = (workspace / "ship.toml").read_bytes()
    count_box(editor, PARTS[3]).press_sequentially(mistake)
    press(editor, "Save")
    expect(editor.locator("#refusal")).to_contain_text(mistake)
    expect(editor.locator(".fault")).to_be_in_viewport()
    expect(count_box(editor, PARTS[3])).to_be_focused()
    assert (workspace / "ship.toml").read_bytes() == before


def test_arrow_keys_step_a_number(editor):
    count_box(editor, PARTS[0]).press("ArrowUp")
    expect(count_box(editor, PARTS[0])).to_have_value("2")
    expect(editor.locator("#saving")).to_have_text("Not saved")


def test_a_lines_help_opens_on_a_tap(page):
    page.goto("/edit?start=proposed:picket")
    line = page.get_by_role("group", name="Medium Energy Cannon", exact=True)
    line.get_by_text("Help", exact=True).click()
    expect(line.get_by_role("term")).to_have_text("Mount")
    expect(line.get_by_role("definition")).to_be_visible()


@pytest.mark.needs_server
def test_what_is_typed_before_the_scripts_arrive_is_a_change(editor):
    held = []
    editor.route("**/site.js", lambda route: held.append(route))
    editor.reload(wait_until="commit")
    name_box(editor).fill("Early")
    held[0].continue_()
    expect(editor.locator("h1")).to_have_text("Early")
    expect(editor.locator("#saving")).to_have_text("Not saved")


def test_saved_goes_with_the_first_change_and_a_failed_save_warns_until_one_works(editor):
    network = Network(editor)
    network.state = "down"
    name_box(editor).fill("Offline")
    expect(editor.locator("#saving")).to_have_text("Not saved")
    editor.keyboard.press("Control+s")
    expect(editor.locator("#trouble")).to_contain_text("“Save” may not have gone through")
    network.recover()
    name_box(editor).fill("Online")
    expect(editor.locator("h1")).to_have_text("Online")
    expect(editor.locator("#trouble")).to_be_in_viewport()
    press(editor, "Save")
    expect(editor.locator("#saving")).to_have_text("Saved in ship.toml")
    expect(editor.locator("#trouble")).to_be_hidden()


def test_what_is_typed_during_a_save_is_not_said_to_be_saved(editor, workspace):
    name_box(editor).fill("First")
    settled(editor)
    network = Network(editor)
    network.state = "slow"
    press(editor, "Save")
    name_box(editor).fill("Second")
    network.recover()
    expect(editor.locator("h1")).to_have_text("Second")
    expect(editor.locator("#saving")).to_have_text("Not saved")
    assert starkeel.load(workspace / "ship.toml").name == "First"


@pytest.mark.parametrize("meanwhile", ["nothing", "a reload", "more typing"])
def test_a_save_whose_answer_was_lost_makes_one_file(page, workspace, meanwhile):
    page.goto("/edit?start=proposed:picket")
    network = Network(page)
    network.state = "losing answers"
    page.keyboard.press("Control+s")
    expect(page.locator("#trouble")).to_contain_text("may not have gone through")
    network.recover()
    if meanwhile == "a reload":
        page.reload()
    elif meanwhile == "more typing":
        name_box(page).fill("Later")
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("Saved in picket.toml")
    (file,) = workspace.iterdir()
    assert starkeel.load(file).name == name_box(page).input_value()


def test_a_refusal_stays_and_the_other_tabs_file_can_be_opened(editor, workspace):
    name_box(editor).fill("Mine")
    (workspace / "ship.toml").write_text(SHIP.replace("Ship", "Theirs"), encoding="utf-8")
    press(editor, "Save")
    expect(editor.locator("#refusal")).to_contain_text("has changed")
    name_box(editor).fill("Still mine")
    expect(editor.locator("h1")).to_have_text("Still mine")
    editor.on("dialog", lambda dialog: dialog.accept())
    editor.get_by_role("link", name="Open the file as it is now").click()
    expect(editor.locator("h1")).to_have_text("Theirs")


def test_saved_goes_on_coming_back_to_a_file_that_has_changed(editor, workspace):
    (workspace / "ship.toml").write_text(SHIP, encoding="utf-8")
    editor.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(editor.locator("#saving")).to_have_text("Not saved")


@pytest.mark.parametrize("fate", ["broken", "deleted"])
@pytest.mark.parametrize("closed", [False, True])
def test_a_draft_comes_back_though_its_file_no_longer_opens(editor, workspace, fate, closed):
    name_box(editor).fill("Mine")
    settled(editor)
    if fate == "broken":
        (workspace / "ship.toml").write_text("length = [", encoding="utf-8")
    else:
        (workspace / "ship.toml").unlink()
    if closed:
        editor = reopened(editor, "/")
        editor.get_by_role("link", name="Mine").click()
    else:
        editor.reload()
    expect(name_box(editor)).to_have_value("Mine")
    press(editor, "Save a copy")
    expect(editor.locator("#saving")).to_have_text("Saved in mine.toml")
    assert len(starkeel.load(workspace / "mine.toml")["parts"]) == len(PARTS)


def test_a_fleets_draft_outlasts_house_rules_given_to_one_of_its_designs(page, workspace):
    fleet = 'ruleset = "proposed"\nname = "Fleet"\nships = ["one.toml", "two.toml"]\n'
    for name, text in {"one": SHIP, "two": SHIP, "fleet": fleet}.items():
        (workspace / f"{name}.toml").write_text(text, encoding="utf-8")
    page.goto("/edit?file=fleet.toml")
    name_box(page).first.fill("Renamed")
    house = f'{SHIP}[house_rules.parts."{PARTS[0]}"]\ncost = 99\n'
    (workspace / "one.toml").write_text(house, encoding="utf-8")
    page.reload()
    expect(name_box(page).first).to_have_value("Renamed")
    press(page, "Save")
    settled(page)
    assert len(tomllib.loads((workspace / "fleet.toml").read_text(encoding="utf-8"))["ships"]) == 2


def test_a_file_mended_as_text_opens_as_it_was_saved(page, workspace):
    (workspace / "ship.toml").write_text("length = [", encoding="utf-8")
    page.goto("/edit?file=ship.toml")
    page.get_by_label("The file’s text").fill(SHIP)
    page.reload()
    expect(page.get_by_label("The file’s text")).to_have_value(SHIP)
    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("Saved in ship.toml")
    expect(name_box(page)).to_have_value("Ship")
    page.goto("/")
    expect(page.locator("#drafts")).to_be_hidden()


def test_parts_added_from_the_catalogue_outlast_back_and_a_reload(editor):
    editor.get_by_role("link", name="Catalogue", exact=True).click()
    for part in PARTS[:2]:
        press(editor, f"Add {part}")
    settled(editor)
    editor.evaluate("new Promise((moved) => { onpopstate = () => moved(); history.back(); })")
    editor.reload()
    for part in PARTS[:2]:
        expect(count_box(editor, part)).to_have_value("2")
    editor.on("dialog", lambda dialog: dialog.accept())
    press(editor, "Discard my changes")
    expect(editor.locator("#saving")).to_have_text("Saved in ship.toml")
    expect(count_box(editor, PARTS[0])).to_have_value("")


def test_a_draft_that_cannot_be_brought_back_yet_is_not_lost(editor):
    name_box(editor).fill("Mine")
    network = Network(editor)
    network.state = "down"
    editor.reload()
    expect(editor.locator("#trouble")).to_contain_text("could not be brought back")
    network.recover()
    editor.reload()
    expect(name_box(editor)).to_have_value("Mine")


@pytest.mark.needs_server
def test_a_draft_stored_by_the_first_release_opens(editor):
    now = "file=&stamp=&text%3Aname=Old&text%3Alength=50"
    record = {"title": "Old", "address": "/edit/proposed/design", "now": now}
    editor.evaluate("(record) => localStorage.setItem('draft-old', JSON.stringify(record))", record)
    editor.goto("/")
    editor.get_by_role("link", name="Old", exact=True).click()
    expect(editor.get_by_label("Length")).to_have_value("50")


def test_a_browser_that_keeps_nothing_is_not_said_to(editor):
    editor.evaluate(
        "() => { Storage.prototype.setItem = () => { throw new DOMException('Full'); }; }"
    )
    Network(editor).state = "down"
    name_box(editor).fill("Mine")
    press(editor, "Save")
    expect(editor.locator("#trouble")).to_contain_text("Leave this tab open")
    expect(editor.locator("#trouble")).not_to_contain_text("is kept")


def test_orders_that_failed_to_go_are_not_sent_and_outlast_polls_and_the_tab(page, game):
    page.goto(ORDERS)
    keep_range(page, "5")
    press(page, "Send orders")
    expect(page.locator("#sent")).to_have_text("Sent")
    network = Network(page)
    network.state = "down"
    keep_range(page, "6")
    expect(page.locator("#sent")).to_have_text("Not sent")
    page.get_by_role("button", name="Send orders").press("Enter")
    expect(page.locator("#trouble")).to_contain_text("“Send orders” may not have gone through")
    network.recover()
    game().edit("Picket", {"hull": "3"})
    expect(page.locator("#report")).to_contain_text("The referee edits")
    expect(page.locator("#trouble")).to_contain_text("is kept in this browser")
    expect(page.locator("#sent")).to_have_text("Not sent")

    page = reopened(page, ORDERS)
    expect(listed(page, "Picket")).to_contain_text("Range: 6")
    expect(page.locator("#sent")).to_have_text("Not sent")
    press(page, "Send orders")
    expect(page.locator("#sent")).to_have_text("Sent")
    assert game().orders(0) == {"Picket": {"range": 6}}


def test_an_empires_orders_outlast_the_tab_until_they_are_given(page, workspace):
    Campaign.create(workspace / "reach.campaign", Rules.as_written(ruleset("guide")), sample=True)
    page.goto("/campaign/year?file=reach.campaign")
    page.get_by_role("link", name="Orders", exact=True).first.click()
    page.locator("#at-stances > summary").click()
    (stance,) = page.get_by_label("Vael Clans").select_option(index=1)
    settled(page)
    page = reopened(page, page.url)
    expect(page.get_by_label("Vael Clans")).to_have_value(stance)
    with page.expect_navigation(url="**/campaign/year*"):
        press(page, "Give the orders")
    page.goto("/")
    expect(page.locator("#drafts")).to_be_hidden()


def test_an_untouched_form_follows_orders_sent_from_elsewhere(page, game):
    page.goto(ORDERS)
    game().give(0, {"Picket": {"range": 9}})
    expect(listed(page, "Picket")).to_contain_text("Range: 9")


@pytest.mark.parametrize("closed", [False, True])
def test_unsent_orders_are_not_carried_into_the_next_round(page, game, closed):
    page.goto(ORDERS)
    keep_range(page, "6")
    settled(page)
    if closed:
        page = reopened(page, "/")
    game().resolve()
    if closed:
        page.goto(ORDERS)
    expect(page.locator("#trouble")).to_contain_text("moved on")
    expect(listed(page, "Picket")).to_contain_text("By standing orders")


def test_a_visitor_is_told_where_save_keeps_things(guest, referee):
    assert "Save keeps it in this browser" in guest.get("/edit?start=proposed:picket").text
    assert "in this browser" not in referee.get("/edit?start=proposed:picket").text
