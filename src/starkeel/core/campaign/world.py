"""What every campaign has: systems, empires, fleets and ledgers."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from starkeel.core.caching import Memo
from starkeel.core.fields import Field, read_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth
from starkeel.core.text.names import Names

if TYPE_CHECKING:
    from starkeel.core.campaign.rules import CampaignRules

Square = tuple[int, int]
ALLIED, NEUTRAL, HOSTILE = STANCES = ("allied", "neutral", "hostile")
THE_REFEREE = "The referee"  # the subject of a Notice of an edit
MOST_EMPIRES = 100
MOST_SYSTEMS = 10_000
MOST_SHIPS = 10_000


@dataclass
class StarSystem:
    """Its name, place and star are on every chart. The rest must be seen."""

    name: str
    place: Square
    star: bool = True
    living: bool = False
    shipyard: bool = False
    owner: str = ""
    population: str = ""


@dataclass
class CampaignShip:
    """A ship between battles. Its name is its own within its empire."""

    name: str
    kind: str  # its class
    design: int  # as built: a place in `World.designs`
    condition: dict[str, Any] = field(default_factory=dict)  # plain `placement` values
    marks: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' MARKS
    carrier: str = ""  # the ship of its fleet that it is aboard


@dataclass
class CampaignFleet:
    """A fleet on the map."""

    name: str
    owner: str
    place: Square
    ships: list[CampaignShip] = field(default_factory=list)
    course: list[Square] = field(default_factory=list)
    duties: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' DUTIES
    orders: dict[str, Any] = field(default_factory=dict)  # plain standing orders for battle
    track: list[Square] = field(default_factory=list)  # the squares that it has entered this year


class Payment(NamedTuple):
    year: int
    currency: str
    amount: int
    reason: str


class BuildOrder(NamedTuple):
    """One ship in a build queue."""

    kind: str
    system: str
    name: str = ""


@dataclass
class Empire:
    name: str
    record: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' RECORD
    income: dict[str, int] = field(default_factory=dict)
    stances: dict[str, str] = field(default_factory=dict)
    classes: dict[str, int] = field(default_factory=dict)  # places in `World.designs`
    queue: list[BuildOrder] = field(default_factory=list)
    fleets: list[CampaignFleet] = field(default_factory=list)
    ledger: list[Payment] = field(default_factory=list)
    # The fields of each system, as last seen
    charts: dict[str, dict[str, Any]] = field(default_factory=dict)
    ashore: dict[str, int] = field(default_factory=dict)  # its passengers who wait at each system
    first_name: str = ""  # if it has been renamed

    @property
    def key(self) -> str:
        """What its orders and its battles are filed under, whatever it is called now."""
        return self.first_name or self.name

    def balance(self, currency: str) -> int:
        return sum(payment.amount for payment in self.ledger if payment.currency == currency)

    @property
    def ships(self) -> dict[str, tuple[CampaignFleet, CampaignShip]]:
        """Made anew each time, so keep it through a loop."""
        return {ship.name: (fleet, ship) for fleet in self.fleets for ship in fleet.ships}

    def fleet_at(self, place: Square, name: str) -> CampaignFleet:
        """The fleet of this name at this place: a new one if there is none, numbered if the name is
        taken.
        """
        name = Names(fleet.name for fleet in self.fleets if fleet.place != place).claim(name)
        here = {fleet.name: fleet for fleet in self.fleets if fleet.place == place}
        return here.get(Names(here).spelled(name)) or self.new_fleet(place, name)

    def new_fleet(self, place: Square, name: str) -> CampaignFleet:
        self.fleets.append(CampaignFleet(name, self.name, place))
        return self.fleets[-1]


class NewsItem(NamedTuple):
    """Something that one empire is told. If it is bad, `omen` is how to warn of it beforehand."""

    empire: str
    subject: str
    text: str
    omen: str = ""


class Rename(NamedTuple):
    """A new name. `owner` is the key of the empire whose class, ship or fleet it is."""

    kind: str
    owner: str
    old: str
    new: str


class Sighting(NamedTuple):
    """Another empire's ship, as sensors show it. Unidentified, it has no owner and no name."""

    place: Square
    owner: str
    name: str
    facts: Mapping[str, str]


@dataclass
class CampaignBattle:
    """A battle that is due: each empire's ships by name, and its team."""

    place: Square
    ships: dict[str, list[str]]
    teams: dict[str, int]
    handed_out: bool = False
    settled: bool = False
    # What unidentified empires are called in its game
    aliases: dict[str, str] = field(default_factory=dict)
    game: str = ""  # the file that it was handed out as, from the campaign's folder


