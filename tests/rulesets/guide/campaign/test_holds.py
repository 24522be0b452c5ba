import pytest
from campaign_builders import GUN, Realm

from starkeel.core.errors import Unusable
from starkeel.engine.dice_tables import Scripted
from starkeel.files.spreadsheets.files import Spreadsheet

SMALL = ("Core 5", "Basic Life Support 4")  # a size of 9, before any other part


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


def command(realm, ship, **orders):
    realm.campaign.give("Red", {"ships": {ship: orders}})


def test_cargo_and_passengers_load_to_capacity_in_port(realm):
    realm.system("Home", 0, owner="Red")
    realm.ship("A", "Cargo Compartments 3", "Passenger Cabins 2")
    realm.ship("Away", "Cargo Compartments 3", at=(1, 1), cargo=5)
    for ship, orders, fault in (
        ("A", {"cargo": 16}, "room for 15"),
        ("Away", {"cargo": 6}, "friendly port"),
    ):
        with pytest.raises(Unusable, match=fault):
            command(realm, ship, **orders)
    realm.campaign.give(
        "Red", {"ships": {"A": {"cargo": 15, "passengers": 2}, "Away": {"cargo": 1}}}
    )
    realm.play()
    assert [
        realm.state("A")["cargo"],
        realm.state("A")["passengers"],
        realm.state("Away")["cargo"],
    ] == [15, 2, 1]


def test_a_capture_hangar_carries_a_willing_ship_up_to_its_size(realm):
    realm.ship("Tug", "Standard FTL 3", "Capture Hangar 1", fleet="Tow")
    realm.ship("Ten", "Basic Sensors 1", frame=SMALL, fleet="Tow")
    realm.ship("Eleven", "Basic Sensors 2", frame=SMALL, fleet="Tow")
    with pytest.raises(Unusable, match="Eleven, of size 11"):
        command(realm, "Tug", carry="Eleven")
    ships = {"Tug": {"carry": "Ten"}, "Eleven": {"fleet": "Left"}}
    realm.campaign.give("Red", {"ships": ships, "fleets": {"Tow": {"course": "9, 0"}}})
    realm.play()
    assert [realm.place(name) for name in ("Tug", "Ten", "Eleven")] == [(4, 0), (4, 0), (0, 0)]
    command(realm, "Tug", release=True)
    realm.play()
    assert realm.place("Tug") == (4, 0)


@pytest.mark.parametrize(
    ("empire", "state", "taken"),
    [
        ("Blue", {"crew": 0}, True),
        ("Blue", {"damage": "FTL1=1"}, True),
        ("Blue", {}, False),
        ("Green", {"crew": 0}, False),
    ],
)
def test_hostile_ships_that_are_abandoned_or_disabled_are_captured(realm, empire, state, taken):
    realm.ship("Tug", "Capture Hangar 1")
    realm.ship("Prize", "Standard FTL 1", frame=SMALL, empire=empire, **state)
    realm.order("Tug", capture=True)
    realm.play()
    assert ("Prize" in realm.world.empires["Red"].ships) == taken
    assert ("Prize" in realm.world.empires[empire].ships) != taken


@pytest.mark.parametrize(
    ("points", "faces", "carriers"),
    [(1, [21], ["", "Tug"]), (1, [20], [""]), (2, [21, 20], [""]), (2, [99, 21], ["", ""])],
)
def test_each_point_on_the_hangar_risks_the_captive_and_shrinks_the_room(
    realm, points, faces, carriers
):
    realm.ship("Tug", "Capture Hangar 3", fleet="Tow")
    realm.ship("Captive", frame=SMALL, fleet="Tow", aboard="Tug")
    world = realm.world
    dice = Scripted(faces)
    fleet, tug = world.empires["Red"].ships["Tug"]
    before = tug.condition
    tug.condition = tug.condition | {"damage": {"Cargo1": points}}
    world.campaign_rules.after_battle(world, fleet, tug, before, dice)
    assert ([ship.carrier for ship in fleet.ships], dice.faces) == (carriers, [])


def test_a_captive_is_lost_with_its_carrier(realm):
    realm.ship("Tug", "Capture Hangar 3", fleet="Tow")
    realm.ship("Captive", frame=SMALL, fleet="Tow", aboard="Tug")
    realm.ship("Raider", GUN, empire="Blue")
    realm.play(pause=True)
    realm.campaign.take_result(1, Spreadsheet("result", "empire,name,lost\nRed,Tug,yes"))
    assert realm.world.empires["Red"].fleets == []
