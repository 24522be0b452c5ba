"""The standing orders of these rules, and the values of them that are worth trying."""

from collections.abc import Sequence

from starkeel.kit import Berth, Choice, Flag, PlanOptions, Rules, Whole
from starkeel.kit.plane import MAX_DISTANCE, PLANE_ORDERS, plane_plan_options
from starkeel.rulesets.sphere.battle.muster import berth_outfit
from starkeel.rulesets.sphere.battle.state import Weapon
from starkeel.rulesets.sphere.catalog import DamageType

DEFEND = Choice(
    "defend",
    "which guns fire on missiles; the handy ones are accurate, quick and never run out",
    options=["handy", "all", "none"],
    default=None,
)
KEEP_STILL = Flag("keep_still", "a sniper stops as soon as its target is in range", default=None)
SAVE_SHOTS = Flag(
    "save_shots", "keep scarce shots for the kind of enemy that it is after", default=None
)
LAUNCH_RANGE = Whole(
    "launch_range",
    "a vehicle stays aboard until an enemy is this near",
    high=MAX_DISTANCE,
    usual=range(6, 25, 6),
    default=None,
)
STANDING_ORDERS = (*PLANE_ORDERS, DEFEND, KEEP_STILL, SAVE_SHOTS, LAUNCH_RANGE)


def plan_options(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> PlanOptions:
    outfit = berth_outfit(berth)
    weapons = weapons_of([berth])
    enemy_weapons = weapons_of(enemies)
    own_ranges = {weapon.range for weapon in weapons}
    enemy_ranges = {weapon.range for weapon in enemy_weapons}
    options = plane_plan_options(own_ranges, enemy_ranges, len(enemies) > 1, True)

    if weapons:
        # All move at once, so a unit that keeps this far off has an oncoming enemy just in range.
        enemy_speed = max((berth_outfit(enemy).stats["speed"] for enemy in enemies), default=0)
        giving_ground = min(MAX_DISTANCE, max(own_ranges) + max(1, enemy_speed))
        point_blank = rules.ruling("point_blank", matters=False)
        options["range"] = list(dict.fromkeys([*options["range"], giving_ground, point_blank]))

    has_guns = any(weapon.kind != DamageType.MISSILE for weapon in weapons)
    if has_guns and any(weapon.kind == DamageType.MISSILE for weapon in enemy_weapons):
        options["defend"] = ["all", "none"]
    if outfit.build.sniping_range >= 0:
        options["keep_still"] = [True, False]
    if outfit.build.on_batteries or any(weapon.limited for weapon in weapons):
        options["save_shots"] = [False, True]
    if weapons and berth.placement.get("aboard"):
        strike_range = max(own_ranges) + outfit.stats["speed"]
        options["launch_range"] = [min(MAX_DISTANCE, max(1, strike_range))]
    return options


def weapons_of(berths: Sequence[Berth]) -> set[Weapon]:
    return {loaded.weapon for berth in berths for loaded in berth_outfit(berth).weapons}
