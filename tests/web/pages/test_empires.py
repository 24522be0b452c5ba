"""A campaign as its players reach it, by link and by offline page."""

import json
import re

import pytest
from campaign_builders import GUN, Realm

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.web.forms.reading import change

FILE = {"file": "reach.campaign"}
UNION = "Terran Union"


@pytest.fixture
def campaign(referee, workspace):
    referee.submit(referee.get("/campaign"), "start", {"text:title": "Reach"})
    return lambda: Campaign(workspace / FILE["file"])


@pytest.fixture
def press(referee, campaign):
    def press(do, **data):
        data = {"do": do, "entries": len(campaign().log.entries), **data}
        return referee.post("/campaign/year", params=FILE, data=data)

    return press


@pytest.fixture
def enter(referee, visitor, campaign):
    """Open the link of the empire at this position, in a browser of its own."""

    def enter(position=0):
        links = re.findall(
            r"(/empire/\w+)#([\w-]+)", referee.get("/campaign/year", params=FILE).text
        )
        url, token = links[position]
        player = visitor()
        assert player.get(url).status_code == 403
        return player, player.post(f"{url}/enter", data={"token": token})

    return enter


def plot(fleet, *stops):
    return change("set", ("plot",), {"fleet": fleet, "course": stops})


def route(page, fleet):
    plans = json.loads(re.search(r'id="star-plans">(.*?)</script>', page.text)[1])
    return next(each for each in plans["routes"] if each["fleet"] == fleet)


def orders(campaign):
    return campaign().given(campaign().world())[UNION]


def is_sent(page):
    return 'data-unsaved="Not sent">Sent<' in page.text


def test_a_tapped_course_is_foreseen_and_counts_only_once_it_is_sent(enter, campaign):
    player, page = enter()
    before = orders(campaign)
    assert is_sent(page)
    page = player.submit(page, plot("Home Fleet", "(6, 0)"))
    assert route(page, "Home Fleet")["arrivals"] == "Reaches (6, 0) in year 3."  # at 2c
    assert not is_sent(page) and orders(campaign) == before

    page = player.submit(page, plot("Survey"))
    for _ in range(2):
        assert is_sent(player.submit(page, "give"))
    changed = {"Home Fleet": {"course": ["(6, 0)"]}, "Survey": {"halt": True}}
    assert orders(campaign) == before | {"fleets": before["fleets"] | changed}


def test_a_form_for_a_year_that_has_been_played_orders_nothing(enter, campaign):
    player, page = enter()
    campaign().turn(1)
    page = player.submit(page, "give")
    assert "that year has been played" in page.text.lower() and "Orders for year 2" in page.text
    assert not campaign().given(campaign().world())


def test_two_devices_do_not_erase_each_others_orders(enter, campaign):
    phone, on_phone = enter()
    laptop, on_laptop = enter()
    laptop.submit(on_laptop, "give", {"text:requests/0": "From the laptop"})
    page = phone.submit(on_phone, "give", {"text:requests/0": "From the phone"})
    assert "Other orders have arrived" in page.text and not is_sent(page)
    assert orders(campaign)["requests"] == ["From the laptop"]


def test_a_link_follows_a_renamed_empire_and_stops_when_revoked(enter, campaign, press):
    player, page = enter()
    campaign().edit("empires", {"name": UNION, "new_name": "Earth"}, "Renamed")
    assert "<h1>Earth</h1>" in player.get(page.url).text
    assert player.get("/campaign/year", params=FILE).status_code == 403

    assert "changed from another page" in press(f"invite {UNION}").text
    press(f"revoke {UNION}", seat=page.url.path.split("/")[-1])
    assert player.get(page.url).status_code == 403
    press(f"invite {UNION}")
    assert "<h1>Earth</h1>" in enter()[1].text


