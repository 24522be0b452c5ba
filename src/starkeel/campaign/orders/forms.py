"""An empire's orders for a year: what may be ordered, and carrying it out."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from starkeel.campaign.state.designs import design_named, register
from starkeel.core import limits
from starkeel.core.campaign.world import (
    STANCES,
    BuildOrder,
    CampaignFleet,
    CampaignShip,
    Empire,
    Square,
    World,
)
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
    read_table,
    write_table,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, match_name
from starkeel.files.writing import to_toml, toml_key
from starkeel.referee.order_templates import ADVICE, choice_lines
from starkeel.referee.orders.ship_orders import STANDING_ORDERS, standing_orders_field
from starkeel.reports.formats import printable

EDGE = 10_000  # of the map, in squares from its middle
X, Y = (
    Whole(axis, way, low=-EDGE, high=EDGE)
    for axis, way in (("x", "squares east"), ("y", "squares north"))
)
CLASSES = Several(
    "classes",
    "share codes of designs to build",
    each=Text("classes", longest=limits.TEXT_LENGTH),
    default=None,
)


class Course(Several):
    """A pair of numbers, such as [4, -2], is one square."""

    def read(self, raw: object) -> tuple[Any, ...]:
        points = raw if isinstance(raw, list | tuple) and not _is_square(raw) else [raw]
        return super().read(
            [f"{point[0]}, {point[1]}" if _is_square(point) else point for point in points]
        )


def _is_square(raw: object) -> TypeGuard[Sequence[int]]:
    return isinstance(raw, list | tuple) and [type(each) for each in raw] == [int, int]


COURSE = Course(
    "course",
    'systems or squares, such as "4, -2", to go to in turn',
    each=Text("course"),
    default=None,
)


class Shipyard(Choice):
    def read(self, raw: object) -> str:
        return match_name(Text(self.key).read(raw), map(str, self.options), "shipyard of yours")


class OrdersByName(Group):
    """A table of orders for each of some ships or fleets, as its key says."""

    def read(self, raw: object) -> dict[str, Any]:
        names = Names(field.key for field in self.fields)
        for typed in raw if isinstance(raw, Mapping) else ():
            with under_key(typed):
                names.match(typed, f"{self.key.removesuffix('s')} of yours")
        return super().read(raw)


def place_named(world: World, typed: str) -> Square:
    if typed not in world.systems and (
        found := re.fullmatch(r"[(\[]?\s*([+-]?\d+)\s*,\s*([+-]?\d+)\s*[)\]]?", typed)
    ):
        return X.read(found[1]), Y.read(found[2])
    return world.system_named(typed).place


def _for_each(key: str, help: str, names: Sequence[str], fields: Sequence[Field]) -> Group:
    return OrdersByName(
        key, help, fields=[Group(name, fields=fields, default=None) for name in names], default=None
    )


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


def order_fields(world: World, empire: Empire, typed: Values) -> list[Field]:
    """The classes that the orders bring are registered, and the fleets that they split off can be
    given orders.
    """
    for index, reference in enumerate(read_field(CLASSES, typed) or ()):
        with under_key(CLASSES.key, index):
            design = design_named(world, reference)
            register(world, empire, design.name, design)
            _check_legal(world, empire, match_name(design.name, empire.classes, "class"))
    ships = _for_each(
        "ships", "what single ships do, before they move", list(empire.ships), ship_fields(world)
    )
    split = [
        own["fleet"] for own in (read_field(ships, typed) or {}).values() if own and own["fleet"]
    ]
    fleets = {fold(name): name for name in [*split[::-1], *(fleet.name for fleet in empire.fleets)]}
    keel = [
        Choice("class", options=list(empire.classes)),
        Shipyard(
            "at",
            options=[
                s.name for s in world.systems.values() if s.owner == empire.name and s.shipyard
            ],
        ),
        Whole("count", low=1, high=limits.LINES, usual=range(1, 11), default=1),
        Text("name", default=""),
    ]
    stances = [
        Choice(name, options=STANCES, default=None) for name in world.empires if name != empire.name
    ]
    return [
        Group(
            "stances",
            "one empire can make a war; an alliance takes both",
            fields=stances,
            default=None,
        ),
        CLASSES,
        Flag("clear_queue", "empty the build queue first", default=None),
        Several(
            "build",
            "ships to add to the build queue",
            each=Group("build", fields=keel),
            default=None,
        ),
        _for_each(
            "fleets", "their orders last until changed", list(fleets.values()), fleet_fields(world)
        ),
        ships,
    ]


def _check_legal(world: World, empire: Empire, kind: str) -> None:
    if errors := world.as_built(empire, kind).evaluation.errors:
        raise Unusable(
            f"{empire.name} cannot build {kind}. {' '.join(error.message for error in errors)}"
        )


@contextlib.contextmanager
def _blaming(table: str, name: str) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise Unusable(f"{name}: {error.message}", table, name, *error.path) from None


def obey(world: World, name: str, typed: Values) -> dict[str, Any]:
    """Carry out all but the stances, and return the orders as plain data under their proper
    names.
    """
    empire = world.empires[name]
    fields = order_fields(world, empire, typed)
    values = read_table(fields, typed)
    ships, fleets = (
        {k: v for k, v in (values[table] or {}).items() if v} for table in ("ships", "fleets")
    )
    navy = Navy(world, empire)
    for ship, orders in ships.items():
        if orders["fleet"]:
            with _blaming("ships", ship), under_key("fleet"):
                navy.detach(ship, orders["fleet"])
    for fleet, orders in sorted(fleets.items(), key=lambda pair: bool(pair[1]["join"])):
        with _blaming("fleets", fleet):
            navy.command(fleet, orders)
    for ship, orders in ships.items():
        with _blaming("ships", ship):
            world.campaign_rules.obey(world, *navy.ships[ship], orders)
    for ship, orders in ships.items():
        if orders["scrap"]:
            navy.scrap(ship)
    _enqueue(world, empire, values)
    plain = write_table(fields, values)
    for table in plain.keys() & {"ships", "fleets"}:
        plain[table] = {key: orders for key, orders in plain[table].items() if orders}
    return {key: value for key, value in plain.items() if value}


class Navy:
    """An empire's ships and fleets by name, while its orders move them about."""

    def __init__(self, world: World, empire: Empire) -> None:
        self.world = world
        self.empire = empire
        self.ships = empire.ships
        self.fleets = {fold(fleet.name): fleet for fleet in empire.fleets}

    def detach(self, ship: str, to: str) -> None:
        """A new fleet starts with the standing orders of the old."""
        fleet, vessel = self.ships[ship]
        if fold(to) not in self.fleets:
            self.fleets[fold(to)] = self.empire.new_fleet(fleet.place, to)
            self.fleets[fold(to)].orders = dict(fleet.orders)
        self._transfer(fleet, vessel, self._beside(fleet, to))

    def command(self, name: str, orders: Values) -> None:
        """Orders to a fleet that all of its ships have left are passed over."""
        if not (fleet := self.fleets.get(fold(name))):
            return
        if orders["course"] and (orders["halt"] or orders["join"]):
            raise Unusable("a fleet that halts or joins another takes no course")
        if orders["halt"] or orders["course"] is not None:
            with under_key("course"):
                fleet.course = [place_named(self.world, typed) for typed in orders["course"] or ()]
        fleet.duties |= duties_in(self.world, orders)
        fleet.orders |= standing_orders_field(self.world.rules.ruleset).write(
            orders[STANDING_ORDERS] or {}
        )
        if orders["join"]:
            with under_key("join"):
                other = self._beside(fleet, orders["join"])
            for vessel in [vessel for vessel in fleet.ships if not vessel.carrier]:
                self._transfer(fleet, vessel, other)

    def scrap(self, ship: str) -> None:
        """What it carries is let go first."""
        fleet, vessel = self.ships[ship]
        for other in fleet.ships:
            if other.carrier == ship:
                other.carrier = ""
        self.world.remove_ship(fleet, vessel)
        self.world.tell(self.empire.name, ship, "scrapped")

    def _beside(self, fleet: CampaignFleet, name: str) -> CampaignFleet:
        """The fleet of this name, which must be in the same square."""
        if fold(name) not in self.fleets:
            name = match_name(name, (each.name for each in self.fleets.values()), "fleet of yours")
        other = self.fleets[fold(name)]
        square_name = self.world.square_name
        if other.place != fleet.place:
            raise Unusable(
                f"it is at {square_name(fleet.place)}, and {other.name} is at {square_name(other.place)}"
            )
        return other

    def _transfer(self, fleet: CampaignFleet, vessel: CampaignShip, to: CampaignFleet) -> None:
        self.ships |= {each.name: (to, each) for each in self.world.transfer(fleet, vessel, to)}
        if not fleet.ships:
            del self.fleets[fold(fleet.name)]


