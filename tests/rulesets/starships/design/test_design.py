import csv
from fractions import Fraction
from pathlib import Path

import pytest
from builders import design_of, faults
from hypothesis import given
from hypothesis import strategies as st
from rulesets.starships.yard import LASER, TONNAGE, TURRET, drill, example, shields

import starkeel
from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.engine.matchup import Matchup
from starkeel.reports.formats import render
from starkeel.reports.ships.sheets import sheet
from starkeel.rulesets.starships.design.prices import cube_root

DRIVES = list(
    csv.DictReader(Path(__file__).with_name("hyperdrives.csv").read_text("utf-8").splitlines())
)


def design(*parts, **fields):
    fields = {"tonnage": 3000, "speed": 0, "people": 16, **fields}
    return design_of("starships", "Hull", "Stored Provisions", *parts, **fields)


def added(part, **fields):
    """What a part does to the stats."""
    before = design(**fields).evaluation
    after = design(part, **fields).evaluation
    return {key: after[key] - before[key] for key in after.stats if after[key] != before[key]}


def crew_of(design):
    battle = Matchup([design, design], allow_illegal=True).muster()
    return {
        person.name: {s.name.lower() for s in person.stations} for person in battle.ships[0].crew
    }


@pytest.mark.parametrize(
    ("size", "ship_class", "crew", "modifier"),
    list(
        zip(
            TONNAGE,
            ["Fighter"] * 3 + ["Transport"] * 3 + ["Capital"] * 2 + ["Station"],
            [11, 11, 11, 16, 21, 46, 551, 3501, 40001],
            [8, 4, 2, 1, 0, -1, -2, -4, -8],
            strict=True,
        )
    ),
)
def test_tonnage_gives_the_smallest_size_that_holds_it(size, ship_class, crew, modifier):
    for tonnage in TONNAGE[size] - 1, TONNAGE[size]:
        stats = design(tonnage=tonnage, speed=2).evaluation
        assert [stats[key] for key in ("size", "ship_class", "crew", "defense")] == [
            size,
            ship_class,
            crew,
            10 + modifier,
        ]
    over = design(tonnage=TONNAGE[size] + 1)
    assert "too-large" in faults(over) if size == "C" else over.evaluation["size"] != size


@pytest.mark.parametrize(("stowage", "found"), [(2990, []), (2991, []), (2992, ["overweight"])])
def test_everything_must_fit_in_the_tonnage(stowage, found):
    # With 0.5 of hull and 8.5 of provisions
    assert faults(design({"part": "Stowage", "count": stowage})) == found


@pytest.mark.parametrize(("people", "found"), [(12, ["too-few-people"]), (13, []), (14, [])])
def test_people_must_cover_the_crew(people, found):
    assert (
        faults(design({"part": "Automated Maintenance System", "count": 3}, people=people)) == found
    )


@pytest.mark.parametrize(("named", "found"), [(15, []), (16, []), (17, ["too-many-named"])])
def test_people_must_cover_those_who_are_named(named, found):
    crewed = design(
        "Armor", crew=[{"name": f"Hand {number}", "station": "gunner"} for number in range(named)]
    )
    assert (faults(crewed), faults(crewed, "warning")) == (found, [])


def test_automation_leaves_a_crew_of_one():
    assert design({"part": "AMS", "count": 99}).evaluation["crew"] == 1


@pytest.mark.parametrize(
    ("modifier", "index"), {-4: "1/4", -2: "1/2", 0: 1, 2: 2, 3: 3, 4: 4, 6: 8}.items()
)
def test_engines_go_by_speed_index_and_tonnage(modifier, index):
    still = design(tonnage=1001, speed=0, maneuverability=modifier).evaluation
    moving = design(tonnage=1001, speed=3, maneuverability=modifier).evaluation
    output = 3 * Fraction(index) * 1001
    assert moving["engine_output"] == output
    assert (moving["cost"] - still["cost"], moving["tons_used"] - still["tons_used"]) == (
        2 * output,
        output / 100,
    )


