"""What one part costs and weighs on a given ship."""

import functools
from fractions import Fraction

from starkeel.kit import Design, Number, Rules, memoized
from starkeel.rulesets.starships.catalog import Part, PartKind, Size
from starkeel.rulesets.starships.design.parts import FittedPart, parse_rating

MINIATURE_COST = 4
MINIATURE_TONS = Fraction(1, 2)
LUXURY = 2  # times the cost, tons and recharge
ROOT_SCALE = 10**12  # a cube root is irrational or whole, so twelve places settle any rounding


def cost_and_tons(design: Design, fitted: FittedPart, size: Size) -> tuple[Number, Number]:
    part = fitted.part
    options = fitted.options
    people = design["people"]
    cost = part.cost + part.cost_per_person * people
    tons = int_if_whole(part.tons)
    if part.tons_per_person or part.tons_per_person_week:
        each = int_if_whole(part.tons_per_person) + part.tons_per_person_week * design["weeks"]
        tons += people * each

    if part.kind == PartKind.HYPERDRIVE:
        added_cost, added_tons = drive_figures(
            design.rules, part.name, part.level, options["rating"], size.max_tonnage
        )
        cost = round_half_up(cost + added_cost)
        tons = round_half_up(tons + added_tons)
        if options["miniaturized"]:
            cost *= MINIATURE_COST
            tons *= MINIATURE_TONS
    elif part.kind == PartKind.WEAPON:
        cost += weapon_options_cost(design.rules, fitted)
    elif options.get("luxury"):
        cost *= LUXURY
        tons *= LUXURY
    return cost, tons


@memoized
def drive_figures(
    rules: Rules, name: str, level: int, rating: str, size_tonnage: int
) -> tuple[Number, Number]:
    """What a hyperdrive's rating and the ship's size add to its cost and its tons."""
    part = rules.row(Part, name, level)
    root = cube_root(size_tonnage)
    multiplier = parse_rating(rating)
    cost = part.size_cost * root / multiplier**2
    tons = part.size_tons * root + part.rating_tons / multiplier
    return cost, tons


def weapon_options_cost(rules: Rules, weapon: FittedPart) -> int:
    # How many times each option's price is paid
    counts = dict(weapon.options)
    counts["turret"] = weapon.options["mount"] == "turret"
    counts["fire_control"] = weapon.options["fire_control"] ** 2

    has_options = counts["turret"] or len(weapon.notes) > 1
    prices = rules.ruling("weapon_options", matters=has_options)
    return sum(price * counts[option] for option, price in prices.items())


def recharge_cost(design: Design, life_support: FittedPart) -> Number:
    cost: Number = life_support.part.recharge * design["people"] * design["weeks"]
    return cost * LUXURY if life_support.options["luxury"] else cost


@functools.lru_cache(maxsize=64)
def cube_root(number: int) -> Fraction:
    """The cube root to twelve places, rounded down, and the same on every machine."""
    cube = number * ROOT_SCALE**3

    # Set each binary digit of the root, from the highest, if it does not make the root too large.
    root = 0
    for digit in range(cube.bit_length() // 3, -1, -1):
        larger = root + 2**digit
        if larger**3 <= cube:
            root = larger
    return Fraction(root, ROOT_SCALE)


def round_half_up(amount: Number) -> int:
    return (2 * amount.numerator + amount.denominator) // (2 * amount.denominator)


def int_if_whole(number: Number) -> Number:
    """Sums of ints are far quicker than sums of Fractions."""
    return number.numerator if number.denominator == 1 else number
