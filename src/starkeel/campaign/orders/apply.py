"""Carrying out an empire's orders for a year."""

import contextlib
from collections.abc import Iterator
from typing import Any

from starkeel.campaign.orders.forms import check_buildable, order_fields, read_course, write_duties
from starkeel.core import limits
from starkeel.core.campaign.records import BuildOrder, CampaignFleet, CampaignShip, Empire
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Values, read_table, write_table
from starkeel.core.text.words import fold, match_name
from starkeel.referee.orders.ship_orders import STANDING_ORDERS, standing_orders_field


def apply_orders(world: World, name: str, typed: Values) -> dict[str, Any]:
    """Carry out all but the stances. Returns the orders as plain data, under their proper names."""
    empire = world.empires[name]
    fields = order_fields(world, empire, typed)
    values = read_table(fields, typed)
    ship_orders = _without_blanks(values["ships"] or {})
    fleet_orders = _without_blanks(values["fleets"] or {})
    navy = Navy(world, empire)

    # Ships change fleets first, so that a new fleet can be given orders.
    for ship, orders in ship_orders.items():
        if orders["fleet"]:
            with _errors_about("ships", ship), under_key("fleet"):
                navy.detach(ship, orders["fleet"])

    # The fleets that join others go last.
    for fleet in sorted(fleet_orders, key=lambda fleet: bool(fleet_orders[fleet]["join"])):
        with _errors_about("fleets", fleet):
            navy.command(fleet, fleet_orders[fleet])

    # A ship carries out the rule system's own orders before any is scrapped.
    for ship, orders in ship_orders.items():
        with _errors_about("ships", ship):
            world.campaign_rules.obey(world, *navy.ships[ship], orders)
    for ship, orders in ship_orders.items():
        if orders["scrap"]:
            navy.scrap(ship)

    _change_queue(world, empire, values)

    understood = write_table(fields, values)
    for table in understood.keys() & {"ships", "fleets"}:
        understood[table] = _without_blanks(understood[table])
    return _without_blanks(understood)


def _without_blanks(table: Values) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


@contextlib.contextmanager
def _errors_about(table: str, name: str) -> Iterator[None]:
    """Name the ship or fleet in any error that the block raises."""
    try:
        yield
    except Unusable as error:
        message = f"{name}: {error.message}"
        raise Unusable(message, table, name, *error.path, remedy=error.remedy) from None


class Navy:
    """An empire's ships and fleets by name, while its orders move them about."""

    def __init__(self, world: World, empire: Empire) -> None:
        self.world = world
        self.empire = empire
        self.ships = empire.ships
        self.fleets = {fold(fleet.name): fleet for fleet in empire.fleets}

    def detach(self, ship_name: str, fleet_name: str) -> None:
        """Move a ship to another fleet. A new fleet starts with the standing orders of the old."""
        fleet, ship = self.ships[ship_name]
        if fold(fleet_name) not in self.fleets:
            new_fleet = self.empire.new_fleet(fleet.place, fleet_name)
            new_fleet.orders = dict(fleet.orders)
            self.fleets[fold(fleet_name)] = new_fleet
        self._transfer(fleet, ship, self._fleet_beside(fleet, fleet_name))

    def command(self, name: str, orders: Values) -> None:
        """Give a fleet its orders. They are passed over if all of its ships have left it."""
        fleet = self.fleets.get(fold(name))
        if fleet is None:
            return
        if orders["course"] and (orders["halt"] or orders["join"]):
            raise Unusable("a fleet that halts or joins another takes no course")

        if orders["halt"] or orders["course"] is not None:
            with under_key("course"):
                fleet.course = read_course(self.world, orders["course"])
        fleet.duties.update(write_duties(self.world, orders))
        standing_orders = standing_orders_field(self.world.rules.ruleset)
        fleet.orders.update(standing_orders.write(orders[STANDING_ORDERS] or {}))

        if orders["join"]:
            with under_key("join"):
                other = self._fleet_beside(fleet, orders["join"])
            not_aboard = [ship for ship in fleet.ships if not ship.carrier]
            for ship in not_aboard:
                self._transfer(fleet, ship, other)

    def scrap(self, name: str) -> None:
        """Break a ship up, after letting go of what it carries."""
        fleet, ship = self.ships[name]
        for other in fleet.ships:
            if other.carrier == name:
                other.carrier = ""
        self.world.remove_ship(fleet, ship)
        self.world.tell(self.empire.name, name, "scrapped")

    def _fleet_beside(self, fleet: CampaignFleet, name: str) -> CampaignFleet:
        """The fleet of this name, which must be in the same square."""
        if fold(name) not in self.fleets:
            name = match_name(name, (each.name for each in self.fleets.values()), "fleet of yours")
        other = self.fleets[fold(name)]
        if other.place != fleet.place:
            here = self.world.square_name(fleet.place)
            there = self.world.square_name(other.place)
            raise Unusable(f"it is at {here}, and {other.name} is at {there}")
        return other

    def _transfer(self, fleet: CampaignFleet, ship: CampaignShip, to: CampaignFleet) -> None:
        for moved in self.world.transfer(fleet, ship, to):
            self.ships[moved.name] = (to, moved)
        if not fleet.ships:
            del self.fleets[fold(fleet.name)]


def _change_queue(world: World, empire: Empire, values: Values) -> None:
    if values["clear_queue"]:
        empire.queue = []
    for index, line in enumerate(values["build"] or ()):
        with under_key("build", index):
            check_buildable(world, empire, line["class"])
            length = len(empire.queue) + line["count"]
            limits.at_most(limits.LINES, length, "ships in a build queue")
            empire.queue += [BuildOrder(line["class"], line["at"], line["name"])] * line["count"]
