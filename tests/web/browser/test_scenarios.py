"""Scenarios and invitations in Chromium, on a phone."""

from playwright.sync_api import expect
from web.browsing import PHONE, press


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_newcomer_is_in_a_battle_after_two_taps(open_page):
    page = open_page("/", viewport=PHONE)
    page.get_by_role("link", name="Blockade Run").click()
    expect(page.get_by_role("button", name="Play as Smugglers")).to_be_in_viewport()
    assert fits(page)
    press(page, "Play as Smugglers")
    page.wait_for_url("**/play/*")
    expect(page.locator(".goal")).to_have_text("You win if 2 of the 3 Smuggler ships get away.")
    expect(page.locator(".goal")).to_be_in_viewport(ratio=1)


def test_rounds_come_without_a_reload_and_the_end_leads_back_to_the_scenario(open_page):
    page = open_page("/scenario?open=loe:blockade-run", viewport=PHONE, reduced_motion="reduce")
    page.get_by_label("Difficulty").select_option("easy")
    press(page, "Play as Smugglers")
    press(page, "All")
    press(page, "Retreat")
    page.evaluate("window.isSamePage = true")
    press(page, "Play round 1")
    expect(page.locator(".caption")).to_have_text("After round 1")
    expect(page.locator("#news")).to_have_text("Round 1 has been played.")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator(".status")).to_contain_text("Your move.")
    assert page.evaluate("window.isSamePage")

    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "End the battle")
    page.get_by_role("link", name="Play again").click()
    expect(page.get_by_role("button", name="Play as Blockade")).to_be_visible()


def test_two_players_bring_fleets(page, open_page):
    page.goto("/scenario?open=loe:blockade-run")
    page.get_by_role("link", name="Host it for players").click()
    press(page, "Invite players")
    links = [page.get_by_label(f"Invitation for {side}") for side in ("Smugglers", "Blockade")]
    first, second = (open_page(link.input_value(), viewport=PHONE) for link in links)

    # What one has typed stays when the other's answer arrives.
    typed = 'ruleset = "loe"\nships = [{ design = "loe:corsair", count = 3 }]'
    second.get_by_label("Paste a share code").fill(typed)
    press(first, "Take this fleet")
    expect(second.get_by_text("Fleet is in")).to_be_visible()
    expect(page.get_by_role("link", name="See the fleet")).to_be_visible()
    press(second, "Send my fleet")
    expect(second.get_by_role("alert").filter(has_text="its budget is 100")).to_be_visible()
    assert fits(second)

    second.get_by_label("Paste a share code").fill(typed.replace("3", "2"))
    press(second, "Send my fleet")
    second.wait_for_url("**/play/*")
    first.get_by_role("link", name="Go to the battle").click()
    expect(first.locator("main")).to_contain_text("Smuggler 1")
