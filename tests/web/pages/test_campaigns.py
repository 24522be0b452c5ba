import re

import pytest

from starkeel.campaign.campaign import Campaign

FILE = {"file": "reach.campaign"}


@pytest.fixture
def campaign(referee, workspace):
    page = referee.submit(referee.get("/campaign"), "start", {"text:title": "Reach"})
    assert "Orders from 3 of 3 empires" in page.text
    return lambda: Campaign(workspace / FILE["file"])


@pytest.fixture
def press(referee, campaign):
    def press(do, files=None, **data):
        data = {"do": do, "entries": len(campaign().log.entries), **data}
        return referee.post("/campaign/year", params=FILE, data=data, files=files)

    return press


def test_an_empty_campaign_has_a_page_and_plays(referee):
    page = referee.post("/campaign", data={"do": "start"})
    assert "Orders from 0 of 0 empires" in page.text
    assert "Year 2" in referee.post(page.url, data={"do": "turn 1", "entries": 1}).text


def test_a_year_is_previewed_played_once_and_undone(referee, campaign, press):
    assert (
        "this crew starts dying"
        in referee.get("/campaign/year", params=FILE | {"preview": "true"}).text
    )
    assert "moved from Sol" in press("turn 1").text
    assert "has moved on" in press("turn 2", entries=1).text
    assert campaign().world().year == 2
    press("undo")
    assert campaign().world().year == 1


def test_orders_are_given_in_a_form_that_keeps_those_already_in(referee, campaign):
    before = campaign().given(campaign().world())["Terran Union"]
    form = referee.get("/campaign/orders", params=FILE | {"empire": "Terran Union", "due": 1})
    page = referee.submit(form, "give", {"text:ships/Harrier/fleet": "Scouts"})
    assert "Whisper" not in page.text
    assert campaign().given(campaign().world())["Terran Union"] == before | {
        "ships": {"Harrier": {"fleet": "Scouts"}}
    }
    campaign().turn(1)
    assert "earlier year" in referee.submit(form, "give").text


def test_a_row_is_edited_with_a_reason(referee, campaign):
    form = referee.get("/campaign/edit", params=FILE | {"table": "systems", "row": 2, "entries": 1})
    assert "is missing" in referee.submit(form, "change", {"text:owner": "Vael Clans"}).text
    referee.submit(form, "change", {"text:owner": "Vael Clans", "text:why": "Settled"})
    assert (
        vars(campaign().world().systems["Kessa"]).items()
        >= {"owner": "Vael Clans", "place": (8, 2)}.items()
    )
    assert "has moved on" in referee.submit(form, "change", {"text:why": "From a stale page"}).text


def test_a_rows_form_can_add_a_row_like_it(referee, campaign):
    form = referee.get("/campaign/edit", params=FILE | {"table": "ships", "row": 0, "entries": 1})
    referee.submit(form, "copy", {"text:name": "Twin", "text:why": "A gift"})
    assert campaign().world().empires["Terran Union"].ships["Twin"][0].name == "Home Fleet"


def test_spreadsheets_go_out_and_come_in(referee, campaign, press):
    text = referee.get("/campaign/file", params=FILE | {"table": "systems"}).text
    press("import", {"upload": ("map.csv", text + "<i>New</i>,20,20\n")}, reason="Found")
    assert "&lt;i&gt;New" in referee.get("/campaign/year", params=FILE).text
    upload = "empire,name,design\nVael Clans,Spy,../secret.toml"
    assert (
        "neither a share code"
        in press("import", {"upload": ("classes.csv", upload)}, reason="x").text
    )


def test_a_battle_goes_to_the_table_and_back(referee, campaign, press, workspace):
    for year in range(1, 5):
        campaign().turn(year)
    assert "The battle at Barnard" in press("pause 5").text
    table = press("hand 1")
    assert table.url.path == "/table/game"
    referee.post(table.url, data={"do": "end", "entries": 1})
    press("result 1", game=table.url.params["file"])
    assert campaign().world().clashes[0].settled


