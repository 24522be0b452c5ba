import base64
import json
import re
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import pytest
from referee.conftest import start as start
from referee.games import duel, every_ruleset, three_sides

from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Group, Several, Whole
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.game import Game
from starkeel.referee.order_templates import order_template
from starkeel.web.offline.page import page_name, player_page

ODD = "</script><img src=x onerror=alert(1)> \"&' [/code] @everyone \x1b[31m 艦\n🚀 ../"


@pytest.fixture
def phone(browser, tmp_path):
    """Open a side's page from a file. It may fetch nothing, and raise no error or dialog."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    troubles = []
    for event in ("pageerror", "dialog"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on(
        "request",
        lambda request: (
            request.url.startswith(("file:", "data:", "blob:")) or troubles.append(request)
        ),
    )

    def phone(game, side):
        file = tmp_path / page_name(game, side)
        file.write_text(player_page(game, side), "utf-8")
        page.goto(file.as_uri())
        for _ships_and_then_their_groups in range(2):
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            page.wait_for_function("!document.querySelector('[data-shared]')")
        return page

    yield phone
    page.close()
    assert troubles == []


def sent(page, game):
    page.wait_for_function("document.getElementById('code').value")
    (side,) = game.receive([("the code", page.input_value("#code"))])
    return game.orders(side)


def test_the_form_makes_a_code_that_the_game_takes(start, phone):
    game = start()
    page = phone(game, 0)
    assert sent(page, game) == {}
    page.get_by_label("Move to").fill("3, -4")
    page.get_by_label("Retreat").first.select_option("no")
    page.locator("details details", has_text="Cannon 2").get_by_label("Target").select_option(
        "Raider"
    )
    orders = {"move_to": [3, -4], "retreat": False, "Medium Energy Cannon 2": {"target": "Raider"}}
    assert sent(page, game) == {"Picket": orders}
    assert len(page.input_value("#code")) < 300
    page.get_by_label("Range").first.fill("-1")
    assert (page.input_value("#code"), page.is_disabled("#copy")) == ("", True)


@every_ruleset
def test_the_page_fits_a_phone_and_its_choices_reach_the_game(start, phone, name):
    game = start(three_sides(name))
    game.resolve()
    page = phone(game, 2)
    taken = 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate("document.querySelector('[data-add]')?.click()")
    for select in page.locator("select:enabled:visible").all()[:5]:
        select.select_option(index=1)
        try:
            taken += bool(sent(page, game))
        except Unusable as error:
            assert "unknown" not in str(error)
        select.select_option(index=0)
    assert taken


def test_a_long_list_of_enemies_is_written_once_and_offered_everywhere(start, phone):
    game = start([Fleet.of(design, 14) for design in duel()])
    assert player_page(game, 0).count(">Raider 14</option>") == 1
    page = phone(game, 0)
    page.get_by_label("Target").first.select_option("Raider 14")
    page.locator("details details", has_text="Cannon 2").last.get_by_label("Target").select_option(
        "Raider 3"
    )
    expected = {
        "Picket 1": {"target": "Raider 14"},
        "Picket 14": {"Medium Energy Cannon 2": {"target": "Raider 3"}},
    }
    assert sent(page, game) == expected


def test_the_page_and_template_of_a_great_fleet_stay_small_and_the_template_can_be_read_back(start):
    game = start([Fleet.of(design, 150) for design in duel(shared_sight="always")])
    text = order_template(game, 0)
    assert len(player_page(game, 0)) < 150 * 3000 and len(text) < 50_000
    assert text.count("Raider 150") == 1 and "same kinds of order as Picket 1." in text
    game.receive([("the template", text + "hold = true\n")])
    assert game.orders(0) == {"Picket 150": {"hold": True}}


def test_the_page_of_a_long_run_tells_only_its_last_rounds(start, monkeypatch):
    game = start(duel(300))
    game.resolve(rounds=5)
    assert "left out here" not in player_page(game, 0)
    # It sees one move a round: its own
    monkeypatch.setattr("starkeel.web.offline.page.STORY_LINES", 2)
    assert "The rounds before 4 are left out here" in player_page(game, 0)


def odd_game(start):
    return start(
        [
            Fleet(ODD + str(n), Fleet.of(design.but(name=ODD + design.name)).berths)
            for n, design in enumerate(duel())
        ]
    )


def test_odd_names_stay_text_and_come_back_in_the_code(start, phone):
    game = odd_game(start)
    page = phone(game, 0)
    page.get_by_label("Target").first.select_option(index=1)
    assert sent(page, game) == {ODD + "Picket": {"target": ODD + "Raider"}}
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 1)
    svg = base64.b64decode(page.get_attribute("img", "src").partition(",")[2])
    assert "</script><img" in "".join(ElementTree.fromstring(svg).itertext())
    assert re.fullmatch(r"[\w-]+\.html", page_name(game, 0))


def test_rows_and_ticks_reach_the_code(start, phone, monkeypatch):
    game = start()
    shot = Group("shot", fields=[Choice("at", options=["bow", "stern"]), Whole("power", default=1)])
    fields = [
        Several("shots", each=shot, default=()),
        Several("arcs", each=Choice("arc", options=["fore", "aft"]), unordered=True, default=None),
    ]
    monkeypatch.setattr(Game, "forms", lambda game, side: {"Picket": fields})
    page = phone(game, 0)
    for _ in range(4):
        page.get_by_role("button", name="Add").click()
    for row, place in ((0, "bow"), (1, "bow"), (3, "stern")):
        page.get_by_label("At", exact=True).nth(row).select_option(place)
    page.get_by_label("Power").last.fill("3")
    page.get_by_role("button", name="Remove").first.click()
    page.get_by_label("aft").check()

    page.wait_for_function("document.getElementById('code').value")
    letters = page.input_value("#code").partition(":")[2].rstrip(".")
    packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
    orders = {"shots": [{"at": "bow"}, {"at": "stern", "power": "3"}], "arcs": ["aft"]}
    assert json.loads(zlib.decompress(packed))["ships"] == {"Picket": orders}


def test_the_page_needs_no_web_framework():
    script = "import sys, starkeel; starkeel.player_page; sys.exit('starlette' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
