"""An undo loses neither the edits after a year nor the orders that wait."""

import shutil
from pathlib import Path

import pytest
from campaign_builders import SECRET
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.orders.stale import review_orders
from starkeel.core.errors import Refused
from starkeel.referee.game import Game
from starkeel.storage.order_intake import UnseenOrders, fingerprint

UNION = "Terran Union"
CLANS = "Vael Clans"
CONCORD = "Oru Concord"
EDITS = [
    ("ledger", {"empire": CLANS, "currency": "IP", "amount": 120}, False),
    ("ledger", {"empire": CLANS, "currency": "IP", "amount": 120}, False),
    ("empires", {"name": CLANS, "ftl": 4}, False),
    ("empires", {"name": CLANS, "new_name": "Horde"}, False),
    ("empires", {"name": "Newcomers", "income_ep": 5}, False),
    ("systems", {"name": "Lantern", "owner": CONCORD}, False),
    ("systems", {"name": "Far", "x": 30, "y": 30}, False),
    ("classes", {"empire": CONCORD, "name": "Wall", "design": "warden"}, False),
    ("classes", {"empire": UNION, "name": "Pathfinder"}, True),
    ("ships", {"empire": UNION, "name": "Harrier", "hull_lost": 3}, False),
    ("ships", {"empire": UNION, "name": "Resolve", "taken_by": CONCORD}, False),
    ("ships", {"empire": UNION, "name": "Old Faithful", "class": "Warden"}, False),
    ("ships", {"empire": UNION, "name": "Tollgate"}, True),
    ("ships", {"empire": CONCORD, "name": "Gift", "class": "Kestrel", "system": "Mira"}, False),
    ("ships", {"empire": CONCORD, "name": "Seeker", "new_name": "Finder"}, False),
    ("fleets", {"empire": CONCORD, "fleet": "Guard", "course": ""}, False),
    ("queue", {"empire": UNION, "position": 1}, True),
]


@settings(max_examples=8, derandomize=True, deadline=None, phases=[Phase.explicit, Phase.generate])
@example(list(range(len(EDITS))), False)
@given(
    st.lists(st.sampled_from(range(len(EDITS))), min_size=1, max_size=8, unique=True), st.booleans()
)
def test_edits_applied_again_after_the_same_year_give_the_same_records(
    tmp_path_factory, picks, one_by_one
):
    campaign = Campaign.create(
        tmp_path_factory.mktemp("undo") / "a.campaign", sample=True, secret=SECRET
    )
    campaign.turn(1)
    for pick in sorted(picks):
        table, cells, remove = EDITS[pick]
        campaign.edit(table, cells, "Because", remove=remove)
    records = campaign.export()
    drops = campaign.undo_drops()
    assert len(drops) == len(picks)

    if one_by_one:
        for _ in range(len(picks) + 1):
            campaign.undo()
    else:
        campaign.undo(year=True)
    campaign.turn(1)
    campaign = Campaign(campaign.store.path)
    assert campaign.dropped_edits() == drops
    assert (campaign.redo_edits(), campaign.not_redone) == (drops, [])
    assert campaign.export() == records
    assert campaign.redo_edits() == []


def test_a_kept_edit_sets_only_what_it_changed_and_one_that_fails_is_named(sample):
    sample.turn(1)
    built = next(name for name in sample.world().empires[UNION].ships if name.startswith("Kestrel"))
    sample.edit("ships", {"empire": UNION, "name": built, "hull_lost": 1}, "A scrape")
    sample.edit("ships", {"empire": UNION, "name": "Harrier", "hull_lost": 3}, "A mine")
    sample.undo(keep_edits=True)
    fleet, ship = sample.world().empires[UNION].ships["Harrier"]
    assert (fleet.place, ship.condition["hull_lost"]) == ((0, 0), 3)
    assert f"there is no ship {built} now" in sample.not_redone[0]
    assert ["A scrape" in edit for edit in sample.dropped_edits()] == [True]
    sample.forget_edits()
    assert Campaign(sample.store.path).dropped_edits() == []


