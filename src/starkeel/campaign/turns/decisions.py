"""What the rules leave to the referee: requests, colonists, undefended systems and debts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from starkeel.core.campaign.records import (
    ALLIED,
    COLONISTS,
    DEBT,
    HOSTILE,
    REQUEST,
    UNDEFENDED,
    Decision,
    StarSystem,
)
from starkeel.core.campaign.rules import has_guns
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values, Whole
from starkeel.core.text.words import count_of, join_words


def list_requests(world: World, orders: Mapping[str, Values]) -> None:
    """Put the requests among a year's orders before the referee."""
    for name, sent in orders.items():
        for text in sent.get("requests", ()):
            add_decision(world, Decision(REQUEST, world.empires[name].key, world.year, text))


def list_situations(world: World) -> None:
    """Bring the list up to date, once a year has closed.

    Colonists are listed once for each landing. The other situations are listed every year.
    """
    now = list(_situations(world))
    ashore = {(each.topic, each.text) for each in now if each.kind == COLONISTS}
    listed = set()
    kept = []
    for decision in world.decisions:
        is_unanswered = decision.kind == REQUEST and not decision.settled
        is_recent = decision.settled >= world.year - 1  # its answer is told in two reports
        is_still_ashore = (decision.topic, decision.text) in ashore
        if is_still_ashore:
            listed.add(decision.topic)
        if is_unanswered or is_recent or is_still_ashore:
            kept.append(decision)

    world.decisions = kept
    for situation in now:
        if situation.topic not in listed:
            add_decision(world, situation)


def add_decision(world: World, decision: Decision) -> Decision:
    """Give a decision the next number. One that outlived an undo is not listed a second time."""
    for other in world.decisions:
        if other.is_like(decision):
            return other
    world.decisions_listed += 1
    world.decisions.append(replace(decision, number=world.decisions_listed))
    return world.decisions[-1]


def open_decisions(world: World) -> list[Decision]:
    """Those that wait, as things now stand. An edit that ends a situation takes it off the list."""
    waiting = [decision for decision in world.decisions if not decision.settled]
    if not waiting:
        return []
    texts = {situation.topic: situation.text for situation in _situations(world)}
    found = []
    for decision in waiting:
        if decision.kind == REQUEST:
            found.append(decision)
        elif decision.topic in texts:
            found.append(replace(decision, text=texts[decision.topic]))
    return found


def waiting_decision(world: World, number: int) -> Decision:
    """The decision of this number, which must not be settled yet."""
    number = Whole("the decision", low=1).read(number)
    for decision in world.decisions:
        if decision.number == number:
            if decision.settled:
                raise Refused(f"decision {number} is settled already")
            return decision
    raise Unusable(f"there is no decision {number} on the list")


def _situations(world: World) -> Iterator[Decision]:
    """All that calls for a decision as things stand, but for requests."""
    year = world.year - 1
    for empire in world.empires.values():
        for name, count in empire.ashore.items():
            text = f"It has landed {count_of(count, 'passenger')} at {name}."
            yield Decision(COLONISTS, empire.key, year, text, name)

    for system, enemies in _undefended_systems(world):
        text = f"{system.name} lies undefended under the guns of {join_words(enemies)}."
        yield Decision(UNDEFENDED, world.empires[system.owner].key, year, text, system.name)

    for empire in world.empires.values():
        debts = []
        for currency in world.campaign_rules.CURRENCIES:
            balance = empire.balance(currency)
            if balance < 0:
                debts.append(f"{-balance:,} {currency}")
        if debts:
            yield Decision(DEBT, empire.key, year, f"It is {join_words(debts)} in debt.")


def _undefended_systems(world: World) -> Iterator[tuple[StarSystem, list[str]]]:
    """Each system at which enemies of its owner have guns, and neither it nor an ally has."""
    for square, fleets in world.squares().items():
        system = world.system_at(square)
        if system is None:
            continue
        stances = {fleet.owner: world.stance(system.owner, fleet.owner) for fleet in fleets}
        if HOSTILE not in stances.values():
            continue
        armed = {fleet.owner for fleet in fleets if has_guns(world.campaign_rules, world, fleet)}
        enemies = sorted(name for name in armed if stances[name] == HOSTILE)
        is_defended = any(stances[name] == ALLIED for name in armed)
        if enemies and not is_defended:
            yield system, enemies
