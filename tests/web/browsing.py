"""What the tests in Chromium do again and again."""

import contextlib
import json
import time

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}
DOUBLE_PRESS_SECONDS = 0.45


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


class Finger:
    """Leaves a pause between presses, or a page would take two for one double press."""

    def __init__(self):
        self.last_press = 0

    def press(self, button):
        pause = self.last_press + DOUBLE_PRESS_SECONDS - time.monotonic()
        if pause > 0:
            button.page.wait_for_timeout(1000 * pause)
        button.click()
        self.last_press = time.monotonic()


FINGER = Finger()


def press(page, name):
    FINGER.press(page.get_by_role("button", name=name, exact=True))


class Network:
    """Stands between a page and the server, to hold back, drop or lose what the script asks."""

    def __init__(self, page):
        self.state = "up"
        self.held = []
        page.route("**/*", self._pass_on)

    def _pass_on(self, route):
        if self.state == "up" or route.request.resource_type != "fetch":
            route.continue_()
        elif self.state == "slow":
            self.held.append(route)
        else:
            if self.state == "losing answers":
                route.fetch(max_redirects=0)
            route.abort()

    def recover(self):
        self.state = "up"
        while self.held:
            self.held.pop(0).continue_()


@contextlib.contextmanager
def orders_for(page, ship):
    """The sheet of one ship's orders, opened from the list beside the board."""
    press(page, f"Orders for {ship}")
    yield page.get_by_role("dialog")
    press(page, "Done")


def listed(page, ship):
    """A ship's line in the list, which tells its orders in words."""
    return page.locator(".roster li", has=page.get_by_label(f"Orders for {ship}", exact=True))


def board_data(page):
    return json.loads(page.locator("#board-data").text_content())


def tap_ship(page, name):
    (tag,) = [ship["tag"] for ship in board_data(page)["board"]["ships"] if ship["name"] == name]
    page.locator("#board").scroll_into_view_if_needed()
    middle = """async (tag) => {
      await new Promise(requestAnimationFrame);
      const { e, f } = document.querySelector(`[data-tag="${tag}"]`).getScreenCTM();
      return [e, f];
    }"""
    page.wait_for_selector(f'[data-tag="{tag}"]')
    page.mouse.click(*page.evaluate(middle, tag))
