from fractions import Fraction
from math import floor

import pytest
from builders import design_of, faults
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.errors import Unusable

GUN = "Naval Artillery"
STEEL = "Steel Armor"
HANGAR = "Hangar"
MOUNT = "Extra Mount"
DEFLECTOR = "Deflector Field"
REINFORCING = "Reinforcing Field"
BARRIER = "Barrier Field"
BASIC = "Basic Stealth Hull Design"
INTERMEDIATE = "Intermediate Stealth Hull Design"
ADVANCED = "Advanced Stealth Hull Design"
ECM = "ECM Stealth Field Generator"
CLOAK = "Truestealth Device"
BOAT = "Patrol Boat"
SMALL = "Small Warship"
MEDIUM = "Medium Warship"
LARGE = "Large Warship"
CARRIER = "Large Carrier"
SLOTS = ("weapon_slots", "armor_slots", "option_slots", "cargo_slots")


def ship(hull, *parts, milieu=5, **rulings):
    return design_of("loe", *parts, hull=hull, milieu=milieu, house={"rulings": rulings})


def line(part, count=1, **options):
    return {"part": part, "count": count, **options}


def rooms(design):
    return tuple(design.evaluation.stats[key].room for key in SLOTS)


@pytest.mark.parametrize(
    ("hull", "mdp", "slots", "limit", "evasion", "x"),
    [
        (BOAT, 1, (4, 0, 3, 0), 1, 5, 1),
        (SMALL, 3, (10, 6, 6, 0), 2, 6, 1),
        (MEDIUM, 5, (24, 16, 16, 0), 4, 8, 3),
        (LARGE, 10, (50, 40, 16, 0), "none", 9, 5),
        (CARRIER, 7, (20, 16, 30, 30), 4, 9, 5),
    ],
)
def test_each_hull_has_its_figures(hull, mdp, slots, limit, evasion, x):
    design = ship(hull, DEFLECTOR)
    stats = [design.evaluation[key] for key in ("mdp", "limit", "evasion", "move", "slots_used")]
    assert (stats, rooms(design)) == ([mdp, limit, evasion, 4, 2 * x], slots)


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        (line(GUN, weight="light"), {"weapon_slots": 2}),
        (line("Impact Gun", level=1), {"weapon_slots": 3}),
        (line("Energy Gun", weight="heavy"), {"weapon_slots": 6}),
        (line(GUN, weight="superheavy"), {"weapon_slots": 10}),
        ("Impact Armor", {"armor_slots": 6, "armor": 3}),
        ("Energy Armor", {"armor_slots": 6, "armor": 3}),
        (line(STEEL, 2), {"armor_slots": 12, "armor": 4}),
        (line(DEFLECTOR, 2), {"option_slots": 20, "evasion_bonus": 2}),
        (line(REINFORCING, 2), {"option_slots": 12, "armor": 2}),
        (line(BARRIER, 2, slot="armor"), {"armor_slots": 4, "barrier": 2}),
        (line(HANGAR, 4, level=3), {"option_slots": 4, "deck_points": 16, "planes": 4}),
        (line(HANGAR, 4, level=4), {"option_slots": 4, "deck_points": 12, "planes": 3}),
        (line(HANGAR, 5), {"option_slots": 5, "deck_points": 10, "planes": 2}),
        (BASIC, {"option_slots": 7, "evasion_bonus": 3, "mdp": -3}),
        (INTERMEDIATE, {"option_slots": 6, "evasion_bonus": 3, "mdp": -2}),
        (ADVANCED, {"option_slots": 5, "evasion_bonus": 3, "mdp": -1}),
        (ECM, {"option_slots": 4, "evasion_bonus": 1}),
        (CLOAK, {"option_slots": 3, "evasion_bonus": 1}),
        (MOUNT, {"option_slots": 2, "limit": 1}),
        ("Cargo", {"cargo_slots": 1}),
    ],
)
def test_each_part_moves_the_totals_by_its_figures(part, changes):
    bare = ship(CARRIER).evaluation
    fitted = ship(CARRIER, part).evaluation
    moved = {key: fitted[key] - bare[key] for key in bare.stats if fitted[key] != bare[key]}
    assert moved == changes | {"slots_used": sum(changes.get(key, 0) for key in SLOTS)}
    assert fitted.legal


@pytest.mark.parametrize(
    ("hull", "part", "most", "fault"),
    [
        (MEDIUM, line(GUN), 8, "weapon-slots"),
        (MEDIUM, line(BARRIER, slot="armor"), 8, "armor-slots"),
        (SMALL, line(HANGAR), 6, "option-slots"),
        (CARRIER, line("Cargo"), 30, "cargo-slots"),
    ],
)
def test_slots_hold_just_what_they_list(hull, part, most, fault):
    assert [faults(ship(hull, part | {"count": most + extra})) for extra in (-1, 0, 1)] == [
        [],
        [],
        [fault],
    ]


def test_a_patrol_boat_has_no_armor_slots():
    assert faults(ship(BOAT, STEEL)) == ["armor-slots"]


def test_a_kind_of_weapon_is_a_part_with_its_weight_and_level():
    kinds = [line(GUN, weight="light"), line(GUN, weight="light", level=4), line(GUN)]
    assert [faults(ship(SMALL, *kinds[:count])) for count in (1, 2, 3)] == [
        [],
        [],
        ["weapon-limit"],
    ]
    assert (
        faults(ship(SMALL, *kinds, MOUNT))
        == faults(ship(LARGE, *kinds, "Impact Gun", "Energy Gun"))
        == []
    )


