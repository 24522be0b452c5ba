"""The four attack procedures, written again with icepool."""

from fractions import Fraction

import icepool
import pytest
from builders import design_of
from hypothesis import given
from hypothesis import strategies as st
from icepool import d20

import starkeel
from starkeel.core.ships.fleet import Berth, Fleet

small = st.integers(0, 24)
signed = st.integers(-12, 12)
weapons = st.fixed_dictionaries(
    {
        "firepower": small,
        "accuracy": signed,
        "damage": st.integers(1, 4),
        "type": st.sampled_from(["kinetic", "energy"]),
    }
)
vehicles = st.fixed_dictionaries({"agility": signed, "evasion": signed, "armor": small})
ships = st.fixed_dictionaries(
    {"evasion": signed, "sink_size": st.integers(0, 4)}
    | dict.fromkeys(["armor", "structure", "sensors", "energy_threshold"], small)
)


def odds(weapon, attacker, target, count=1):
    def hull(figures):
        return {"like": "Escort" if "structure" in figures else "Combat Frame", **figures}

    house = {
        "parts": {"Gun": {"like": "Laser", **weapon}},
        "hulls": {"A": hull(attacker), "B": hull(target)},
    }
    armed = design_of("sphere", {"part": "Gun", "count": count}, hull="A", house=house)
    return starkeel.odds(armed, design_of("sphere", hull="B", house=house), allow_illegal=True)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def on_vehicle(weapon, edge, target):
    wounds = (d20 > target["armor"] - weapon["firepower"]).if_else(weapon["damage"], 0)
    return (d20 > edge + target["evasion"] - weapon["accuracy"]).if_else(wounds, 0)


def on_ship(weapon, agility, target, count):
    def shot(lost, held, hit, absorbs, wounds):
        taken = min(weapon["damage"], target["sink_size"] - held) * (
            hit and absorbs and weapon["type"] == "energy"
        )
        return lost + (weapon["damage"] - taken) * (hit and wounds), held + taken

    hit = (
        d20
        > target["armor"] - weapon["firepower"] + target["evasion"] - weapon["accuracy"] - agility
    )
    rolls = hit, d20 > target["energy_threshold"], d20 > target["structure"] - weapon["firepower"]
    state = icepool.Die([(0, 0)])
    for _ in range(count):
        state = icepool.map(lambda state, *rolled: shot(*state, *rolled), state, *rolls, star=False)
    return state.marginals[0]


@given(weapons, vehicles, vehicles)
def test_vehicle_at_vehicle(weapon, attacker, target):
    expected = on_vehicle(weapon, target["agility"] - attacker["agility"], target)
    assert odds(weapon, attacker, target, 3).volley.chances == chances(3 @ expected)


@given(weapons, ships, vehicles)
def test_ship_at_vehicle(weapon, attacker, target):
    expected = on_vehicle(weapon, target["agility"] - attacker["sensors"], target)
    assert odds(weapon, attacker, target).volley.chances == chances(expected)


@given(weapons, ships, ships)
def test_ship_at_ship_as_the_sink_fills(weapon, attacker, target):
    assert odds(weapon, attacker, target, 3).volley.chances == chances(
        on_ship(weapon, 0, target, 3)
    )


@given(weapons, vehicles, ships)
def test_vehicle_at_ship(weapon, attacker, target):
    assert odds(weapon, attacker, target).volley.chances == chances(
        on_ship(weapon, attacker["agility"], target, 1)
    )


def unit(hull, *parts, orders=None, **rulings):
    return design_of("sphere", *parts, hull=hull, orders=orders or {}, house={"rulings": rulings})


def harm(attacker, target):
    return starkeel.odds(attacker, target, allow_illegal=True).attacks[0][1].at_least(1)


def on(mission, design):
    return Fleet(
        "",
        [Berth("", design, design["orders"], {"loadout": None, "mission": mission, "aboard": ""})],
    )


def test_missions():
    fighter = unit("Aerospace Fighter", "Chemical Propellant Gun")
    frame = unit("Combat Frame", "Chemical Propellant Gun")
    assert harm(fighter, frame) == Fraction(18 * 19, 400)  # 3 - 5 + 4, then 5 - 4
    assert harm(on("Intercept", fighter), frame) == Fraction(19, 20)  # 3 - 8 + 4
    assert harm(fighter, on("Escort", frame)) == Fraction(17 * 19, 400)
    bomber = unit("Combat Frame", {"part": "Chemical Propellant Gun", "format": "assault"})
    # 8 - 8 + 5 - 2, then 26 - 8
    assert harm(on("Intercept", bomber), unit("Battleship")) == Fraction(17 * 2, 400)
    assert harm(on("Strike", bomber), unit("Battleship")) == Fraction(19 * 2, 400)


WARSHIPS = ["Patroller", "Escort", "Cruiser", "Battleship"]
VEHICLES = ["Aerospace Fighter", "Heavy Fighter", "Combat Frame", "Heavy Frame", "Orbital Frame"]
GUNS = [
    "Chemical Propellant Gun",
    "Electromotive Weapon",
    "Laser",
    "Pulse Cannon",
    "Mega Particle Weapon",
]


