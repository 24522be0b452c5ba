"""A trip: the best navigator calculates it, and the ships keep to the pace of the slowest."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import (
    Berth,
    Choice,
    Refused,
    Table,
    Values,
    Whole,
    count_of,
    join_words,
    percent,
    track_assumptions,
)
from starkeel.kit.campaign import ActivityForecast, ActivityResult
from starkeel.rulesets.starships import life_support
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Kind, Skill
from starkeel.rulesets.starships.crew import roster
from starkeel.rulesets.starships.design import rating_of
from starkeel.rulesets.starships.life_support import duration
from starkeel.rulesets.starships.stations import TRIP_ROUNDS, TRIP_SUCCESSES

DIE = 20
FIELDS = (
    Whole("hours", "how long it takes with a x1 drive", low=1, high=100_000),
    Choice("route", "the age of the route data", options=["day", "week", "month", "older", "none"]),
    Whole("tries", "calculations before giving up", low=1, high=100, default=5),
)


class Plan(NamedTuple):
    navigator: str
    bonus: int
    dc: int
    rating: Fraction
    hours: int  # in hyperspace
    retry: int  # hours lost after a failed calculation

    @property
    def chance(self) -> Fraction:
        """That one calculation succeeds."""
        each = Fraction(max(0, min(DIE, DIE + 1 + self.bonus - self.dc)), DIE)
        counts = range(TRIP_SUCCESSES, TRIP_ROUNDS + 1)
        return sum(
            (math.comb(TRIP_ROUNDS, n) * each**n * (1 - each) ** (TRIP_ROUNDS - n) for n in counts),
            Fraction(),
        )


def working_rating(berth: Berth) -> Fraction | None:
    """Of its fastest drive that works. Damage takes out the fastest."""
    drives = (
        life_support.fitted_as(berth, Kind.HYPERDRIVE) if berth.design["ground"] == "no" else []
    )
    ratings = sorted(rating_of(line) for line in drives for _ in range(min(2, line.copies)))
    working = ratings[1:] if "hyperdrive" in berth.placement["damaged"] else ratings
    return working[0] if working else None


def plan_of(berths: Sequence[Berth], values: Values) -> Plan:
    rules = berths[0].design.rules
    ratings = [working_rating(berth) for berth in berths]
    stranded = [berth.name for berth, rating in zip(berths, ratings, strict=True) if rating is None]
    empty = [berth.name for berth in berths if not berth.placement["people_aboard"]]
    for names, lack in ((stranded, "working hyperdrive"), (empty, "one aboard")):
        if names:
            others = " Choose the ships that go with --ship." if len(names) < len(berths) else ""
            raise Refused(
                f"{join_words(names)} {'has' if len(names) == 1 else 'have'} no {lack}.{others}"
            )
    with track_assumptions():
        posts = [(berth, post) for berth in berths for post in roster(berth.design)]
    navigators = [
        (f"{post.name or 'Crew'} of {berth.name}", post.skills[Skill.ASTROGATION])
        for berth, post in posts
        if Station.NAVIGATION in post.stations
    ]
    name, bonus = max(navigators, key=lambda navigator: navigator[1])
    rating = max(filter(None, ratings))
    dc = rules.ruling("route_data")[values["route"]]
    plan = Plan(
        name,
        bonus,
        dc,
        rating,
        math.ceil(values["hours"] * rating),
        rules.ruling("astrogation_retry"),
    )
    if not plan.chance:
        raise Refused(
            f"{name} has Astrogation {bonus:+}, and cannot reach DC {dc}. The trip needs newer route data."
        )
    return plan


def forecast(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    plan = plan_of(berths, values)
    tries = values["tries"]
    longest = plan.hours if plan.chance == 1 else plan.hours + plan.retry * (tries - 1)
    lines = [
        f"{count_of(values['hours'], 'hour')} at x{plan.rating} is {duration(plan.hours)} in hyperspace.",
        f"{plan.navigator} rolls Astrogation {plan.bonus:+} against DC {plan.dc}, and needs {TRIP_SUCCESSES} of "
        f"{TRIP_ROUNDS} checks: {percent(plan.chance)} a try, and {percent(1 - (1 - plan.chance) ** tries)} in "
        f"{count_of(tries, 'try', 'tries')}, {duration(plan.retry)} apart.",
    ]
    return ActivityForecast(lines, life_support.dangers(berths, plan.hours, longest))


def calculate(table: Table, plan: Plan) -> tuple[bool, str]:
    """One try, and its checks in words. It stops as soon as it is settled."""
    checks: list[str] = []
    passed = 0
    while passed < TRIP_SUCCESSES <= passed + TRIP_ROUNDS - len(checks):
        die = table.face(DIE)
        passed += die + plan.bonus >= plan.dc
        checks.append(f"[{die}]{plan.bonus:+} = {die + plan.bonus}")
    return (
        passed >= TRIP_SUCCESSES,
        f"{', '.join(checks)}: {count_of(passed, 'success', 'successes')}",
    )


def travel(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    plan = plan_of(berths, values)
    lines: list[str] = []
    hours = 0
    found = False
    while not found and len(lines) < values["tries"]:
        hours = plan.retry * len(lines)
        if all(life_support.runs_out(berth, hours) for berth in berths):
            break
        found, checks = calculate(table, plan)
        lines.append(f"Try {len(lines) + 1}: {checks}.")
    if found:
        hours += plan.hours
    ending = (
        f"The trip ends after {duration(hours)}."
        if found
        else f"No jump is made. Time lost: {duration(hours)}."
    )
    lines += [*life_support.deaths(berths, hours), ending]
    return ActivityResult(
        [life_support.after(berth, hours) for berth in berths], lines, hours=hours
    )
