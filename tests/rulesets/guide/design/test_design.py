import re
import tomllib

import pytest
from builders import design_of, faults
from guide_builders import bout, design, fleet, part, ship
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.errors import Refused, Unusable
from starkeel.reports.formats import render
from starkeel.reports.ships.sheets import sheet

SMALL = ("Basic Life Support 3", "Standard FTL 1")


def stat(key, *parts, **fields):
    return design(*parts, **fields).evaluation[key]


def trade(source, result, times=1):
    return {"from": source, "to": result, "times": times}


def test_a_ship_has_exactly_one_core():
    assert [faults(design(*cores, *SMALL)) for cores in ([], ["Core 1"], ["Core 1", "Core 2"])] == [
        ["no-core"],
        [],
        ["too-many-cores"],
    ]


@pytest.mark.parametrize(("count", "found"), [(1, []), (2, []), (3, ["no-slots"])])
def test_parts_must_fit_the_slots(count, found):
    assert faults(design("Core 4", *SMALL, f"Standard Weapon 1 laser x{count}")) == found


def test_the_smallest_core_has_one_slot_for_a_weapon_or_a_sensor():
    gun = "Standard Weapon 1 laser"
    eye = "Basic Sensors 1"
    assert [faults(design("Core 1", *SMALL, *parts)) for parts in ([gun], [eye], [gun, eye])] == [
        [],
        [],
        ["no-slots"],
    ]
    for kind in ("weapon", "sensor"):
        assert not faults(
            design("Core 1", *SMALL, "Cargo Compartments 5", conversions=[trade(kind, "cargo")])
        )


@pytest.mark.parametrize(
    ("trades", "found"),
    [
        ([trade("sensor", "weapon"), trade("misc", "ftl", 2)], []),
        ([trade("sensor", "weapon"), trade("weapon", "cargo")], ["conversions-overlap"]),
        (
            [trade("sensor", "weapon"), trade("misc", "ftl"), trade("defense", "cargo")],
            ["too-many-conversions"],
        ),
        ([trade("cargo", "misc")], ["no-such-conversion"]),
        ([trade("sensor", "cargo", 2)], []),
        ([trade("sensor", "cargo", 3)], ["converts-too-much"]),
    ],
)
def test_conversions(trades, found):
    assert faults(design("Core 4", *SMALL, conversions=trades)) == found


def test_a_table_can_forbid_repeating_a_conversion():
    for times, found in (1, []), (2, ["repeated-conversion"]):
        trades = [trade("sensor", "cargo", times)]
        assert (
            faults(
                design("Core 4", *SMALL, conversions=trades, rulings={"repeat_conversions": False})
            )
            == found
        )


@given(
    st.integers(1, 10),
    st.lists(
        st.sampled_from(["Ram 7", "Phalanx 3", "Scanners 4", "Capture Hangar 1", "AI Core 4"])
    ),
)
def test_the_remedies_for_too_few_slots_work(level, extras):
    parts = ["Basic Life Support 1", *extras]
    for finding in design(f"Core {level}", *parts).evaluation.errors:
        for remedy in finding.remedy.split(", or ")[1:] if finding.code == "no-slots" else []:
            core = re.search(r"level (\d+) Core", remedy)
            trades = re.search(r"conversions = \[.*\]", remedy)
            mended = design(
                f"Core {core[1] if core else level}",
                *parts,
                **tomllib.loads(trades[0] if trades else ""),
            )
            assert set(faults(mended)) <= {"no-crew-room"}


def test_the_remedy_names_a_conversion_and_a_core():
    (finding,) = design("Core 3", *SMALL, "Standard Weapon 4 laser").evaluation.errors
    assert finding.remedy == (
        'Free 1, or use conversions = [{ from = "sensor", to = "weapon" }], or fit a level 4 Core.'
    )


@pytest.mark.parametrize(
    ("line", "tech"),
    [
        ("Standard Weapon 3 chemical", {"biotech": 3}),
        ("AA Battery 3 plasma", {"energy_weapons": 3}),
        ("Primary Defense 2 point defense", {"mass_defense": 2}),
        ("Primary Defense 2 resistance", {"biotech": 2}),
        ("Ram 1", {"mass_weapons": 1, "manufacturing": 3}),
        ("Defense Coordination 1", {"mass_defense": 3, "energy_defense": 3}),
    ],
)
def test_tech_is_needed_exactly(line, tech):
    assert "needs-tech" not in faults(design("Core 1", line, tech=tech))
    for key in tech:
        assert "needs-tech" in faults(design("Core 1", line, tech=tech | {key: tech[key] - 1}))


def test_tech_is_checked_only_if_there_is_a_table():
    free = design("Core 2", *SMALL)
    bound = design("Core 2", *SMALL, tech={})
    assert (faults(free), free.evaluation.caveat) == ([], "tech not checked")
    assert (faults(bound), bound.evaluation.caveat) == (["needs-tech"] * 3, "")


