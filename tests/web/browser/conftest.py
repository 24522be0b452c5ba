"""With STARKEEL_SITE naming a built site, each test that uses `page` runs on that site too.

One that needs a server has `address`, `app` or `open_page` among its arguments, or uses `Network`,
or is marked `needs_server`.
"""

import inspect
import os

import pytest
from web.on_site import SiteBrowser, hosted

SITE = os.environ.get("STARKEEL_SITE")
SERVER_FIXTURES = {"address", "app", "open_page"}


def pytest_generate_tests(metafunc):
    if SITE and "page" in metafunc.fixturenames:
        metafunc.parametrize("face", ["served"] if needs_server(metafunc) else ["served", "site"])


def needs_server(metafunc):
    arguments = set(inspect.signature(metafunc.function).parameters)
    uses_network = "Network(" in inspect.getsource(metafunc.function)
    is_marked = metafunc.definition.get_closest_marker("needs_server")
    return arguments & SERVER_FIXTURES or uses_network or is_marked


@pytest.fixture
def face():
    return "served"


@pytest.fixture
def page(face, request):
    if face == "site":
        return request.getfixturevalue("site_page")
    token = request.getfixturevalue("app").state.site.token
    page = request.getfixturevalue("open_page")(f"/enter#{token}")
    page.wait_for_url(f"{request.getfixturevalue('address')}/")
    return page


@pytest.fixture
def site_page(browser, workspace, errors):
    with hosted(SITE) as host, browser.new_context() as context:
        visitor = SiteBrowser(context, host.address, errors)
        visitor.mirror(workspace)
        yield visitor.open()
