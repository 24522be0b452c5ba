"""What the tests in Chromium do again and again."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
