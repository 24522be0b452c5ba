import contextlib

from campaign_builders import SECRET
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.campaign.campaign import Campaign
from starkeel.campaign.reports import documents
from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.files.spreadsheets.files import Spreadsheet

UNION = "Terran Union"
CLANS = "Vael Clans"
ship = st.sampled_from(["Resolve", "Old Faithful", "Tollgate", "Far Sight"])
fleet = st.sampled_from(["Home Fleet", "Customs", "Survey", "New"])
place = st.sampled_from(["Sol", "Barnard", "Tarn", "Drift", "2, 1"])
ship_orders = st.fixed_dictionaries(
    {}, optional={"fleet": fleet, "carry": ship, "scrap": st.booleans()}
)
fleet_orders = st.one_of(
    st.fixed_dictionaries({"course": st.lists(place, max_size=2)}),
    st.fixed_dictionaries(
        {}, optional={"join": fleet, "interdict": st.booleans(), "capture": st.booleans()}
    ),
)
orders = st.fixed_dictionaries(
    {
        "ships": st.dictionaries(ship, ship_orders, max_size=1),
        "fleets": st.dictionaries(fleet, fleet_orders, max_size=2),
    }
)
changes = {
    "fleet": fleet,
    "system": place,
    "aboard": ship,
    "crew": st.just("0"),
    "taken_by": st.just(CLANS),
}
changes |= {
    "damage": st.just("Core=3, FTL1=1, Life1=2"),
    "supply": st.just("0"),
    "class": st.just("Warden"),
}
edits = st.builds(
    lambda name, change: {"empire": UNION, "name": name, **change},
    ship,
    st.one_of([st.fixed_dictionaries({key: values}) for key, values in changes.items()]),
)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.lists(edits, max_size=3), orders), min_size=2, max_size=3))
def test_any_edits_and_accepted_orders_leave_a_sound_world(tmp_path_factory, years):
    path = tmp_path_factory.mktemp("any") / "any.campaign"
    campaign = Campaign.create(
        path, Rules.as_written(starkeel.ruleset("guide")), sample=True, secret=SECRET
    )
    for year, (cells, sent) in enumerate(years, 1):
        campaign.give(UNION, {})
        for each in cells:
            with contextlib.suppress(StarkeelError):
                campaign.edit("ships", each, "a test")
        with contextlib.suppress(StarkeelError):
            campaign.give(UNION, sent)
        for squadron in campaign.turn(year).fleets:
            carriers = {vessel.name for vessel in squadron.ships if not vessel.carrier}
            assert carriers
            assert {vessel.carrier for vessel in squadron.ships} <= {"", *carriers}
    assert documents.report(campaign.report_data(None))
    assert (
        campaign.take([Spreadsheet(*each) for each in campaign.export().items()], "again")
        == "Nothing has changed."
    )