def test_an_edit_that_is_undone_by_itself_is_not_offered_again(sample):
    sample.turn(1)
    sample.edit("empires", {"name": CLANS, "ftl": 9}, "A slip")
    sample.undo()
    sample.turn(2)
    sample.undo()
    assert sample.dropped_edits() == []


def test_each_line_that_no_longer_holds_is_found_and_the_rest_are_kept(sample):
    kestrel = {"class": "Kestrel", "at": "Sol"}
    warden = {"class": "Warden", "at": "Sol"}
    orders = {
        "build": [warden, kestrel, warden],
        "fleets": {"Survey": {"course": ["Mira"], "cloak": True}, "Customs": {"interdict": True}},
        "ships": {"Tollgate": {"scrap": True}, "Harrier": {"fleet": "Scouts"}},
    }
    sample.give(UNION, orders)
    sample.edit("ships", {"empire": UNION, "name": "Tollgate"}, "Lost", remove=True)
    sample.edit("classes", {"empire": UNION, "name": "Warden"}, "Banned", remove=True)
    sample.edit("systems", {"name": "Mira"}, "A nova", remove=True)
    assert sample.given(sample.world())[UNION] == orders

    valid, faults = review_orders(sample.world(), UNION, orders)
    assert valid == {
        "build": [kestrel],
        "fleets": {"Survey": {"cloak": True}},
        "ships": {"Harrier": {"fleet": "Scouts"}},
    }
    assert {fault.path for fault in faults} == {
        ("ships", "Tollgate"),
        ("fleets", "Customs"),
        ("build", 0, "class"),
        ("build", 2, "class"),
        ("fleets", "Survey", "course"),
    }
    assert (
        sum("no longer hold" in each for each in sample.report_data(UNION)["forecast"]["warnings"])
        == 5
    )


def test_orders_never_replace_others_unseen_or_in_silence(sample):
    seen = fingerprint(sample.given(sample.world())[UNION])
    stale = Campaign(sample.store.path)
    sample.give(UNION, {"fleets": {"Survey": {"halt": True}}}, seen=seen)
    assert "fleets, Home Fleet, course: Barnard" in sample.replaced[0].lost
    with pytest.raises(UnseenOrders):
        sample.give(UNION, {}, seen=seen)
    with pytest.raises(Refused, match="another command"):
        stale.give(UNION, {})
    assert sample.given(sample.world())[UNION] == {"fleets": {"Survey": {"halt": True}}}


def test_a_paused_campaign_of_format_version_1_opens_whole_and_plays_on(tmp_path):
    """Year 5 was played, edited and undone. It waits for a game, and year 6 has orders already."""
    folder = shutil.copytree(Path(__file__).with_name("saved"), tmp_path / "saved")
    campaign = Campaign(folder / "paused.campaign")
    world = campaign.world()
    assert (world.empires[CLANS].record["tech"]["ftl"], world.systems["Lantern"].owner) == (
        4,
        CONCORD,
    )
    assert (
        campaign.edit("systems", {"name": "Lantern", "owner": CONCORD}, "Again")
        == "Nothing has changed."
    )

    game = Game(folder / "barnard.game")
    assert campaign.has_handed_out(game)
    assert campaign.game_of(1, folder.glob("*.game")).round == 2
    game.resolve(until="end")
    campaign.take_game(1, game)
    campaign.turn(5)
    assert {1, 2} <= {number for number, _ in campaign.report_data(UNION)["battles"][0]["lines"]}

    balance = campaign.world().empires[CONCORD].balance("IP")
    assert len(campaign.redo_edits()) == 1
    assert campaign.world().empires[CONCORD].balance("IP") == balance + 77
    assert campaign.given(campaign.world())[CONCORD]["fleets"] == {"Pilgrims": {"course": ["Oru"]}}
    assert campaign.turn(6).stance(CONCORD, CLANS) == "hostile"
