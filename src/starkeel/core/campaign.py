"""What every campaign has: systems, empires, fleets and ledgers; and what a rule system adds to them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from starkeel.core import limits
from starkeel.core.design import Design
from starkeel.core.dice import Table
from starkeel.core.fields import Field, Group, Values, read_table
from starkeel.core.fleet import Berth
from starkeel.core.rules import Rules
from starkeel.core.words import fold

Place = tuple[int, int]
ALLIED, NEUTRAL, HOSTILE = STANCES = ("allied", "neutral", "hostile")
THE_REFEREE = "The referee"  # the subject of a Notice of an edit
MOST_EMPIRES, MOST_SYSTEMS, MOST_SHIPS = 100, 10_000, 10_000


@dataclass
class System:
    """Its name, place and star are on every chart. The rest must be seen."""

    name: str
    place: Place
    star: bool = True
    living: bool = False
    shipyard: bool = False
    owner: str = ""
    population: str = ""


@dataclass
class Vessel:
    """A ship between battles. Its name is its own within its empire."""

    name: str
    kind: str  # its class
    design: int  # as built: a place in `World.designs`
    condition: dict[str, Any] = field(default_factory=dict)  # plain `placement` values
    marks: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' MARKS
    carrier: str = ""  # the ship of its fleet that it is aboard


@dataclass
class Squadron:
    """A fleet on the map."""

    name: str
    owner: str
    place: Place
    ships: list[Vessel] = field(default_factory=list)
    course: list[Place] = field(default_factory=list)
    duties: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' DUTIES
    orders: dict[str, Any] = field(default_factory=dict)  # plain standing orders for battle
    track: list[Place] = field(default_factory=list)  # the squares that it has entered this year


class Payment(NamedTuple):
    year: int
    currency: str
    amount: int
    reason: str


class Keel(NamedTuple):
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
    queue: list[Keel] = field(default_factory=list)
    fleets: list[Squadron] = field(default_factory=list)
    ledger: list[Payment] = field(default_factory=list)
    charts: dict[str, dict[str, Any]] = field(default_factory=dict)  # the fields of each system, as last seen

    def balance(self, currency: str) -> int:
        return sum(payment.amount for payment in self.ledger if payment.currency == currency)

    @property
    def ships(self) -> dict[str, tuple[Squadron, Vessel]]:
        return {ship.name: (fleet, ship) for fleet in self.fleets for ship in fleet.ships}

    def fleet_at(self, place: Place, name: str) -> Squadron:
        """The fleet of this name at this place: a new one if there is none, numbered if the name is taken."""
        name = unused(name, (fleet.name for fleet in self.fleets if fleet.place != place))
        if not any(fold(fleet.name) == fold(name) for fleet in self.fleets):
            self.fleets.append(Squadron(name, self.name, place))
        return next(fleet for fleet in self.fleets if fold(fleet.name) == fold(name))


class Notice(NamedTuple):
    """Something that one empire is told. If it is bad, `omen` is how to warn of it beforehand."""

    empire: str
    subject: str
    text: str
    omen: str = ""


class Sighting(NamedTuple):
    """Another empire's ship, as sensors show it. Unidentified, it has no owner and no name."""

    place: Place
    owner: str
    name: str
    facts: Mapping[str, str]


@dataclass
class Clash:
    """A battle that is due: each empire's ships by name, and its team."""

    place: Place
    ships: dict[str, list[str]]
    teams: dict[str, int]
    handed_out: bool = False
    settled: bool = False


