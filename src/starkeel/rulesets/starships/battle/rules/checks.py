"""Checks: a d20 and its modifiers, which passes if it meets the DC."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.battle.events import (
    Check,
    CheckDue,
    Feat,
    PilotCheckDue,
    Piloted,
    PilotTerms,
    SkillTerms,
)
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import Skill, System

LEAD_ON_OTHER_CHECKS = -6
MAINTAIN_ON_OTHER_CHECKS = -2
OPPOSED = 0  # in place of a DC, for a roll against another's


def skill_terms(battle: Battle, ship: Ship, member: CrewMember, action: Action) -> SkillTerms:
    figures = battle.actions[action]
    motivation = 0
    if figures.skill == Skill.COMMAND:
        motivation = battle.in_force(battle.effects.motivate, ship.motivated_until)
    return SkillTerms(
        skill=member.skills[figures.skill],
        aid=member.aid,
        equipment=ship.build.equipment[figures.system],
        system=ship.system_modifiers[figures.system],
        motivation=motivation,
    )


def skill_check(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    action: Action,
    other: Ship,
    dc: int,
) -> Check:
    """Spend the action and any aid, and roll for it."""
    terms = skill_terms(battle, ship, member, action)
    situation = table.announce(CheckDue(ship, member, action, other, sum(terms), dc))
    die = table.face(20)
    battle.spend_time(member, action)
    member.aid = 0
    return Check(die, terms, situation, die + sum(terms) + situation)


def has_control(battle: Battle, ship: Ship) -> bool:
    """Can its pilot make Pilot checks? A stationary ship has no Control."""
    return ship.is_moving or battle.rulings.stationary_has_control


def pursuit_penalty(ship: Ship) -> int:
    """What keeping up a pursuit does to a pilot's other checks."""
    if ship.pursuit == Maneuver.LEAD_PURSUIT:
        return LEAD_ON_OTHER_CHECKS
    if ship.pursuit == Maneuver.MAINTAIN_PURSUIT:
        return MAINTAIN_ON_OTHER_CHECKS
    return 0


def pilot_terms(battle: Battle, ship: Ship, other: Ship, pursuit: int, faster: int) -> PilotTerms:
    diverted = battle.in_force(battle.effects.divert_to_engines, ship.diverted_until)
    intercept = 0
    if ship.intercepted is other:
        intercept = battle.in_force(battle.effects.intercept, ship.intercept_until)
    return PilotTerms(
        pilot=ship.pilot.skills[Skill.PILOT],
        aid=ship.pilot.aid,
        size=ship.build.size_modifier,
        maneuverability=ship.build.maneuverability,
        control=ship.speed.control,
        evasion=ship.evasion.pilot,
        engines=ship.system_modifiers[System.ENGINES] + diverted,
        intercept=intercept,
        pursuit=pursuit,
        faster=faster,
    )


def pilot_bonus(battle: Battle, ship: Ship) -> int:
    return sum(pilot_terms(battle, ship, ship, pursuit_penalty(ship), 0))


def pilot_roll(
    table: Table, ship: Ship, feat: Feat, other: Ship, dc: int, terms: PilotTerms
) -> int:
    """The result of a Pilot check with these modifiers. It uses up any aid."""
    situation = table.announce(PilotCheckDue(ship, feat, other, sum(terms), dc))
    die = table.face(20)
    total = die + sum(terms) + situation
    table.tell(Piloted(ship, feat, other, Check(die, terms, situation, total), dc))
    ship.pilot.aid = 0
    ship.shown.has_flown = True
    return total


def pilot_check(table: Table, battle: Battle, ship: Ship, feat: Feat, other: Ship, dc: int) -> int:
    """The result of a Pilot check with the usual modifiers."""
    terms = pilot_terms(battle, ship, other, pursuit_penalty(ship), 0)
    return pilot_roll(table, ship, feat, other, dc, terms)
