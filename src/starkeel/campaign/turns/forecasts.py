"""The years ahead as one empire can foresee them: the real rules, played in the world it knows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from starkeel.campaign.orders.apply import apply_orders
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.turns.years import as_sentence, close_year, open_year
from starkeel.core.campaign.records import CampaignFleet, Payment, Square
from starkeel.core.campaign.rules import is_out_of_supply
from starkeel.core.campaign.world import World
from starkeel.core.fields import Values
from starkeel.core.text.words import join_first

FORECAST_YEARS = 20
MOST_SUBJECTS_NAMED = 6


class Waypoint(NamedTuple):
    """A square, and the year by whose end a fleet is there."""

    place: Square
    year: int


@dataclass
class Voyage:
    """Where a fleet's course takes it."""

    fleet: str
    ships: int
    start: Square
    course: list[Square]
    arrivals: list[Waypoint] = field(default_factory=list)  # as much of the course as it reaches
    year_ends: list[Waypoint] = field(default_factory=list)  # of the years in which it moves
    supply_ends: Waypoint | None = None  # where the first of its ships has none left

    def note_year(self, world: World, fleet: CampaignFleet, year: int) -> None:
        """Take down what the fleet has done in a year that has just been played."""
        was_at = self.year_ends[-1].place if self.year_ends else self.start
        for square in (was_at, *fleet.track, fleet.place):
            while self.ahead[:1] == [square]:
                self.arrivals.append(Waypoint(square, year))
        if fleet.place != was_at:
            self.year_ends.append(Waypoint(fleet.place, year))
        self.note_supply(world, fleet, year)

    def note_supply(self, world: World, fleet: CampaignFleet, year: int) -> None:
        if not self.supply_ends and is_out_of_supply(world.campaign_rules, world, fleet):
            self.supply_ends = Waypoint(fleet.place, year)

    @property
    def ahead(self) -> list[Square]:
        """The points of the course that it has not reached."""
        return self.course[len(self.arrivals) :]


class Forecast(NamedTuple):
    """What lies ahead of an empire if nobody else interferes."""

    payments: list[Payment]  # those of the coming year that are not yet in the ledger
    warnings: list[str]
    voyages: list[Voyage]  # one for each fleet that there is once the orders are carried out


def forecast(world: World, name: str, orders: Values) -> Forecast:
    """Lines of the orders that no longer hold are left out, with a warning."""
    valid, faults = review_orders(world, name, orders)
    warnings = [
        f"These orders no longer hold, and must be mended. {as_sentence(fault)}" for fault in faults
    ]
    voyages = _begin_voyages(world, name, valid)

    future = known_world(world, name)
    warned: set[tuple[str, str]] = set()
    for year in range(world.year, world.year + FORECAST_YEARS):
        if not future.moved:
            open_year(future, {name: valid} if year == world.year else {})
        close_year(future)
        warnings += _new_warnings(future, year, warned)
        for fleet in future.empires[name].fleets:
            if fleet.name in voyages:
                voyages[fleet.name].note_year(future, fleet, year)

    already_paid = len(world.empires[name].ledger)
    to_come = future.empires[name].ledger[already_paid:]
    payments = [payment for payment in to_come if payment.year == world.year]
    return Forecast(payments, warnings, list(voyages.values()))


def _begin_voyages(world: World, name: str, orders: Values) -> dict[str, Voyage]:
    ordered = known_world(world, name)
    if not ordered.moved:
        apply_orders(ordered, name, orders)
    voyages = {}
    for fleet in ordered.empires[name].fleets:
        voyages[fleet.name] = Voyage(fleet.name, len(fleet.ships), fleet.place, fleet.course)
        if not ordered.moved:
            voyages[fleet.name].note_supply(ordered, fleet, world.year - 1)
    return voyages


def _new_warnings(future: World, year: int, warned: set[tuple[str, str]]) -> list[str]:
    """Each omen is told for the first year in which it comes true."""
    omens = []
    for item in future.news:
        if item.omen and (item.subject, item.omen) not in warned:
            warned.add((item.subject, item.omen))
            omens.append((item.subject, f"{item.omen} in year {year}"))
    return group_by_text(omens)


def group_by_text(items: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of subject and text, a sentence for each text that names all of its subjects."""
    subjects: dict[str, list[str]] = {}
    for subject, text in dict.fromkeys(items):
        subjects.setdefault(text, []).append(subject)
    return [
        f"{join_first(names, MOST_SUBJECTS_NAMED)}: {text.rstrip('.')}."
        for text, names in subjects.items()
    ]
