import math
from fractions import Fraction

import pytest
from builders import design_of, faults
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.errors import Unusable
from starkeel.rulesets.sphere.design.parts import fitted_parts

GUN = "Chemical Propellant Gun"
PULSE = "Pulse Cannon"
REACTOR = "Fusion Reactor"
STANDARD = "Standard Armor"
URANIUM = "Depleted Uranium Armor"

# From the source: firepower, range, space, power, PIP, CIP, Dust, accuracy
BASES = {
    GUN: (4, 5, 8, 0, 8, 2, 0, 0),
    "Electromotive Weapon": (5, 6, 8, 2, 6, 6, 0, 0),
    PULSE: (5, 5, 6, 6, 4, 10, 5, 2),
    "Mega Particle Weapon": (4, 6, 8, 8, 4, 10, 15, -1),
}
# In hundredths: firepower, range, space, power, cost. Then accuracy and the agility penalty
FORMATS = {
    "standard": (100, 100, 100, 100, 100, 0, 0),
    "compact": (80, 50, 60, 75, 60, 0, 0),
    "cluster": (100, 50, 100, 100, 100, 2, 0),
    "strike": (150, 150, 150, 150, 150, -2, 1),
    "assault": (200, 50, 150, 200, 150, -5, 1),
    "sniper": (100, 250, 100, 100, 125, -2, 0),
}
UPGRADES = {
    "heavy": (20, 0, 0, 25, 25, 0, 0),
    "extended": (0, 50, 0, 25, 25, 0, 0),
    "precision": (0, 0, 0, 25, 25, 1, 0),
    "mega": (0, 0, 75, 100, 75, -2, 0),
    "limited shots": (0, 0, 0, 0, 0, 0, 0),
}


def unit(*parts, hull="Combat Frame", rulings=None, **fields):
    return design_of("sphere", *parts, hull=hull, house={"rulings": rulings or {}}, **fields)


def part(name, count=1, **options):
    return {"part": name, "count": count, **options}


def stats(design, *keys):
    return tuple(design.evaluation[key] for key in keys)


def line(name, rulings=None, **options):
    return fitted_parts(unit(part(name, **options), rulings=rulings), "")[0].weapon


@pytest.mark.parametrize(
    ("hull", "figures", "grown"),
    [
        ("Aerospace Fighter", (8, 8, 3, 2, 1, 5, 8, 5), (44, 20, 6)),
        ("Heavy Fighter", (14, 8, 4, 6, 1, 3, 5, 4), (62, 20, 8)),
        ("Combat Frame", (12, 10, 4, 5, 1, 3, 3, 4), (60, 22, 8)),
        ("Heavy Frame", (24, 12, 6, 5, 2, 3, 3, 3), (72, 24, 10)),
        ("Orbital Frame", (24, 16, 4, 6, 2, 4, 5, 4), (96, 64, 8)),
    ],
)
def test_a_chassis_and_twelve_levels_of_growth(hull, figures, grown):
    room = "internal_space", "external_space", "deck_points"
    assert stats(unit(hull=hull), *room, "armor", "hp", "agility", "speed", "evasion") == figures
    assert stats(unit(hull=hull, growth=12), *room, "pip", "cip", "cost") == (
        *grown,
        grown[0],
        grown[0],
        2 * grown[0],
    )


@pytest.mark.parametrize(("growth", "points"), [(0, 3), (3, 3), (4, 4), (7, 4), (8, 5)])
def test_deck_points_round_down_as_in_the_source(growth, points):
    assert unit(hull="Aerospace Fighter", growth=growth).evaluation["deck_points"] == points


@pytest.mark.parametrize(("hull", "most"), [("Combat Frame", 2), ("Heavy Frame", 3)])
@pytest.mark.parametrize("over", [-1, 0, 1])
def test_growth_is_held_to_the_construction_level(hull, most, over):
    assert faults(unit(hull=hull, growth=most + over, construction_level=2)) == [
        "too-much-growth"
    ] * (over > 0)
    assert faults(unit(hull=hull, growth=most + over)) == []


