"""The static site as a visitor meets it, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, press
from web.on_site import PATIENCE, SUB_PATH, assert_same_figures

import starkeel
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.app import TABS


def test_the_front_page_is_readable_before_python_and_a_link_on_it_is_followed(visitor, host):
    page = visitor.new_page()
    page.set_viewport_size(PHONE)
    held = []
    page.tab.route("**/shell/shell.js", lambda route: held.append(route))
    page.tab.goto(host.address, wait_until="commit")
    expect(page.tab.get_by_role("heading", name="Shipyard")).to_be_visible()
    expect(page.tab.locator("#bar")).to_contain_text("loading")
    page.tab.get_by_role("link", name="Picket", exact=True).click()
    held[0].continue_()
    page.wait_until_started()
    expect(page.locator("h1")).to_have_text("Picket")
    expect(page.tab).to_have_title("Picket · Starkeel")
    expect(page.tab.locator("#bar")).to_be_hidden()


def test_every_tab_opens_and_nothing_is_asked_of_anywhere_else(visitor, host):
    asked = []
    visitor.on("request", lambda request: asked.append(request.url))
    page = visitor.open()
    for tab in TABS:
        assert page.goto(tab.url).status == 200, tab
        assert page.goto(tab.url.rstrip("/") + "/nowhere").status == 404
    assert all(url.startswith((host.address, "data:")) for url in asked)
    assert all(path.replace("%20", " ").startswith(SUB_PATH) for path in host.asked)
    assert not [path for path in host.asked if "?" in path]


def test_the_site_can_be_installed(visitor):
    page = visitor.open()
    found = visitor.new_cdp_session(page.tab).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}


def test_a_host_that_is_cut_off_is_reported_and_can_be_tried_again(visitor, host):
    page = visitor.new_page()
    visitor.route("**/starkeel.pack.*", lambda route: route.abort())
    page.tab.goto(host.address)
    expect(page.tab.locator("#bar")).to_contain_text("could not be fetched")
    visitor.unroute("**/starkeel.pack.*")
    page.tab.get_by_role("button", name="Try again").click()
    page.wait_until_started()


@pytest.mark.parametrize("start", ["proposed:picket", "guide:home-fleet"])
def test_a_link_carries_its_data_after_the_hash_to_another_browser(new_visitor, host, start):
    page = new_visitor(host).open(f"/edit?start={start}")
    page.get_by_label("Name", exact=True).first.fill("Sent & <b>Seen")
    press(page, "Sheet & share")
    link = page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{host.address}#")

    friend = new_visitor(host).new_page()
    friend.tab.goto(link)
    friend.wait_until_started()
    expect(friend.locator("h1")).to_have_text("Sent & <b>Seen")
    assert not [path for path in host.asked if "SK1" in path]


def test_a_link_that_is_opened_in_a_new_tab_gets_a_shell_of_its_own(visitor, host):
    address = visitor.open().get_by_role("link", name="Picket", exact=True).evaluate("a => a.href")
    other = visitor.new_page()
    other.tab.goto(address)
    other.wait_until_started()
    expect(other.locator("h1")).to_have_text("Picket")
    assert other.tab.url.startswith(f"{host.address}#/edit")


def test_each_rule_system_has_the_same_plans_and_battles_as_on_the_command_line(visitor):
    page = visitor.open()
    for name in ruleset_names():
        sides = [f"{name}:{example}" for example in ruleset(name).demo[:2]]
        page.goto(f"/prove?system={name}")
        page.get_by_label("Battles", exact=True).fill("2000")
        page.get_by_label("Seed").fill("7")
        press(page, "Simulate")
        expect(page.locator("#result")).to_contain_text("2,000 battles", timeout=PATIENCE)
        result = starkeel.simulate(*sides, battles=2000, seed=7)
        assert_same_figures(page.locator("#result"), starkeel.report(result))
        assert "plain Python" not in page.locator("#result").inner_text()


def test_a_game_against_the_computer_goes_on_after_a_reload(visitor):
    page = visitor.open("/computer")
    page.locator("button.primary").first.click()
    page.wait_for_url("**/play/*")
    page.reload()
    press(page, "Play round 1")
    expect(page.get_by_role("button", name="Play round 2")).to_be_visible()


def test_what_needs_a_server_is_not_shown(visitor):
    page = visitor.open("/table")
    press(page, "Start the battle")
    expect(page.get_by_role("link", name="Offline page")).to_have_count(2)
    shown = page.locator("#main").inner_text().lower()
    assert not [word for word in ("link", "schedule", "deadline", "revoke") if word in shown]