def duties_in(world: World, values: Values) -> dict[str, Any]:
    """Those that are given, as plain values."""
    return {
        duty.key: duty.write(values[duty.key])
        for duty in world.campaign_rules.DUTIES
        if values[duty.key] is not None
    }


def _enqueue(world: World, empire: Empire, values: Values) -> None:
    if values["clear_queue"]:
        empire.queue = []
    for index, line in enumerate(values["build"] or ()):
        with under_key("build", index):
            _check_legal(world, empire, line["class"])
            limits.at_most(
                limits.LINES, len(empire.queue) + line["count"], "ships in a build queue"
            )
            empire.queue += [BuildOrder(line["class"], line["at"], line["name"])] * line["count"]


def template(world: World, name: str, heading: Values) -> str:
    """As it stands it is valid, and orders nothing. `world` is the one that the empire knows."""
    empire = world.empires[name]
    advice = ADVICE.format(otherwise="stays as it is")
    lines = [
        advice,
        to_toml(heading).rstrip(),
        "",
        *choice_lines(order_fields(world, empire, {})[:-2], "", set()),
    ]
    for place, fleet in enumerate(empire.fleets):
        fields = fleet_fields(world)[: 1 if place else None]
        lines += ["", f"[fleets.{toml_key(fleet.name)}]", *choice_lines(fields, "", set())]
    for ship in list(empire.ships)[:1]:
        lines += [
            "",
            "## Any fleet or ship takes the orders of the first.",
            f"[ships.{toml_key(ship)}]",
        ]
        lines += choice_lines(ship_fields(world), "", set())
    return printable("\n".join(lines)) + "\n"