@pytest.mark.parametrize(("carry", "room"), [("internal", 12), ("external", 10)])
@pytest.mark.parametrize("over", [-1, 0, 1])
def test_each_space_must_hold_what_is_in_it(carry, room, over):
    assert faults(unit(part(REACTOR, room + over, carry=carry))) == [f"{carry}-space"] * (over > 0)


@pytest.mark.parametrize(("level", "remedy"), [(1, "of them."), (2, "of them, or add 2 growth.")])
def test_growth_is_a_remedy_only_where_the_construction_level_allows_it(level, remedy):
    (error,) = unit(part(REACTOR, 17), construction_level=level).evaluation.errors
    assert error.remedy.endswith(remedy)


@given(
    st.sampled_from(sorted(BASES)),
    st.sampled_from(sorted(FORMATS)),
    st.sets(st.sampled_from(sorted(UPGRADES))),
)
def test_a_finished_line_is_the_base_times_the_summed_multipliers(name, format, upgrades):
    sums = [
        sum(column)
        for column in zip(FORMATS[format], *(UPGRADES[each] for each in upgrades), strict=True)
    ]
    share = 200 if "limited shots" in upgrades else 100
    factors = [Fraction(n, 100) for n in sums[:2]]
    factors += [Fraction(n, share) for n in (*sums[2:5], sums[4], sums[4])]
    expected = [
        math.floor(base * factor + Fraction(1, 2))
        for base, factor in zip(BASES[name], factors, strict=False)
    ]
    got = line(name, format=format, upgrades=sorted(upgrades))
    assert [got.firepower, got.range, got.space, got.power, got.pip, got.cip, got.dust] == expected
    assert (got.accuracy, got.agility_penalty) == (BASES[name][7] + sums[5], sums[6])
    assert (got.damage, got.shots) == (1 + ("mega" in upgrades), 3 * ("limited shots" in upgrades))


def test_rounding_below_on_and_above_the_half():
    assert line(GUN, format="compact").firepower == 3  # 3.2
    assert line(GUN, format="sniper").range == 13  # 12.5
    assert line(GUN, format="compact").space == 5  # 4.8
    assert line(GUN, {"halves": "down"}, format="sniper").range == 12
    assert line(GUN, {"halves": "down"}, format="compact").space == 5


def test_the_other_readings_of_a_weapon():
    assert line(GUN, format="strike", upgrades=["limited shots"]).space == 6
    assert (
        line(GUN, {"limited_shots": "subtracts"}, format="strike", upgrades=["limited shots"]).space
        == 8
    )
    assert line("Mega Particle Weapon")[:3] == (4, 6, 4)
    assert line("Mega Particle Weapon", {"firepower": "penetration", "armor_piercing": 5})[:3] == (
        4,
        9,
        0,
    )


def test_upgrades_that_break_a_rule():
    twice = unit(part(GUN, upgrades=["heavy", "Heavy"]))
    assert (faults(twice), twice.evaluation["pip"]) == (["repeated-upgrade"], 22)


def test_limited_shots_halves_a_missile_unless_a_house_rule_bars_it():
    missile = part("Strike Missile", upgrades=["limited shots"])
    assert (faults(unit(missile)), unit(missile).evaluation["internal_used"]) == ([], 2)
    assert faults(unit(missile, rulings={"limited_missiles": False})) == ["already-limited"]


@pytest.mark.parametrize(
    "bad",
    [
        part(GUN, format="huge"),
        part(GUN, upgrades=["shiny"]),
        part(STANDARD, level=0),
        part(REACTOR, format="strike"),
    ],
)
def test_an_unknown_option_is_unusable(bad):
    with pytest.raises(Unusable):
        unit(bad)


def test_every_carried_weapon_costs_agility_with_no_floor():
    assert stats(
        unit(part(GUN, 4, format="assault"), part(URANIUM, level=8)), "agility", "speed"
    ) == (-5, -1)


