"""A year in its fixed order, and the years ahead as one empire can foresee them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from starkeel.campaign.orders.forms import obey
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.turns import battles
from starkeel.core.campaign.world import THE_REFEREE, World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import join_first

HORIZON = 20  # the years that a forecast looks ahead
MOST_NAMED = 6


def open_year(world: World, given: Mapping[str, Values]) -> None:
    """Orders, movement and contact. New stances come after all orders, which were given under the
    old.
    """
    # Perhaps after the reports went out
    edits = (notice for notice in world.news if notice.subject == THE_REFEREE)
    world.news = [notice._replace(subject="The referee, before this year") for notice in edits]
    for fleet in world.fleets:
        fleet.track = []
    for name, orders in given.items():
        try:
            obey(world, name, orders)
        except Unusable as error:
            advice = "Mend or remove that line, and send them again."
            raise Refused(
                f"Some orders of {name} no longer hold. {_sentence(error)} {advice}"
            ) from None
    for name, orders in given.items():
        for other, stance in orders.get("stances", {}).items():
            world.empires[name].stances[other] = stance
            world.tell(other, name, f"declares itself {stance} towards {other}")
    world.campaign_rules.travel(world)
    world.clashes = battles.contacts(world)
    world.moved = True


def _sentence(fault: Unusable) -> str:
    text = fault.message[:1].upper() + fault.message[1:]
    return text if text.endswith((".", "?")) else f"{text}."


def close_year(world: World) -> None:
    """All that follows the battles."""
    world.campaign_rules.close_year(world)
    world.year = world.year + 1
    world.moved = False
    world.clashes = []


class Forecast(NamedTuple):
    """If nobody else interferes: the coming year's upkeep by currency, and what will go wrong."""

    upkeep: dict[str, int]
    warnings: list[str]


def forecast(world: World, name: str, orders: Values) -> Forecast:
    """The real rules, played on in the world that the empire knows."""
    ahead = known_world(world, name)
    valid, faults = review_orders(world, name, orders)
    warnings = [
        f"These orders no longer hold, and must be mended. {_sentence(fault)}" for fault in faults
    ]
    warned = set[tuple[str, str]]()
    for _ in range(HORIZON):
        year = ahead.year
        if not ahead.moved:
            open_year(ahead, {name: valid} if year == world.year else {})
        close_year(ahead)
        fresh = {
            (n.subject, n.omen): None
            for n in ahead.news
            if n.omen and (n.subject, n.omen) not in warned
        }
        warned.update(fresh)
        warnings += grouped((subject, f"{omen} in year {year}") for subject, omen in fresh)
    ledger = ahead.empires[name].ledger[len(world.empires[name].ledger) :]
    bill = {
        each.currency: -each.amount
        for each in ledger
        if (each.year, each.reason) == (world.year, ahead.campaign_rules.UPKEEP)
    }
    return Forecast(bill, warnings)


def grouped(sayings: Iterable[tuple[str, str]]) -> list[str]:
    """A sentence for each thing that is said, with all the subjects that it is said of."""
    subjects: dict[str, dict[str, None]] = {}
    for subject, text in sayings:
        subjects.setdefault(text, {})[subject] = None
    return [
        f"{join_first(names, MOST_NAMED)}: {text.rstrip('.')}." for text, names in subjects.items()
    ]
