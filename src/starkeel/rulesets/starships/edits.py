"""What a referee may change on a ship, and what follows from an edit."""

from collections.abc import Iterator
from functools import partial

from starkeel.kit import (
    Editable,
    Flag,
    Table,
    Whole,
    as_words,
    attribute,
    by_name,
    choice_of,
    enum_member,
    number_duplicates,
)
from starkeel.rulesets.starships.catalog import Skill, System
from starkeel.rulesets.starships.damage import end_dogfight, leave_wing, retrim
from starkeel.rulesets.starships.movement import set_range
from starkeel.rulesets.starships.state import BOARDING, Battle, Member, Placing, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.build.full_shields:
        yield attribute(ship, "shields", help=f"of {ship.build.full_shields:,}")
    yield attribute(ship, "initiative")
    placing = choice_of(Placing, "range", "puts it and its wing at that range from every enemy")
    yield Editable(placing, as_words(ship.range.name), partial(set_placing, ship))

    for system in System:
        if system != System.NONE:
            field = Flag(f"{as_words(system.name)} damaged")
            is_damaged = bool(ship.damaged >> system & 1)
            yield Editable(field, is_damaged, partial(set_damaged, ship, system), "systems")

    launchers = [mount for mount in ship.mounts if mount.weapon.reloads]
    for name, mount in zip(
        number_duplicates([mount.weapon.name for mount in launchers]), launchers, strict=True
    ):
        yield attribute(mount, "loaded", f"{name} loaded", group="ammunition")
        yield attribute(mount, "spare", f"{name} spare", group="ammunition")

    for name, person in by_name(ship.crew).items():
        for skill in Skill:
            bonus = Whole(f"{name}'s {as_words(skill.name)} skill", low=-100, high=100)
            yield Editable(
                bonus, person.skills[skill], partial(set_skill, person, skill), f"skills of {name}"
            )


def set_placing(ship: Ship, name: str) -> None:
    ship.range = enum_member(Placing, name)


def set_damaged(ship: Ship, system: System, is_damaged: bool) -> None:
    bit = 1 << system
    ship.damaged = ship.damaged | bit if is_damaged else ship.damaged & ~bit


def set_skill(person: Member, skill: Skill, bonus: int) -> None:
    person.skills = (*person.skills[:skill], bonus, *person.skills[skill + 1 :])


def recount(battle: Battle) -> None:
    battle.in_order = False
    for ship in battle.ships:
        cut_stale_ties(battle, ship)
        for system in System:
            retrim(battle, ship, system)
        ship.nearest = BOARDING
        ship.rethink = True
    for ship in battle.ships:
        if ship.range != Placing.UNCHANGED:
            for enemy in filter(ship.is_against, battle.ships):
                set_range(Table(), battle, ship, enemy, int(ship.range))
            ship.range = Placing.UNCHANGED


def cut_stale_ties(battle: Battle, ship: Ship) -> None:
    """A ship may have been removed, or handed to another side."""
    leader = battle.ships[ship.flight]
    if ship.rival is not None and not ship.is_against(ship.rival):
        end_dogfight(ship)
    if not ship.fighting or not leader.fighting or leader.team != ship.team:
        leave_wing(battle, ship)
    if ship.foe is not None and ship.foe.team == ship.team:
        ship.foe = None
