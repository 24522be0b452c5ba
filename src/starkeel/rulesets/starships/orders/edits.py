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
from starkeel.rulesets.starships.battle.rules.damage import update_system_modifier
from starkeel.rulesets.starships.battle.rules.leaving import end_dogfight, leave_wing
from starkeel.rulesets.starships.battle.rules.movement import set_range
from starkeel.rulesets.starships.battle.scales import NewRange
from starkeel.rulesets.starships.battle.setup.muster import form_squadrons, pair_fighters
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import Skill, System


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.build.full_shields:
        yield attribute(ship, "shields", help=f"of {ship.build.full_shields:,}")
    yield attribute(ship, "initiative")
    band = choice_of(NewRange, "range", "puts it and its wing at that range from every enemy")
    yield Editable(band, as_words(ship.range.name), partial(set_new_range, ship))

    for system in System:
        if system != System.NONE:
            flag = Flag(f"{as_words(system.name)} damaged")
            set_flag = partial(ship.set_damaged, system)
            yield Editable(flag, ship.is_damaged(system), set_flag, "systems")

    launchers = [mount for mount in ship.mounts if mount.weapon.reloads]
    names = number_duplicates([mount.weapon.name for mount in launchers])
    for name, mount in zip(names, launchers, strict=True):
        yield attribute(mount, "loaded", f"{name} loaded", group="ammunition")
        yield attribute(mount, "spare", f"{name} spare", group="ammunition")

    for name, member in by_name(ship.crew).items():
        for skill in Skill:
            bonus = Whole(f"{name}'s {as_words(skill.name)} skill", low=-100, high=100)
            set_bonus = partial(set_skill, member, skill)
            yield Editable(bonus, member.skills[skill], set_bonus, f"skills of {name}")


def set_new_range(ship: Ship, name: str) -> None:
    ship.range = enum_member(NewRange, name)


def set_skill(member: CrewMember, skill: Skill, bonus: int) -> None:
    skills = list(member.skills)
    skills[skill] = bonus
    member.skills = tuple(skills)


def recount(battle: Battle) -> None:
    # Whatever was worked out from the old values is worked out again.
    battle.in_order = False
    for ship in battle.ships:
        cut_stale_ties(battle, ship)
        for system in System:
            update_system_modifier(battle, ship, system)
        ship.nearest = min(ship.ranges)
        ship.foe_is_stale = True
        ship.plan.review_round = 0
        ship.shown.has_changed = True
    pair_fighters(battle.ships)
    form_squadrons(battle.ships)

    # Ships go to the ranges that the referee has set.
    for ship in battle.ships:
        if ship.range != NewRange.UNCHANGED:
            for enemy in filter(ship.is_against, battle.ships):
                set_range(Table(), battle, ship, enemy, int(ship.range))
            ship.range = NewRange.UNCHANGED


def cut_stale_ties(battle: Battle, ship: Ship) -> None:
    """A ship may have been removed, or handed to another side."""
    leader = battle.leader_of(ship)
    if ship.rival is not None and not ship.is_against(ship.rival):
        end_dogfight(ship)
    if not ship.fighting or not leader.fighting or leader.team != ship.team:
        leave_wing(battle, ship)
    if ship.foe is not None and ship.foe.team == ship.team:
        ship.foe = None