def test_a_level_left_out_is_the_same_kind_as_that_level_stated():
    assert faults(ship(BOAT, line(GUN, weight="light"), line(GUN, weight="light", level=5))) == []


def test_only_what_sits_in_option_slots_counts_as_an_option():
    assert faults(ship(SMALL, HANGAR, DEFLECTOR, BARRIER)) == ["option-limit"]
    assert faults(ship(SMALL, HANGAR, DEFLECTOR, line(BARRIER, slot="armor"))) == []
    assert faults(ship(BOAT, HANGAR, MOUNT)) == []


def test_the_limit_can_be_read_as_copies():
    found = [faults(ship(SMALL, line(GUN, count), kind_limit="copies")) for count in (1, 2, 3)]
    assert found == [[], [], ["weapon-limit"]]
    assert faults(ship(BOAT, HANGAR, BARRIER, kind_limit="copies")) == []


def test_shields_can_be_kept_out_of_armor_slots():
    assert faults(ship(SMALL, line(BARRIER, slot="armor"), shield_slots="option")) == [
        "shield-slot"
    ]


@pytest.mark.parametrize("other", [line(STEEL, level=4), "Energy Armor"])
def test_plates_are_of_one_type_and_level(other):
    assert faults(ship(LARGE, STEEL, other)) == ["mixed-armor"]


@pytest.mark.parametrize(
    ("part", "needs"), [(line(GUN, level=4), 4), (ECM, 4), (INTERMEDIATE, 4), (CLOAK, 5)]
)
def test_a_part_above_the_milieu_is_illegal(part, needs):
    assert [faults(ship(LARGE, part, milieu=milieu)) for milieu in (needs - 1, needs)] == [
        ["above-milieu"],
        [],
    ]


@pytest.mark.parametrize(
    "part",
    [line(STEEL, level=2), line(GUN, level=6), line(ECM, level=4), line(HANGAR, slot="armor")],
)
def test_a_level_or_option_that_does_not_exist_is_unusable(part):
    with pytest.raises(Unusable):
        ship(LARGE, part)


@pytest.mark.parametrize(("cargo", "bonus"), [(23, 0), (24, 0), (25, -1)])
def test_a_ship_more_than_half_full_evades_worse(cargo, bonus):
    stats = ship(CARRIER, line(HANGAR, 24), line("Cargo", cargo)).evaluation
    assert (stats["evasion"], stats["evasion_bonus"]) == (9, bonus)


def test_half_full_goes_by_the_slots_before_a_stealth_cut():
    assert ship(MEDIUM, BASIC, line(GUN, 5), STEEL).evaluation["evasion_bonus"] == 3  # 28 of 56


@pytest.mark.parametrize(
    ("hull", "stealth", "result", "loss", "slots"),
    [
        (BOAT, BASIC, 1, 1, (2, 0)),
        (SMALL, ADVANCED, 2, 3, (9, 5)),
        (SMALL, INTERMEDIATE, 2, 3, (8, 4)),
        (MEDIUM, BASIC, 3, 4, (16, 11)),
        (CARRIER, BASIC, 4, 5, (14, 11)),
        (LARGE, BASIC, 7, 7, (35, 28)),
    ],
)
def test_a_stealth_hull_cuts_mdp_and_slots(hull, stealth, result, loss, slots):
    assert ship(hull, stealth).evaluation["mdp"] == result
    assert ship(hull, stealth, stealth_rounding="loss").evaluation["mdp"] == loss
    assert rooms(ship(hull, stealth))[:2] == slots


@given(mdp=st.integers(1, 1000), cut=st.integers(0, 100))
def test_any_stealth_cut_is_exact(mdp, cut):
    house = {
        "hulls": {LARGE: {"mdp": mdp}},
        "parts": {"Veil": {"like": BASIC, "cut_per_cent": cut}},
    }
    stats = design_of("loe", "Veil", hull=LARGE, house=house).evaluation
    assert stats["mdp"] == max(1, floor(mdp * (1 - Fraction(cut, 100))))


@pytest.mark.parametrize("hulls", [[line(BASIC, 2)], [BASIC, ADVANCED]])
def test_a_ship_has_one_stealth_hull(hulls):
    assert faults(ship(CARRIER, *hulls)) == ["stealth-hulls"]


@pytest.mark.parametrize(
    ("ecm", "cloaks", "shared", "each"), [(1, 1, 2, 2), (2, 1, 3, 3), (2, 2, 3, 4), (1, 4, 3, 4)]
)
def test_stealth_devices_stack_to_three_on_top_of_a_hull(ecm, cloaks, shared, each):
    for cap, bonus in ("shared", shared), ("each", each):
        design = ship(CARRIER, ADVANCED, line(ECM, ecm), line(CLOAK, cloaks), stealth_cap=cap)
        assert (design.evaluation["evasion_bonus"], faults(design)) == (3 + bonus, [])
        assert faults(design, "warning") == ["stealth-cap"] * (bonus < ecm + cloaks)


def test_hangars_too_small_for_a_plane_draw_a_warning():
    assert [faults(ship(LARGE, line(HANGAR, count)), "warning") for count in (1, 2)] == [
        ["empty-hangars"],
        [],
    ]


def test_a_house_rule_sets_the_plate():
    stats = ship(
        LARGE, line(STEEL, 3), armor_plate={"slots": 8, "first": 2, "further": 2}
    ).evaluation
    assert (stats["slots_used"], stats["armor"]) == (24, 6)


def test_a_count_in_the_millions_is_arithmetic():
    design = ship(LARGE, line(GUN, 10**9), line(HANGAR, 10**9))
    assert (design.price, faults(design)) == (4 * 10**9, ["option-slots", "weapon-slots"])