@dataclass
class World:
    """`year` is the one that is due. If the fleets have `moved` in it, it waits for its battles."""

    rules: Rules
    year: int = 1
    moved: bool = False
    systems: dict[str, System] = field(default_factory=dict)
    empires: dict[str, Empire] = field(default_factory=dict)
    designs: list[str] = field(default_factory=list)  # as JSON
    clashes: list[Clash] = field(default_factory=list)
    news: list[Notice] = field(default_factory=list)
    memo: dict[object, Any] = field(default_factory=dict, compare=False)  # never saved

    @property
    def law(self) -> "Law":
        if "law" not in self.memo:
            self.memo["law"] = self.rules.ruleset.module(self.rules.ruleset.campaign)
        law: Law = self.memo["law"]
        return law

    @property
    def fleets(self) -> Iterator[Squadron]:
        return (fleet for empire in self.empires.values() for fleet in list(empire.fleets))

    def system_at(self, place: Place) -> System | None:
        """Whatever adds, moves or removes a system must then clear `memo`."""
        if "places" not in self.memo:
            self.memo["places"] = {system.place: system for system in self.systems.values()}
        found: System | None = self.memo["places"].get(place)
        return found

    def named(self, place: Place) -> str:
        system = self.system_at(place)
        return system.name if system else f"({place[0]}, {place[1]})"

    def stance(self, one: str, other: str) -> str:
        """It takes one to make a war, and two to make an alliance."""
        if one == other or not one or not other:
            return ALLIED if one and other else NEUTRAL
        both = {self.empires[one].stances.get(other, NEUTRAL), self.empires[other].stances.get(one, NEUTRAL)}
        return HOSTILE if HOSTILE in both else ALLIED if both == {ALLIED} else NEUTRAL

    def keep(self, design: Design) -> int:
        """The design's place in `designs`."""
        if (text := json.dumps(design.write())) not in self.designs:
            self.designs.append(text)
        return self.designs.index(text)

    def design(self, number: int) -> Design:
        if ("design", number) not in self.memo:
            self.memo["design", number] = Design.read(self.rules, json.loads(self.designs[number]))
        design: Design = self.memo["design", number]
        return design

    def as_built(self, empire: Empire, kind: str) -> Design:
        """A class, under the referee's record of its empire, whatever its design claims."""
        key, record = ("class", empire.name, empire.classes[kind]), self.law.RECORD
        if key not in self.memo:
            self.memo[key] = self.design(empire.classes[kind]).but(**{record.key: record.read(empire.record)})
        design: Design = self.memo[key]
        return design

    def berth(self, fleet: Squadron, ship: Vessel, **condition: Any) -> Berth:
        """The ship as it would go into battle, but for any values of its `condition` that are given."""
        ruleset, key = self.rules.ruleset, ("crewed", fleet.owner, ship.design)
        if key not in self.memo:
            record = self.law.RECORD.read(self.empires[fleet.owner].record)
            crewed = self.law.crewed(self.design(ship.design), record)
            self.memo[key] = crewed, ruleset.placement(crewed)
        design, placement = self.memo[key]
        orders = {f.key: f.read(fleet.orders[f.key]) for f in ruleset.standing_orders if f.key in fleet.orders}
        return Berth(ship.name, design, design["orders"] | orders, read_table(placement, ship.condition | condition))

    def commission(self, fleet: Squadron, name: str, kind: str, design: Design) -> Vessel:
        """Add a new ship to a fleet."""
        fleet.ships.append(Vessel(name, kind, self.keep(design)))
        self.law.complete(self, fleet, fleet.ships[-1])
        return fleet.ships[-1]

    def strike(self, fleet: Squadron, ship: Vessel) -> list[Vessel]:
        """Take a ship out of its fleet, with what is aboard it, and return them. An empty fleet is disbanded."""
        gone = [ship, *(other for other in fleet.ships if other.carrier == ship.name)]
        fleet.ships = [other for other in fleet.ships if not any(other is each for each in gone)]
        owner, ship.carrier = self.empires[fleet.owner], ""
        owner.fleets = [other for other in owner.fleets if other.ships or other is not fleet]
        return gone

    def transfer(self, fleet: Squadron, ship: Vessel, to: Squadron) -> None:
        """Move a ship, with what is aboard it, to another fleet. A new owner may have to number its name."""
        if to is not fleet:
            for each in self.strike(fleet, ship):
                each.name = each.name if to.owner == fleet.owner else unused(each.name, self.empires[to.owner].ships)
                each.carrier = "" if each is ship else ship.name
                to.ships.append(each)

    def pay(self, empire: str, currency: str, amount: int, reason: str) -> None:
        """Income is positive."""
        if amount:
            self.empires[empire].ledger.append(Payment(self.year, currency, amount, reason))

    def tell(self, empire: str, subject: str, text: str, omen: str = "") -> None:
        self.news.append(Notice(empire, subject, text, omen))


def unused(name: str, taken: Iterable[str], *, numbered: bool = False) -> str:
    """The name, with a number after it if that is needed or asked for."""
    folded, stem = {fold(each) for each in taken}, name[: limits.NAME_LENGTH - 6]
    names = (f"{stem} {n}" if numbered or n > 1 else name for n in range(1, len(folded) + 2))
    return next(each for each in names if fold(each) not in folded)


class Law(Protocol):
    """The module that `Ruleset.campaign` names. It tells each empire only what that empire may know."""

    CURRENCIES: Sequence[str]
    UPKEEP: str  # the reason that the ledger gives for it
    RULINGS: Sequence[str]  # those that a year on the map rests on
    RECORD: Group  # the field of a design that the referee keeps for each empire
    MARKS: Sequence[Field]  # what a ship remembers, beyond its `placement`
    FLEETING: Sequence[str]  # the keys of `placement` that hold for one battle only
    DUTIES: Sequence[Field]  # a fleet's orders, which last until changed
    SHIP_ORDERS: Sequence[Field]  # every default is None
    SAMPLE: Path  # a folder from which a campaign can start

    def crewed(self, design: Design, record: Values) -> Design:
        """A design as it was built, in the hands of the empire with this record."""

    def complete(self, world: World, fleet: Squadron, ship: Vessel) -> None:
        """Fill in what the ship's condition leaves unsaid. One that cannot be is Unusable or Refused."""

    def obey(self, world: World, fleet: Squadron, ship: Vessel, orders: Values) -> None:
        """Carry out clean SHIP_ORDERS. One that breaks a rule is Unusable."""

    def travel(self, world: World) -> None:
        """The year up to its battles."""

    def engages(self, world: World, fleet: Squadron, enemy: Squadron) -> bool:
        """Would this fleet start a battle with a hostile one in its square?"""

    def combatants(self, world: World, fleet: Squadron) -> list[Berth]:
        """The ships that a battle would draw in."""

    def after_battle(self, world: World, fleet: Squadron, ship: Vessel, before: Values, dice: Table) -> None:
        """The ship has come through, and its condition was `before`."""

    def close_year(self, world: World) -> None:
        """The year after its battles."""

    def sightings(self, world: World, empire: Empire) -> list[Sighting]:
        """In any order."""

    def survey(self, world: World, empire: Empire) -> Mapping[str, Iterable[str]]:
        """The fields that the empire's sensors show of each system."""

    def describe(self, world: World, fleet: Squadron, ship: Vessel) -> dict[str, str]:
        """The columns of its owner's report."""