@pytest.mark.parametrize("row", DRIVES, ids=lambda row: row["rating"])
def test_hyperdrives_match_the_table(row):
    for size, tonnage in TONNAGE.items():
        cost = int(row[f"{size} cost"])
        tons = int(row[f"{size} tons"])
        drive = {"part": "Hyperdrive", "rating": row["rating"]}
        assert added(drive, tonnage=tonnage - 1) == {"cost": cost, "tons_used": tons}
        assert added(drive | {"miniaturized": True}, tonnage=tonnage) == {
            "cost": 4 * cost,
            "tons_used": Fraction(tons, 2),
        }


@given(st.integers(0, 10**15))
def test_a_cube_root_is_rounded_down_to_twelve_places(number):
    root = cube_root(number)
    assert root**3 <= number < (root + Fraction(1, 10**12)) ** 3


@given(st.integers(0, 10**5))
def test_the_cube_root_of_a_cube_is_whole(root):
    assert cube_root(root**3) == root


@pytest.mark.parametrize("luxury", [1, 2])
@pytest.mark.parametrize(
    ("part", "cost", "tons", "recharge"),
    [
        ("Stored Provisions", 20_000, "30.5", 60),
        ("Recyclers", 158_000, 10_012, 24),
        ("EcoSystem", 250_000_000, 1_000_020, 0),
    ],
)
def test_life_support_for_twenty_people_and_three_weeks(part, cost, tons, recharge, luxury):
    stats = design_of(
        "starships", {"part": part, "luxury": luxury > 1}, tonnage=9, speed=0, people=20, weeks=3
    ).evaluation
    assert [stats["cost"], stats["tons_used"], stats["recharge_cost"]] == [
        luxury * Fraction(x) for x in (cost, tons, recharge)
    ]


@pytest.mark.parametrize(
    ("part", "moves"),
    [
        ("Hull", {"cost": 500, "tons_used": 0.5, "hull": 1}),
        ("Stowage", {"cost": 100, "tons_used": 1, "cargo": 1}),
        ("AMS", {"cost": 500, "tons_used": Fraction(1, 10), "crew": -1}),
        ("Shield Projector", {"cost": 1500, "shields": 1}),
        *(
            (
                {"part": "Shield Generator", "level": level},
                {"cost": 1000 * level, "tons_used": tons},
            )
            for level, tons in {1: 0.5, 2: 20, 5: 1000, 8: 10_000, 10: 500_000}.items()
        ),
        (LASER, {"cost": 1500, "tons_used": 1}),
        (
            TURRET | {"fire_control": 4, "point_defense": True, "concealed": True},
            {"cost": 8500, "tons_used": 1},
        ),
        (
            {"part": "Armor", "level": 10},
            {"cost": 30_000, "tons_used": 100, "damage_reduction": 10},
        ),
    ],
)
def test_a_part_moves_the_totals_by_its_figures(part, moves):
    assert added(part) == moves


def test_every_supplied_row_is_marked_and_moves_the_totals():
    rules = Rules.as_written(starkeel.ruleset("starships"))
    for row in rules.rows(rules.ruleset.sections[0]):
        if row.group in ("weapons", "damage reduction", "electronics"):
            moves = added({"part": row.name} | ({"level": row.level} if row.level else {}))
            assert (moves["cost"], moves["tons_used"]) == (row.cost, row.tons)
            assert {"cost", "tons"} <= row.supplied


def test_all_faults_are_found_at_once():
    bare = design_of("starships", "Shield Projector", "Turbolaser", tonnage=6, ground="open")
    assert faults(bare) == [
        "ground-moves",
        "needs-part",
        "no-hull",
        "no-life-support",
        "overweight",
        "too-few-people",
    ]


def test_a_second_armor_is_legal_and_only_the_best_counts():
    armored = design({"part": "Armor", "level": 5}, {"part": "Armor", "level": 10})
    assert (faults(armored), faults(armored, "warning")) == ([], ["redundant"])
    assert armored.evaluation["damage_reduction"] == 10


def test_a_heavy_weapon_is_legal_as_point_defense_but_is_none():
    armed = design({"part": "Torpedo Launcher", "point_defense": True})
    assert (faults(armed), faults(armed, "warning")) == ([], ["too-heavy"])
    assert not drill(armed).red.mounts[0].weapon.point_defense


