import contextlib
import os
from pathlib import Path

import pytest
from web.conftest import browser as browser
from web.on_site import SiteBrowser, hosted

import starkeel


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a built site, which no test may change."""
    if "STARKEEL_SITE" in os.environ:
        return Path(os.environ["STARKEEL_SITE"])
    return starkeel.build_site(tmp_path_factory.mktemp("site")).folder


@pytest.fixture
def host(site):
    with hosted(site) as running:
        yield running


@pytest.fixture
def new_visitor(browser):
    """Make a browser that has never been to a host. An error in a script fails the test."""
    visitors = []
    with contextlib.ExitStack() as contexts:

        def new_visitor(host):
            context = contexts.enter_context(browser.new_context())
            visitors.append(SiteBrowser(context, host.address))
            return visitors[-1]

        yield new_visitor
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def visitor(new_visitor, host):
    return new_visitor(host)
