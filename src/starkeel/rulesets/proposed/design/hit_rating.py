"""The figures of hitting, which both the design's warnings and the battle use.

A shot's margin is its hit rating less the target's maneuverability. A d6 must show less than that.
"""

from starkeel.kit import Rules

SURE_MISS = 1  # the greatest margin that never hits
SURE_HIT = 7  # the least margin that always hits


def fixed_hit_rating(maneuverability: int, rounding: int) -> int:
    """A fixed weapon's hit rating is 110% of its ship's maneuverability."""
    return (11 * maneuverability + rounding) // 10


def fixed_rounding(rules: Rules) -> int:
    """The tenths that are added to a fixed weapon's hit rating before it is rounded down."""
    return {"down": 0, "nearest": 5, "up": 9}[rules.ruling("fixed_rounding")]
