"""What every campaign has: systems, empires, fleets and ledgers.

Campaign files store the fields of the dataclasses by name, and of the named tuples by position.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.core.text.names import Names

Square = tuple[int, int]

ALLIED = "allied"
NEUTRAL = "neutral"
HOSTILE = "hostile"
STANCES = (ALLIED, NEUTRAL, HOSTILE)

# The kinds of decision
REQUEST = "request"
COLONISTS = "colonists"
UNDEFENDED = "undefended"
DEBT = "debt"

THE_REFEREE = "The referee"  # the subject of the news of an edit
MOST_EMPIRES = 100
MOST_SYSTEMS = 10_000
MOST_SHIPS = 10_000


@dataclass
class StarSystem:
    """A system's name, place and star are on every chart. The rest must be seen."""

    name: str
    place: Square
    star: bool = True
    living: bool = False
    shipyard: bool = False
    owner: str = ""
    population: str = ""


@dataclass
class CampaignShip:
    """A ship between battles. No other ship of its empire has its name."""

    name: str
    kind: str  # its class
    design: int  # as built: an index into `World.designs`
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

    kind: str  # its class
    system: str
    name: str = ""


@dataclass
class Empire:
    name: str
    record: dict[str, Any] = field(default_factory=dict)  # plain values of the rules' RECORD
    income: dict[str, int] = field(default_factory=dict)
    stances: dict[str, str] = field(default_factory=dict)
    classes: dict[str, int] = field(default_factory=dict)  # indexes into `World.designs`
    queue: list[BuildOrder] = field(default_factory=list)
    fleets: list[CampaignFleet] = field(default_factory=list)
    ledger: list[Payment] = field(default_factory=list)
    # The fields of each system, as last seen
    charts: dict[str, dict[str, Any]] = field(default_factory=dict)
    ashore: dict[str, int] = field(default_factory=dict)  # its passengers who wait at each system
    first_name: str = ""  # if it has been renamed

    @property
    def key(self) -> str:
        """The name that its orders and battles are filed under, whatever it is called now."""
        return self.first_name or self.name

    def balance(self, currency: str) -> int:
        return sum(payment.amount for payment in self.ledger if payment.currency == currency)

    @property
    def ships(self) -> dict[str, tuple[CampaignFleet, CampaignShip]]:
        """Each ship with its fleet, by name. This is built on every use, so hoist it from loops."""
        return {ship.name: (fleet, ship) for fleet in self.fleets for ship in fleet.ships}

    def fleet_at(self, place: Square, name: str) -> CampaignFleet:
        """Find or found a fleet in a square. A name that is in use elsewhere gets a number."""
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

    kind: str  # empire, system, class, ship or fleet
    owner: str
    old: str
    new: str


class DetectedShip(NamedTuple):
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
class Decision:
    """Something that the rules leave to the referee: a player's request, or a situation."""

    kind: str
    empire: str  # the key of the empire that is told the answer
    year: int
    text: str
    system: str = ""
    number: int = 0
    settled: int = 0  # the year that was due when it was settled
    answer: str = ""
    edit: str = ""  # what the log says of the edit that settled it

    @property
    def topic(self) -> tuple[str, str, str]:
        return self.kind, self.empire, self.system

    def is_like(self, other: "Decision") -> bool:
        """Is it the same matter, from another playing of the same year?"""
        is_same_request = self.kind != REQUEST or self.text == other.text
        return self.topic == other.topic and self.year == other.year and is_same_request