def test_the_players_of_a_campaigns_battle_never_get_its_full_log(
    referee, visitor, campaign, press
):
    for year in range(1, 5):
        campaign().turn(year)
    press("pause 5")
    table = press("hand 1")
    player = visitor()
    links = referee.get("/campaign/year", params=FILE).text
    url, token = re.findall(r"(/empire/\w+)#([\w-]+)", links)[0]
    player.post(f"{url}/enter", data={"token": token})
    url += "/battle/5/4/1"
    assert "Tollgate" in player.get(url).text
    ended = referee.post(table.url, data={"do": "end", "entries": 1})
    assert "Everything that happened" in referee.get(f"{table.url}&view=full").text
    assert player.get(f"{url}?view=full").text == player.get(url).text
    assert "full log" not in player.get(url).text.lower()
    assert "Post the" not in ended.text


UNION = "Terran Union"


def orders_form(referee):
    return referee.get("/campaign/orders", params=FILE | {"empire": UNION})


def row_form(referee, campaign, table, row):
    return referee.get(
        "/campaign/edit",
        params=FILE | {"table": table, "row": row, "entries": len(campaign().log.entries)},
    )


def waiting_orders(campaign):
    return campaign().given(campaign().world())[UNION]


def test_a_line_that_no_longer_holds_is_marked_and_the_rest_are_kept(referee, campaign):
    kept = waiting_orders(campaign)
    campaign().give(UNION, kept | {"ships": {"Harrier": {"scrap": True}}})
    campaign().edit("ships", {"empire": UNION, "name": "Harrier"}, "Lost", remove=True)
    assert "Orders to mend" in referee.get("/campaign/year", params=FILE).text
    form = orders_form(referee)
    assert re.findall('class="fault"[^>]*>(.*?)<', form.text) == [
        "Harrier is no longer one of your ships"
    ]

    form = referee.submit(form, "give")
    assert waiting_orders(campaign) == kept | {"ships": {"Harrier": {"scrap": True}}}
    referee.submit(referee.submit(form, 'remove:ships/Harrier:""'), "give")
    assert waiting_orders(campaign) == kept


def test_a_stale_form_shows_the_orders_that_came_and_replaces_them_only_when_told(
    referee, campaign
):
    form = orders_form(referee)
    campaign().give(UNION, {"fleets": {"Survey": {"course": ["Drift"]}}})
    asked = referee.submit(form, "give", {"text:ships/Harrier/fleet": "Scouts"})
    assert "Survey: course: Drift" in asked.text
    assert waiting_orders(campaign) == {"fleets": {"Survey": {"course": ["Drift"]}}}
    assert "Other orders have arrived" not in referee.submit(asked, "keep").text
    referee.submit(asked, re.search(r'value="(give \w+)"', asked.text)[1])
    assert waiting_orders(campaign)["ships"] == {"Harrier": {"fleet": "Scouts"}}


def test_a_pasted_template_asks_before_it_replaces_orders(campaign, press):
    template = campaign().template(UNION)
    before = waiting_orders(campaign)
    asked = press("receive", message=template)
    assert "Home Fleet, course: Barnard" in asked.text
    assert waiting_orders(campaign) == before
    press(re.search(r'value="(receive \w+)"', asked.text)[1], message=template)
    assert waiting_orders(campaign) == {}


def test_a_rows_form_renames_hands_over_and_changes_class(referee, campaign):
    change = {
        "text:name": "Valour",
        "text:empire": "Oru Concord",
        "text:class": "Warden",
        "text:why": "Sold",
    }
    referee.submit(row_form(referee, campaign, "ships", 0), "change", change)
    referee.submit(
        row_form(referee, campaign, "empires", 2),
        "change",
        {"text:name": "League", "text:why": "New"},
    )
    world = campaign().world()
    assert (world.ship_count, list(world.empires)) == (10, [UNION, "Vael Clans", "League"])
    assert (
        world.empires["League"].ships["Valour"][1].condition
        == world.empires[UNION].ships["Tollgate"][1].condition
    )


