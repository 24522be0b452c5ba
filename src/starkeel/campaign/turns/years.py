"""A year in its fixed order."""

from collections.abc import Mapping

from starkeel.campaign.orders.apply import apply_orders
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.turns.contacts import find_battles
from starkeel.campaign.turns.decisions import list_requests, list_situations
from starkeel.campaign.turns.fighting import fight
from starkeel.campaign.turns.results import Account
from starkeel.core.campaign.records import THE_REFEREE
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Remedy, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import join_words
from starkeel.storage.secret import Secret


def play_year(
    world: World,
    year: int,
    orders: Mapping[str, Values],
    secret: Secret,
    *,
    pause: bool,
    skip_stale: bool = False,
) -> list[Account]:
    """Play the year that is due, or finish one that has paused. With `pause`, stop at battles."""
    if 0 < year < world.year:
        raise Refused(f"year {year} has been played, and year {world.year} is due")
    if year != world.year:
        raise Refused(f"year {world.year} is due")

    if not world.moved:
        if skip_stale:
            _open_year_without_stale(world, orders)
        else:
            open_year(world, orders)
        list_requests(world, orders)
    elif pause and not all(battle.settled for battle in world.clashes):
        raise Refused(f"year {year} is already waiting for its battles")

    unsettled = [battle for battle in world.clashes if not battle.settled]
    handed_out = [world.square_name(battle.place) for battle in unsettled if battle.handed_out]
    if handed_out:
        purpose = "To settle it by standing orders instead"
        raise Refused(
            f"the battle at {join_words(handed_out)} was handed out: bring back its result first",
            remedy=Remedy(purpose, {"fight": True}, command="campaign battle"),
        )
    if pause and unsettled:
        return []

    accounts = []
    for battle in unsettled:
        accounts += fight(world, battle, secret)
    close_year(world)
    list_situations(world)
    return accounts


def _open_year_without_stale(world: World, orders: Mapping[str, Values]) -> None:
    """Each empire is told which of its orders were left out."""
    reviews = {name: review_orders(world, name, sent) for name, sent in orders.items()}
    open_year(world, {name: review.valid for name, review in reviews.items()})
    for name, review in reviews.items():
        for fault in review.faults:
            world.tell(name, "An order was left out", fault.message)


def open_year(world: World, orders: Mapping[str, Values]) -> None:
    """Play a year up to its battles: orders, movement and contact."""
    # Of the old news only the edits are kept, as they may have come after the reports went out.
    edits = [item for item in world.news if item.subject == THE_REFEREE]
    world.news = [item._replace(subject="The referee, before this year") for item in edits]
    for fleet in world.fleets:
        fleet.track = []

    for name, sent in orders.items():
        try:
            apply_orders(world, name, sent)
        except Unusable as error:
            raise Refused(
                f"Some orders of {name} no longer hold. {as_sentence(error)} "
                "Mend or remove that line, and send them again."
            ) from None

    # New stances come after all other orders, which were given under the old ones.
    for name, sent in orders.items():
        for other, stance in sent.get("stances", {}).items():
            world.empires[name].stances[other] = stance
            world.tell(other, name, f"declares itself {stance} towards {other}")

    world.campaign_rules.travel(world)
    world.clashes = find_battles(world)
    world.moved = True


def close_year(world: World) -> None:
    """Play all that follows the battles."""
    world.campaign_rules.close_year(world)
    world.year += 1
    world.moved = False
    world.clashes = []


def as_sentence(fault: Unusable) -> str:
    text = fault.message[:1].upper() + fault.message[1:]
    return text if text.endswith((".", "?")) else f"{text}."
