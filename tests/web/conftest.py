import os
import shutil
import threading
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from starlette.testclient import TestClient

from starkeel.web.app import create_app
from starkeel.web.server import listen, server


class Form(HTMLParser):
    """What a browser would send for the live form of a page, and where."""

    def __init__(self, html):
        super().__init__()
        self.pairs = []
        self.buttons = {}
        self.action = None
        self.inside = False
        self.open = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and "data-live" in given:
            self.action = given["action"]
            self.inside = True
        elif self.inside and tag == "button" and "aria-label" in given:
            self.buttons[given["aria-label"]] = given["value"]
        elif self.inside and tag in ("input", "select", "textarea") and "name" in given:
            self.open = tag
            if given.get("type") != "checkbox" or "checked" in given:
                self.pairs.append(
                    [given["name"], None if tag == "select" else given.get("value", "")]
                )
        elif (
            tag == "option"
            and self.open == "select"
            and ("selected" in given or self.pairs[-1][1] is None)
        ):
            self.pairs[-1][1] = given["value"]

    def handle_data(self, text):
        if self.open == "textarea":
            self.pairs[-1][1] += text

    def handle_endtag(self, tag):
        self.inside = self.inside and tag != "form"
        self.open = None if tag == self.open else self.open


class Visitor(TestClient):
    def submit(self, page, do="", changes=None, to=""):
        """Send a page's live form. `do` is a button's value or label, and `changes` go by the names
        of inputs. `to` is added to the form's address.
        """
        form = Form(page.text)
        changes = changes or {}
        pairs = [(name, value) for name, value in form.pairs if name not in changes]
        body = urlencode([*pairs, *changes.items(), ("do", form.buttons.get(do, do))])
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.post(str(page.url.join(form.action + to)), content=body, headers=headers)


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def app(workspace):
    made = create_app(workspace)
    yield made
    made.state.site.jobs.close()
    made.state.site.saved_rules.close()


@pytest.fixture
def visitor(app):
    """Make a browser that has no cookies. Its requests go straight to the app, through no
    socket.
    """
    return lambda to=app: Visitor(to, base_url="http://127.0.0.1:8642")


@pytest.fixture
def guest(visitor):
    return visitor()


@pytest.fixture
def referee(app, visitor):
    client = visitor()
    client.post("/enter", data={"token": app.state.site.token})
    return client


@pytest.fixture
def address(app):
    """Where the app is really served."""
    with listen("127.0.0.1", 0) as listener:
        running = server(app)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "the browser tests need `chromium` on the PATH"
        )
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def errors():
    """Errors in scripts, and breaches of a page's policy. One that is left here fails the test."""
    noted = []
    yield noted
    assert noted == []


@pytest.fixture
def open_page(browser, address, errors):
    """Make a page in a browser of its own."""
    contexts = []

    def open_page(link, **options):
        contexts.append(browser.new_context(base_url=address, **options))
        contexts[-1].set_default_timeout(90_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].on(
            "console", lambda message: "Policy" in message.text and errors.append(message.text)
        )
        page = contexts[-1].new_page()
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page, app, address):
    page = open_page(f"/enter#{app.state.site.token}")
    page.wait_for_url(f"{address}/")
    return page