@pytest.mark.parametrize("table", ["empires", "systems", "classes", "ships", "fleets", "queue"])
def test_a_row_that_is_sent_back_as_it_came_changes_nothing(referee, campaign, table):
    campaign().turn(1)
    page = referee.submit(row_form(referee, campaign, table, 2), "change", {"text:why": "A look"})
    assert "Nothing has changed" in page.text


def test_a_ledger_line_is_paid_once_from_one_form_and_again_from_another(referee, campaign):
    line = {"text:empire": UNION, "text:currency": "IP", "text:amount": "7", "text:why": "A gift"}
    form = referee.get("/campaign/edit", params=FILE)
    assert ["Logged" in referee.submit(form, "change", line).text for _ in range(2)] == [True, True]
    assert "not made a second time" in referee.submit(referee.submit(form), "change", line).text
    assert campaign().world().empires[UNION].balance("IP") == 80 + 7
    referee.submit(referee.get("/campaign/edit", params=FILE), "change", line)
    assert campaign().world().empires[UNION].balance("IP") == 80 + 14


def test_a_year_from_a_stale_page_says_that_it_was_played(campaign, press):
    press("turn 1")
    assert "Logged since then: year 1." in press("turn 1", entries=1).text


def test_a_class_is_picked_from_the_workspace(referee, campaign, workspace):
    kestrel = campaign().rules.ruleset.examples["kestrel"].read_text("utf-8")
    (workspace / "mine.toml").write_text(
        kestrel.replace('name = "Kestrel"', 'name = "Mine"'), encoding="utf-8"
    )
    for empire in campaign().rules.ruleset.examples["kestrel"].parent.glob("*.toml"):
        (workspace / empire.name).write_bytes(empire.read_bytes())
    form = referee.get("/campaign/edit", params=FILE | {"table": "classes"})
    assert '<option value="mine.toml"' in form.text
    referee.submit(
        form,
        "change",
        {"text:empire": UNION, "text:name": "A", "text:design": "mine.toml", "text:why": "x"},
    )
    form = referee.submit(orders_form(referee), "", {"text:classes/0": "mine.toml"})
    referee.submit(form, "give", {"text:build/0/class": "Mine"})
    assert {"A", "Mine"} <= campaign().turn(1).empires[UNION].classes.keys()


def test_a_report_that_is_copied_for_a_forum_has_its_map(referee, campaign):
    page = referee.get("/campaign/year", params=FILE | {"empire": UNION, "format": "bbcode"})
    assert "Letters are systems" in page.text.partition('id="posting"')[2]


def test_an_undo_lists_the_edits_that_it_drops_and_offers_them_again(referee, campaign, press):
    press("turn 1")
    campaign().edit("empires", {"name": UNION, "ftl": 9}, "A breakthrough")
    assert "A breakthrough" in referee.get("/campaign/undo", params=FILE).text
    assert "Edits that an undo dropped" in press("undo-year").text
    assert "Applied 1 edit again" in press("redo").text
    assert (campaign().world().year, campaign().world().empires[UNION].record["tech"]["ftl"]) == (
        1,
        9,
    )


def test_a_battle_has_one_game_and_the_two_find_each_other_under_any_names(
    referee, campaign, press, workspace
):
    for year in range(1, 6):
        campaign().turn(year, pause=year == 5)
    entries = len(campaign().log.entries)
    table = press("hand 1")
    assert press("hand 1").url == press("hand 1", entries=entries, year=5).url == table.url
    (game,) = workspace.glob("*.game")
    game.rename(workspace / "moved.game")
    assert (
        "/table/game?file=moved.game"
        in referee.get("/campaign/of", params={"file": "moved.game"}).text
    )


def test_a_workbook_goes_out_and_comes_in_and_a_repeated_line_is_named(referee, campaign, press):
    workbook = referee.get("/campaign/file", params=FILE | {"workbook": "true"}).content
    assert (
        "Nothing has changed"
        in press("import", {"upload": ("reach.xlsx", workbook)}, reason="x").text
    )
    ledger = {
        "upload": ("ledger.csv", "empire,year,currency,amount,reason\nVael Clans,1,IP,5,Loot")
    }
    assert ["not paid again" in press("import", ledger, reason="x").text for _ in range(2)] == [
        False,
        True,
    ]
