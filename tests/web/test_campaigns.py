import re

import pytest

from starkeel.campaign.chronicle import Campaign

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
    assert "this crew starts dying" in referee.get("/campaign/year", params=FILE | {"preview": "true"}).text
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
    assert campaign().given(campaign().world())["Terran Union"] == before | {"ships": {"Harrier": {"fleet": "Scouts"}}}
    campaign().turn(1)
    assert "earlier year" in referee.submit(form, "give").text


def test_a_row_is_edited_with_a_reason(referee, campaign):
    form = referee.get("/campaign/edit", params=FILE | {"table": "systems", "row": 2, "entries": 1})
    assert "is missing" in referee.submit(form, "change", {"text:owner": "Vael Clans"}).text
    referee.submit(form, "change", {"text:owner": "Vael Clans", "text:why": "Settled"})
    assert vars(campaign().world().systems["Kessa"]).items() >= {"owner": "Vael Clans", "place": (8, 2)}.items()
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
    assert "neither a share code" in press("import", {"upload": ("classes.csv", upload)}, reason="x").text


def test_a_battle_goes_to_the_table_and_back(referee, campaign, press, workspace):
    for year in range(1, 5):
        campaign().turn(year)
    assert "The battle at Barnard" in press("pause 5").text
    table = press("hand 1")
    assert table.url.path == "/table/game"
    referee.post(table.url, data={"do": "end", "entries": 1})
    press("result 1", game=table.url.params["file"])
    assert campaign().world().clashes[0].settled


def test_the_players_of_a_campaigns_battle_never_get_its_full_log(referee, visitor, campaign, press):
    for year in range(1, 5):
        campaign().turn(year)
    press("pause 5")
    table, player = press("hand 1"), visitor()
    url, token = re.findall(r"(/play/\w+)#([\w-]+)", table.text)[0]
    player.post(f"{url}/enter", data={"token": token})
    ended = referee.post(table.url, data={"do": "end", "entries": 1})
    assert "Everything that happened" in referee.get(f"{table.url}&view=full").text
    assert player.get(f"{url}?view=full").text == player.get(url).text
    assert "full log" not in player.get(url).text.lower()
    assert "Post the" not in ended.text
