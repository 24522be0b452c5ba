import pytest
from campaign_builders import GUN, Realm
from guide_builders import design

from starkeel.core.errors import Unusable
from starkeel.files.saving import share_code

FIVE_YEARS = ("Core 5", "Basic Life Support 7")  # a range of 1 + 4, and 80 crew


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


def crews(realm, ship, years):
    return [realm.play() or realm.state(ship)["crew"] for _ in range(years)]


def test_with_a_range_of_5_half_the_crew_dies_in_turn_six_and_the_rest_in_turn_seven(realm):
    realm.system("Home", 0, owner="Red")
    realm.ship("A", "Standard FTL 1", frame=FIVE_YEARS)
    realm.order("A", course="50, 0")
    assert realm.warnings()[0] == "A: this crew starts dying in year 6."
    assert crews(realm, "A", 7) == [80, 80, 80, 80, 80, 40, 0]


@pytest.mark.parametrize(("away", "dies"), [(5, False), (6, True)])
def test_a_port_must_be_reached_before_the_sixth_turn_begins(realm, away, dies):
    realm.system("Port", away, owner="Red")
    realm.ship("A", "Standard FTL 1", frame=FIVE_YEARS)
    realm.order("A", course="Port")
    assert bool(realm.warnings()) == dies
    realm.play(6)
    assert (
        "A: half of the crew died, for want of supplies." in realm.report()["news"].get("Red", [])
    ) == dies


@pytest.mark.parametrize(
    ("rulings", "port", "supply"),
    [
        ({}, {"owner": "Red"}, 5),
        ({}, {"owner": "Green"}, 1),
        ({"ports": "shipyards"}, {"owner": "Red"}, 1),
        ({"ports": "shipyards"}, {"owner": "Red", "shipyard": "yes"}, 5),
    ],
)
def test_passing_a_friendly_port_resupplies(tmp_path, rulings, port, supply):
    realm = Realm(tmp_path, **rulings)
    realm.system("Port", 2, **port)
    realm.ship("A", "Standard FTL 3", frame=FIVE_YEARS, supply=2)
    realm.order("A", course="9, 0")
    realm.play()
    assert (realm.place("A"), realm.state("A")["supply"]) == ((4, 0), supply)


def test_an_alliance_takes_two_and_opens_the_ports(realm):
    realm.system("Port", 0, owner="Green")
    realm.ship("A", frame=FIVE_YEARS, supply=3)
    for empire, other, supply in ("Red", "Green", 2), ("Green", "Red", 5):
        realm.campaign.give(empire, {"stances": {other: "allied"}})
        realm.play()
        assert realm.state("A")["supply"] == supply


def test_crew_above_what_damaged_life_support_holds_die_at_the_end_of_the_turn(realm):
    realm.ship("A", frame=FIVE_YEARS, damage="Life1=2", crew=80)
    assert realm.warnings()[0] == "A: life support fails 20 of this crew in year 1."
    assert crews(realm, "A", 2) == [60, 60]


@pytest.mark.parametrize(("recruits", "crew"), [(True, 80), (False, 9)])
def test_a_port_makes_up_the_crew(tmp_path, recruits, crew):
    realm = Realm(tmp_path, recruits=recruits)
    realm.system("Home", 0, owner="Red")
    realm.ship("A", frame=FIVE_YEARS, crew=9)
    assert crews(realm, "A", 1) == [crew]


@pytest.mark.parametrize(
    ("level", "living", "supplies"),
    [(4, "yes", [2, 1, 2]), (5, "no", [2, 1, 2]), (5, "yes", [6, 1, 2]), (10, "yes", [6, 6, 2])],
)
def test_a_repair_network_resupplies_at_a_living_planet(realm, level, living, supplies):
    realm.system("Eden", 0, living=living)
    realm.ship("Tender", f"Damage Repair Network {level}", fleet="All", supply=3)
    realm.ship("Needy", fleet="All", supply=2)
    realm.ship("Other", fleet="All", supply=3)
    realm.play()
    assert [realm.state(name)["supply"] for name in ("Tender", "Needy", "Other")] == supplies


@pytest.mark.parametrize(("x", "damage"), [(0, {"Weapon1": 3}), (1, {"Core": 2, "Weapon1": 4})])
def test_a_repair_network_mends_all_hull_and_in_orbit_its_levels(realm, x, damage):
    realm.system("Rock", 0)
    realm.ship(
        "A", "Damage Repair Network 2", GUN, at=(x, 0), hull_lost=20, damage="Core=2, Weapon1=4"
    )
    realm.play()
    assert (realm.state("A").get("hull_lost"), realm.state("A")["damage"]) == (None, damage)


