import pytest
from campaign_builders import GUN, Realm

import starkeel


@pytest.fixture
def realm(tmp_path):
    return Realm(tmp_path)


def seen(realm):
    return [(contact["name"], list(contact["facts"])) for contact in realm.report()["contacts"]]


@pytest.mark.parametrize(
    ("sensor", "state", "x", "sees"),
    [
        ("Scanners 4", {}, 3, True),
        ("Scanners 4", {}, 4, False),
        ("Scanners 4", {"damage": "Sense1=1"}, 2, False),
        ("Scanners 4", {"crew": 0}, 1, False),
        ("Bio-Sensors 5", {}, 2, True),
        ("Basic Sensors 10", {}, 1, False),
    ],
)
def test_scanners_see_other_squares_within_their_range(realm, sensor, state, x, sees):
    realm.ship("Eye", sensor, **state)
    realm.ship("Other", empire="Green", at=(x, 0))
    assert bool(seen(realm)) == sees


@pytest.mark.parametrize(
    ("stealth", "x", "contacts"),
    [
        (2, 1, [("Other", ["size", "damage", "holds", "core"])]),
        (4, 1, [("Other", ["size", "damage"])]),
        (6, 1, [("", [])]),
        (7, 1, []),
        (4, 0, []),
    ],
)
def test_what_is_seen_goes_by_the_net_rating_and_scanners_are_blind_in_their_own_square(
    realm, stealth, x, contacts
):
    realm.ship("Eye", "Scanners 4")
    realm.ship("Other", f"Stealth System {stealth}", empire="Green", at=(x, 0))
    assert seen(realm) == contacts


@pytest.mark.parametrize(
    ("sensor", "known"),
    [
        ("Basic Sensors 9", {}),
        ("Scanners 4", {"owner": "Green", "shipyard": True}),
        ("Bio-Sensors 3", {"owner": "Green", "shipyard": True, "living": True}),
        (
            "Bio-Sensors 7",
            {"owner": "Green", "shipyard": True, "living": True, "population": "many"},
        ),
    ],
)
def test_only_bio_sensors_find_a_planets_life(realm, sensor, known):
    realm.system("Eden", 1, owner="Green", shipyard="yes", living="yes", population="many")
    realm.ship("Eye", sensor)
    chart = realm.report()["systems"][0]
    assert {key: chart[key] for key in chart.keys() - {"name", "place", "star", "year"}} == known


@pytest.mark.parametrize(
    ("rating", "contacts"), [(0, []), (1, [("Other", ["size", "damage", "holds"])])]
)
def test_a_system_watches_its_own_square(tmp_path, rating, contacts):
    realm = Realm(tmp_path, system_sensors=rating)
    realm.system("Home", 0, owner="Red")
    realm.ship("Other", empire="Green")
    assert seen(realm) == contacts


@pytest.mark.parametrize(
    ("parts", "other", "battles"),
    [
        ([], {"empire": "Blue"}, 1),
        (["Stealth System 3"], {"empire": "Blue"}, 1),
        (["Stealth System 4"], {"empire": "Blue"}, 0),
        ([], {"empire": "Green"}, 0),
        ([], {"empire": "Blue", "crew": 0}, 0),
        ([], {"empire": "Blue", "at": (1, 0)}, 0),
    ],
)
def test_a_battle_takes_an_armed_ship_that_sees_a_hostile_one_in_its_square(
    realm, parts, other, battles
):
    realm.ship("Hunter", GUN)
    realm.ship("Other", *parts, **other)
    realm.play(pause=True)
    assert len(realm.world.clashes) == battles


