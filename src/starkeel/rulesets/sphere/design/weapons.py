"""A weapon's finished figures, from its base, its format and its upgrades."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.kit import Rules, memoized
from starkeel.rulesets.sphere.catalog import ONE, ZERO, Format, Part, Role, Upgrade

STANDARD = "Standard"
# For a ship's gun, which takes no format.
NO_FORMAT = Format(name=STANDARD, firepower=ONE, range=ONE, space=ONE, power=ONE, cost=ONE)


class WeaponStats(NamedTuple):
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


@memoized
def finished_weapon(rules: Rules, name: str, format: str, upgrades: tuple[str, ...]) -> WeaponStats:
    """A weapon's figures, from the names of its base, its format if any, and its upgrades."""
    format_row = rules.row(Format, format) if format else NO_FORMAT
    upgrade_rows = [rules.row(Upgrade, upgrade) for upgrade in upgrades]
    return weapon_stats(rules, rules.row(Part, name), format_row, upgrade_rows)


def weapon_stats(
    rules: Rules, part: Part, format: Format, upgrades: Sequence[Upgrade]
) -> WeaponStats:
    """Upgrades add to the format's multipliers, and each figure is rounded once."""

    def total(column: str) -> Any:
        return sum((getattr(upgrade, column) for upgrade in upgrades), getattr(format, column))

    firepower = multiply(rules, part.firepower, total("firepower"))
    piercing = rules.ruling("armor_piercing") if part.armor_piercing else 0
    has_strength = part.role == Role.SHIP_GUN or rules.chose("firepower", "both")
    shot_limits = [part.shots, *(upgrade.shots for upgrade in upgrades)]
    cost = discount(rules, total("cost"), upgrades)
    return WeaponStats(
        firepower=firepower,
        penetration=firepower + piercing,
        strength=(firepower if has_strength else 0) + part.extra_strength,
        range=multiply(rules, part.range, total("range")),
        accuracy=part.accuracy + total("accuracy"),
        point_blank_accuracy=format.point_blank_accuracy,
        still_accuracy=format.still_accuracy,
        damage=max([part.damage, *(upgrade.damage for upgrade in upgrades)]),
        shots=min((limit for limit in shot_limits if limit), default=0),
        period=format.period,
        agility_penalty=total("agility_penalty"),
        space=multiply(rules, part.space, discount(rules, total("space"), upgrades)),
        power=multiply(rules, part.power, discount(rules, total("power"), upgrades)),
        pip=multiply(rules, part.pip, cost),
        cip=multiply(rules, part.cip, cost),
        dust=multiply(rules, part.dust, cost),
    )


def multiply(rules: Rules, figure: int | Fraction, multiplier: Fraction) -> int:
    """Multiply a figure, and round to the nearest whole number. A ruling says where halves go."""
    denominator = figure.denominator * multiplier.denominator
    whole, rest = divmod(figure.numerator * multiplier.numerator, denominator)
    rounds_up = rules.chose("halves", "up") if 2 * rest == denominator else 2 * rest > denominator
    return whole + 1 if rounds_up else whole


def discount(rules: Rules, multiplier: Fraction, upgrades: Sequence[Upgrade]) -> Fraction:
    """A multiplier of space, power or cost, after Limited Shots has reduced it."""
    scales = [upgrade.scale for upgrade in upgrades if upgrade.scale != 1]
    if scales and rules.chose("limited_shots", "subtracts"):
        return max(ZERO, multiplier - sum(1 - scale for scale in scales))
    return math.prod(scales, start=multiplier)
