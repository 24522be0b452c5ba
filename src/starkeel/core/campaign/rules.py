"""What a rule system adds to a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from starkeel.core.campaign.world import CampaignFleet, CampaignShip, Empire, Sighting, World
from starkeel.core.dice import Table
from starkeel.core.fields import Field, Group, Values
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth


class CampaignRules(Protocol):
    """The module that `Ruleset.campaign` names. It tells each empire only what that empire may
    know.
    """

    CURRENCIES: Sequence[str]
    UPKEEP: str  # the reason that the ledger gives for it
    RULINGS: Sequence[str]  # those that a year on the map rests on
    RECORD: Group  # the field of a design that the referee keeps for each empire
    MARKS: Sequence[Field]  # what a ship remembers, beyond its `placement`
    FLEETING: Sequence[str]  # the keys of `placement` that hold for one battle only
    LOADS: Sequence[str]  # the keys of `placement` that stay aboard when a ship changes its class
    DUTIES: Sequence[Field]  # a fleet's orders, which last until changed
    SHIP_ORDERS: Sequence[Field]  # every default is None
    SAMPLE: Path  # a folder from which a campaign can start

    def crewed(self, design: Design, record: Values) -> Design:
        """A design as it was built, in the hands of the empire with this record."""

    def complete(self, world: World, fleet: CampaignFleet, ship: CampaignShip) -> None:
        """Fill in what the ship's condition leaves unsaid. One that cannot be is Unusable or
        Refused.
        """

    def obey(self, world: World, fleet: CampaignFleet, ship: CampaignShip, orders: Values) -> None:
        """Carry out clean SHIP_ORDERS. One that breaks a rule is Unusable."""

    def travel(self, world: World) -> None:
        """The year up to its battles."""

    def engages(
        self, world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
    ) -> bool:
        """Would one empire's fleets in a square start a battle with a hostile empire's there?"""

    def combatants(
        self, world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
    ) -> list[Berth]:
        """The ships of one empire's fleets that a battle with these enemies would draw in."""

    def after_battle(
        self, world: World, fleet: CampaignFleet, ship: CampaignShip, before: Values, dice: Table
    ) -> None:
        """The ship has come through, and its condition was `before`."""

    def close_year(self, world: World) -> None:
        """The year after its battles."""

    def sightings(self, world: World, empire: Empire) -> list[Sighting]:
        """In any order."""

    def survey(self, world: World, empire: Empire) -> Mapping[str, Iterable[str]]:
        """The fields that the empire's sensors show of each system."""

    def describe(self, world: World, fleet: CampaignFleet, ship: CampaignShip) -> dict[str, str]:
        """The columns of its owner's report."""