@pytest.mark.parametrize(
    ("rulings", "funds", "left", "damage", "hull_lost"),
    [
        ({}, 100, 100 - 10 * 2 - 30, {"Weapon1": 2}, 5),
        ({}, 7, 0, {"Weapon1": 9}, 34),
        ({"shipyard_rates": {"levels": 12, "hull": 1}}, 100, 100 - 12 * 2 - 1, None, 34),
        ({"shipyard_prices": {"level": 0, "hull": 10}}, 100, 0, {"Weapon1": 2}, 25),
    ],
)
def test_a_shipyard_repairs_at_its_rate_and_price(
    tmp_path, rulings, funds, left, damage, hull_lost
):
    realm = Realm(tmp_path, **rulings)
    realm.system("Yard", 0, owner="Red", shipyard="yes")
    realm.pay("IP", funds)
    realm.ship("A", GUN, "SIM 5", hull_lost=35, damage="Core=3, Weapon1=9")
    realm.play()
    assert (realm.balance("IP"), realm.state("A").get("damage"), realm.state("A")["hull_lost"]) == (
        left,
        damage,
        hull_lost,
    )


def test_lost_fighters_are_bought_again_unless_the_fleet_declines(realm):
    realm.system("Yard", 0, owner="Red", shipyard="yes")
    realm.pay("IP", 12)
    realm.ship("A", "Hangar 2", "Stinger 2 laser x4", fighters_lost="Stinger II (laser)=3")
    for repair, lost, funds in (False, 3, 12), (True, 1, 2):
        realm.order("A", repair=repair)
        realm.play()
        assert (realm.state("A")["fighters_lost"], realm.balance("IP")) == (
            {"Stinger II (laser)": lost},
            funds,
        )


def yard(realm):
    """A Sloop costs 18 + 18 + 2, and has a size of 13 and 80 crew."""
    realm.system("Yard", 0, owner="Red", shipyard="yes")
    code = share_code(design(*FIVE_YEARS, "Standard FTL 1", name="Sloop", traits={"strength": 9}))
    realm.campaign.give(
        "Red", {"classes": [code], "build": [{"class": "sloop", "at": "yard", "count": 3}]}
    )
    return realm


@pytest.mark.parametrize(("ruling", "currency"), [("ip", "IP"), ("ep", "EP")])
def test_the_queue_is_built_as_far_as_the_treasury_goes_and_upkeep_is_in_ep(
    tmp_path, ruling, currency
):
    realm = yard(Realm(tmp_path, building_currency=ruling))
    realm.pay(currency, 2 * 38 + 37)
    realm.play()
    red = realm.world.empires["Red"]
    assert (list(red.ships), len(red.queue)) == (["Sloop 1", "Sloop 2"], 1)
    assert [line[1:3] for line in red.ledger[1:]] == [
        (currency, -38),
        (currency, -38),
        ("EP", -2 * (5 * 13 + 8)),
    ]


def test_hull_is_fixed_when_built_by_the_referees_record_and_other_traits_follow_it(realm):
    yard(realm).pay("IP", 38)
    realm.edit("empires", name="Red", strength=2)
    realm.play()
    realm.edit("empires", name="Red", strength=7, greedy=4)
    realm.pay("IP", 38)
    realm.play()
    assert [ship["hull"] for ship in realm.report()["fleets"][0]["ships"]] == [
        "15 of 15",
        "20 of 20",
    ]
    assert realm.world.empires["Red"].ledger[-1].amount == -2 * (2 * 13 + 80 // 14)


def test_building_is_checked_against_the_referees_record(realm):
    yard(realm).pay("IP", 3 * 38)
    realm.play()
    realm.campaign.give("Red", {"build": [{"class": "Sloop", "at": "Yard"}]})
    realm.play()
    realm.edit("empires", name="Red", energy=4, biotech=5, ftl=1)
    with pytest.raises(Unusable, match="Basic Life Support 7 needs biotech 6"):
        realm.campaign.give("Red", {"build": [{"class": "Sloop", "at": "Yard"}]})
    realm.pay("IP", 100)
    assert "so it is not built in year 3" in realm.warnings()[0]
    realm.play()
    assert len(realm.world.empires["Red"].ships) == 3


@pytest.mark.parametrize(
    ("rulings", "supply", "crew"), [({}, 6, 2), ({"short_crew": "keeps_life_support"}, 7, 4)]
)
def test_a_short_crew_works_its_life_support_as_if_damaged(tmp_path, rulings, supply, crew):
    """The range is 1 + 7 years, less the year away. A level 2 module loses one point: a year, and 5
    of its 7 places.
    """
    realm = Realm(tmp_path, **rulings)
    realm.ship("A", frame=("Core 1", "Long-Range Regenerative 2"), crew=4, supply=8)
    realm.play()
    assert (realm.state("A")["supply"], realm.state("A")["crew"]) == (supply, crew)


def test_a_ship_that_is_always_short_of_crew_takes_on_only_those_who_can_live(realm):
    """It needs 22 + 2 + 41 and has quarters for 50, of which two points of damage leave 30."""
    realm.system("Home", 0, owner="Red")
    realm.ship("A", "Standard FTL 10", frame=("Core 10", "Basic Life Support 4"))
    assert [realm.state("A")["crew"], *crews(realm, "A", 2)] == [30, 30, 30]
    assert realm.warnings() == []
