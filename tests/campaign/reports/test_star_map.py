from xml.etree import ElementTree

from starkeel.campaign.reports import map_picture
from starkeel.campaign.reports.courses import likely_courses
from starkeel.campaign.reports.star_map import StarMap


def test_a_route_turns_red_where_supply_ends(realm):
    # At 2c, with 6 years of supply
    realm.ship("A", "Standard FTL 2")
    realm.order("A", course=["4, 0", "90, 0"])
    (route,) = StarMap(realm.report()).routes()
    assert route.supplied == [(x, 0) for x in range(0, 13, 2)]
    assert (route.hungry[0], route.hungry[-1]) == ((12, 0), (90, 0))
    labels = {mark.place: mark.label for mark in route.marks}
    assert [labels[x, 0] for x in (2, 4, 12, 90)] == ["1", "Year 2", "Supply ends", ""]


def test_many_fleets_in_a_square_share_a_mark(realm):
    for name in "ABCD":
        realm.ship(name)
    (mark,) = StarMap(realm.report()).fleets()
    assert (mark.label, mark.names) == ("A and 3 more", list("ABCD"))


def test_names_stay_text_in_the_picture(realm):
    realm.system("<b>&\x1b", 0)
    realm.ship('"]]>')
    for reader in ("Red", None):
        picture = ElementTree.fromstring(map_picture.picture(realm.report(reader)).svg)
        assert {"<b>&␛", '"]]>'} <= set(picture.itertext())


def test_an_empty_campaign_has_a_picture(realm):
    assert ElementTree.fromstring(map_picture.picture(realm.report()).svg).tag.endswith("svg")


def test_the_courses_worked_out_beforehand_are_what_each_order_alone_gives(realm):
    realm.system("Home", 0, owner="Red")
    realm.system("Far", 9)
    realm.ship("Slow", "Standard FTL 1")
    realm.ship("Fast", "Standard FTL 3", at=(8, 0))
    _, *forecasts = likely_courses(realm.world, "Red", {})
    tried = set()
    for forecast in forecasts:
        for number, voyage in enumerate(forecast["voyages"]):
            stops = [stop["at"] for stop in voyage["course"]]
            realm.order(voyage["fleet"], course=stops)
            assert realm.report()["forecast"]["voyages"][number] == voyage
            tried.add((voyage["fleet"], *stops))
    assert len(tried) == 2 * 5  # halting, two systems, and both in either order