@pytest.mark.parametrize(("speed", "remedy"), [(24, "raise the tonnage"), (25, "Lower the speed")])
def test_engines_that_fit_no_tonnage_are_not_mended_by_more(speed, remedy):
    (fault,) = design(tonnage=20, speed=speed, maneuverability=4).evaluation.errors
    assert remedy in str(fault)


def test_life_support_may_be_for_no_weeks():
    assert design(weeks=0).evaluation["recharge_cost"] == 0


@pytest.mark.parametrize(
    "parts", [["Stored Provisions"], [*shields(1), {"part": "Shield Generator", "level": 2}]]
)
def test_one_life_support_and_one_generator(parts):
    assert faults(design(*parts)) == ["too-many"]


@pytest.mark.parametrize(("points", "found"), [(9, []), (10, []), (11, ["too-many"])])
def test_a_house_rule_can_cap_the_shields(points, found):
    assert faults(design(*shields(points), house={"rulings": {"shield_cap": 10}})) == found
    assert faults(design(*shields(10**6))) == []


@pytest.mark.parametrize(
    "part",
    [{"part": "Hyperdrive", "rating": "x7"}, LASER | {"level": 4}, LASER | {"fire_control": 9}],
)
def test_what_does_not_exist_is_unusable(part):
    with pytest.raises(Unusable):
        design(part)


def test_the_starter_vehicles_are_as_described():
    transport = example("freighter")
    fighter = example("fighter")
    mounts = [
        [e.options["mount"] for e in d.parts if "mount" in e.options for _ in range(e.count)]
        for d in (transport, fighter)
    ]
    assert (transport.evaluation["size"], fighter.evaluation["size"]) == ("S", "D")
    assert mounts == [["turret"], ["front"] * 4]


def test_named_people_keep_their_stations_and_others_fill_the_rest():
    crew = crew_of(
        design(
            TURRET | {"count": 2},
            people=4,
            crew=[{"name": "Kim", "station": ["gunner", "sensors"]}],
        )
    )
    assert list(crew) == ["Kim", "Pilot", "Gunner", "Engineer"]
    assert crew["Kim"] == {"gunner", "sensors"}


@given(st.integers(1, 30), st.integers(0, 12))
def test_every_station_is_held_by_somebody_aboard(people, turrets):
    crew = crew_of(design(*[TURRET] * turrets, people=people))
    assert len(crew) <= people
    assert len(set().union(*crew.values())) == 8


def test_a_crew_of_thousands_is_arithmetic():
    assert len(crew_of(starkeel.design("starships:station"))) == 26  # 20 gunners, and no navigator
    huge = design(TURRET | {"count": 10**8}, tonnage=60_000_000, people=10**9)
    assert "100,000,000 × Gunner" in render(sheet(huge))
    with pytest.raises(Unusable, match="too many parts"):
        Matchup([huge, huge], allow_illegal=True)


def test_the_sheet_has_a_card_for_each_person():
    text = " ".join(render(sheet(starkeel.design("starships:freighter"))).split())
    assert "Mara: pilot and navigation" in text
    assert "Fly standard +5 13" in text  # 6 pilot + 1 size - 2 control
    assert "Attack standard +8" in text  # 4 gunnery + 5 fire control + 1 size - 2 control
    assert "Restore shields move +4 10" in text


def test_a_card_names_stations_that_its_title_does_not():
    gunship = render(sheet(example("gunship")))
    fighter = render(sheet(example("fighter")))
    assert {"Shield Operator", "3 × Gunner"} <= set(gunship.splitlines())
    assert "Pilot: every station" in fighter.splitlines()


@pytest.mark.parametrize(
    ("typed", "rating"),
    [(2, "x2"), ("2X", "x2"), ("×12", "x12"), ("1/2", "x1/2"), ("x0.5", "x1/2"), ("0.75", "x3/4")],
)
def test_ratings_are_read_as_people_write_them(typed, rating):
    drive = design({"part": "Hyperdrive", "rating": typed})["parts"][-1]
    assert drive.options["rating"] == rating


def test_a_station_may_be_named_as_on_its_card():
    crew = design(crew=[{"name": "Jo", "station": ["Navigator", "Comms"]}])["crew"]
    assert crew[0]["station"] == ("communications", "navigation")
