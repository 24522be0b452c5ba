"""What an empire may order in a year, as Fields."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from starkeel.campaign.state.designs import design_named, register_class
from starkeel.core import limits
from starkeel.core.campaign.records import STANCES, Empire, Square
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import (
    Choice,
    Field,
    Flag,
    Group,
    Several,
    Text,
    Values,
    Whole,
    read_field,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name
from starkeel.referee.orders.ship_orders import standing_orders_field

MOST_REQUESTS = 10  # of one empire in a year
LONGEST_REQUEST = 2_000
MAP_EDGE = 10_000  # in squares from the middle
X = Whole("x", "squares east", low=-MAP_EDGE, high=MAP_EDGE)
Y = Whole("y", "squares north", low=-MAP_EDGE, high=MAP_EDGE)
SQUARE = re.compile(r"[(\[]?\s*([+-]?\d+)\s*,\s*([+-]?\d+)\s*[)\]]?")  # such as (4, -2)


class Course(Several):
    """A list of systems and squares, in which a pair of numbers such as [4, -2] is one square."""

    def read(self, raw: object) -> tuple[Any, ...]:
        points = raw if isinstance(raw, list | tuple) and not _is_square(raw) else [raw]
        texts = [f"{point[0]}, {point[1]}" if _is_square(point) else point for point in points]
        return super().read(texts)


def _is_square(raw: object) -> TypeGuard[Sequence[int]]:
    return isinstance(raw, list | tuple) and [type(each) for each in raw] == [int, int]


class Requests(Several):
    """A list of free text, without blanks or repeats."""

    def read(self, raw: object) -> tuple[Any, ...]:
        requests = tuple(text for text in dict.fromkeys(super().read(raw)) if text)
        limits.at_most(MOST_REQUESTS, len(requests), "requests in a year")
        return requests


class ShipyardChoice(Choice):
    def read(self, raw: object) -> str:
        return match_name(Text(self.key).read(raw), map(str, self.options), "shipyard of yours")


class OrdersByName(Group):
    """A table of orders for each ship or for each fleet, as its key says."""

    def read(self, raw: object) -> dict[str, Any]:
        if isinstance(raw, Mapping):
            names = Names(field.key for field in self.fields)
            for typed in raw:
                with under_key(typed):
                    names.match(typed, f"{self.key.removesuffix('s')} of yours")
        return super().read(raw)


COURSE = Course(
    "course",
    'systems or squares, such as "4, -2", to go to in turn',
    each=Text("course"),
    default=None,
)
CLASSES = Several(
    "classes",
    "share codes of designs to build",
    each=Text("classes", longest=limits.TEXT_LENGTH),
    default=None,
)
REQUESTS = Requests(
    "requests",
    "to the referee, in your own words, such as for research or a colony",
    each=Text("request", longest=LONGEST_REQUEST),
    default=None,
)


def read_course(world: World, points: Sequence[str] | None) -> list[Square]:
    """The squares of a course that is typed as names of systems and pairs of numbers."""
    squares = []
    for point in points or ():
        numbers = SQUARE.fullmatch(point)
        if numbers and point not in world.systems:
            squares.append((X.read(numbers[1]), Y.read(numbers[2])))
        else:
            squares.append(world.system_named(point).place)
    return squares


def write_duties(world: World, values: Values) -> dict[str, Any]:
    """The duties that are given among a fleet's orders, as plain values."""
    given = [duty for duty in world.campaign_rules.DUTIES if values[duty.key] is not None]
    return {duty.key: duty.write(values[duty.key]) for duty in given}


def ship_fields(world: World) -> list[Field]:
    return [
        Text("fleet", "a fleet in its square to go to; a new name splits one off", default=None),
        *world.campaign_rules.SHIP_ORDERS,
        Flag("scrap", "break it up, for no return", default=None),
    ]


def fleet_fields(world: World) -> list[Field]:
    return [
        COURSE,
        Flag("halt", "give up its course", default=None),
        Text("join", "a fleet in its square to merge into", default=None),
        *(replace(duty, default=None) for duty in world.campaign_rules.DUTIES),
        replace(standing_orders_field(world.rules.ruleset), help="for its battles"),
    ]


def empire_fields(world: World, empire: Empire) -> list[Field]:
    """The orders that are for no one ship or fleet."""
    others = [name for name in world.empires if name != empire.name]
    stances = [Choice(name, options=STANCES, default=None) for name in others]
    stance_help = "one empire can make a war; an alliance takes both"

    systems = [system for system in world.systems.values() if system.owner == empire.name]
    build_line = [
        Choice("class", options=list(empire.classes)),
        ShipyardChoice("at", options=[system.name for system in systems if system.shipyard]),
        Whole("count", low=1, high=limits.LINES, usual=range(1, 11), default=1),
        Text("name", default=""),
    ]
    build = Group("build", fields=build_line)

    return [
        Several("build", "ships to add to the build queue", each=build, default=None),
        REQUESTS,
        Group("stances", stance_help, fields=stances, default=None),
        CLASSES,
        Flag("clear_queue", "empty the build queue first", default=None),
    ]


def order_fields(world: World, empire: Empire, typed: Values) -> list[Field]:
    """All that the empire may order, given what has been `typed` so far.

    The classes that the orders bring are registered in `world`, so that they can be built. The
    fleets that the orders split off can be given orders too.
    """
    _register_classes(world, empire, typed)

    ships_help = "what single ships do, before they move"
    ships = _orders_by_name("ships", ships_help, list(empire.ships), ship_fields(world))

    # A new fleet is spelled as it is first typed, and an old one as it was.
    ship_orders = read_field(ships, typed) or {}
    split_off = [orders["fleet"] for orders in ship_orders.values() if orders and orders["fleet"]]
    spellings = {fold(name): name for name in reversed(split_off)}
    spellings.update({fold(fleet.name): fleet.name for fleet in empire.fleets})
    fleets_help = "their orders last until changed"
    fleets = _orders_by_name("fleets", fleets_help, list(spellings.values()), fleet_fields(world))

    return [*empire_fields(world, empire), fleets, ships]


def names_in(table: Field) -> list[str]:
    """The fleets or the ships that one of the last two `order_fields` is for."""
    return [each.key for each in table.fields] if isinstance(table, Group) else []


def _orders_by_name(key: str, help: str, names: Sequence[str], fields: Sequence[Field]) -> Group:
    tables = [Group(name, fields=fields, default=None) for name in names]
    return OrdersByName(key, help, fields=tables, default=None)


def _register_classes(world: World, empire: Empire, typed: Values) -> None:
    for index, reference in enumerate(read_field(CLASSES, typed) or ()):
        with under_key(CLASSES.key, index):
            design = design_named(world, reference)
            register_class(world, empire, design.name, design)
            check_buildable(world, empire, match_name(design.name, empire.classes, "class"))


def check_buildable(world: World, empire: Empire, class_name: str) -> None:
    errors = world.as_built(empire, class_name).evaluation.errors
    if errors:
        reasons = " ".join(error.message for error in errors)
        raise Unusable(f"{empire.name} cannot build {class_name}. {reasons}")
