import base64
import json
import re
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from referee.conftest import start as start
from referee.games import duel, every_ruleset, three_sides
from web.browsing import board_data, orders_for, tap_ship

from starkeel.core.fields import Choice, Group, Several, Whole
from starkeel.core.ships.fleet import Fleet
from starkeel.referee.board.clashes import OrderTester
from starkeel.referee.game import Game
from starkeel.referee.order_templates import order_template
from starkeel.web.offline.battle_page import page_name, player_page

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
        return page

    yield phone
    page.close()
    assert troubles == []


def sent(page, game):
    page.wait_for_function("document.getElementById('code').value")
    (side,) = game.receive([("the code", page.input_value("#code"))])
    return game.orders(side)


def test_the_board_makes_a_code_that_the_game_takes(start, phone):
    game = start()
    page = phone(game, 0)
    assert sent(page, game) == {}
    with orders_for(page, "Picket") as sheet:
        sheet.get_by_label("Move to").fill("3, -4")
        sheet.get_by_label("Retreat").select_option("no")
        sheet.get_by_text("Medium Energy Cannon 2").click()
        sheet.locator("details[open]").get_by_label("Target").select_option("Raider")
    orders = {"move_to": [3, -4], "retreat": False, "Medium Energy Cannon 2": {"target": "Raider"}}
    assert sent(page, game) == {"Picket": orders}
    assert len(page.input_value("#code")) < 300

    page.reload()
    assert sent(page, game) == {"Picket": orders}
    with orders_for(page, "Picket") as sheet:
        sheet.get_by_label("Range").fill("-1")
        expect(sheet.locator("input:invalid")).to_have_count(1)
    assert sent(page, game) == {"Picket": orders}


@every_ruleset
def test_the_page_fits_a_phone_and_no_run_of_choices_is_a_contradiction(start, phone, name):
    game = start(three_sides(name))
    game.resolve()
    page = phone(game, 2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#copy")).to_be_in_viewport(ratio=1)
    with orders_for(page, next(iter(game.forms(2)))) as sheet:
        sheet.locator("summary").first.click()
        expect(sheet.locator("details[open] > :is(.fields, dl)")).to_be_visible()
        for select in sheet.locator("select:visible:has(option + option)").all()[:8]:
            select.select_option(index=1)
            sent(page, game)
    assert sent(page, game)


def test_a_long_list_of_enemies_is_written_once_and_offered_everywhere(start, phone):
    game = start([Fleet.of(design, 14) for design in duel()])
    assert player_page(game, 0).count('"Raider 13","Raider 14"') == 1
    page = phone(game, 0)
    with orders_for(page, "Picket 14") as sheet:
        sheet.get_by_label("Target").select_option("Raider 14")
    assert sent(page, game) == {"Picket 14": {"target": "Raider 14"}}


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
    monkeypatch.setattr("starkeel.web.offline.battle_page.STORY_LINES", 2)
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
    tap_ship(page, ODD + "Raider")
    assert sent(page, game) == {ODD + "Picket": {"target": ODD + "Raider"}}
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    svg = zlib.decompress(base64.b64decode(board_data(page)["pictures"][0]["packed"]))
    assert "</script><img" in "".join(ElementTree.fromstring(svg).itertext())
    assert re.fullmatch(r"[\w-]+\.html", page_name(game, 0))


def test_lists_of_tables_reach_the_code(start, phone, monkeypatch):
    game = start()
    shot = Group("shot", fields=[Choice("at", options=["bow", "stern"]), Whole("power", default=1)])
    fields = [
        Several("shots", each=shot, default=()),
        Several("arcs", each=Choice("arc", options=["fore", "aft"]), unordered=True, default=None),
    ]
    monkeypatch.setattr(Game, "forms", lambda game, side: {"Picket": fields})
    monkeypatch.setattr(OrderTester, "allows", lambda *_: True)
    page = phone(game, 0)
    with orders_for(page, "Picket") as sheet:
        for row, place in enumerate(["bow", "stern"]):
            sheet.locator(".several summary").nth(row).click()
            sheet.get_by_label("At", exact=True).nth(row).select_option(place)
        sheet.get_by_label("Power").nth(1).fill("3")
        sheet.get_by_label("Arcs", exact=True).select_option("aft")

    page.wait_for_function("document.getElementById('code').value")
    letters = page.input_value("#code").partition(":")[2].rstrip(".")
    packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
    orders = {"shots": [{"at": "bow"}, {"at": "stern", "power": 3}], "arcs": ["aft"]}
    assert json.loads(zlib.decompress(packed))["ships"] == {"Picket": orders}


def test_the_page_needs_no_web_framework():
    script = "import sys, starkeel; starkeel.player_page; sys.exit('starlette' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("button", ["Save a picture to post", "Save this secret view"])
def test_the_pictures_are_saved_from_the_file(start, phone, button):
    page = phone(start(), 0)
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
