"""Battles that are fought to their end under usual tactics."""

import pytest
from guide_builders import ARMOR, LASER, TOUGH, fleet, ship

import starkeel
from starkeel.core.battle.state import Ending

USUAL = {"seed": 1, "allow_illegal": True, "tactics": "usual"}


@pytest.mark.parametrize(
    "sides",
    [
        lambda: [ship()] * 2,
        lambda: [ship(LASER, "Stealth System 4")] * 2,
        lambda: [ship(LASER, ARMOR, traits={"stubborn": 23})] * 2,
        lambda: [ship(LASER), ship("Cloaking Device 1")],
        lambda: [fleet(ship(LASER), crew=0)] * 2,
        lambda: [
            fleet(*[ship("Ram 1", "Phalanx 1")] * 2),
            fleet(*[ship("Phalanx 1", "Scanners 10 x6")] * 2),
        ],
    ],
    ids=["unarmed", "invisible", "impervious", "cloaked", "abandoned", "too large to ram"],
)
def test_stalemates_end(sides):
    assert starkeel.fight(*sides(), **USUAL).battle.ending == Ending.STALEMATE


@pytest.mark.parametrize(
    "parts",
    [
        *(
            [line]
            for line in (
                "Primary Defense 3 armor",
                "Fleet Shield 1",
                "Phalanx 1",
                "Basic Sensors 10",
                "Ram 10",
            )
        ),
        *(
            [line]
            for line in (
                "Bio-Sensors 8",
                "Combat Sensors 7",
                "Sweep Scanners 5",
                "Stealth System 5",
            )
        ),
        *(
            [line]
            for line in (
                "Cloaking Device 5",
                "Damage Repair Network 5",
                "Decoy Drones 8",
                "Fire Control 3",
            )
        ),
        *(
            [line]
            for line in (
                "Defense Coordination 4",
                "Combat Engine 10",
                "AA Battery 8 laser",
                "AI Core 6",
            )
        ),
        *(["Hangar 1", f"{name} 2 laser"] for name in ("Stinger", "Bomber", "Wraith", "Crone")),
        ["Hangar 1", "Hornet 2"],
    ],
    ids=lambda parts: parts[-1],
)
def test_each_combat_part_changes_a_battle_under_tactics(parts):
    """It is compared with scanners of the same levels, which add hull and nothing else."""
    rulings = {
        "module_damage": "once_a_hit" if parts == ["AI Core 6"] else "none",
        "hull_marks": False,
    }
    inert = [
        f"Scanners {line.split()[-1 - ('laser' in line or 'armor' in line)]}" for line in parts[:1]
    ]
    orders = {"cloak_at": 40, "decoy": True, "deploy": True, "retreat_at": 25}
    enemy = fleet(
        *[ship(LASER, "Stealth System 3", "Hangar 1", "Stinger 1 laser", rulings=rulings)] * 2
    )
    tallies = [
        starkeel.simulate(fleet(own, own), enemy, battles=200, **USUAL).tally
        for extras in (parts, inert)
        for own in [
            ship(LASER, ARMOR, *extras, traits={"hardiness": 8}, rulings=rulings, orders=orders)
        ]
    ]
    assert tallies[0] != tallies[1]


def test_a_ship_that_is_unarmed_or_hunted_unseen_retreats():
    hunter = ship(LASER, "Stealth System 4")
    for prey in (ship(traits=TOUGH), ship(LASER, traits=TOUGH)):
        assert starkeel.simulate(prey, hunter, battles=20, **USUAL).tally.escaped == [20, 0]
