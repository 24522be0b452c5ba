"""A campaign as a referee runs it from a phone, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, press

from starkeel.campaign.campaign import Campaign

UNION = "Terran Union"


@pytest.fixture
def campaign(page, workspace):
    Campaign.create(workspace / "reach.campaign", sample=True, title="The Reach")
    page.set_viewport_size(PHONE)
    page.goto("/campaign/year?file=reach.campaign")
    return lambda: Campaign(workspace / "reach.campaign")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_bad_line_is_left_out_and_orders_that_arrive_meanwhile_are_shown(page, campaign):
    kept = campaign().given(campaign().world())[UNION]
    campaign().give(UNION, kept | {"ships": {"Harrier": {"scrap": True}}})
    campaign().edit("ships", {"empire": UNION, "name": "Harrier"}, "Lost", remove=True)
    page.get_by_role("link", name="Orders", exact=True).first.click()
    expect(page.locator(".fault")).to_have_text("Harrier is no longer one of your ships")
    assert fits_the_screen(page)
    page.locator('[id="at-ships/Harrier"]').get_by_role("button", name="Leave out").click()
    expect(page.locator(".fault")).to_have_count(0)

    campaign().give(UNION, {"fleets": {"Survey": {"course": ["Drift"]}}})
    expect(page.locator("#refusal")).to_contain_text("Survey: course: Drift")
    page.get_by_role("button", name="Send mine instead").click()
    expect(page.get_by_role("heading", name="Year 1", exact=True)).to_be_visible()
    assert campaign().given(campaign().world())[UNION] == kept


def test_a_line_is_paid_once_and_outlives_an_undone_year(page, campaign):
    page.get_by_role("button", name="Play the year").dblclick()
    page.get_by_role("heading", name="Year 2", exact=True).wait_for()
    balance = campaign().world().empires[UNION].balance("IP")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("Empire").select_option(UNION)
    page.get_by_label("Currency").select_option("IP")
    page.get_by_label("Amount").fill("7")
    page.get_by_label("Why").fill("A gift")
    assert fits_the_screen(page)
    page.get_by_role("button", name="Make the change").dblclick()
    expect(page.locator(".notice.good")).to_contain_text("Logged")
    assert campaign().world().empires[UNION].balance("IP") == balance + 7

    page.get_by_role("link", name="Undo year 1").click()
    assert fits_the_screen(page)
    press(page, "Undo and drop them")
    expect(page.get_by_role("heading", name="Edits that an undo dropped")).to_be_visible()
    assert fits_the_screen(page)
    press(page, "Apply them again")
    expect(page.locator(".notice.good")).to_have_text("Applied 1 edit again.")
    assert campaign().world().empires[UNION].balance("IP") == 80 + 7