def test_an_empire_file_replaces_the_claim_and_limits_the_parts(run, write):
    write("empire.toml", 'name = "Ours"\n[tech]\nmass_weapons = 2\n')
    assert run("check", "guide:kestrel", "--empire", "empire.toml").status == 1
    listed = run("parts", "guide", "Standard Weapon", "--empire", "empire.toml", "--json").json
    assert [row["level"] for row in listed] == [1, 2]


@pytest.mark.parametrize(
    "line", ["Combat Engine 6", "Hornet 1 laser", "Stinger 1", "Primary Defense 1 laser"]
)
def test_a_level_or_type_that_does_not_exist_is_unusable(line):
    with pytest.raises(Unusable):
        design(line)


@pytest.mark.parametrize(("count", "found"), [(5, []), (6, []), (7, ["too-many-fighters"])])
def test_fighters_fit_all_the_hangars_together(count, found):
    assert (
        faults(
            design("Core 10", "Basic Life Support 10", "Hangar 1", "Hangar 2", f"Hornet 1 x{count}")
        )
        == found
    )


def test_a_second_sim_of_a_level_costs_and_does_nothing():
    one, two = (ship("SIM 1", f"SIM 3 x{count}") for count in (1, 2))
    assert [two.evaluation[key] - one.evaluation[key] for key in ("cost", "size", "hull")] == [
        9,
        0,
        0,
    ]
    assert (one.evaluation["hull"], faults(two, "warning")) == (41 + 5 + 11, ["repeated-sim"])


def test_traits_and_tech_reach_hull_threshold_and_range():
    traits = {"strength": 3, "stubborn": 6, "hardiness": 2, "philosophical": 4}
    stats = design("Core 2", *SMALL, "SIM 3", traits=traits, tech={"manufacturing": 5}).evaluation
    assert [stats[key] for key in ("hull", "damage_threshold", "range_years", "max_crew")] == [
        26,
        9,
        9,
        46,
    ]


@pytest.mark.parametrize(("reflexes", "skeleton"), [(0, 10), (2, 10), (5, 4), (21, 0)])
def test_the_skeleton_crew_is_a_share_by_reflexes(reflexes, skeleton):
    assert stat("skeleton_crew", "Core 9", traits={"reflexes": reflexes}) == skeleton


@pytest.mark.parametrize(
    ("rounding", "results"), [("down", [4, 4, 4]), ("nearest", [4, 5, 5]), ("up", [5, 5, 5])]
)
def test_rounding_below_on_and_above_the_half(rounding, results):
    options = [
        {"traits": {"reflexes": 4, "focus": focus}, "rulings": {"rounding": rounding}}
        for focus in (3, 2, 1)
    ]
    assert [stat("skeleton_crew", "Core 9", **each) for each in options] == results
    wages = [{"traits": {"hardiness": n}, "rulings": {"rounding": rounding}} for n in (44, 45, 46)]
    assert [stat("upkeep", "Core 1", **each) - 5 for each in wages] == results


@pytest.mark.parametrize(
    ("minds", "ruling", "crews"),
    [
        (["AI Core 1"], "both", (26, 155, 10)),
        (["AI Core 1"], "effect_only", (36, 155, 15)),
        (["AI Core 4"], "both", (5, 149, 0)),
        (["AI Core 6"], "both", (0, 140, 0)),
        (["AI Core 3", "AI Core 1"], "both", (26, 155, 10)),
    ],
)
def test_an_ai_lowers_every_crew(minds, ruling, crews):
    parts = (
        "Core 10",
        "Basic Life Support 10",
        "Basic Life Support 4",
        "Standard FTL 2",
        "Basic Sensors 3",
    )
    stats = design(*parts, *minds, rulings={"ai_crew": ruling}).evaluation
    assert (stats["min_crew"], stats["max_crew"], stats["skeleton_crew"]) == crews


@pytest.mark.parametrize(
    ("room", "errors", "warnings"),
    [
        (12, ["no-crew-room"], []),
        (13, [], ["undercrewed"]),
        (25, [], ["undercrewed"]),
        (26, [], []),
        (27, [], []),
    ],
)
def test_room_for_the_crew(room, errors, warnings):
    cramped = design("Core 10", "Standard FTL 1", traits={"hardiness": room})
    assert (faults(cramped), faults(cramped, "warning")) == (errors, warnings)


@pytest.mark.parametrize(
    ("short", "warnings"), [(1, ["no-drive", "undercrewed"]), (0, ["no-drive"])]
)
def test_room_for_the_crew_of_a_ship_with_no_drive(short, warnings):
    room = stat("min_crew", "Core 10") - short
    assert faults(design("Core 10", traits={"hardiness": room}), "warning") == warnings


def test_no_drive_is_a_warning_and_an_interdictor_is_no_drive():
    assert faults(design("Core 2", "Basic Life Support 1", "FTL Interdictor 2"), "warning") == [
        "no-drive"
    ]


@pytest.mark.parametrize(
    ("greedy", "floor", "upkeep"), [(0, 2, 5 * 5 + 4), (4, 2, 2 * 5 + 2), (4, 1, 5 + 2)]
)
def test_upkeep(greedy, floor, upkeep):
    assert (
        stat("upkeep", "Core 1", *SMALL, traits={"greedy": greedy}, rulings={"upkeep_floor": floor})
        == upkeep
    )