@pytest.mark.parametrize("level", range(1, 8))
def test_armor_by_level(level):
    keys = "armor", "agility", "speed", "pip", "internal_used", "hp"
    third = 3 - level // 3
    half = 3 - level // 2
    assert stats(unit(part(STANDARD, level=level)), *keys) == (
        5 + 2 * level,
        third,
        third,
        14 + level // 2,
        level + 2,
        1,
    )
    hp = 1 + (level + 1) // 2
    assert stats(unit(part(URANIUM, level=level)), *keys) == (
        5 + 2 * level,
        half,
        half,
        14 + level,
        level + 2,
        hp,
    )


def test_armor_applied_several_times_is_one_armor():
    layered = unit(part(STANDARD, 2), part(STANDARD, level=3))
    assert layered.evaluation.stats == unit(part(STANDARD, level=5)).evaluation.stats
    assert faults(unit(STANDARD, URANIUM)) == ["mixed-armor"]


def test_the_other_readings_of_armor():
    assert (
        unit(part(STANDARD, level=3), rulings={"armor_slowing": "decimal"}).evaluation["agility"]
        == 3
    )
    assert unit(part(URANIUM, level=3), rulings={"uranium_hp": "per_level"}).evaluation["hp"] == 4


@pytest.mark.parametrize(
    ("reading", "used"), [("space", 8 + 4 + 2 + 1 + 8), ("unused", 5 + 2 + 1 + 1 + 8)]
)
def test_the_hull_coefficient(reading, used):
    parts = part(STANDARD, level=3), part("Verniers", 2), "Boosters", REACTOR, GUN
    assert (
        unit(*parts, hull="Heavy Frame", rulings={"hull_coefficient": reading}).evaluation[
            "internal_used"
        ]
        == used
    )


@pytest.mark.parametrize("name", [STANDARD, "Verniers", "Boosters"])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_stack_limit(name, count):
    assert faults(unit(part(name, count), REACTOR, rulings={"stack_limit": 3})) == [
        "stack-limit"
    ] * (count > 3)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("Verniers", {"agility": 1, "internal_used": 1, "power_used": 1}),
        ("Boosters", {"speed": 1, "internal_used": 1, "power_used": 1}),
        ("High-Output Batteries", {"power_output": 8, "internal_used": 1, "endurance": 3}),
        ("Low-Output Batteries", {"power_output": 6, "internal_used": 1, "endurance": 6}),
        (REACTOR, {"power_output": 4, "internal_used": 1}),
    ],
)
def test_free_parts_move_only_their_own_stats(name, moves):
    before = {key: stat.value for key, stat in unit().evaluation.stats.items()}
    after = {key: stat.value for key, stat in unit(name).evaluation.stats.items()}
    assert {
        key: value - before.get(key, 0) for key, value in after.items() if value != before.get(key)
    } == moves


@pytest.mark.parametrize("name", starkeel.ruleset("sphere").book["catalog"]["parts"])
def test_each_row_moves_the_totals_by_its_figures(name):
    row = starkeel.ruleset("sphere").book["catalog"]["parts"][name]
    pip, cip, dust, space, power = (
        2 * Fraction(row.get(key, 0)) for key in ("pip", "cip", "dust", "space", "power")
    )
    expected = (
        12 + pip + row.get("base_pip", 0),
        12 + cip,
        dust,
        space + row.get("base_space", 0),
        power,
    )
    assert (
        stats(unit(part(name, 2)), "pip", "cip", "dust", "internal_used", "power_used") == expected
    )


@pytest.mark.parametrize("used", [3, 4, 5])
def test_power_used_may_not_exceed_output(used):
    assert faults(unit(part("Verniers", used), REACTOR)) == ["power"] * (used > 4)


def test_power_plants_are_of_one_kind_and_may_be_carried_in_both_ways():
    mixed = (REACTOR, "Low-Output Batteries")
    split = (REACTOR, part(REACTOR, carry="external"))
    assert (faults(unit(*mixed)), faults(unit(*split))) == (["mixed-power"], [])
    assert faults(unit(*mixed, *split, rulings={"mixed_power": True, "split_sets": False})) == [
        "split-set"
    ]


