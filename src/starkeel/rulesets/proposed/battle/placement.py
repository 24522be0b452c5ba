"""The damage that a ship brings to a battle and takes from it, as a fleet's line gives it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import HULL_LOST, Design, Field, Points, Values, hull_condition, optional_group
from starkeel.kit.plane import ABOARD
from starkeel.rulesets.proposed.battle.state import QUARTERS, Ship
from starkeel.rulesets.proposed.design.parts import fitted_parts

ZERO = Fraction(0)
QUARTERS_LOST = Points(
    HULL_LOST.key, HULL_LOST.help, high=HULL_LOST.high, grain=QUARTERS, default=ZERO
)


def placement(design: Design) -> Sequence[Field]:
    fields = [
        Points(fitted.title, high=fitted.copies * fitted.health, grain=QUARTERS, default=ZERO)
        for fitted in fitted_parts(design)
        if fitted.part.is_external
    ]
    damage = optional_group("damage", "health lost by the external parts of each kind", fields)
    return [ABOARD, QUARTERS_LOST, damage]


def damage_parts(ship: Ship, damage: Values) -> None:
    """Like parts take their damage one after another, as they do from aimed shots."""
    left = Counter({title: int(points * QUARTERS) for title, points in damage.items()})
    for external in ship.externals:
        taken = min(external.health, left[external.title])
        external.health -= taken
        left[external.title] -= taken


def condition(ship: Ship) -> Values:
    """What the ship's hull and each kind of external part have lost."""
    lost: Counter[str] = Counter()
    for external in ship.externals:
        full = external.spec.full_health
        left = max(0, min(full, external.health)) if external.working else 0
        lost[external.title] += full - left
    damage = {title: Fraction(quarters, QUARTERS) for title, quarters in lost.items()}
    return {**hull_condition(ship), "damage": damage}
