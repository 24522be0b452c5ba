"""Short ways to make designs and battles under the Proposed Rules."""

from fractions import Fraction

from builders import Bout, design_of

from starkeel.engine.dice_tables import Seeded

LIGHT = "Light Energy Cannon"
MEDIUM = "Medium Energy Cannon"
HEAVY = "Heavy Energy Cannon"
SWARM = "Swarm Missile Launcher"
PROMETHEUS = "Prometheus Missile System"
RAIL = "Magnetic Rail System"
KINETIC = "Kinetic Shielding Projector"
ENERGY = "Energy Shielding Projector"
EPS = "External Propulsion System"
DRIVE = ("Upgraded Power Core", "Relativistic Drive")


def ship(length, *parts, name="Ship", orders=None, **rulings):
    return design_of(
        "proposed",
        *parts,
        length=length,
        name=name,
        orders=orders or {},
        house={"rulings": rulings},
    )


def at(distance, one, other, *, held=True, **rulings):
    """Two ships of (length, parts...), which hold their places if `held`."""
    sides = [
        ship(*each, name=name, start_distance=distance, **rulings)
        for name, each in (("A", one), ("B", other))
    ]
    bout = Bout(*sides, dice=Seeded(1))
    for each in bout.ships if held else ():
        bout.order(each, hold=True)
    return bout, *bout.ships


def lost(each):
    return Fraction(each.full_hull - each.hull, 4)
