"""An offline page, opened as data and answered with a code, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONE

import starkeel
from starkeel.web.offline.empire_page import empire_page

TRICKS = """
<script>window.ran = "script"</script>
<img src="data:image/png," onerror="window.ran = 'handler'">
<svg><script>window.ran = "svg"</script><a href="javascript:window.ran = 'link'"></a></svg>
<iframe srcdoc="<script>parent.ran = 'frame'</script>"></iframe>
<meta http-equiv="refresh" content="0; url=/rules"><base href="/rules">
<img src="/sheet"><a id="bait" href="javascript:window.ran = 'link'">Bait</a>
<form action="/files" method="post" data-door><button formaction="/files">Send</button></form>
<template><p onclick="window.ran = 'template'"></p></template>
"""


@pytest.fixture
def campaign(tmp_path):
    return starkeel.Campaign.create(tmp_path / "reach.campaign", sample=True)


@pytest.fixture
def game(tmp_path):
    return starkeel.Game.create(tmp_path / "war.game", ["loe:resolute", "loe:corsair"])


def choose(page, text, encoding="utf-8"):
    file = {"name": "turn.html", "mimeType": "text/html", "buffer": text.encode(encoding)}
    page.get_by_label("The file from your referee").set_input_files(file)


def open_file(page, text, encoding="utf-8"):
    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Open a turn file").click()
    choose(page, text, encoding)


def code_on(page):
    box = page.locator("#code")
    expect(box).not_to_have_value("")
    return box.input_value()


def test_a_battles_file_is_answered_with_a_code_and_outlasts_a_reload(page, game):
    open_file(page, starkeel.player_page(game, 0))
    code = code_on(page)
    page.reload()
    assert code_on(page) == code
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    game.receive([("the code", code)])
    assert list(game.waiting) == [1]
    page.get_by_role("link", name="Close this turn file").click()
    expect(page.get_by_role("heading", name="Open a turn file")).to_be_visible()


def test_an_empires_file_is_answered_however_it_was_saved(page, campaign):
    saved = empire_page(campaign, "Terran Union").replace("\n", "\r\n")
    open_file(page, saved, "utf-8-sig")
    expect(page.get_by_role("heading", name="Terran Union", exact=True)).to_be_visible()
    assert code_on(page).startswith("SKO1")


def test_nothing_in_the_file_runs_loads_or_leads_anywhere(page, campaign, errors):
    open_file(page, empire_page(campaign, "Terran Union").replace("</body>", f"{TRICKS}</body>"))
    code_on(page)
    page.get_by_text("Bait").click()
    assert page.evaluate("window.ran") is None
    body = page.locator("body").inner_html()
    assert not [
        word for word in ("window.ran", "iframe", "/rules", "/sheet", "/files") if word in body
    ]
    # Chromium reports the file's two handlers as it reads them, though they are never copied.
    errors[:] = [error for error in errors if "inline event handler" not in str(error)]


def test_other_files_are_refused_with_the_reason(page, campaign):
    whole = empire_page(campaign, "Terran Union")
    page.get_by_role("link", name="Open a turn file").click()
    for text, reason in {
        "": "is not a turn file",
        "<html><p>A post</p></html>": "is not a turn file",
        whole.replace("campaign-1", "campaign-9"): "from another version",
        whole[:-5000]: "is cut short",
        " " * 30_000_001: "over the limit of 30 MB",
    }.items():
        choose(page, text)
        expect(page.locator("#refused")).to_contain_text(reason)
