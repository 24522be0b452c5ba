import itertools

import pytest
from campaign_builders import GUN, Realm
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.errors import Unusable
from starkeel.rulesets.guide.campaign.squares import line

places = st.tuples(st.integers(-40, 40), st.integers(-40, 40))


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


def journey(realm, ship, years, empire="Red"):
    return [realm.play() or realm.place(ship, empire) for _ in range(years)]


@given(places, places)
def test_a_line_goes_square_by_square_to_its_end(start, end):
    squares = [start, *line(start, end)]
    assert squares[-1] == end
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in itertools.pairwise(squares))


def test_a_fleet_goes_at_the_speed_of_its_slowest_ship_and_on_past_its_waypoints(realm):
    realm.ship("Hare", "Standard FTL 4", fleet="Pair")
    realm.ship("Tortoise", "Standard FTL 3", fleet="Pair")
    realm.order("Pair", course=["3, 0", "(3, 6)"])
    assert journey(realm, "Hare", 3) == [(3, 1), (3, 5), (3, 6)]


@pytest.mark.parametrize(("distance", "reached"), [("squares", (7, 7)), ("straight", (5, 5))])
def test_a_diagonal_is_counted_by_the_ruling(tmp_path, distance, reached):
    realm = Realm(tmp_path, distance=distance)
    realm.ship("A", "Standard FTL 4")
    realm.order("A", course="20, 20")
    assert journey(realm, "A", 1) == [reached]


@pytest.mark.parametrize(
    ("state", "x"), [({"damage": "FTL1=1"}, 9), ({"crew": 30}, 7), ({"crew": 1}, 0)]
)
def test_damage_and_a_short_crew_slow_a_ship(realm, state, x):
    realm.ship("A", "Standard FTL 5", **state)
    realm.order("A", course="30, 0")
    assert journey(realm, "A", 1) == [(x, 0)]
    assert ("A: A cannot move in year 2." in realm.warnings()) == (x == 0)


def test_a_jump_engine_stops_at_each_star_and_rests_a_year(realm):
    realm.system("Near", 2)
    realm.system("Far", 7)
    realm.ship("A", "Solar Jump Engine 1")
    realm.order("A", course=["Near", "Far"])
    assert not [each for each in realm.warnings() if "jump" in each or "held" in each]
    assert journey(realm, "A", 3) == [(2, 0), (2, 0), (7, 0)]


def test_a_jump_away_from_a_star_is_warned_of_and_needs_30_ip_a_level(realm):
    realm.system("Dark", 10, star="no")
    realm.system("Far", 20)
    realm.ship("A", "Solar Jump Engine 2")
    realm.order("A", course="Far")
    assert "A: this jump ends away from a star in year 1." in realm.warnings()
    assert journey(realm, "A", 3) == [(10, 0)] * 3
    realm.pay("IP", 59)
    with pytest.raises(Unusable, match="costs 60 IP"):
        realm.campaign.give("Red", {"ships": {"A": {"refuel": True}}})
    realm.pay("IP", 1)
    realm.campaign.give("Red", {"ships": {"A": {"refuel": True}}})
    assert journey(realm, "A", 1) == [(20, 0)]
    assert realm.balance("IP") == 0


def test_a_ship_with_both_drives_jumps_only_when_it_must(realm):
    realm.ship("A", "Solar Jump Engine 1", "Standard FTL 2")
    realm.order("A", course="2, 0")
    realm.play()
    realm.order("A", course="20, 0")
    assert journey(realm, "A", 2) == [(7, 0), (9, 0)]


def barred(realm, drive, empire="Blue", **state):
    """A field of 2 light-years around (5, 1), which halts level 4."""
    realm.ship("Gate", "FTL Interdictor 4", empire=empire, at=(5, 1), **state)
    realm.order("Gate", empire, interdict=True)
    realm.ship("A", drive)
    realm.order("A", course="60, 0")
    return realm


def test_an_interdictor_halts_a_drive_at_its_edge_and_lets_it_through_at_1c(realm):
    assert [x for x, _ in journey(barred(realm, "Standard FTL 4"), "A", 7)] == [
        3,
        4,
        5,
        6,
        7,
        8,
        15,
    ]


def test_a_stronger_drive_is_slowed_as_if_damaged(realm):
    """11c less 2c for each of 4 points is 3c: 3/11 of a year to the edge, and time for two squares
    more.
    """
    assert journey(barred(realm, "Standard FTL 5"), "A", 1) == [(5, 0)]


@pytest.mark.parametrize(
    ("rulings", "gate", "x"),
    [
        ({}, {"empire": "Green"}, 4),
        ({"interdicts": "all_but_allies"}, {"empire": "Green"}, 3),
        ({}, {"damage": "FTL1=1"}, 4),
    ],
)
def test_who_is_halted_and_by_what(tmp_path, rulings, gate, x):
    assert journey(barred(Realm(tmp_path, **rulings), "Standard FTL 3", **gate), "A", 1) == [(x, 0)]


def test_a_damaged_interdictor_can_be_ruled_to_work_less_well(tmp_path):
    realm = barred(
        Realm(tmp_path, damaged_interdictor="reduced"), "Standard FTL 3", damage="FTL1=1"
    )
    assert journey(realm, "A", 2) == [(4, 0), (5, 0)]


@pytest.mark.parametrize(("ruling", "fires"), [("defends", False), ("fights", True)])
def test_a_ship_caught_interdicting_can_only_defend(tmp_path, ruling, fires):
    realm = Realm(tmp_path, interdictor_in_battle=ruling, surprise=False)
    realm.ship("Gate", "FTL Interdictor 4", GUN, "SIM 10", "SIM 9")
    realm.ship("Raider", "Standard Weapon 1 laser", empire="Blue")
    realm.order("Gate", interdict=True)
    realm.play()
    assert ("Raider" not in realm.world.empires["Blue"].ships) == fires
    assert ("Gate" in realm.world.empires["Red"].ships) == fires


def test_an_empty_ship_with_an_ai_leaves_its_fleet_for_the_nearest_friendly_system(realm):
    for name, x, owner in ("Foreign", 1, "Green"), ("Near", -3, "Red"), ("Far", 5, "Red"):
        realm.system(name, x, owner=owner)
    realm.ship("Ghost", "Standard FTL 2", "AI Core 3", fleet="Pair", crew=0)
    realm.ship("Hulk", "Standard FTL 2", fleet="Pair", crew=0)
    assert journey(realm, "Ghost", 2) == [(-2, 0), (-3, 0)]
    assert realm.place("Hulk") == (0, 0)
    assert realm.state("Ghost")["crew"] == 110 - 8
