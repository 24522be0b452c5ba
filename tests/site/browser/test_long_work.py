"""Simulations and the lab, which the static site runs in workers of their own."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, press
from web.on_site import PATIENCE, assert_same_figures

import starkeel

DUEL = "proposed:picket", "proposed:raider"
ENDLESS = 100_000_000  # battles
# A helper's first message tells it to get ready, and each later one is a task.
TWO_MORE_MESSAGES = """async () => {
  const next = () => new Promise((resolve) => addEventListener("message", resolve, { once: true }));
  await next();
  await next();
}"""


@pytest.fixture
def page(visitor, host):
    """With no connection, which the workers must not need."""
    page = visitor.open("/prove")
    host.is_down = True
    page.set_viewport_size(PHONE)
    return page


def simulate(page, battles):
    page.get_by_label("Battles", exact=True).fill(str(battles))
    page.get_by_label("Seed").fill("7")
    press(page, "Simulate")


def result_of(page):
    expect(page.locator("#result")).to_be_visible(timeout=PATIENCE)
    return page.locator("#result")


def job_workers(page):
    return [each for each in page.tab.workers if each.url.endswith("jobs/worker.js")]


def test_a_long_simulation_is_shared_out_and_cancel_gives_what_it_has(page):
    simulate(page, ENDLESS)
    expect(page.locator("#waiting")).to_contain_text("% done", timeout=PATIENCE)
    while len(job_workers(page)) < min(2, page.evaluate("navigator.hardwareConcurrency")):
        page.tab.wait_for_event("worker")
    for helper in job_workers(page)[1:2]:
        helper.evaluate(TWO_MORE_MESSAGES)

    # The other pages answer meanwhile.
    job = page.url
    page.goto("/edit?start=proposed:picket")
    expect(page.locator(".price")).to_have_text("74")
    page.goto(job)
    press(page, "Cancel")

    found = re.search(r"([\d,]+) battles", result_of(page).inner_text())
    battles = int(found[1].replace(",", ""))
    assert 0 < battles < ENDLESS
    same = starkeel.simulate(*DUEL, battles=battles, seed=7)
    assert_same_figures(result_of(page), starkeel.report(same))

    # Its workers are gone, and the next job gets a new one.
    page.get_by_role("link", name="Change it and run again").click()
    simulate(page, 500)
    expect(result_of(page)).to_contain_text("500 battles")
    assert len(job_workers(page)) == 1


def test_the_lab_finds_the_design_that_the_command_line_does_and_it_can_be_kept(page):
    page.goto("/lab")
    page.get_by_text("More options").click()
    page.get_by_label("Seed").fill("7")
    page.get_by_label("Steps").fill("1")
    press(page, "Optimize")
    found = starkeel.optimize("proposed", 74, against=DUEL[:1], seed=7, steps=1)
    assert_same_figures(result_of(page), starkeel.report(found))
    page.locator("form[action*='/keep/'] button").first.click()
    expect(page.locator("#saving")).to_contain_text("Saved in")