@dataclass
class World:
    """`year` is the one that is due. If the fleets have `moved` in it, it waits for its battles."""

    rules: Rules
    year: int = 1
    moved: bool = False
    systems: dict[str, StarSystem] = field(default_factory=dict)
    empires: dict[str, Empire] = field(default_factory=dict)
    designs: list[str] = field(default_factory=list)  # as JSON
    clashes: list[CampaignBattle] = field(default_factory=list)
    news: list[NewsItem] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    memo: Memo = field(default_factory=Memo, compare=False)  # what follows from designs and records

    @cached_property
    def campaign_rules(self) -> "CampaignRules":
        campaign_rules: CampaignRules = self.rules.ruleset.module(self.rules.ruleset.campaign)
        return campaign_rules

    @cached_property
    def _atlas(self) -> tuple[dict[Square, StarSystem], Names]:
        return {system.place: system for system in self.systems.values()}, Names(self.systems)

    def forget(self) -> None:
        """Drop all that has been worked out. Whatever changes a system or an empire's record must
        call it.
        """
        self.memo.clear()
        vars(self).pop("_atlas", None)

    @property
    def fleets(self) -> Iterator[CampaignFleet]:
        return (fleet for empire in self.empires.values() for fleet in list(empire.fleets))

    @property
    def ship_count(self) -> int:
        return sum(len(fleet.ships) for fleet in self.fleets)

    def squares(self) -> dict[Square, list[CampaignFleet]]:
        """The fleets in each square that has any, in an order that tells nothing of whose they
        are.
        """
        found: dict[Square, list[CampaignFleet]] = {}
        for fleet in self.fleets:
            found.setdefault(fleet.place, []).append(fleet)
        return dict(sorted(found.items()))

    def system_at(self, place: Square) -> StarSystem | None:
        by_place, _ = self._atlas
        return by_place.get(place)

    def system_named(self, typed: str) -> StarSystem:
        _, names = self._atlas
        return self.systems[names.match(typed, "system")]

    def square_name(self, place: Square) -> str:
        system = self.system_at(place)
        return system.name if system else f"({place[0]}, {place[1]})"

    def stance(self, one: str, other: str) -> str:
        """It takes one to make a war, and two to make an alliance."""
        if not one or not other:  # a system that nobody holds
            return NEUTRAL
        if one == other:
            return ALLIED
        both = {
            self.empires[one].stances.get(other, NEUTRAL),
            self.empires[other].stances.get(one, NEUTRAL),
        }
        return HOSTILE if HOSTILE in both else ALLIED if both == {ALLIED} else NEUTRAL

    def keep(self, design: Design) -> int:
        """The design's place in `designs`."""
        if (text := json.dumps(design.write())) not in self.designs:
            self.designs.append(text)
        return self.designs.index(text)

    def design(self, number: int) -> Design:
        return self.memo.recall(
            ("design", number), lambda: Design.read(self.rules, json.loads(self.designs[number]))
        )

    def placement(self, number: int) -> Sequence[Field]:
        """What may be said of the condition of a ship of this design."""
        return self.memo.recall(
            ("placement", number), self.rules.ruleset.placement, self.design(number)
        )

    def as_built(self, empire: Empire, kind: str) -> Design:
        """A class, under the referee's record of its empire, whatever its design claims."""
        number = empire.classes[kind]
        record = self.campaign_rules.RECORD
        return self.memo.recall(
            ("class", empire.name, number),
            lambda: self.design(number).but(**{record.key: record.read(empire.record)}),
        )

    def number_as_built(self, empire: Empire, kind: str) -> int:
        """The place in `designs` of a ship of this class that is built now."""
        return self.memo.recall(
            ("built", empire.name, empire.classes[kind]), self.keep, self.as_built(empire, kind)
        )

    def _crewed(self, owner: str, number: int) -> Design:
        return self.campaign_rules.crewed(
            self.design(number), self.campaign_rules.RECORD.read(self.empires[owner].record)
        )

    def berth(self, fleet: CampaignFleet, ship: CampaignShip, **condition: Any) -> Berth:
        """The ship as it would go into battle, but for any values of its `condition` that are
        given.
        """
        design = self.memo.recall(
            ("crewed", fleet.owner, ship.design), self._crewed, fleet.owner, ship.design
        )
        ruleset = self.rules.ruleset
        placement = self.placement(ship.design)
        orders = {
            f.key: f.read(fleet.orders[f.key])
            for f in ruleset.standing_orders
            if f.key in fleet.orders
        }
        return Berth(
            ship.name,
            design,
            design["orders"] | orders,
            read_table(placement, ship.condition | condition),
        )

    def commission(self, fleet: CampaignFleet, name: str, kind: str) -> None:
        """Add a new ship of one of its owner's classes to a fleet."""
        fleet.ships.append(
            CampaignShip(name, kind, self.number_as_built(self.empires[fleet.owner], kind))
        )
        self.campaign_rules.complete(self, fleet, fleet.ships[-1])

    def remove_ship(self, fleet: CampaignFleet, ship: CampaignShip) -> list[CampaignShip]:
        """Take a ship out of its fleet, with what is aboard it, and return them. An empty fleet is
        disbanded.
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
        """Move a ship, with what is aboard it, to another fleet, and return them. A new owner may
        number a name.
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
        """Income is positive."""
        if amount:
            self.empires[empire].ledger.append(Payment(self.year, currency, amount, reason))

    def tell(self, empire: str, subject: str, text: str, omen: str = "") -> None:
        self.news.append(NewsItem(empire, subject, text, omen))