def test_a_battle_at_the_table_opens_from_the_same_link(enter, campaign, press, referee):
    for year in range(1, 5):
        campaign().turn(year)
    press("pause 5")
    table = press("hand 1")
    player, page = enter(1)
    url = re.search(r'href="([^"]+)">Command the battle at Barnard', page.text)[1]
    assert "Red Tooth" in player.get(url).text
    player.submit(player.get(url), "send")
    game = campaign().game_of(1)
    assert [game.orders(side) is not None for side in (0, 1)] == [False, True]

    # The Concord is not there.
    outsider, page = enter(2)
    assert "/battle/" not in page.text
    assert "Red Tooth" not in outsider.get(f"{page.url}/battle/5/4/1").text
    assert "Red Tooth" not in outsider.get(url).text

    referee.post(table.url, data={"do": "end", "entries": 1})
    press("result 1", game=table.url.params["file"])
    assert "has left the table" in player.get(url).text


def test_a_request_is_answered_beside_its_edit(enter, campaign, press, referee):
    player, page = enter()
    player.submit(page, "give", {"text:requests/0": "<b>Faster</b> drives?"})
    assert "&lt;b&gt;Faster" in press("turn 1").text
    assert "needs an answer" in press("answer 1").text

    form = press("answer-edit 1", answer="Granted.")
    assert "&lt;b&gt;Faster" in form.text
    referee.submit(form, "change", {"text:ftl": "5"})
    referee.submit(form, "change", {"text:ftl": "6"})
    assert campaign().report_data(UNION)["books"][0]["record"]["tech"]["ftl"] == 5
    assert "The referee: Granted." in player.get(page.url).text


def test_what_an_empire_cannot_see_changes_neither_of_its_pages(app, visitor, workspace):
    def pages_of_red(has_secrets):
        realm = Realm(workspace)
        realm.system("Far", 12)
        realm.ship("Eye", "Standard FTL 1")
        if has_secrets:
            realm.ship("Gate", GUN, "FTL Interdictor 2", empire="Blue", at=(9, 0))
            realm.edit("systems", name="Far", owner="Blue")
            realm.campaign.give(
                "Blue", {"requests": ["Spy"], "fleets": {"Gate": {"interdict": True}}}
            )
        realm.play()
        app.state.site.links.renew(realm.path.name, realm.campaign, "Red")
        link = app.state.site.links.of(realm.path.name, realm.campaign)["Red"]
        player = visitor()
        page = player.post(f"{link.url}/enter", data={"token": link.token})
        served = [page, player.submit(page, plot("Eye", "Far")), player.get(f"{link.url}?year=0")]
        texts = [each.text.replace(link.id, "") for each in served]
        return [*texts, starkeel.empire_page(realm.campaign, "Red")]

    assert pages_of_red(has_secrets=True) == pages_of_red(has_secrets=False)


def test_a_poll_tells_of_the_empires_own_news_alone(enter, campaign):
    player, page = enter()
    seen = {"X-News": re.search('data-news="(.*?)"', page.text)[1]}
    campaign().edit("ledger", {"empire": "Vael Clans", "currency": "EP", "amount": 5}, "Found")
    assert player.get(page.url, headers=seen).status_code == 204
    campaign().edit("ledger", {"empire": UNION, "currency": "EP", "amount": 5}, "Found")
    assert player.get(page.url, headers=seen).status_code == 200


def test_the_referees_page_learns_of_orders_and_of_a_year_that_played_itself(referee, campaign):
    def poll(page):
        seen = {"X-News": re.search('data-news="(.*?)"', page.text)[1]}
        return referee.get("/campaign/year", params=FILE, headers=seen)

    page = referee.get("/campaign/year", params=FILE)
    assert poll(page).status_code == 204
    campaign().turn(1)
    page = poll(page)
    campaign().give(UNION, {})
    page = poll(page)
    assert "has moved on" in page.text and "Orders from 1 of 3" in page.text


def test_a_form_full_of_faults_is_refused_and_kept(enter, campaign):
    player, page = enter()
    before = orders(campaign)
    page = player.submit(page, "give", {f"text:nonsense {number}": "x" for number in range(2_000)})
    assert "nonsense 1999" in page.text.lower() and not is_sent(page)
    assert orders(campaign) == before
