"""A weapon's finished line, from its base, its format and its upgrades."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import Rules
from starkeel.rulesets.sphere.catalog import WHOLE, Format, Part, Role, Upgrade

STANDARD = "Standard"
UNVARIED = Format(name=STANDARD, firepower=WHOLE, range=WHOLE, space=WHOLE, power=WHOLE, cost=WHOLE)


class Finished(NamedTuple):
    firepower: int
    penetration: int
    strength: int
    range: int
    accuracy: int
    point_blank_accuracy: int
    still_accuracy: int
    damage: int
    shots: int  # 0 is no limit
    period: int
    agility_penalty: int
    space: int
    power: int
    pip: int
    cip: int
    dust: int


def nearest(rules: Rules, figure: int | Fraction, multiplier: Fraction) -> int:
    whole, rest = divmod(
        figure.numerator * multiplier.numerator,
        under := figure.denominator * multiplier.denominator,
    )
    return whole + (rules.chose("halves", "up") if 2 * rest == under else 2 * rest > under)


def scaled(rules: Rules, multiplier: Fraction, upgrades: Sequence[Upgrade]) -> Fraction:
    """A multiplier of space, power or cost, after Limited Shots."""
    scales = [upgrade.scale for upgrade in upgrades if upgrade.scale != 1]
    if scales and rules.chose("limited_shots", "subtracts"):
        return max(Fraction(0), multiplier - sum(1 - scale for scale in scales))
    return math.prod(scales, start=multiplier)


def finish(rules: Rules, part: Part, format: Format, upgrades: Sequence[Upgrade]) -> Finished:
    """Upgrades add to the format's multipliers, and each figure is rounded once."""

    def multiplier(key: str) -> Fraction:
        total: Fraction = sum((getattr(upgrade, key) for upgrade in upgrades), getattr(format, key))
        return total if key in ("firepower", "range") else scaled(rules, total, upgrades)

    firepower = nearest(rules, part.firepower, multiplier("firepower"))
    cost = multiplier("cost")
    has_strength = part.role == Role.SHIP_GUN or rules.chose("firepower", "both")
    return Finished(
        firepower=firepower,
        penetration=firepower + (rules.ruling("armor_piercing") if part.armor_piercing else 0),
        strength=(firepower if has_strength else 0) + part.extra_strength,
        range=nearest(rules, part.range, multiplier("range")),
        accuracy=part.accuracy + sum(each.accuracy for each in (format, *upgrades)),
        point_blank_accuracy=format.point_blank_accuracy,
        still_accuracy=format.still_accuracy,
        damage=max([part.damage, *(upgrade.damage for upgrade in upgrades)]),
        shots=min(filter(None, [part.shots, *(upgrade.shots for upgrade in upgrades)]), default=0),
        period=format.period,
        agility_penalty=sum(each.agility_penalty for each in (format, *upgrades)),
        space=nearest(rules, part.space, multiplier("space")),
        power=nearest(rules, part.power, multiplier("power")),
        pip=nearest(rules, part.pip, cost),
        cip=nearest(rules, part.cip, cost),
        dust=nearest(rules, part.dust, cost),
    )
