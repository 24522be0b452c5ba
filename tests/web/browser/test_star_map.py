"""The star map under a player's finger, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, Network, press

import starkeel
from starkeel.campaign.campaign import Campaign

UNION = "Terran Union"


@pytest.fixture
def campaign(workspace):
    Campaign.create(workspace / "reach.campaign", sample=True)
    return lambda: Campaign(workspace / "reach.campaign")


def orders(campaign):
    return campaign().given(campaign().world())[UNION]


def tap(page, name):
    """The map is drawn afresh at each change, so a mark is found and measured in one step."""
    page.locator("#sky").scroll_into_view_if_needed()
    measure = "mark => document.querySelector(mark)?.getBoundingClientRect().toJSON()"
    box = page.wait_for_function(measure, arg=f"#sky [data-name='{name}']").json_value()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_course_is_tapped_out_and_sent_from_a_link(open_page, app, campaign):
    links = app.state.site.links
    links.renew("reach.campaign", campaign(), UNION)
    link = links.of("reach.campaign", campaign())[UNION]
    page = open_page(f"{link.url}#{link.token}", viewport=PHONE, has_touch=True)
    words = page.locator("#map-words")

    tap(page, "Kessa")
    expect(words).to_contain_text("You do not know who holds it.")
    tap(page, "Home Fleet")
    tap(page, "Tarn")  # 12 squares away, at 2c
    expect(words).to_contain_text("Reaches Tarn in year 6.")
    expect(words).to_contain_text("Supply runs out")
    expect(page.locator("#sent")).to_have_text("Not sent")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    # A tap that does not get through is not shown as part of the course.
    network = Network(page)
    network.state = "down"
    tap(page, "Lantern")
    expect(page.locator("#trouble")).to_be_visible()
    expect(words).to_contain_text("Reaches Tarn in year 6.")
    network.recover()

    page.reload()
    expect(page.locator("#resumed")).to_be_visible()
    press(page, "Send orders")
    expect(page.locator("#sent")).to_have_text("Sent")
    assert orders(campaign)["fleets"]["Home Fleet"] == {"course": ["Tarn"]}

    campaign().turn(1)
    expect(page.get_by_role("heading", name="Orders for year 2")).to_be_visible()
    press(page, "Home Fleet")
    expect(words).to_contain_text("3 ships at (2, 0)")


def test_the_offline_page_keeps_its_work_and_makes_a_code(open_page, campaign, tmp_path):
    before = orders(campaign)
    file = tmp_path / "union.html"
    file.write_text(starkeel.empire_page(campaign(), UNION), encoding="utf-8")
    page = open_page(file.as_uri(), viewport=PHONE, has_touch=True)
    words = page.locator("#map-words")

    tap(page, "Home Fleet")
    tap(page, "Tarn")
    expect(words).to_contain_text("Reaches Tarn in year 6.")
    tap(page, "Lantern")
    tap(page, "Mira")
    expect(words).to_contain_text("does not have the years")
    press(page, "Undo")
    press(page, "Undo")
    page.get_by_role("group", name="Requests").get_by_role("button", name="Add").click()
    page.get_by_label("Request", exact=True).fill("A colony,\nplease")

    # A fleet that is split off can be given a course.
    page.locator("#ships > summary").click()
    page.locator("summary", has_text="Harrier").click()
    page.locator("#ships").get_by_label("Fleet", exact=True).fill("Scouts")
    page.reload()
    page.locator("#fleets > summary").click()
    page.locator("summary", has_text="Scouts").click()
    scouts = page.locator("[data-is-new]")
    scouts.get_by_role("group", name="Course").get_by_role("button", name="Add").click()
    scouts.get_by_label("Course", exact=True).fill("Drift")

    expect(page.locator("#copy")).to_be_enabled()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    campaign().receive([("a post", page.locator("#code").input_value())])
    courses = {"Home Fleet": {"course": ["Tarn"]}, "Scouts": {"course": ["Drift"]}}
    assert orders(campaign) == before | {
        "fleets": before["fleets"] | courses,
        "ships": {"Harrier": {"fleet": "Scouts"}},
        "requests": ["A colony,\nplease"],
    }


def test_the_offline_page_opens_as_a_turn_file(open_page, campaign, tmp_path):
    file = tmp_path / "union.html"
    file.write_text(starkeel.empire_page(campaign(), UNION), encoding="utf-8")
    page = open_page("/turn", viewport=PHONE, has_touch=True)
    page.get_by_label("The file from your referee").set_input_files(file)
    page.wait_for_selector("#sky .fleet")
    tap(page, "Home Fleet")
    tap(page, "Tarn")
    expect(page.locator("#map-words")).to_contain_text("Reaches Tarn in year 6.")
    expect(page.locator("#copy")).to_be_enabled()
    campaign().receive([("a post", page.locator("#code").input_value())])
    assert orders(campaign)["fleets"]["Home Fleet"] == {"course": ["Tarn"]}