def test_the_bonuses_need_a_weapon_and_a_defense():
    traits = {"insight": 1, "aggressive": 2, "reflexes": 3, "stubborn": 4}
    assert [
        stat("damage_bonus", line, traits=traits) for line in ("Core 1", "Ram 1", "Hangar 1")
    ] == [0, 3, 3]
    assert stat("damage_bonus", "Ram 1", traits=traits, rulings={"weapon_systems": "guns"}) == 0
    assert [stat("defense_bonus", line, traits=traits) for line in ("Core 1", "Phalanx 1")] == [
        0,
        7,
    ]


def test_sensor_and_stealth_ratings():
    eyes = "Basic Sensors 4", "Bio-Sensors 4", "Combat Sensors 4", "Scanners 4", "Sweep Scanners 4"
    assert [stat("sensor_rating", eye, traits={"analytical": 2}) for eye in eyes] == [6, 5, 3, 2, 6]
    assert stat("sensor_rating", *eyes) == 4
    assert (
        stat("stealth_rating", "Stealth System 3", "Stealth System 5 x2", traits={"insight": 1})
        == 5 + 2 + 1 + 1
    )


def test_a_count_in_the_millions_is_arithmetic():
    huge = ship("Ram 1 x900000000")
    assert huge.evaluation["cost"] == 58 + 3 * 57 + 2 + 15 * 900_000_000
    assert "900,000,000" in render(sheet(huge))
    with pytest.raises(Unusable, match="too many parts"):
        starkeel.fight(huge, ship(), allow_illegal=True)


def test_a_house_part_works_like_its_model():
    house = {
        "parts": {"Long Gun": {"like": "Standard Weapon", "levels": {"1": {"attack": "1d4+10"}}}}
    }
    one, other = (
        design_of("guide", *map(part, ["Core 2", *SMALL, *extra]), house=house)
        for extra in (["Long Gun 1 laser"], [])
    )
    assert list(starkeel.odds(one, other).volley.chances) == [11, 12, 13, 14]


def test_the_record_sheet_shows_a_ship_as_it_now_is():
    hauler = design(
        "Core 4", *SMALL, "Standard Weapon 3 laser", "Cargo Compartments 4", role="Hauler"
    )
    state = {
        "hull_lost": 4,
        "damage": {"weapon 1": 1, "life1": 1, "ftl1": 1},
        "cargo": 7,
        "supply": 1,
        "crew": 25,
    }
    _, worn, _ = bout(fleet(hauler, **state), hauler)
    text = render(sheet(hauler, ship=worn))
    for expected in (
        "Supply Remaining: 1 Yrs.",
        "Core: OOOO  HP: 11/15  DT: 1\n3/4: 11  1/2: 7  1/4: 3",
        "Weapon1: XOO",
        "Attk: 2d12-1d6+2",
        "DISABLED",
        "CREW: 25/30",
        "CARGO CAP. 7/25",
        "Speed: 0c",
    ):
        assert expected in text


@pytest.mark.parametrize(
    "state", [{"hull_lost": 43}, {"cargo": 11}, {"cargo": 1, "damage": {"Cargo1": 1}}]
)
def test_an_impossible_state_is_refused(state):
    with pytest.raises(Refused):
        bout(fleet(ship("Cargo Compartments 2"), **state), ship())


def test_record_sheets_fit_a_post_and_the_public_one_gives_only_the_size():
    system = starkeel.ruleset("guide")
    for each in (
        side
        for side in map(starkeel.load, system.examples.values())
        if isinstance(side, starkeel.Design)
    ):
        assert max(map(len, system.sheet(each, None)[0].text.splitlines())) <= 42
    one = ship("Ram 3")
    other = ship("Stealth System 3", traits={"strength": 4})
    assert sheet(one, public=True) == sheet(other, public=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Primary Defense 1 Point Def.", "Primary Defense 1 point defense"),
        ("Standard Weapon 1 Lasers", "Standard Weapon 1 laser"),
        ("Fire-Control Module 3", "Fire Control 3"),
    ],
)
def test_the_sources_other_words_for_a_part_are_understood(typed, meant):
    assert design(typed).parts == design(meant).parts


def test_a_fighters_level_may_be_typed_as_it_is_shown():
    typed = design_of("guide", {"part": "Hornet", "level": " ii"})
    assert typed.parts[0].options == {"level": 2}


def test_with_no_tech_the_threshold_counts_the_least_manufacturing_that_could_build_the_ship():
    # Manufacturing 6 and 1; the SIM gives 3
    parts = "Core 4", *SMALL, "SIM 6", "Cargo Compartments 4"
    assert stat("damage_threshold", *parts, traits={"hardiness": 2}) == 2 + 6 + 3
    assert stat("damage_threshold", *parts, rulings={"unstated_tech": "zero"}) == 3
    assert stat("damage_threshold", *parts, tech={"manufacturing": 8}) == 8 + 3
    assert stat("damage_threshold", *parts, tech={}) == 3
    assert stat("damage_threshold", "Core 4", *SMALL) == 0
