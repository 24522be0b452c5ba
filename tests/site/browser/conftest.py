import contextlib
import os
from pathlib import Path

import pytest
from web.conftest import browser as browser
from web.conftest import errors as errors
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
def new_visitor(browser, errors):
    """Make a browser that has never been to a host."""
    with contextlib.ExitStack() as contexts:

        def new_visitor(host):
            context = contexts.enter_context(browser.new_context())
            return SiteBrowser(context, host.address, errors)

        yield new_visitor


@pytest.fixture
def visitor(new_visitor, host):
    return new_visitor(host)
