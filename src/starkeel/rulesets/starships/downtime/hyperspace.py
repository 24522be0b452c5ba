"""A trip: the best navigator calculates it, and the ships keep to the pace of the slowest."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import (
    Berth,
    Choice,
    Refused,
    Remedy,
    Table,
    Values,
    Whole,
    count_of,
    join_words,
    percent,
)
from starkeel.kit.campaign import ActivityForecast, ActivityResult
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.battle.rules.stations import TRIP_ROUNDS, TRIP_SUCCESSES
from starkeel.rulesets.starships.catalog import PartKind, Skill
from starkeel.rulesets.starships.design.idle_parts import USEFUL_DRIVES
from starkeel.rulesets.starships.design.parts import parse_rating
from starkeel.rulesets.starships.downtime import life_support
from starkeel.rulesets.starships.downtime.common import (
    MODIFIER,
    best_at,
    chance_to_pass,
    duration,
    parts_aboard,
    roll_check,
)

FIELDS = (
    Whole("hours", "how long it takes with a x1 drive", low=1, high=100_000),
    Choice("route", "the age of the route data", options=["day", "week", "month", "older", "none"]),
    Whole("tries", "calculations before giving up", low=1, high=100, default=5),
    MODIFIER,
)


class TripPlan(NamedTuple):
    navigator: str
    bonus: int
    dc: int
    rating: Fraction
    hours: int  # in hyperspace
    retry: int  # hours lost after a failed calculation

    @property
    def chance(self) -> Fraction:
        """The chance that one calculation succeeds."""
        each = chance_to_pass(self.bonus, self.dc)
        chance = Fraction(0)
        for passed in range(TRIP_SUCCESSES, TRIP_ROUNDS + 1):
            failed = TRIP_ROUNDS - passed
            chance += math.comb(TRIP_ROUNDS, passed) * each**passed * (1 - each) ** failed
        return chance


def working_rating(berth: Berth) -> Fraction | None:
    """The rating of the ship's fastest drive that works. Damage takes out the fastest."""
    if berth.design["ground"] != "no":
        return None
    ratings = []
    for drive in parts_aboard(berth, PartKind.HYPERDRIVE):
        ratings += [parse_rating(drive.options["rating"])] * min(USEFUL_DRIVES, drive.copies)
    ratings.sort()
    if "hyperdrive" in berth.placement["damaged"]:
        ratings = ratings[1:]
    return ratings[0] if ratings else None


def refuse_ships(berths: Sequence[Berth], unfit: Sequence[str], lack: str) -> None:
    """Refuse the trip if any ships are named as lacking something."""
    if not unfit:
        return
    remedy = None
    if len(unfit) < len(berths):
        remedy = Remedy("To choose the ships that go", {"ships": None})
    verb = "has" if len(unfit) == 1 else "have"
    raise Refused(f"{join_words(unfit)} {verb} no {lack}.", remedy=remedy)


def plan_trip(berths: Sequence[Berth], values: Values) -> TripPlan:
    stranded = [berth.name for berth in berths if working_rating(berth) is None]
    refuse_ships(berths, stranded, "working hyperdrive")
    empty = [berth.name for berth in berths if not berth.placement["people_aboard"]]
    refuse_ships(berths, empty, "one aboard")

    rules = berths[0].design.rules
    navigator, skill = best_at(berths, Station.NAVIGATION, Skill.ASTROGATION)
    bonus = skill + values["modifier"]
    slowest = max(working_rating(berth) or Fraction(0) for berth in berths)
    plan = TripPlan(
        navigator=navigator,
        bonus=bonus,
        dc=rules.ruling("route_data")[values["route"]],
        rating=slowest,
        hours=math.ceil(values["hours"] * slowest),
        retry=rules.ruling("astrogation_retry"),
    )
    if not plan.chance:
        raise Refused(
            f"{navigator} has Astrogation {bonus:+}, and cannot reach DC {plan.dc}. "
            "The trip needs newer route data."
        )
    return plan


def forecast(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    plan = plan_trip(berths, values)
    tries = values["tries"]
    longest = plan.hours
    if plan.chance < 1:
        longest += plan.retry * (tries - 1)

    base_hours = count_of(values["hours"], "hour")
    length = f"{base_hours} at x{plan.rating} is {duration(plan.hours)} in hyperspace."
    overall = 1 - (1 - plan.chance) ** tries
    odds = (
        f"{plan.navigator} rolls Astrogation {plan.bonus:+} against DC {plan.dc}, "
        f"and needs {TRIP_SUCCESSES} of {TRIP_ROUNDS} checks: {percent(plan.chance)} a try, "
        f"and {percent(overall)} in {count_of(tries, 'try', 'tries')}, "
        f"{duration(plan.retry)} apart."
    )
    return ActivityForecast([length, odds], life_support.dangers(berths, plan.hours, longest))


def try_calculation(table: Table, plan: TripPlan) -> tuple[bool, str]:
    """Roll checks until the try is settled. Return whether it succeeds, and the checks in words."""
    checks = []
    passed = 0
    failed = 0
    while passed < TRIP_SUCCESSES and failed <= TRIP_ROUNDS - TRIP_SUCCESSES:
        passes, roll = roll_check(table, plan.navigator, "Astrogation check", plan.bonus, plan.dc)
        if passes:
            passed += 1
        else:
            failed += 1
        checks.append(roll)
    words = f"{', '.join(checks)}: {count_of(passed, 'success', 'successes')}"
    return passed >= TRIP_SUCCESSES, words


def travel(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    plan = plan_trip(berths, values)
    lines = []
    hours = 0
    jumps = False

    # The navigator tries until a calculation succeeds, or nobody is left alive.
    for failures in range(values["tries"]):
        hours = plan.retry * failures
        if all(life_support.runs_out(berth, hours) for berth in berths):
            break
        jumps, checks = try_calculation(table, plan)
        lines.append(f"Try {failures + 1}: {checks}.")
        if jumps:
            hours += plan.hours
            break

    lines += life_support.deaths(berths, hours)
    if jumps:
        lines.append(f"The trip ends after {duration(hours)}.")
    else:
        lines.append(f"No jump is made. Time lost: {duration(hours)}.")
    after = [life_support.pass_time(berth, hours) for berth in berths]
    return ActivityResult(after, lines, hours=hours)
