"""Two devices that give one side's orders, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from web.browsing import listed, orders_for

from starkeel.referee.game import Game

PHONE = {"width": 375, "height": 700}


@pytest.fixture
def game(workspace):
    Game.create(workspace / "battle.game", ["loe:resolute", "loe:corsair"])
    return lambda: Game(workspace / "battle.game")


@pytest.fixture
def phone(browser, address, app, game):
    """Open the first side's page on another phone."""
    links = app.state.site.links
    links.renew("battle.game", game(), 0)
    seat = links.of("battle.game", game())[0]
    contexts = []

    def phone():
        contexts.append(browser.new_context(base_url=address, viewport=PHONE))
        page = contexts[-1].new_page()
        page.goto(f"{seat.url}#{seat.token}")
        expect(page.locator("#sent")).to_have_text("Not sent")
        return page

    yield phone
    for context in contexts:
        context.close()


def move(page, place):
    with orders_for(page, "Resolute") as sheet:
        sheet.get_by_label("Move to", exact=True).fill(place)


def shows(page, place):
    expect(page.locator("#board-orders")).to_have_value(
        re.compile(rf"\[{place.replace(' ', ' ?')}]")
    )
    expect(listed(page, "Resolute")).to_contain_text("Move")


def send(page, place):
    move(page, place)
    page.get_by_role("button", name="Send orders").click()
    expect(page.locator("#sent")).to_have_text("Sent")


def test_an_open_page_shows_what_another_device_sends(phone):
    one = phone()
    other = phone()
    send(one, "1, 2")
    shows(other, "1, 2")
    send(other, "3, 4")
    shows(one, "3, 4")
    expect(one.locator("#sent")).to_have_text("Sent")


def test_unsent_orders_are_kept_beside_those_that_arrive(phone, game):
    one = phone()
    other = phone()
    move(other, "3, 4")
    send(one, "1, 2")
    expect(other.locator("#contest")).to_contain_text("move to: 1, 2")
    shows(other, "3, 4")
    assert other.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    other.get_by_role("button", name="Send mine instead").click()
    expect(other.locator("#sent")).to_have_text("Sent")
    assert game().orders(0) == {"Resolute": {"move_to": [3, 4]}}


def test_orders_that_could_not_be_sent_are_not_called_sent(phone, game):
    page = phone()
    send(page, "1, 2")
    page.context.set_offline(True)
    move(page, "3, 4")
    page.get_by_role("button", name="Send orders").click()
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#sent")).to_have_text("Not sent")
    assert game().orders(0) == {"Resolute": {"move_to": [1, 2]}}
