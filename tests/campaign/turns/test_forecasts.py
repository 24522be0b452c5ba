from campaign_builders import Realm
from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.reports.formats import render


def voyage(realm):
    return realm.report()["forecast"]["voyages"][0]


def test_arrivals_and_supply_follow_the_speed_and_the_range(realm):
    # At 2c and with 6 years of supply: 4 squares take 2 years, and supply lasts for 12 squares.
    realm.system("Near", 4)
    realm.ship("A", "Standard FTL 2")
    realm.order("A", course=["Near", "13, 0", "900, 0"])
    ahead = voyage(realm)
    assert [point["year"] for point in ahead["course"]] == [2, 7, None]
    assert ahead["supply_ends"] == {"place": (12, 0), "at": "(12, 0)", "year": 6}
    assert realm.warnings()[0] == "A: this crew starts dying in year 7."


def test_a_fleet_in_port_never_runs_out(realm):
    realm.system("Home", 0, owner="Red", shipyard="yes")
    realm.ship("A", supply=0)
    assert voyage(realm)["supply_ends"] is None


def test_a_fleet_that_is_split_off_has_a_voyage(realm):
    realm.ship("A", "Standard FTL 2")
    orders = {"ships": {"A": {"fleet": "New"}}, "fleets": {"New": {"course": ["2, 0"]}}}
    realm.campaign.give("Red", orders)
    assert (voyage(realm)["fleet"], voyage(realm)["course"][0]["year"]) == ("New", 1)


SQUARES = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(SQUARES, min_size=1, max_size=3))
def test_the_years_come_as_foreseen(tmp_path_factory, course):
    realm = Realm(tmp_path_factory.mktemp("realm"))
    realm.ship("A", "Standard FTL 3")
    realm.order("A", course=[list(square) for square in course])
    ahead = voyage(realm)
    ends = {end["year"]: end["place"] for end in ahead["year_ends"]}
    place = (0, 0)
    for year in range(1, 5):
        realm.play()
        place = ends.get(year, place)
        assert realm.place("A") == place
        left = [point["place"] for point in ahead["course"] if (point["year"] or 99) > year]
        still_to_go = realm.world.empires["Red"].fleets[0].course
        assert still_to_go == left


def test_the_money_foreseen_is_the_money_paid(sample):
    foreseen = sample.report_data("Terran Union")["forecast"]["money"]
    preview = sample.turn_report(sample.turn(1, preview=True), preview=True)
    assert "Money of Terran Union" in render(preview.document(), "text")
    sample.turn(1)
    books = sample.report_data("Terran Union")["books"][0]
    assert foreseen == preview.data()["money"]["Terran Union"]
    assert foreseen == {"ledger": books["ledger"], "balance": books["balance"]}


def test_a_build_that_cannot_be_paid_for_says_so_before_and_after(realm):
    realm.system("Home", 0, owner="Red", shipyard="yes")
    realm.ship("A")
    price = realm.report()["books"][0]["classes"][0]["price"]
    realm.pay("IP", 2 * price)
    realm.campaign.give("Red", {"build": [{"class": "A", "at": "Home", "count": 2}]})
    assert not realm.warnings()

    realm.pay("IP", -1)
    assert realm.warnings() == [
        f"The build queue: the next A ({price} IP) cannot be paid for, and waits, in year 1."
    ]
    realm.play()
    assert f"the treasury had {price - 1} IP. That leaves 1 ship waiting" in str(realm.report())
