import pytest
from campaign_builders import GUN, SECRET

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.state.campaign_file import CAMPAIGN
from starkeel.campaign.state.stored import world_to_data
from starkeel.core.errors import Refused
from starkeel.storage.memory_store import MemoryStore


def test_a_campaign_in_memory_plays_as_one_in_a_file(sample):
    store = MemoryStore(CAMPAIGN)
    Campaign.create(store, sample=True, secret=SECRET)
    stale = Campaign(store)
    for campaign in sample, Campaign(store):
        campaign.give("Oru Concord", {"fleets": {"Guard": {"course": ["Kessa"]}}})
        campaign.turn(1)
    assert Campaign(store).world().year == 2
    assert world_to_data(Campaign(store).world()) == world_to_data(sample.world())

    with pytest.raises(Refused, match="has just changed"):
        stale.turn(1)
    assert len(stale.log.entries) == 1


def test_campaign_rules_need_not_say_what_a_ship_keeps_aboard(realm, monkeypatch):
    monkeypatch.delattr(realm.world.campaign_rules, "LOADS")
    realm.ship("Scout")
    realm.ship("Gunboat", GUN)
    realm.edit("ships", empire="Red", name="Scout", **{"class": "Gunboat"})
    _, ship = realm.world.empires["Red"].ships["Scout"]
    assert ship.kind == "Gunboat"


def test_the_report_of_orders_says_who_has_sent_none(realm):
    realm.campaign.give("Red", {"stances": {"Green": "allied"}})
    report = realm.campaign.orders_report(["red"])
    assert report.status == "No orders yet for year 1 from Blue and Green."
    assert report.data()["orders"] == {"Red": {"stances": {"Green": "allied"}}}
    assert report.document()[0].text == "Orders of Red for year 1"
