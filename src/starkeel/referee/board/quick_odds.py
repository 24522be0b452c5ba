"""The odds that the board shows beside an order, as far as the player can know them."""

import copy
import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.markers import ALL_WEAPONS, OrderAids
from starkeel.core.battle.scene import Scene
from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.engine.odds import OddsCalculator


def quick_odds(
    rules: Rules, scene: Scene, ship: Any, enemy: Any, aids: OrderAids
) -> dict[str, Any]:
    """One round's fire, from each of the ship's ranges outwards or else from wherever it is.

    `note` says what was presumed, or why there are no `volleys`.
    """
    ranges = sorted({weapon.range for weapon in aids.weapons if weapon.is_ready})
    if aids.weapons and not ranges:
        return {"volleys": [], "note": "None of its weapons is ready to fire.", "isCooling": True}
    distances: list[int | None] = [*ranges] if ranges else [None]
    volleys = []
    presumed = ""
    try:
        for distance in distances:
            with _put_back(enemy):
                presumed = rules.ruleset.presume(rules, scene, ship, enemy)
                volleys.append(_volley(rules, scene, ship, enemy, aids, distance))
    except Refused as reason:
        return {"volleys": [], "note": f"Too little is known for odds: {reason.problem}."}
    except StarkeelError:
        return {"volleys": [], "note": "This volley is too large for exact odds."}
    note = f"The odds presume that {presumed}." if presumed else ""
    return {"volleys": volleys, "note": note}


def _volley(
    rules: Rules, scene: Scene, ship: Any, enemy: Any, aids: OrderAids, distance: int | None
) -> dict[str, Any]:
    hull = Fraction(enemy.hull, enemy.GRAIN) if scene.knows(enemy, "hull") else None
    if distance is not None:
        enemy.x = ship.x + distance
        enemy.y = ship.y
    ruleset = dataclasses.replace(rules.ruleset, shots=aids.shots) if aids.shots else rules.ruleset
    calculator = OddsCalculator(ruleset, scene.battle, ship, enemy)

    # Only the weapons that are ready and reach so far count.
    shots = calculator.shots
    if distance is not None:
        firing = {each.name for each in aids.weapons if each.is_ready and each.range >= distance}
        shots = [shot for shot in shots if firing & {shot.weapon, ALL_WEAPONS}]
    limits.at_most(limits.VOLLEY, sum(shot.times for shot in shots), "shots in a volley")
    damage = calculator.damage([(shot, shot.times) for shot in shots])
    return {
        "range": distance,
        "canFire": any(shot.times for shot in shots),
        "mean": round(float(damage.mean), 2),
        "harm": round(1 - float(damage.chance_of([0])), 4),
        "kill": None if hull is None else round(float(damage.at_least(hull)), 4),
    }


@contextmanager
def _put_back(ship: Any) -> Iterator[None]:
    """Working out odds changes the target, which the next ship must find as it was."""
    saved = copy.copy(ship)
    try:
        yield
    finally:
        for field in dataclasses.fields(ship):
            setattr(ship, field.name, getattr(saved, field.name))
