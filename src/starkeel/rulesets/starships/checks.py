"""Checks: a d20 and its modifiers, which passes if it meets the DC. Aid goes to a person's next
roll.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.catalog import Skill, System
from starkeel.rulesets.starships.events import Check, Feat, Piloted, PilotTerms, SkillTerms
from starkeel.rulesets.starships.state import STATIONARY, Battle, Member, Ship

LEAD_ON_OTHER_CHECKS = -6
MAINTAIN_ON_OTHER_CHECKS = -2


def skill_terms(battle: Battle, ship: Ship, member: Member, action: Action) -> SkillTerms:
    task = battle.task(action)
    return SkillTerms(
        member.skills[task.skill],
        member.aid,
        ship.build.equipment[task.system],
        ship.trim[task.system],
        battle.in_force(battle.effects.motivate, ship.motivated_until)
        if task.skill == Skill.COMMAND
        else 0,
    )


def skill_check(table: Table, battle: Battle, ship: Ship, member: Member, action: Action) -> Check:
    """Spend the action, and roll for it."""
    terms = skill_terms(battle, ship, member, action)
    die = table.face(20)
    member.spend(battle.task(action))
    member.aid = 0
    return Check(die, terms, die + sum(terms))


def has_control(battle: Battle, ship: Ship) -> bool:
    """Can its pilot make Pilot checks? A stationary ship has no Control."""
    return ship.speed.rank > STATIONARY or battle.rulings.stationary_has_control


def distraction(ship: Ship) -> int:
    """What its pursuit does to a pilot's other checks."""
    if ship.pursuit == Maneuver.LEAD_PURSUIT:
        return LEAD_ON_OTHER_CHECKS
    return MAINTAIN_ON_OTHER_CHECKS if ship.pursuit == Maneuver.MAINTAIN_PURSUIT else 0


def pilot_terms(battle: Battle, ship: Ship, other: Ship, pursuit: int, faster: int) -> PilotTerms:
    return PilotTerms(
        ship.pilot.skills[Skill.PILOT],
        ship.pilot.aid,
        ship.build.size_modifier,
        ship.build.maneuverability,
        ship.speed.control,
        ship.evasion.pilot,
        ship.trim[System.ENGINES]
        + battle.in_force(battle.effects.divert_to_engines, ship.diverted_until),
        battle.in_force(battle.effects.intercept, ship.intercept_until)
        if ship.intercepted is other
        else 0,
        pursuit,
        faster,
    )


def pilot_bonus(battle: Battle, ship: Ship) -> int:
    return sum(pilot_terms(battle, ship, ship, distraction(ship), 0))


def pilot_roll(
    table: Table,
    battle: Battle,
    ship: Ship,
    feat: Feat,
    other: Ship,
    dc: int,
    pursuit: int,
    faster: int,
) -> int:
    terms = pilot_terms(battle, ship, other, pursuit, faster)
    die = table.face(20)
    total = die + sum(terms)
    table.tell(Piloted(ship, feat, other, Check(die, terms, total), dc))
    ship.pilot.aid = 0
    return total


def pilot_check(table: Table, battle: Battle, ship: Ship, feat: Feat, other: Ship, dc: int) -> int:
    """The result of a Pilot check with nothing special about it."""
    return pilot_roll(table, battle, ship, feat, other, dc, distraction(ship), 0)
