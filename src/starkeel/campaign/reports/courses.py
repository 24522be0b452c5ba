"""Forecasts of the courses that a player is likely to try, for a page that can ask no questions."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from starkeel.campaign.reports.contents import forecast_data
from starkeel.core.campaign.records import Square
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values

MOST_FORECASTS = 100
FEWEST_FORECASTS = 6
SHIPS_FORECAST = 3_000  # in all of the forecasts together, which keeps a large empire's page quick
STEERING = ("course", "halt")


def likely_courses(world: World, name: str, orders: Values) -> Iterator[dict[str, Any]]:
    """Forecasts of some valid orders with other courses. In each, every fleet tries one.

    In the first they keep the courses that they have, and in the second they halt. Then they go to
    each system, the nearest first, and then to each two in turn.
    """
    unsteered = _steered(orders, {})
    first = forecast_data(world, name, unsteered)
    yield first

    courses = {each["fleet"]: _courses_from(world, each["place"]) for each in first["voyages"]}
    ships = len(world.empires[name].ships)
    count = max(FEWEST_FORECASTS, min(MOST_FORECASTS, SHIPS_FORECAST // max(1, ships)))
    for stops in itertools.islice(zip(*courses.values(), strict=True), count):
        tried = dict(zip(courses, stops, strict=True))
        yield forecast_data(world, name, _steered(orders, tried))


def _courses_from(world: World, start: Square) -> Iterator[list[str]]:
    nearest = sorted(world.systems, key=lambda name: math.dist(start, world.systems[name].place))
    yield []
    for name in nearest:
        yield [name]
    for pair in itertools.permutations(nearest, 2):
        yield list(pair)


def _steered(orders: Values, courses: dict[str, list[str]]) -> dict[str, Any]:
    """The orders, with these courses in place of all that they give."""
    fleets = {}
    for fleet, own in orders.get("fleets", {}).items():
        fleets[fleet] = {key: value for key, value in own.items() if key not in STEERING}
    for fleet, stops in courses.items():
        fleets[fleet] = fleets.get(fleet, {}) | {"course": stops}
    return {**orders, "fleets": fleets}
