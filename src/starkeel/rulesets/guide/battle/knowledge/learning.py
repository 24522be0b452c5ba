"""What both teams learn from an attack. It is what their reports tell a player."""

from starkeel.rulesets.guide.battle.knowledge.estimates import (
    D6,
    defense_against,
    notes_on,
    presumed_defense,
)
from starkeel.rulesets.guide.battle.notes import TENTHS
from starkeel.rulesets.guide.battle.rolls import AttackResult, best_defense
from starkeel.rulesets.guide.battle.sensors import (
    INVISIBLE,
    SEES_DEFENSES,
    SEES_SIZE,
    knows,
    team_rating,
)
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship

MEMORY = 5  # shots; older ones fade, since defenses wear down
WELL_KNOWN = 12  # shots, after which only one in SAMPLE is studied
SAMPLE = 3
WEAPON_SHARE = 0.25  # of a surprise, that is put down to the weapon's type


def note_attack(battle: Battle, ship: Ship, target: Ship, damage: int) -> None:
    """The target's team sees that the ship is armed, and how well."""
    if team_rating(target, ship) <= INVISIBLE:
        return
    dossier = ship.dossiers[target.team]
    if not dossier.attacks:
        target.force.armed_enemies += 1
    if dossier.last_attack != battle.round:
        dossier.attacks += 1
        dossier.last_attack = battle.round
    dossier.harm += damage


def note_victim(ship: Ship, target: Ship) -> None:
    if team_rating(target, ship) > INVISIBLE:
        ship.dossiers[target.team].victim = target.number


def learn_from_shot(ship: Ship, weapon: Module, target: Ship, result: AttackResult) -> None:
    """A ship knows its own roll, and so the damage tells it what the defense rolled."""
    if target.cloaked:
        return
    notes = notes_on(ship, target)

    # Its own dice show whether the weapon's type is strong against the defense
    strong = weapon.output.strong
    _, edge = best_defense(target, strong, weapon.output.weak)
    attack = float(result.attack)
    if edge > 0:
        attack -= D6 * edge
        notes.ruled_out = ((1 << ship.rulings.defense_types) - 1) & ~strong
    else:
        notes.ruled_out |= strong
    if weapon.fitting.anti_fighter:
        attack /= 2

    # Once a defense is well known, a few of the shots are enough to follow it
    notes.shots += 1
    if notes.shots > WELL_KNOWN and notes.shots % SAMPLE:
        return

    # Compare what was stopped with what was expected
    expected = defense_against(ship, weapon, target)
    surprise = defense_met(ship, target, attack, result.damage, expected) - expected
    if len(ship.weapons) > 1 and not knows(ship, target, SEES_DEFENSES):
        blame_weapon(ship, weapon, target, WEAPON_SHARE * surprise)
        surprise -= WEAPON_SHARE * surprise
    revise_defense(ship, target, surprise)


def learn_from_ramming(ship: Ship, target: Ship, damage: int) -> None:
    if not target.cloaked:
        expected = presumed_defense(ship, target, 0, 0)
        met = defense_met(ship, target, float(ship.blow), damage, expected)
        notes_on(ship, target).shots += 1
        revise_defense(ship, target, met - expected)


def learn_from_strafing(ship: Ship, target: Ship, result: AttackResult) -> None:
    """A ship stops the same amount of every fighter's attack, so one hit tells all."""
    if target.cloaked:
        return
    notes = notes_on(ship, target)
    if not result.damage:
        notes.against_fighters = max(notes.against_fighters, result.attack)
    elif knows(ship, target, SEES_SIZE):
        notes.against_fighters = result.attack - result.damage


def defense_met(ship: Ship, target: Ship, attack: float, damage: int, expected: float) -> float:
    """The best guess at a defense roll. A miss shows only that it was no less than the attack."""
    if not damage:
        return max(expected, attack + 2) + 1
    if knows(ship, target, SEES_SIZE) and not ship.rulings.all_or_nothing:
        return attack - damage
    return min(expected, attack - 2)


def revise_defense(ship: Ship, target: Ship, surprise: float) -> None:
    """Move the estimate part of the way. Each shot counts for less than the one before."""
    notes = notes_on(ship, target)
    notes.surplus += int(TENTHS * surprise / min(notes.shots + 0.5, MEMORY))


def blame_weapon(ship: Ship, weapon: Module, target: Ship, surprise: float) -> None:
    notes = notes_on(ship, target)
    tried_on = weapon.tried_on
    if tried_on is None or tried_on is not notes:
        weapon.tried_on = notes
        weapon.surplus = 0
    weapon.surplus += int(TENTHS * surprise)
