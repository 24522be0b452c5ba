"""All that the computer knows when it plans. Nothing else of the game reaches it.

That is every ship's design, the scenario's terms, its own ships as they are, and what its side's
reports have shown.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starkeel.core.battle.objectives import Objective
from starkeel.core.battle.sighting import Sighting
from starkeel.core.battle.state import Status, Unit
from starkeel.core.fields import enum_member, read_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Berth
from starkeel.engine.objective_orders import objectives_naming
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.standing_orders import berths_after, berths_as_filed
from starkeel.referee.state.ship_links import swap_links
from starkeel.referee.state.ship_names import ships_of
from starkeel.referee.state.versions import CHANGES
from starkeel.referee.state.views import View, view_of

RECENT_ENTRIES = 8  # of the log, whose story it keeps in mind
UNSEEN = -1  # in place of the number of a ship that is out of sight


class ListedShip(NamedTuple):
    """A line of the order of battle. Its berth has neither standing orders nor damage."""

    side: int
    team: int
    berth: Berth
    own: Unit | None  # the ship itself, if the computer commands it


class OwnShip(NamedTuple):
    """One that can be given standing orders, under this `name`."""

    name: str
    ship: Unit
    berth: Berth  # with the standing orders that it has now
    filed: Berth  # with those that its files gave it
    role: tuple[int, ...] = ()  # the objectives that name it


class SeenShip(NamedTuple):
    """Another side's ship, as a report showed it. Unless it was identified, `who` is None."""

    who: tuple[int, str] | None  # its side and name
    status: Status
    position: tuple[int, int] | None
    sighting: Sighting


@dataclass(frozen=True)
class Knowledge:
    """Where its own ships link to others, they hold only a blank Unit with a sighting's number."""

    rules: Rules
    team: int
    round: int
    round_limit: int
    scenario: Scenario | None  # its terms are public, and it has no ships here
    objectives: tuple[Objective, ...]  # their ships are positions in `listed`
    listed: Sequence[ListedShip]
    commanded: Sequence[OwnShip]
    own_auxiliaries: Sequence[Unit]
    in_sight: Sequence[SeenShip]
    vanished: Sequence[SeenShip]  # as they were last seen


def knowledge_of(history: GameHistory, side: int) -> Knowledge:
    setup = history.setup
    entries = history.log.in_force()
    battle = history.battle()  # a copy
    berths = berths_after(setup, entries)
    filed = berths_as_filed(setup, entries)

    # Every side's designs
    listed = []
    for ship in battle.ships:
        if not ship.auxiliary:
            own = ship if ship.side == side else None
            listed.append(ListedShip(ship.side, ship.team, _as_built(berths[ship.tag], ship), own))

    # What its reports have shown of the others
    others = {ship.tag: ship for ship in battle.ships if ship.side != side}
    changes = history.log.in_force(*CHANGES)
    recent = [view_of(entry, side) for entry in changes[-RECENT_ENTRIES:]]
    story = [line for view in recent for line in view.lines]
    in_sight = _in_view(View(story, recent[-1].ships), others)
    vanished: dict[str, SeenShip] = {}
    if len(in_sight) < len(others):
        for entry in changes:
            vanished |= _in_view(View((), view_of(entry, side).ships), others)
        vanished = {tag: seen for tag, seen in vanished.items() if tag not in in_sight}

    # Its own ships, cut off from all the rest
    def blank_out(linked: Unit, may_be_none: bool) -> Unit:
        if linked.side == side:
            return linked
        number = linked.number if linked.tag in in_sight else UNSEEN
        return Unit(hull=0, full_hull=0, number=number)

    own_ships = ships_of(battle, side)
    commanded = []
    for name, ship in own_ships.items():
        swap_links(ship, blank_out)
        if not ship.auxiliary and not ship.gone:
            role = objectives_naming(battle.objectives, ship.number)
            commanded.append(OwnShip(name, ship, berths[ship.tag], filed[ship.tag], role))

    return Knowledge(
        rules=setup.rules,
        team=history.teams[side],
        round=battle.round,
        round_limit=battle.round_limit,
        scenario=setup.scenario and setup.scenario.without_ships(),
        objectives=battle.objectives,
        listed=listed,
        commanded=commanded,
        own_auxiliaries=[ship for ship in own_ships.values() if ship.auxiliary],
        in_sight=sorted(in_sight.values(), key=_by_looks),
        vanished=sorted(vanished.values(), key=_by_looks),
    )


def _as_built(berth: Berth, ship: Unit) -> Berth:
    ruleset = berth.design.rules.ruleset
    orders = read_table(ruleset.standing_orders, {})
    placement = read_table(ruleset.placement(berth.design), {})
    return Berth(ship.name, berth.design, orders, placement)


def _in_view(report: View, ships: Mapping[str, Unit]) -> dict[str, SeenShip]:
    """Those of the ships that are in a view, by tag."""
    # A line about a ship's part begins "<its name>'s ", and that name may have an "'s " in it too.
    lines_about = defaultdict(list)
    for line in report.lines:
        for possessive in re.finditer("'s ", line.text):
            name = line.text[: possessive.start()]
            rest = line.text[possessive.end() :]
            lines_about[name].append((line.round, _without_tags(rest)))

    seen = {}
    for view in report.ships:
        if ship := ships.get(view.tag):
            who = None if view.side is None else (view.side, ship.name)
            facts = {label: _without_tags(fact) for label, fact in view.facts.items()}
            status = enum_member(Status, view.status)
            sighting = Sighting(facts, ship.number, lines_about[view.name])
            seen[view.tag] = SeenShip(who, status, view.position, sighting)
    return seen


def _without_tags(fact: str) -> str:
    """Tags are made from the game's secret, on which no plan may depend."""
    return re.sub(r"\bContact \w+", "a contact", fact)


def _by_looks(seen: SeenShip) -> tuple[object, ...]:
    """The identified come first. The order of the others tells nothing of what they are."""
    facts = sorted(seen.sighting.facts.items())
    return seen.who is None, seen.position or (), facts, seen.sighting.number
