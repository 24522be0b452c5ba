"""Renaming, handing over and changing class leave one thing, not two."""

import pytest
from campaign_builders import GUN

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.state.stored import world_to_data
from starkeel.core.errors import Refused, Unusable
from starkeel.files.spreadsheets.files import Spreadsheet

UNION = "Terran Union"
CLANS = "Vael Clans"
CONCORD = "Oru Concord"
RENAMES = {
    "empire": ("empires", {"name": UNION}, UNION),
    "ship": ("ships", {"empire": UNION, "name": "Tollgate"}, "Tollgate"),
    "fleet": ("fleets", {"empire": UNION, "fleet": "Customs"}, "Customs"),
    "system": ("systems", {"name": "Barnard"}, "Barnard"),
    "shipyard": ("systems", {"name": "Vaelhome"}, "Vaelhome"),
    "class": ("classes", {"empire": UNION, "name": "Warden"}, "Warden"),
}


def upkeep(campaign):
    return {
        name: campaign.report_data(name)["forecast"]["upkeep"]["EP"]
        for name in campaign.world().empires
    }


def holdings(world):
    """All that is left of a world when the names are taken away."""
    return [
        (
            empire.balance("EP"),
            empire.balance("IP"),
            len(empire.queue),
            [(f.place, len(f.ships)) for f in empire.fleets],
        )
        for empire in world.empires.values()
    ]


@pytest.mark.parametrize(("table", "row", "old"), RENAMES.values(), ids=RENAMES)
def test_a_new_name_changes_nothing_else_and_waiting_orders_follow_it(sample, table, row, old):
    orders = {
        "ships": {"Tollgate": {"fleet": "Customs"}},
        "build": [{"class": "Warden", "at": "Sol"}],
    }
    sample.give(UNION, sample.given(sample.world())[UNION] | orders)
    sample.give(CONCORD, {"stances": {UNION: "neutral"}})
    for year in range(1, 4):
        sample.turn(year)
    expected = holdings(sample.world())
    for _ in range(3):
        sample.undo()

    sample.edit(table, row | {"new_name": "Zed"}, "A whim")
    for year in range(1, 4):
        sample.turn(year)
    state = world_to_data(Campaign(sample.store.path).world())
    assert holdings(sample.world()) == expected
    for empire in state["empires"].values():
        del empire["first_name"], empire["ledger"]
    assert f"'{old}'" not in str([state["empires"], state["systems"]])


def test_a_renamed_empire_keeps_its_template_its_orders_and_its_dice(sample):
    template = sample.template(CONCORD)
    given = sample.given(sample.world())
    sample.edit("empires", {"name": CONCORD, "new_name": "Oru League"}, "A revolution")
    assert sample.given(sample.world())["Oru League"] == given[CONCORD]
    with pytest.raises(Unusable, match="earlier name of Oru League"):
        sample.edit("empires", {"name": CONCORD}, "A pretender")
    assert sample.receive([("post", template)]) == ["Oru League"]
    sample.undo()
    assert sample.given(sample.world())[CONCORD] == {}

    for year in range(1, 6):
        sample.turn(year)
    told = sample.report_data(UNION)["battles"]
    sample.edit("empires", {"name": UNION, "new_name": "Earth"}, "Shorter")
    assert sample.report_data("Earth")["battles"] == told != []
    assert sample.report_data("Earth", year=1)["empire"] == UNION


def test_orders_go_to_the_ship_that_they_were_given_to_when_two_swap_names(sample):
    sample.give(UNION, {"ships": {"Resolve": {"scrap": True}, "Tollgate": {"fleet": "Toll"}}})
    for old, new in ("Resolve", "X"), ("Tollgate", "Resolve"), ("X", "Tollgate"):
        sample.edit("ships", {"empire": UNION, "name": old, "new_name": new}, "A swap")
    ships = sample.turn(1).empires[UNION].ships
    assert "Tollgate" not in ships
    assert (ships["Resolve"][0].name, ships["Resolve"][1].kind) == ("Toll", "Warden")


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ({"name": "Resolve", "new_name": "harrier"}, "another ship is called harrier"),
        (
            {"name": "Nobody", "new_name": "X", "class": "Kestrel", "system": "Sol"},
            'unknown ship "Nobody"',
        ),
        ({"name": "Whisper"}, "Whisper is a ship of Vael Clans. To hand it over"),
    ],
)
def test_a_name_that_is_taken_or_unknown_is_refused(sample, cells, fault):
    with pytest.raises(Unusable, match=fault):
        sample.edit("ships", {"empire": UNION, **cells}, "A slip")