@pytest.mark.parametrize("weapon", [*GUNS, "Multi-Missile", "Flak Cannon"])
def test_an_ordinary_weapon_hurts_any_vehicle_and_no_warship_from_afar(weapon):
    attacker = unit("Combat Frame", weapon)
    assert [harm(attacker, unit(hull)) for hull in WARSHIPS] == [0] * 4
    assert all(harm(attacker, unit(hull)) > Fraction(1, 3) for hull in VEHICLES)


@pytest.mark.parametrize(
    ("weapon", "strength"),
    [
        ("DP Cannon", 13),
        ("Small Railcannon", 17),
        ("Medium Railcannon", 20),
        ("Large Railcannon", 25),
    ],
)
def test_anti_ship_guns_have_strength_on_top_of_their_penetration(weapon, strength):
    edge = {
        "DP Cannon": 3 + 2,
        "Small Railcannon": 7 - 1,
        "Medium Railcannon": 10 - 3,
        "Large Railcannon": 15 - 5,
    }
    hurts = (d20 > 4 + 1 - edge[weapon]) & (d20 > 26 - strength)
    assert harm(unit("Escort", weapon), unit("Cruiser")) == chances(hurts)[True]


@pytest.mark.parametrize("hull", WARSHIPS)
def test_an_assault_missile_threatens_every_warship(hull):
    assert harm(unit("Heavy Fighter", "Assault Missile"), unit(hull)) >= Fraction(16, 20)


def test_an_interceptor_keeps_its_agility_if_that_is_better():
    nimble = unit("Combat Frame", "Chemical Propellant Gun", {"part": "Verniers", "count": 2})
    assert harm(on("Intercept", nimble), unit("Combat Frame")) == Fraction(18 * 19, 400)


@pytest.mark.parametrize(
    ("armor", "weapon", "through"),
    [
        ("Phase Shift Armor", "Electromotive Weapon", 16 * 12),
        ("Phase Shift Armor", "Pulse Cannon", 18 * 18),
        ("Phase Shift Armor", "Strike Missile", 16 * 14),
        ("Polarized Armor", "Electromotive Weapon", 16 * 18),
        ("Polarized Armor", "Pulse Cannon", 18 * 12),
        ("Standard Armor", "Mega Particle Weapon", 15 * 17),
    ],
)
def test_armors_against_each_kind_of_weapon(armor, weapon, through):
    target = unit("Combat Frame", {"part": armor, "level": 2})
    assert harm(unit("Combat Frame", weapon), target) == Fraction(through, 400)


def test_ecm_counts_only_against_a_ship_that_fires_on_a_vehicle():
    target = unit("Combat Frame", vehicle_ecm=6)
    # 3 + 6 - 2 + 4 + 1
    assert harm(unit("Patroller", "Small Railcannon", vehicle_ecm=6), target) == Fraction(8, 20)
    assert harm(unit("Aerospace Fighter", "Strike Missile", vehicle_ecm=6), target) == Fraction(
        16, 20
    )
    assert harm(unit("Combat Frame", "Electromotive Weapon", vehicle_ecm=6), target) == Fraction(
        16, 20
    )
    # 8 - 7 - 3 hits
    assert harm(unit("Combat Frame", "Strike Missile"), unit("Battleship")) == Fraction(1, 20)


def test_a_house_rule_lets_ecm_jam_missiles():
    house = {"vehicle_ecm": 6, "missile_jamming": True}
    bomber = unit("Aerospace Fighter", "Strike Missile", **house)
    assert harm(bomber, unit("Combat Frame", **house)) == Fraction(10, 20)  # 3 + 6 - 3 + 4
    # 8 - 7 - 3 + 4, then 26 - 7
    assert harm(bomber, unit("Battleship", **house)) == Fraction(18 * 1, 400)


def test_each_gun_defends_against_one_missile_of_a_volley():
    bomber = unit("Combat Frame", {"part": "Assault Missile", "count": 3})
    warhead = ((d20 > 2 - 12 + 3) & (d20 > 25 - 22)).if_else(4, 0)
    flak = (d20 > 11 - 5 - 2).if_else(0, warhead)
    dual = (d20 > 11 - 2 - 2).if_else(0, warhead)
    guns = "Flak Cannon", "DP Cannon", "Small Railcannon"
    result = starkeel.odds(bomber, unit("Patroller", *guns), allow_illegal=True)
    assert result.volley.chances == chances(flak + dual + warhead)
    assert harm(bomber, unit("Patroller", *guns, orders={"defend": "none"})) == Fraction(17, 20)
    assert harm(bomber, unit("Patroller", guns[2], orders={"defend": "all"})) == Fraction(
        10 * 17, 400
    )


def test_the_attacker_may_be_the_one_who_rolls_for_the_sink():
    for reading, passes in ("defender", 14), ("attacker", 6):
        beam = {"part": "Pulse Cannon", "format": "assault"}
        sides = unit("Patroller", beam, sink_roll=reading), unit("Patroller", sink_roll=reading)
        assert harm(*sides) == Fraction(passes * 5, 400)  # it cannot miss; then 25 - 10
