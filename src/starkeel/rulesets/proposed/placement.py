"""A ship's present state, as a line of a fleet gives it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import HULL_LOST, Design, Field, Points, Values, hull_condition, optional_group
from starkeel.kit.plane import ABOARD
from starkeel.rulesets.proposed.design import fitted
from starkeel.rulesets.proposed.state import QUARTERS, Feature, Ship

NONE = Fraction(0)
QUARTERS_LOST = Points(
    HULL_LOST.key, HULL_LOST.help, high=HULL_LOST.high, grain=QUARTERS, default=NONE
)


def placement(design: Design) -> Sequence[Field]:
    externals = [line for line in fitted(design) if line.part.is_external]
    damage = [
        Points(line.title, high=line.copies * line.health, grain=QUARTERS, default=NONE)
        for line in externals
    ]
    return [
        ABOARD,
        QUARTERS_LOST,
        optional_group("damage", "health lost by the external parts of each kind", damage),
    ]


def title(feature: Feature) -> str:
    return feature.fitting.name + (" (fixed)" if feature.gun and feature.gun.fixed else "")


def damage_parts(ship: Ship, damage: Values) -> None:
    """Like parts take their damage one after another, as they do from aimed shots."""
    left = Counter({kind: int(points * QUARTERS) for kind, points in damage.items()})
    for feature in ship.features:
        taken = min(feature.health, left[title(feature)])
        feature.health -= taken
        left[title(feature)] -= taken


def condition(ship: Ship) -> Values:
    lost = Counter[str]()
    for feature in ship.features:
        full = feature.fitting.full_health
        lost[title(feature)] += full - max(0, min(full, feature.health * feature.working))
    return {
        **hull_condition(ship),
        "damage": {kind: Fraction(quarters, QUARTERS) for kind, quarters in lost.items()},
    }
