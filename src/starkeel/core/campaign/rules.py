"""What a rule system adds to a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from starkeel.core.campaign.records import CampaignFleet, CampaignShip, DetectedShip, Empire
from starkeel.core.dice import Table
from starkeel.core.fields import Field, Group, Values
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth

# This is always `World`, which imports this module and so cannot be named here.
WorldT_contra = TypeVar("WorldT_contra", contravariant=True)


class CampaignRules(Protocol[WorldT_contra]):
    """The module that `Ruleset.campaign` names. It tells each empire only what it may know.

    The module may also have `LOADS`, `has_guns` and `is_out_of_supply`: see the functions below.
    """

    CURRENCIES: Sequence[str]
    UPKEEP: str  # the reason that the ledger gives for upkeep
    RULINGS: Sequence[str]  # the rulings that a year on the map rests on
    RECORD: Group  # the field of a design that the referee keeps for each empire
    MARKS: Sequence[Field]  # what a ship remembers, beyond its `placement`
    FLEETING: Sequence[str]  # the keys of `placement` that hold for one battle only
    DUTIES: Sequence[Field]  # a fleet's orders, which last until changed
    SHIP_ORDERS: Sequence[Field]  # every default is None
    SAMPLE: Path  # a folder from which a campaign can start

    def crewed(self, design: Design, record: Values) -> Design:
        """A design as it was built, in the hands of the empire with this record."""

    def complete(self, world: WorldT_contra, fleet: CampaignFleet, ship: CampaignShip) -> None:
        """Fill in what the ship's condition leaves unsaid, or raise if it is impossible."""

    def obey(
        self, world: WorldT_contra, fleet: CampaignFleet, ship: CampaignShip, orders: Values
    ) -> None:
        """Carry out a ship's SHIP_ORDERS. Raise Unusable for one that breaks a rule."""

    def travel(self, world: WorldT_contra) -> None:
        """Play the year up to its battles."""

    def engages(
        self,
        world: WorldT_contra,
        fleets: Sequence[CampaignFleet],
        enemies: Sequence[CampaignFleet],
    ) -> bool:
        """Would one empire's fleets in a square start a battle with a hostile empire's there?"""

    def combatants(
        self,
        world: WorldT_contra,
        fleets: Sequence[CampaignFleet],
        enemies: Sequence[CampaignFleet],
    ) -> list[Berth]:
        """The ships of one empire's fleets that a battle with these enemies would draw in."""

    def after_battle(
        self,
        world: WorldT_contra,
        fleet: CampaignFleet,
        ship: CampaignShip,
        before: Values,
        dice: Table,
    ) -> None:
        """Deal with a ship that has survived a battle. Its condition was `before`."""

    def close_year(self, world: WorldT_contra) -> None:
        """Play the year after its battles."""

    def sightings(self, world: WorldT_contra, empire: Empire) -> list[DetectedShip]:
        """The other empires' ships that this empire's sensors show, in any order."""

    def survey(self, world: WorldT_contra, empire: Empire) -> Mapping[str, Iterable[str]]:
        """The fields that the empire's sensors show of each system."""

    def describe(
        self, world: WorldT_contra, fleet: CampaignFleet, ship: CampaignShip
    ) -> dict[str, str]:
        """A ship's columns in its owner's report."""


def load_keys(rules: CampaignRules[Any]) -> Sequence[str]:
    """The keys of `placement` that stay aboard when a ship changes its class, such as its cargo."""
    return getattr(rules, "LOADS", ())


def has_guns(rules: CampaignRules[Any], world: Any, fleet: CampaignFleet) -> bool:
    """Could the fleet attack a system, or defend one? By default, any fleet that can fight can."""
    if hasattr(rules, "has_guns"):
        return bool(rules.has_guns(world, fleet))
    return bool(rules.combatants(world, [fleet], []))


def is_out_of_supply(rules: CampaignRules[Any], world: Any, fleet: CampaignFleet) -> bool:
    """Will a ship of the fleet begin the next year with no supply? By default, none ever does."""
    return hasattr(rules, "is_out_of_supply") and bool(rules.is_out_of_supply(world, fleet))
