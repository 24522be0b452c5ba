"""The standing orders of these rules, and the values of them that are worth trying."""

from collections.abc import Sequence

from starkeel.kit import Berth, PlanOptions, Rules, Whole
from starkeel.kit.plane import MAX_DISTANCE, PLANE_ORDERS, plane_plan_options
from starkeel.rulesets.loe.battle.muster import outfit_of

LAUNCH_RANGE = Whole(
    "launch_range",
    "keep the planes aboard until an enemy is this near",
    high=MAX_DISTANCE,
    usual=range(8, 25, 4),
    default=None,
)
STANDING_ORDERS = (*PLANE_ORDERS, LAUNCH_RANGE)


def plan_options(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> PlanOptions:
    own_ranges = gun_ranges([berth])
    enemy_ranges = gun_ranges(enemies)
    several_enemies = len(enemies) > 1 or any(map(is_carrier, enemies))
    options = plane_plan_options(own_ranges, enemy_ranges, several_enemies, True)
    if own_ranges and enemy_ranges:
        # All move at once, so a ship that keeps this far off has an oncoming enemy just in range.
        giving_ground = max(own_ranges) + berth.design.evaluation["move"]
        options["range"] = [*options["range"], giving_ground]
    if is_carrier(berth):
        # It may keep out of range, and may hold its planes until they can strike at once.
        plane = rules.ruling("plane")
        strike_range = plane["move"] + plane["range"]
        out_of_range = max(enemy_ranges, default=0) + plane["move"]
        options["range"] = [out_of_range, *options.get("range", ())]
        options["launch_range"] = [MAX_DISTANCE, strike_range, strike_range + plane["move"]]
    return {key: list(dict.fromkeys(values)) for key, values in options.items()}


def gun_ranges(berths: Sequence[Berth]) -> set[int]:
    return {battery.range for berth in berths for battery in outfit_of(berth.design).batteries}


def is_carrier(berth: Berth) -> bool:
    return any(outfit_of(berth.design).planes.values())
