"""The battle as the computer imagines it: its own ships, among stand-ins for all the others.

A stand-in is a new ship of the right design under usual tactics, changed to match what was seen.
An unidentified contact is taken for whichever enemy it looks most like. A ship that has vanished
is taken to be gone, unless that would leave no enemy or an objective names it. One that was never
seen is where it began. In a scenario, stand-ins play for their objectives in the obvious way.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle, Status, Unit
from starkeel.core.fields import Choice
from starkeel.core.scenarios.setting_out import take_places
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.orders import with_orders
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import launch, muster
from starkeel.engine.objective_orders import obvious_plan
from starkeel.referee.computer.knowledge import Knowledge, ListedShip, SeenShip
from starkeel.referee.state.ship_links import swap_links


class Belief(NamedTuple):
    battle: Battle[Any]
    enemies: list[Berth]  # those that it takes to be still in the battle
    identified: list[Unit]  # the enemies in sight that an order can name


def imagine(known: Knowledge) -> Belief:
    """The own ships of `known` become part of the battle, so it can be imagined only once."""
    ruleset = known.rules.ruleset

    # Set out a new battle, with dice of its own.
    berths = [_as_equipped(listed, known.in_sight) for listed in known.listed]
    launched = _launch_all(known, berths)
    if known.objectives:
        launched = _launch_all(known, _playing_for_objectives(known, berths, launched))
    opening = muster(known.rules, launched)
    if known.scenario:
        take_places(known.scenario, opening, list(zip(berths, launched, strict=True)))
    ruleset.begin(Seeded(0), opening)
    own = {ship: listed.own for ship, listed in zip(launched, known.listed, strict=True)}
    own_sides = {listed.side for listed in known.listed if listed.own}
    stand_ins = [ship for ship in opening.ships if ship.side not in own_sides]

    # Make the stand-ins look as the others were seen to.
    seen_as = _match(known, opening, stand_ins)
    for ship, seen in seen_as.items():
        _make_alike(ship, seen)
    in_sight = {ship: seen for ship, seen in seen_as.items() if seen in known.in_sight}
    named = {launched[number] for each in known.objectives for number in each.ships}
    vanished = seen_as.keys() - in_sight.keys() - {ship for ship in named if not ship.gone}
    enemies = [ship for ship in stand_ins if ship.team != known.team]
    if any(ship.fighting and ship not in vanished for ship in enemies):
        for ship in vanished:
            ship.status = Status.LEFT

    # Put the computer's real ships in the place of their new twins.
    ships = [own[ship] or ship for ship in launched]
    ships += known.own_auxiliaries
    ships += [ship for ship in stand_ins if ship not in own]
    by_number = {seen.sighting.number: ship for ship, seen in in_sight.items()}
    _join_up(ships, own, by_number, anyone=(enemies or ships)[0])

    # Let the rules work out all that follows.
    battle = muster(known.rules, ships)
    battle.round = known.round
    battle.round_limit = known.round_limit
    battle.objectives = known.objectives
    ruleset.believe(battle, {ship: seen.sighting for ship, seen in in_sight.items()})
    ruleset.recount(battle)
    battle.note_edit()

    left = [ship for ship in enemies if not ship.gone]
    return Belief(
        battle,
        enemies=[berth for berth, ship in zip(berths, launched, strict=True) if ship in left],
        identified=[ship for ship in left if ship in in_sight and in_sight[ship].who],
    )


def _launch_all(known: Knowledge, berths: Sequence[Berth]) -> list[Unit]:
    return [
        launch(berth, listed.side, listed.team)
        for berth, listed in zip(berths, known.listed, strict=True)
    ]


def _playing_for_objectives(
    known: Knowledge, berths: Sequence[Berth], ships: Sequence[Unit]
) -> list[Berth]:
    fields = known.rules.ruleset.standing_orders
    changed = []
    for berth, ship in zip(berths, ships, strict=True):
        plan = obvious_plan(fields, known.objectives, ships, ship)
        changed.append(berth._replace(orders=with_orders(fields, berth.orders, plan)))
    return changed


def _as_equipped(listed: ListedShip, in_sight: Sequence[SeenShip]) -> Berth:
    """A ship's berth, with any choice of placement that shows as a fact, such as its loadout."""
    berth = listed.berth
    placement = dict(berth.placement)
    for seen in in_sight:
        if seen.who == (listed.side, berth.name):
            for field in berth.design.rules.ruleset.placement(berth.design):
                fact = seen.sighting.facts.get(field.key, "")
                if isinstance(field, Choice) and fact in field.options:
                    placement[field.key] = fact
    return berth._replace(placement=placement)


def _match(
    known: Knowledge, opening: Battle[Any], stand_ins: Sequence[Unit]
) -> dict[Unit, SeenShip]:
    """Choose a stand-in for each ship that has been seen."""
    every_seen = [*known.in_sight, *known.vanished]
    free = {(ship.side, ship.name): ship for ship in stand_ins}
    matched = {}
    for seen in every_seen:
        if seen.who and seen.who in free:
            matched[free.pop(seen.who)] = seen

    contacts = [seen for seen in every_seen if seen.who is None]
    looks = {}
    for ship in free.values():
        if contacts and ship.team != known.team:
            contact = known.rules.ruleset.observe(opening, ship, ship.team)
            looks[ship] = set(contact.facts.items() if contact else ())
    for seen in contacts[: len(looks)]:
        likeness = {ship: len(look & seen.sighting.facts.items()) for ship, look in looks.items()}
        likeliest = max(likeness, key=likeness.__getitem__)
        matched[likeliest] = seen
        del looks[likeliest]
    return matched


def _make_alike(ship: Unit, seen: SeenShip) -> None:
    """Give a stand-in the status, place and hull that were seen."""
    # A craft that has no carrier here is taken to have launched already.
    if seen.status != Status.STOWED:
        ship.status = seen.status
    for line, coordinate in zip(ship.position_lines(), seen.position or (), strict=False):
        line.set(coordinate)
    damage = seen.sighting.figure("damage", 0, ship.GRAIN)
    hull = seen.sighting.figure("hull", ship.full_hull - damage, ship.GRAIN)
    ship.hull = hull if ship.gone else max(1, hull)


def _join_up(
    ships: Sequence[Unit],
    own: Mapping[Unit, Unit | None],
    by_number: Mapping[int, Unit],
    anyone: Unit,
) -> None:
    """Make every link lead to one of these ships. One that must lead somewhere gets `anyone`."""
    present = set(ships)

    def counterpart(linked: Unit, may_be_none: bool) -> Unit | None:
        if linked in present:
            return linked
        is_blank = type(linked) is Unit
        found = by_number.get(linked.number) if is_blank else own.get(linked)
        return found if found or may_be_none else anyone

    for ship in ships:
        swap_links(ship, counterpart)