def test_armor_inside_and_outside_pays_two_bases_and_slows_as_one():
    layered = unit(part(STANDARD, level=2), part(STANDARD, level=1, carry="external"))
    assert stats(layered, "armor", "agility", "internal_used", "external_used", "pip") == (
        11,
        2,
        4,
        3,
        12 + 3 + 2,
    )


def test_dense_atmosphere_slows_only_the_heavy_fighter():
    dense = {"dense_atmosphere": True}
    assert stats(unit(hull="Heavy Fighter", rulings=dense), "agility", "speed") == (2, 4)
    assert stats(unit(rulings=dense), "agility", "speed") == (3, 3)


SWAPPED = part(GUN, loadout="Rifle"), part(PULSE, format="strike", loadout="beam"), part(REACTOR, 3)


def test_stats_are_those_of_one_loadout_and_the_price_is_of_the_dearest():
    keys = "loadout", "external_used", "agility", "pip"
    assert faults(unit(*SWAPPED)) == []
    assert stats(unit(*SWAPPED), *keys) == ("beam", 9, 2, 18)
    assert stats(unit(*SWAPPED, loadout="RIFLE"), *keys) == ("Rifle", 8, 3, 18)
    assert stats(unit(*SWAPPED, loadout="rifle", rulings={"loadout_price": "all"}), "pip") == (26,)


def test_every_loadout_must_be_legal():
    (error,) = unit(*SWAPPED, part("Multi-Missile", loadout="rifle")).evaluation.errors
    assert error.message.startswith(
        'Loadout "Rifle": The external parts take 12 space, and there is 10.'
    )
    assert faults(unit(part(GUN, loadout="a", carry="internal"))) == ["internal-loadout"]
    assert faults(unit(*SWAPPED, loadout="bombs")) == ["unknown-loadout"]


@pytest.mark.parametrize(
    ("hull", "figures"),
    [
        ("Patroller", (2, 3, 2, 25, 5, 25)),
        ("Escort", (1, 2, 2, 25, 10, 50)),
        ("Cruiser", (1, 1, 4, 26, 20, 100)),
        ("Battleship", (1, 0, 8, 26, 40, 200)),
    ],
)
def test_ship_hulls(hull, figures):
    assert (
        stats(unit(hull=hull), "speed", "evasion", "armor", "structure", "hp", "internal_space")
        == figures
    )


def test_a_ship_sets_its_own_figures_and_says_so():
    ship = unit(hull="Escort", stats={"HP": 12, "sink size": 0, "space": 60})
    assert (faults(ship), stats(ship, "hp", "sink_size", "internal_space")) == ([], (12, 0, 60))
    assert ship.evaluation.caveat == "with its own space, hp and sink size"


def test_what_belongs_to_ships_and_what_to_vehicles():
    assert faults(unit("Flak Cannon", REACTOR, stats={"hp": 9})) == ["ships-only", "vehicle-stats"]
    assert faults(unit(STANDARD, hull="Escort", growth=1)) == ["ship-growth", "vehicles-only"]
    assert (
        faults(
            unit(part(PULSE, format="strike"), "Strike Missile", part(REACTOR, 3), hull="Escort")
        )
        == []
    )


def test_a_count_in_the_millions_is_arithmetic():
    assert unit(part(GUN, 10**9)).evaluation["pip"] == 8 * 10**9 + 12


def test_the_finished_line_is_on_the_sheet_and_in_the_json(run):
    assert "Pulse Cannon (strike, heavy) energy 9 8 0 1" in " ".join(
        run("sheet", "sphere:lancer").out.split()
    )
    (weapon,) = run("check", "sphere:lancer", "--json").json["weapons"]
    expected = {
        "firepower": 9,
        "range": 8,
        "accuracy": 0,
        "space": 9,
        "power": 11,
        "pip": 7,
        "cip": 18,
        "dust": 9,
    }
    assert {key: weapon[key] for key in expected} == expected
