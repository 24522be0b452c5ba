import pytest
from builders import design_of

import starkeel
from starkeel.core.dice import Dice
from starkeel.core.rulebook.rules import Rules
from starkeel.rulesets.guide.catalog import Conversion, DefenseType, Part, Role, WeaponType

RULES = Rules.as_written(starkeel.ruleset("guide"))
ROWS = RULES.rows(Part)

# Summed from the source's text, apart from the catalogue: each row's slots, crew, cost and highest
# tech, by its level.
CHECKSUMS = {
    "Basic Life Support": (95, 210, 1431, 330),
    "Regenerative Life Support": (123, 265, 2015, 495),
    "High-Capacity Life Support": (89, 660, 1706, 495),
    "Standard FTL": (95, 1450, 1431, 385),
    "Solar Jump Engine": (150, 2900, 3040, 550),
    "Combat Engine": (61, 1035, 1205, 174),
    "FTL Interdictor": (54, 750, 1320, 440),
    "Standard Weapon": (148, 137, 1245, 385),
    "AA Battery": (74, 990, 1245, 385),
    "Hangar": (203, 2750, 2720, 402),
    "Ram": (148, 93, 1815, 495),
    "Primary Defense": (148, 263, 1245, 385),
    "Fleet Shield": (66, 450, 1191, 182),
    "Phalanx": (50, 900, 595, 182),
    "Basic Sensors": (148, 358, 1245, 385),
    "Bio-Sensors": (81, 315, 908, 204),
    "Combat Sensors": (48, 184, 662, 186),
    "Scanners": (141, 686, 1431, 495),
    "Sweep Scanners": (24, 173, 462, 111),
    "Stealth System": (148, 473, 1245, 385),
    "Passenger Cabins": (223, 127, 946, 93),
    "Cargo Compartments": (223, 127, 946, 93),
    "Blended Unit": (6, 6, 22, 6),
    "Capture Hangar": (590, 1910, 2046, 315),
    "AI Core": (148, -3980, 3740, 612),
    "Cloaking Device": (315, 935, 3638, 400),
    "Damage Repair Network": (343, 1725, 3638, 425),
    "Decoy Drones": (205, 1690, 1430, 455),
    "Defense Coordination": (70, 317, 1120, 210),
    "Fire Control": (84, 231, 804, 162),
}


def test_the_catalogue_has_every_row():
    counts = [
        sum(row.role in roles for row in ROWS)
        for roles in ([Role.CORE], [Role.SIM], [Role.FIGHTER])
    ]
    assert (counts, len(ROWS) - sum(counts), len(RULES.rows(Conversion))) == ([10, 10, 15], 242, 24)


@pytest.mark.parametrize(("name", "sums"), CHECKSUMS.items())
def test_columns_add_up_as_the_source_does(name, sums):
    rows = [row for row in ROWS if row.name == name]
    figures = [(row.slots, row.crew, row.cost, max((row.tech or {"": 0}).values())) for row in rows]
    assert (
        tuple(
            sum(row.level * each[i] for row, each in zip(rows, figures, strict=True))
            for i in range(4)
        )
        == sums
    )


def test_rows_that_are_easy_to_misread():
    assert (
        RULES.row(Part, "Core", 2).cargo_slots
        == RULES.row(Part, "Core", 1).weapon_or_sensor_slots
        == 1
    )
    assert [RULES.row(Part, "Core", level).weapon_slots for level in range(1, 11)] == [
        0,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
    ]
    assert [RULES.row(Part, "Combat Engine", level).charge for level in (5, 7, 10)] == [2, 1, 0]
    assert RULES.row(Part, "Phalanx", 1).defense == Dice()
    assert RULES.row(Part, "Hornet", 3).attack == Dice(4, 6)
    assert RULES.row(Part, "Cloaking Device", 10).tech == {
        "scanning": 8,
        "stealth": 9,
        "espionage": 3,
    }


def test_weapon_types_agree_with_the_table_of_defenses():
    strong_and_weak = {
        "armor": ({"projectile", "chemical"}, {"plasma"}),
        "insulators": ({"plasma", "laser"}, {"projectile"}),
        "point defense": ({"missile", "projectile"}, {"laser"}),
        "resistance": ({"chemical", "plasma"}, {"missile"}),
        "shields": ({"laser", "missile"}, {"chemical"}),
    }
    weapons = RULES.rows(WeaponType)
    assert strong_and_weak == {
        name: (
            {w.name for w in weapons if name in w.weak_against},
            {w.name for w in weapons if name in w.strong_against},
        )
        for name in RULES.names(DefenseType)
    }


def test_each_row_moves_the_totals_by_its_figures():
    base = [{"part": "Core", "level": 10}, {"part": "Basic Life Support", "level": 10, "count": 2}]
    base.append({"part": "Hangar", "level": 10, "count": 3})
    before = design_of("guide", *base).evaluation
    for row in ROWS:
        kind = {"type": ["", "laser", "armor"][row.types]} if row.types else {}
        after = design_of("guide", *base, {"part": row.name, "level": row.level, **kind}).evaluation
        levels = row.level if row.is_module else 0
        expected = {
            "cost": row.cost,
            "size": levels + (row.role == Role.SIM),
            "hull": levels + row.hull * (row.role == Role.SIM),
            "damage_threshold": row.threshold
            + max(0, (row.tech or {}).get("manufacturing", 0) - 9),  # the Hangars need 9
            "min_crew": row.crew - row.crew_saved,
            "max_crew": row.crew_room - row.crew_saved,
            "range_years": row.years,
            "speed": row.speed,
            "sensor_rating": 0 if row.far_only else max(0, row.rating - 1),
            "stealth_rating": row.stealth,
            "passengers": row.passengers,
            "cargo": row.cargo,
            f"{row.slot.name.lower()}_slots": row.slots,
        }
        assert {key: after[key] - before[key] for key in expected} == expected, (
            row.name,
            row.level,
        )


def test_the_list_of_parts_puts_effects_of_damage_in_words(run):
    assert "Each point of damage takes 1d6 from its attack." in run("parts", "guide").out