def test_a_ship_that_changes_hands_is_paid_for_once_and_leaves_its_fleet_behind(sample):
    for name in sample.world().empires:
        sample.give(name, {})
    before = upkeep(sample)
    sample.edit(
        "ships", {"empire": UNION, "name": "Resolve", "taken_by": CONCORD, "system": "Oru"}, "Sold"
    )
    world = sample.world()
    after = upkeep(sample)
    assert world.ship_count == 10
    assert world.empires[CONCORD].ships["Resolve"][0].place == (7, 9)
    assert world.empires[UNION].ships["Harrier"][0].place == (0, 0)
    assert (after[UNION] < before[UNION], after[CONCORD] > before[CONCORD]) == (True, True)


@pytest.mark.parametrize(
    ("table", "old", "new", "advice"),
    [
        ("ships", ",Resolve,", ",Valour,", '"new name"'),
        ("ships", "Terran Union,Resolve,", "Oru Concord,Resolve,", '"taken by"'),
        ("empires", "\nVael Clans,", "\nVael Horde,", '"new name"'),
    ],
)
def test_a_name_that_is_typed_over_in_an_export_is_refused(sample, table, old, new, advice):
    with pytest.raises(Unusable, match=advice):
        sample.take(
            [Spreadsheet(f"{table}.csv", sample.export()[table].replace(old, new))], "A new name"
        )


@pytest.mark.parametrize("by_sheet", [False, True])
def test_a_new_class_brings_its_own_hull_and_crew_and_keeps_the_load(realm, by_sheet):
    realm.ship("Big", "Cargo Compartments 2", "SIM 10")
    realm.ship(
        "Small",
        "Cargo Compartments 2",
        frame=("Core 3", "Basic Life Support 2"),
        hull_lost=2,
        cargo=4,
    )
    if by_sheet:
        sheet = realm.campaign.export()["ships"].replace("Small,Small,", "Small,Big,")
        realm.campaign.take([Spreadsheet("ships.csv", sheet)], "A refit")
    else:
        realm.edit("ships", empire="Red", name="Small", **{"class": "Big"})
    assert realm.state("Small") == realm.state("Big") | {"cargo": 4}


def test_a_ship_of_an_older_design_takes_its_new_classs_design(realm):
    realm.ship("Big", "SIM 10")
    realm.ship("Old", GUN)
    realm.edit("classes", empire="Red", name="Old", design="kestrel")
    realm.edit("ships", empire="Red", name="Old", **{"class": "Big"})
    ships = realm.world.empires["Red"].ships
    assert ships["Old"][1].design == ships["Big"][1].design


def test_passengers_wait_ashore_until_the_referee_gives_their_empire_the_system(realm):
    realm.system("Eden", 0)
    realm.ship("Ark", "Passenger Cabins 4", passengers=5)
    realm.campaign.give("Red", {"ships": {"Ark": {"passengers": 0}}})
    assert (
        "only the referee can found a colony at Eden, where it lands 5 passengers"
        in realm.warnings()[0]
    )
    realm.play(2)
    for viewer in "Red", None:
        assert "Passengers ashore 5 at Eden" in " ".join(realm.campaign.report(viewer).split())
    assert "ashore" not in realm.campaign.report("Blue")

    realm.campaign.give("Red", {"ships": {"Ark": {"passengers": 2}}})
    realm.play()
    realm.edit("systems", name="Eden", owner="Red")
    assert "Eden: settled by your 3 passengers there." in realm.report()["news"]["Red"]
    assert realm.world.empires["Red"].ashore == {}


def test_a_ship_is_not_renamed_while_its_game_is_being_played(realm, tmp_path):
    realm.ship("A", GUN)
    realm.ship("B", GUN, empire="Blue")
    realm.play(pause=True)
    game = realm.campaign.hand_out(1, tmp_path / "a.game")
    with pytest.raises(Unusable, match="rename it after that"):
        realm.edit("ships", empire="Red", name="A", new_name="C")
    realm.edit("empires", name="Red", new_name="Crimson")
    with pytest.raises(Refused, match="handed out already, as .*a.game"):
        realm.campaign.hand_out(1, tmp_path / "b.game")
    assert not (tmp_path / "b.game").exists()

    game.edit("B", {"hull": 0, "status": "destroyed"})
    realm.campaign.take_game(1, game)
    assert "your side won" in str(realm.report("Crimson")["news"])
    assert "your side lost" in str(realm.report("Blue")["news"])
