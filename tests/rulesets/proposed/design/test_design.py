import pytest
from builders import design_of, faults

EPS = "External Propulsion System"
KINETIC = "Kinetic Shielding Projector"
ENERGY = "Energy Shielding Projector"
CORE = "Upgraded Power Core"
BAYS = "Carrier Bays"
EXTENDED = "Extended Carrier Bays"
RAIL = "Magnetic Rail System"


def ship(length, *parts, **rulings):
    return design_of("proposed", *parts, length=length, house={"rulings": rulings})


def some(count, part):
    return {"part": part, "count": count}


@pytest.mark.parametrize(
    ("part", "points", "metres", "others"),
    [
        ("Communication Relay", 15, 15, {}),
        (BAYS, 40, 40, {"bay_capacity": 80}),
        (EPS, 10, 5, {"maneuverability": 6}),
        ("Light Energy Cannon", 10, 10, {}),
        ("Medium Energy Cannon", 20, 25, {}),
        ("Heavy Energy Cannon", 35, 40, {}),
        (RAIL, 45, 50, {}),
        ("Swarm Missile Launcher", 20, 15, {}),
        ("Prometheus Missile System", 30, 20, {}),
        (KINETIC, 10, 20, {"kinetic_shield": 5}),
        (ENERGY, 10, 20, {"energy_shield": 10}),
        ("Reinforced Hull", 40, 0, {"hull": 40}),
        ("Beta Optical Sensor System", 5, 0, {"view_range": 10}),
        (EXTENDED, 20, 0, {"bay_capacity": 40}),
        (CORE, 15, 0, {}),
        ("Relativistic Drive", 10, 0, {}),
    ],
)
def test_each_part_alone_moves_the_totals_by_its_figures(part, points, metres, others):
    bare = ship(200).evaluation
    fitted = ship(200, part).evaluation
    moved = {key: fitted[key] - bare[key] for key in bare.stats if fitted[key] != bare[key]}
    assert moved == {"points": points} | ({"length_used": metres} if metres else {}) | others


@pytest.mark.parametrize(("length", "sections"), [(119, 23), (120, 24), (124, 24)])
def test_only_whole_sections_of_hull_count(length, sections):
    assert ship(length).evaluation["hull"] == sections


@pytest.mark.parametrize(
    ("legal", "illegal", "code"),
    [
        (ship(5), ship(0), "bad-length"),
        (ship([80, 40]), ship([82, 38]), "bad-length"),
        (
            ship(50, some(2, "Medium Energy Cannon")),
            ship(45, some(2, "Medium Energy Cannon")),
            "too-long",
        ),
        (ship(95, some(2, EPS)), ship(95, some(3, EPS)), "too-many"),
        (ship(95, EPS), ship(100, EPS), "ship-too-long"),
        (ship(100, some(3, KINETIC)), ship(100, some(2, KINETIC), some(2, KINETIC)), "too-many"),
        (ship(100, some(2, ENERGY)), ship(100, some(3, ENERGY)), "too-many"),
        (ship(100, "Reinforced Hull"), ship(100, some(2, "Reinforced Hull")), "too-many"),
        (ship(200, BAYS), ship(195, BAYS), "ship-too-short"),
        (ship(350, BAYS, EXTENDED), ship(345, BAYS, EXTENDED), "ship-too-short"),
        (ship(500, BAYS, some(2, EXTENDED)), ship(495, BAYS, some(2, EXTENDED)), "ship-too-short"),
        (ship(350, BAYS, EXTENDED), ship(350, EXTENDED), "needs-part"),
        (ship(120, CORE), ship(115, CORE), "ship-too-short"),
        (ship(120, CORE, "Relativistic Drive"), ship(120, "Relativistic Drive"), "needs-part"),
        (
            ship(150, {"part": RAIL, "mount": "turret"}),
            ship(145, {"part": RAIL, "mount": "turret"}),
            "must-be-fixed",
        ),
    ],
)
def test_each_limit_holds_exactly(legal, illegal, code):
    assert faults(legal) == []
    assert set(faults(illegal)) == {code}


def test_every_fault_is_found_at_once_with_its_numbers_and_remedy():
    design = ship(42, BAYS, some(4, KINETIC))
    assert faults(design) == ["bad-length", "ship-too-short", "too-long", "too-many"]
    messages = " ".join(finding.message for finding in design.evaluation.findings)
    assert all(
        hint in messages
        for hint in ("40 or 45 m", "Lengthen it to 120 m", "Add 158 m", "Remove 1.")
    )


@pytest.mark.parametrize(
    ("length", "expected"), [(15, 16), (20, 15), (250, 2), (255, 1), (5000, 1)]
)
def test_maneuverability_falls_with_length(length, expected):
    assert ship(length).evaluation["maneuverability"] == expected


def test_several_hulls_add_up():
    assert ship([80, 40]).evaluation.stats == ship(120).evaluation.stats


def test_parts_may_extend_the_length_instead():
    stats = ship(20, "Heavy Energy Cannon", external_length="extends").evaluation
    assert (stats.legal, stats["length"], stats["hull"], stats["maneuverability"]) == (
        True,
        60,
        4,
        13,
    )


def test_the_core_adds_to_each_projector_or_to_each_shield():
    assert ship(120, CORE, some(3, KINETIC)).evaluation["kinetic_shield"] == 18
    per_shield = ship(120, CORE, some(3, KINETIC), core_shields="per_shield").evaluation
    assert (per_shield["kinetic_shield"], per_shield["energy_shield"]) == (16, 0)


def test_a_fixed_weapon_that_cannot_hit_its_twin_draws_a_warning():
    gun = {"part": "Light Energy Cannon", "mount": "fixed"}
    assert faults(ship(55, gun, EPS), "warning") == ["cannot-hit-twin"]  # 19 gives 20
    assert faults(ship(35, gun, EPS), "warning") == []  # 20 gives 22


def test_a_count_in_the_millions_is_arithmetic():
    assert ship(10**9, some(10**7, "Light Energy Cannon")).evaluation["points"] == 2 * 10**8 + 10**8
