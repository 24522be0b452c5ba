"""The steps of range, speed and evasion, as positions in the catalogue's tables."""

from enum import IntEnum

# Range bands
BOARDING = 0
POINT_BLANK = 1
CLOSE = 2
MEDIUM = 3
LONG = 4
BOMBARDMENT = 5
PRIMARY_SENSOR = 6
EDGE_OF_SENSOR = 7
OUT_OF_RANGE = 8

# A pilot's course, which is the number of bands that it would add to a range
CLOSER = -1
HOLD = 0
FARTHER = 1

# Speed classes
STATIONARY = 0
DOCKING = 1
CRUISING = 2
ATTACK_SPEED = 3
RAMMING = 4

# Levels of evasive maneuvers
STEADY = 0
MILD = 1
SEVERE = 2
EXTREME = 3

# The bands at which a battle may start, by name
RANGES = ["boarding", "point blank", "close", "medium", "long", "bombardment", "primary sensor"]

NOT_GIVEN = -2  # in an order, a choice that is left to tactics


class NewRange(IntEnum):
    """A range at which a referee puts a ship, from every enemy."""

    UNCHANGED = -1
    BOARDING = BOARDING
    POINT_BLANK = POINT_BLANK
    CLOSE = CLOSE
    MEDIUM = MEDIUM
    LONG = LONG
    BOMBARDMENT = BOMBARDMENT
    PRIMARY_SENSOR = PRIMARY_SENSOR
    EDGE_OF_SENSOR = EDGE_OF_SENSOR
