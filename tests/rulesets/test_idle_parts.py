"""A part that can do nothing as fitted draws a warning. Each case is beside one in which the part
is of use.
"""

import guide_builders
import pytest
from builders import design_of, faults
from rulesets.starships import yard

import starkeel
from starkeel.conformance import Subject


def idle(design):
    """The parts that are warned of."""
    findings = [each for each in design.evaluation.findings if each.code == "idle-part"]
    assert all(each.severity == "warning" for each in findings)
    return [each.problem.partition(" does nothing")[0] for each in findings]


def part(name, count=1, **options):
    return {"part": name, "count": count, **options}


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_no_example_has_a_warning(name):
    for design in Subject(starkeel.ruleset(name)).designs:
        assert faults(design, "warning") == [], design.name


@pytest.mark.parametrize(
    ("parts", "warned"),
    [
        ([part("Strike Missile", upgrades=["mega"])], ["The Mega upgrade of Strike Missile"]),
        (
            [part("Assault Missile", upgrades=["mega", "heavy"])],
            ["The Mega upgrade of Assault Missile"],
        ),
        ([part("Multi-Missile", upgrades=["mega", "limited shots"])], []),
        (
            [part("Multi-Missile", format="strike", upgrades=["heavy"])],
            ["The Heavy upgrade of Multi-Missile"],
        ),  # 4.5, 5.1
        (["Chemical Propellant Gun", "Fusion Reactor"], ["Fusion Reactor"]),
        (
            [
                part("Strike Missile", loadout="a"),
                part("Laser", loadout="b"),
                "High-Output Batteries",
            ],
            [],
        ),
        # 3 - 3 + 1
        (
            [part("Depleted Uranium Armor", level=6), "Boosters", "Verniers"],
            ["The set of Boosters"],
        ),
        ([part("Depleted Uranium Armor", level=6), part("Boosters", 2), "Verniers"], []),
    ],
)
def test_sphere(parts, warned):
    assert idle(design_of("sphere", *parts, hull="Combat Frame")) == warned


GUN = part("Naval Artillery")
TWO_KINDS = [GUN, part("Naval Artillery", weight="light")]


@pytest.mark.parametrize(
    ("hull", "parts", "warned"),
    [
        ("Medium Warship", [part("Reinforcing Field", 2)], ["Reinforcing Field"]),  # 11 - 2 - 1 + 3
        ("Large Carrier", [part("Reinforcing Field", 3)], []),  # saves a light gun on a 10
        ("Medium Warship", ["Reinforcing Field", "Steel Armor"], []),
        (
            "Small Warship",
            [part("Naval Artillery", 3), part("Barrier Field"), "Deflector Field"],
            ["One Deflector Field"],
        ),
        ("Small Warship", [part("Naval Artillery", 3), "Deflector Field"], []),  # 11 of 22 slots
        ("Large Warship", ["Extra Mount"], ["Extra Mount"]),
        ("Patrol Boat", [GUN, "Extra Mount"], ["One Extra Mount"]),
        ("Patrol Boat", [*TWO_KINDS, "Extra Mount"], []),
        ("Large Carrier", [part("Hangar", 3, level=5)], ["One TL5 Hangar"]),  # 6 deck points
        ("Large Carrier", [part("Hangar", 4, level=5)], []),
    ],
)
def test_loe(hull, parts, warned):
    assert idle(design_of("loe", *parts, hull=hull, milieu=5)) == warned


CORE = "Upgraded Power Core"
FIXED = part("Heavy Energy Cannon", mount="fixed")


@pytest.mark.parametrize(
    ("length", "parts", "warned"),
    [
        (120, [CORE, "Swarm Missile Launcher"], [CORE]),
        (120, [CORE, "Light Energy Cannon"], []),
        (120, [CORE, "Kinetic Shielding Projector"], []),
        (120, [CORE, "Relativistic Drive"], []),
        (240, [FIXED], ["The fixed Heavy Energy Cannon"]),  # hit rating 2, and no ship is below 1
        (235, [FIXED], []),
    ],
)
def test_proposed(length, parts, warned):
    assert idle(design_of("proposed", *parts, length=length)) == warned


LASER = "Standard Weapon 1 laser"


@pytest.mark.parametrize(
    ("parts", "warned"),
    [
        (["Fire Control 3"], ["Fire Control 3"]),
        (["Fire Control 3", LASER], []),
        (["Fire Control 3", "Fire Control 9", LASER], ["Fire Control 3"]),
        (["Defense Coordination 1"], ["Defense Coordination 1"]),
        (["Defense Coordination 1", "Phalanx 1"], []),
        (
            ["Defense Coordination 1 x2", "Primary Defense 1 armor"],
            ["A second Defense Coordination 1"],
        ),
        (["Hangar 1"], ["Hangar 1"]),
        (["Hangar 1", "Hornet 1"], []),
        (["Ram 1"], ["Ram 1"]),
        (["Ram 1", "Standard FTL 1"], []),
        (["Cloaking Device 1", "Cloaking Device 2"], ["Cloaking Device 1"]),
        (["Decoy Drones 1 x2"], ["A second Decoy Drones 1"]),
        (["Basic Sensors 1"], ["Basic Sensors 1"]),
        (["Basic Sensors 2", "Sweep Scanners 2"], ["Basic Sensors 2"]),
        (["Basic Sensors 2", "Scanners 5"], []),
        (["Basic Sensors 2", "Combat Sensors 4"], ["Combat Sensors 4"]),
        (["Basic Sensors 2", "Combat Sensors 4", LASER], []),
        (["AI Core 1", "AI Core 2"], ["AI Core 1"]),
        (["AI Core 1"], []),
        (["Stealth System 1 x2"], ["A further Stealth System 1"]),
        (["Stealth System 2 x2"], []),
        ([f"{LASER} x2", "Standard FTL 1 x2"], []),
    ],
)
def test_guide(parts, warned):
    assert idle(guide_builders.design("Core 10", *parts)) == warned


def test_the_least_sensors_are_of_use_to_an_analytical_species():
    assert idle(guide_builders.design("Core 1", "Basic Sensors 1", traits={"analytical": 1})) == []


AMS = "Automated Maintenance System"
GUARD = part("Laser Cannon", point_defense=True)


@pytest.mark.parametrize(
    ("parts", "fields", "warned"),
    [
        (["Shield Generator"], {}, ["Shield Generator 1"]),
        (yard.shields(1), {}, []),
        ([part(AMS, 11)], {"size": "F"}, [f"One {AMS}"]),
        ([part(AMS, 10)], {"size": "F"}, []),
        ([part("Hyperdrive", 3)], {}, ["A third hyperdrive"]),
        ([part("Hyperdrive", 2)], {}, []),
        (["Hyperdrive"], {"speed": 0, "ground": "open"}, ["Hyperdrive x2"]),
        ([GUARD], {"size": "T"}, ["Point defense on Laser Cannon 1"]),
        ([GUARD], {"size": "S"}, []),
        ([part("Laser Cannon", 3)], {}, ["One Laser Cannon 1 (front)"]),
        ([part("Laser Cannon", 3, fire_linked=True)], {}, []),
        ([part("Laser Cannon", 3, mount="turret")], {"people": 2}, ["One Laser Cannon 1 (turret)"]),
        ([part("Laser Cannon", 3, mount="turret")], {"people": 3}, []),
    ],
)
def test_starships(parts, fields, warned):
    assert idle(yard.ship(*parts, **fields)) == warned
