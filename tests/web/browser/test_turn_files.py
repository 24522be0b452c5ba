"""Opening a turn file that is whole, damaged or somebody's trap, in Chromium."""

from random import Random

import pytest
from fuzzing import garbled
from playwright.sync_api import expect
from web.browsing import PHONE

import starkeel

TRAPS = """
<script>document.title = "run"</script>
<img src="/trap" onerror="document.title = 'run'">
<a href="javascript:document.title = 'run'">A trap</a>
<svg><script>document.title = "run"</script><use href="/trap#a"/></svg>
<iframe src="/trap"></iframe>
<link rel="stylesheet" href="/trap">
<meta http-equiv="refresh" content="0; /trap">
<p style="background: url(/trap)">Still text</p>
"""


@pytest.fixture
def whole(tmp_path):
    sides = [starkeel.load("proposed:picket"), starkeel.load("proposed:raider")]
    return starkeel.player_page(starkeel.Game.create(tmp_path / "duel.game", sides), 0)


@pytest.fixture
def phone(open_page):
    return open_page("/turn", viewport=PHONE)


def choose(page, text):
    file = {"name": "turn.html", "mimeType": "text/html", "buffer": text.encode()}
    page.get_by_label("The file from your referee").set_input_files(file)


def test_what_is_no_whole_turn_file_is_refused_with_the_reason(phone, whole):
    reasons = {
        "is not a turn file": "<p>A letter</p>",
        "is from another version": whole.replace('data-turn-file="1"', 'data-turn-file="2"'),
        "is cut short": whole[:-2000],
        "over the limit of 30 MB": whole + " " * 30_000_000,
        "did not open whole": whole.replace('"board":', '"board"'),
    }
    for reason, text in reasons.items():
        choose(phone, text)
        expect(phone.locator("#refused")).to_contain_text(reason)
    expect(phone.locator("#copy")).to_be_disabled()


def test_nothing_in_a_turn_file_runs_loads_or_leads_away(phone, whole, errors):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    choose(phone, whole.replace('<article id="report">', f'<article id="report">{TRAPS}'))
    expect(phone.locator("#copy")).to_be_enabled()
    phone.get_by_text("A trap").click()
    expect(phone.get_by_text("Still text")).to_be_visible()
    assert phone.title() != "run"
    assert not [address for address in asked if "trap" in address]
    assert phone.locator("#report :is([onerror], [style], script, iframe, link)").count() == 0
    # Chromium names the traps as it reads them, though they never reach the page.
    errors[:] = [error for error in errors if "Content Security Policy" not in str(error)]


def test_a_garbled_turn_file_takes_orders_or_says_that_it_cannot(phone, whole):
    start = whole.index('<header class="toolbar">')
    stop = whole.index('<script type="module">')
    random = Random(1)
    for _ in range(20):
        phone.goto("/turn")
        choose(phone, whole[:start] + garbled(whole[start:stop], random) + whole[stop:])
        expect(phone.locator("#copy:enabled, #refused:visible")).not_to_have_count(0)
