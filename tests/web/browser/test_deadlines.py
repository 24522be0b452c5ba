from datetime import date, timedelta

from playwright.sync_api import expect


def test_a_deadline_is_entered_and_shown_in_each_readers_own_zone(open_page, app, address):
    referee = open_page(f"/enter#{app.state.site.token}", timezone_id="Asia/Tokyo", locale="en-GB")
    referee.wait_for_url(f"{address}/")
    referee.goto("/table")
    referee.click("button[value=start]")
    link = referee.locator(".seat textarea").first.input_value()
    player = open_page(link, timezone_id="Asia/Kolkata", locale="en-GB")
    player.wait_for_selector("#orders")

    referee.click("text=Schedule and Discord")
    referee.fill("#hours", "24")
    referee.fill("#next", f"{date.today() + timedelta(days=5)}T20:00")
    referee.click("button[value=schedule]")
    expect(referee.locator("local-time")).to_contain_text("20:00")
    expect(player.locator("#deadline local-time")).to_contain_text("16:30")
    expect(player.locator("#due")).to_be_in_viewport()
    expect(player.locator("#due local-time")).to_contain_text("days")
