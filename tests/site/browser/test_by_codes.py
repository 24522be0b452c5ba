"""A referee and a player who have only the static site, each in a browser of their own."""

import openpyxl
import pytest
from playwright.sync_api import expect
from web.browsing import PHONE, orders_for, press
from web.on_site import downloaded

import starkeel

UNION = "Terran Union"


@pytest.fixture
def phones(new_visitor, host):
    pages = [new_visitor(host).open() for _ in range(2)]
    for page in pages:
        page.set_viewport_size(PHONE)
        page.on("dialog", lambda dialog: dialog.accept())
    return pages


def pass_turn_file(referee, player):
    file = downloaded(referee, referee.get_by_role("link", name="Offline page").first)
    player.get_by_role("link", name="Open a turn file").click()
    player.get_by_label("The file from your referee").set_input_files(file)
    expect(player.locator("#copy")).to_be_enabled()


def paste_code(referee, player):
    expect(player.locator("#copy")).to_be_enabled()
    referee.get_by_text("Paste an order code").click()
    referee.locator("textarea[name=message]").fill(player.locator("#code").input_value())
    press(referee, "Take the orders")


def test_a_battle_goes_by_codes_and_the_player_checks_its_dice(phones, run):
    referee, player = phones
    referee.goto("/table?system=loe")
    press(referee, "Start the battle")
    pass_turn_file(referee, player)
    with orders_for(player, "Resolute") as sheet:
        sheet.get_by_label("Move to", exact=True).fill("1, 2")
    paste_code(referee, player)
    expect(referee.locator("#side-0")).to_contain_text("Orders in")
    press(referee, "Resolve")
    expect(referee.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    press(referee, "End")
    expect(referee.get_by_role("heading", name="The battle is over")).to_be_visible()

    export = downloaded(referee, referee.get_by_role("button", name="Export"))
    assert "move_to" in export.read_text("utf-8")
    assert run("battle", "verify", export).status == 0
    player.goto("/check")
    player.get_by_label("The export").set_input_files(export)
    press(player, "Check")
    expect(player.locator("#verdict")).to_contain_text("Verified: 1 round")


def test_a_campaign_goes_by_codes_and_opens_on_the_command_line(phones, tmp_path):
    referee, player = phones
    referee.goto("/campaign")
    referee.locator("button.primary").first.click()
    pass_turn_file(referee, player)
    player.get_by_role("group", name="Requests").get_by_role("button", name="Add").click()
    player.get_by_label("Request", exact=True).fill("A colony, please")
    paste_code(referee, player)
    press(referee, "Play the year")
    expect(referee.locator("#decisions")).to_contain_text("A colony, please")

    workbook = downloaded(referee, referee.get_by_role("link", name="Download the workbook"))
    assert UNION in str(list(openpyxl.load_workbook(workbook)["empires"].values))
    backup = downloaded(referee, referee.get_by_role("link", name="Back up now"))
    starkeel.restore(backup, tmp_path / "league")
    (file,) = (tmp_path / "league").glob("*.campaign")
    assert starkeel.Campaign(file).world().year == 2