@pytest.mark.parametrize(
    ("sensors", "x", "rulings", "sees"),
    [
        (["Basic Sensors 4"], 0, {}, False),
        (["Basic Sensors 5"], 0, {}, True),
        (["Basic Sensors 3", "Sweep Scanners 2"], 0, {}, True),
        (["Scanners 4", "Sweep Scanners 2"], 1, {}, False),
        (["Scanners 5"], 1, {}, True),
        (["Basic Sensors 1"], 0, {"map_cloaks": "battle_only"}, True),
    ],
)
def test_a_cloak_hides_a_ship_from_a_net_rating_that_is_not_above_it(
    tmp_path, sensors, x, rulings, sees
):
    """A level 3 cloak holds at 4."""
    realm = Realm(tmp_path, **rulings)
    realm.ship("Eye", *sensors)
    realm.ship("Spy", "Cloaking Device 3", empire="Green", at=(x, 0))
    assert seen(realm)
    realm.order("Spy", "Green", cloak=True)
    realm.play()
    assert bool(seen(realm)) == sees


@pytest.mark.parametrize(
    ("hunter", "battles"), [([], 0), ([GUN], 0), ([GUN, "Basic Sensors 5"], 1)]
)
def test_a_cloaked_ship_starts_no_battle_and_is_attacked_only_if_it_is_found(
    realm, hunter, battles
):
    realm.ship("Hunter", *hunter)
    realm.ship("Spy", GUN, "Cloaking Device 3", empire="Blue")
    realm.order("Spy", "Blue", cloak=True)
    realm.play(pause=True)
    assert len(realm.world.clashes) == battles


def test_a_hidden_ship_stays_out_of_its_fleets_battle(realm, tmp_path):
    realm.ship("Hunter", GUN)
    realm.ship("Spy", "Cloaking Device 3", empire="Blue", fleet="Pair")
    realm.ship("Escort", empire="Blue", fleet="Pair")
    realm.order("Pair", "Blue", cloak=True)
    realm.play(pause=True)
    game = realm.campaign.hand_out(1, tmp_path / "battle.game")
    assert [ship.name for ship in game.battle().ships] == ["Hunter", "Escort"]


@pytest.mark.parametrize(("cloak", "x"), [(False, 2), (True, 4)])
def test_a_cloaked_ship_runs_no_interdictor(realm, cloak, x):
    realm.ship("Runner", "Standard FTL 3")
    realm.ship("Gate", "FTL Interdictor 2", "Cloaking Device 1", empire="Blue", at=(3, 0))
    realm.order("Gate", "Blue", interdict=True, cloak=cloak)
    realm.order("Runner", course="9, 0")
    realm.play()
    assert realm.place("Runner") == (x, 0)


def test_ships_of_one_class_each_show_their_own_damage(realm):
    realm.ship("Eye", "Scanners 4")
    realm.ship("A", empire="Green", at=(1, 0), hull_lost=3)
    realm.edit("ships", empire="Green", name="B", fleet="A", hull_lost=7, **{"class": "A"})
    assert [contact["facts"]["damage"] for contact in realm.report()["contacts"]] == ["3", "7"]
    assert [ship["hull"] for ship in realm.report("Green")["fleets"][0]["ships"]] == [
        "17 of 20",
        "13 of 20",
    ]


@pytest.mark.parametrize(
    ("stealth", "name"), [(1, "Blue"), (3, "Unidentified B"), (4, "Unidentified B")]
)
def test_a_battle_at_the_table_names_only_the_empires_that_the_map_would(
    realm, tmp_path, stealth, name
):
    realm.ship("Victim")
    realm.ship("Raider", GUN, f"Stealth System {stealth}", empire="Blue")
    realm.play(pause=True)
    assert ("Raider" in dict(seen(realm))) == (name == "Blue")
    game = realm.campaign.hand_out(1, tmp_path / "battle.game")
    assert game.sides == ["Red", name]
    assert name in realm.campaign.report(None)
    sent = [starkeel.player_page(game, 0), starkeel.order_template(game, 0)]
    game.resolve()
    sent.append(starkeel.report(game.report(0)))
    assert any("Blue" in text for text in sent) == (name == "Blue")
    game.edit("Victim", {"hull": 5, "status": "fighting"}, side=1)
    assert list(realm.campaign.take_game(1, game).empires["Blue"].ships) == ["Raider", "Victim"]
