"""The whole state of a campaign at one moment."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from starkeel.core.caching import Memo
from starkeel.core.campaign.records import (
    ALLIED,
    HOSTILE,
    NEUTRAL,
    CampaignBattle,
    CampaignFleet,
    CampaignShip,
    Decision,
    Empire,
    NewsItem,
    Payment,
    Rename,
    Square,
    StarSystem,
)
from starkeel.core.campaign.rules import CampaignRules
from starkeel.core.fields import Field, read_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.orders import with_orders
from starkeel.core.text.names import Names


@dataclass
class World:
    """`year` is the year that is due. Once the fleets have `moved`, it waits for its battles.

    Campaign files store these fields by name.
    """

    rules: Rules
    year: int = 1
    moved: bool = False
    systems: dict[str, StarSystem] = field(default_factory=dict)
    empires: dict[str, Empire] = field(default_factory=dict)
    designs: list[str] = field(default_factory=list)  # as JSON
    clashes: list[CampaignBattle] = field(default_factory=list)  # this year's battles
    news: list[NewsItem] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    decisions_listed: int = 0  # so far, which is the number of the last
    memo: Memo = field(default_factory=Memo, compare=False)  # what follows from designs and records

    @cached_property
    def campaign_rules(self) -> CampaignRules["World"]:
        ruleset = self.rules.ruleset
        module: CampaignRules[World] = ruleset.module(ruleset.campaign)
        return module

    @cached_property
    def _systems_by_square(self) -> dict[Square, StarSystem]:
        return {system.place: system for system in self.systems.values()}

    @cached_property
    def _system_names(self) -> Names:
        return Names(self.systems)

    def forget(self) -> None:
        """Drop all that has been worked out. Call this after changing a system or a record."""
        self.memo.clear()
        vars(self).pop("_systems_by_square", None)
        vars(self).pop("_system_names", None)

    @property
    def fleets(self) -> Iterator[CampaignFleet]:
        """Every empire's fleets. A loop over them may found and disband fleets."""
        for empire in self.empires.values():
            yield from list(empire.fleets)

    @property
    def ship_count(self) -> int:
        return sum(len(fleet.ships) for fleet in self.fleets)

    def squares(self) -> dict[Square, list[CampaignFleet]]:
        """The fleets in each occupied square. The squares' order hints at nobody's fleets."""
        found: dict[Square, list[CampaignFleet]] = {}
        for fleet in self.fleets:
            found.setdefault(fleet.place, []).append(fleet)
        return dict(sorted(found.items()))

    def system_at(self, place: Square) -> StarSystem | None:
        return self._systems_by_square.get(place)

    def system_named(self, typed: str) -> StarSystem:
        return self.systems[self._system_names.match(typed, "system")]

    def empire_keyed(self, key: str) -> Empire:
        return next(empire for empire in self.empires.values() if empire.key == key)

    def square_name(self, place: Square) -> str:
        system = self.system_at(place)
        return system.name if system else f"({place[0]}, {place[1]})"

    def stance(self, one: str, other: str) -> str:
        """How two empires stand. It takes one to make a war, and two to make an alliance."""
        if not one or not other:  # a system that nobody holds
            return NEUTRAL
        if one == other:
            return ALLIED
        both = {
            self.empires[one].stances.get(other, NEUTRAL),
            self.empires[other].stances.get(one, NEUTRAL),
        }
        if HOSTILE in both:
            return HOSTILE
        return ALLIED if both == {ALLIED} else NEUTRAL

    def keep(self, design: Design) -> int:
        """Add a design to `designs`, unless it is there already, and return its number."""
        text = json.dumps(design.write())
        if text not in self.designs:
            self.designs.append(text)
        return self.designs.index(text)

    def design(self, number: int) -> Design:
        return self.memo.recall(("design", number), self._read_design, number)

    def _read_design(self, number: int) -> Design:
        return Design.read(self.rules, json.loads(self.designs[number]))

    def placement(self, number: int) -> Sequence[Field]:
        """The fields that give the condition of a ship of this design."""
        design = self.design(number)
        return self.memo.recall(("placement", number), self.rules.ruleset.placement, design)

    def as_built(self, empire: Empire, kind: str) -> Design:
        """The design of a class, with its empire's record in place of the one that it claims."""
        number = empire.classes[kind]
        record = self.campaign_rules.RECORD
        return self.memo.recall(
            ("class", empire.name, number),
            lambda: self.design(number).but(**{record.key: record.read(empire.record)}),
        )

    def number_as_built(self, empire: Empire, kind: str) -> int:
        """The number of the design that a ship of this class gets if it is built now."""
        key = ("built", empire.name, empire.classes[kind])
        return self.memo.recall(key, self.keep, self.as_built(empire, kind))

    def _with_crew(self, owner: str, number: int) -> Design:
        record = self.campaign_rules.RECORD.read(self.empires[owner].record)
        return self.campaign_rules.crewed(self.design(number), record)

    def berth(self, fleet: CampaignFleet, ship: CampaignShip, **condition: Any) -> Berth:
        """The ship as it would go into battle. Values in `condition` replace its own."""
        key = ("crewed", fleet.owner, ship.design)
        design = self.memo.recall(key, self._with_crew, fleet.owner, ship.design)
        fleet_orders = {
            order.key: order.read(fleet.orders[order.key])
            for order in self.rules.ruleset.standing_orders
            if order.key in fleet.orders
        }
        placement = read_table(self.placement(ship.design), ship.condition | condition)
        orders = with_orders(self.rules.ruleset.standing_orders, design["orders"], fleet_orders)
        return Berth(ship.name, design, orders, placement)

    def commission(self, fleet: CampaignFleet, name: str, kind: str) -> None:
        """Add a new ship of one of its owner's classes to a fleet."""
        design = self.number_as_built(self.empires[fleet.owner], kind)
        ship = CampaignShip(name, kind, design)
        fleet.ships.append(ship)
        self.campaign_rules.complete(self, fleet, ship)

    def remove_ship(self, fleet: CampaignFleet, ship: CampaignShip) -> list[CampaignShip]:
        """Take a ship and those aboard it out of their fleet, and return them.

        A fleet that is left empty is disbanded.
        """
        gone = [ship, *(other for other in fleet.ships if other.carrier == ship.name)]
        fleet.ships = [
            other for other in fleet.ships if other is not ship and other.carrier != ship.name
        ]
        ship.carrier = ""
        if not fleet.ships:
            owner = self.empires[fleet.owner]
            owner.fleets = [other for other in owner.fleets if other is not fleet]
        return gone

    def transfer(
        self, fleet: CampaignFleet, ship: CampaignShip, to: CampaignFleet
    ) -> list[CampaignShip]:
        """Move a ship and those aboard it to another fleet, and return them.

        A name that the new owner uses already gets a number.
        """
        if to is fleet:
            return []
        moved = self.remove_ship(fleet, ship)
        if to.owner != fleet.owner:
            names = Names(self.empires[to.owner].ships)
            for each in moved:
                each.name = names.claim(each.name)
        for captive in moved[1:]:
            captive.carrier = ship.name
        to.ships += moved
        return moved

    def pay(self, empire: str, currency: str, amount: int, reason: str) -> None:
        """Add a line to an empire's ledger. Income is positive."""
        if amount:
            self.empires[empire].ledger.append(Payment(self.year, currency, amount, reason))

    def tell(self, empire: str, subject: str, text: str, omen: str = "") -> None:
        """Add to an empire's news. The `omen` is how a forecast would warn of it."""
        self.news.append(NewsItem(empire, subject, text, omen))
