"""A visitor of `serve` keeps designs and fleets in their own browser, in Chromium."""

from playwright.sync_api import expect
from web.browsing import PHONE, press

import starkeel

PICKET = "/edit?start=proposed:picket"


def save(page, name, button="Save"):
    page.get_by_label("Name", exact=True).first.fill(name)
    press(page, button)
    expect(page.locator("#saving")).to_have_text("Saved in this browser")


def listed(page):
    page.goto("/")
    return page.locator("#kept li a")


def test_a_design_is_saved_changed_and_put_in_a_fleet(open_page, workspace, tmp_path):
    page = open_page(PICKET, viewport=PHONE)
    save(page, "Wasp")
    listed(page).click()
    expect(page.locator("#saving")).to_have_text("Saved in this browser")
    save(page, "<b>Hornet")
    page.reload()
    save(page, "Bee", "Save a copy")

    page.goto("/edit/proposed/fleet")
    press(page, "Add <b>Hornet")
    page.get_by_role("group", name="<b>Hornet").get_by_label("Count").fill("3")
    save(page, "Swarm")
    expect(listed(page)).to_have_text(["<b>Hornet", "Bee", "Swarm"])
    assert list(workspace.iterdir()) == []

    with page.expect_download() as download:
        press(page, "Download them all")
    starkeel.restore(download.value.path(), tmp_path / "mine")
    fleet = starkeel.load(tmp_path / "mine/swarm.toml")
    assert [berth.design.name for berth in fleet.berths] == ["<b>Hornet"] * 3


def test_two_tabs_keep_both_versions_and_a_deleted_one_is_not_called_saved(open_page):
    one = open_page(PICKET)
    save(one, "Wasp")
    first_address = one.url
    other = one.context.new_page()
    other.goto(first_address)
    save(one, "One")
    save(other, "Other")
    expect(listed(one)).to_have_text(["One", "Other"])
    one.goto(first_address)
    expect(one.locator("#saving")).to_have_text("Not saved")


def test_a_full_browser_is_reported_and_keeps_the_earlier_version(open_page):
    page = open_page(PICKET)
    save(page, "Wasp")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(''); }; }")
    page.get_by_label("Name", exact=True).fill("Hornet")
    press(page, "Save")
    expect(page.locator("#trouble")).to_contain_text("This browser is full")
    expect(page.locator("#saving")).to_have_text("Not saved")
    expect(listed(page)).to_have_text(["Wasp"])
