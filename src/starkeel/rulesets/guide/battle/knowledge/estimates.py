"""What a ship expects its attacks to do, from what its team knows.

Tactics read an enemy's figures only through this module and `threats`.
"""

from starkeel.rulesets.guide.battle.condition import damaged_output
from starkeel.rulesets.guide.battle.notes import TENTHS, DefenseNotes
from starkeel.rulesets.guide.battle.rolls import matchup, recoil
from starkeel.rulesets.guide.battle.sensors import (
    SEES_DEFENSES,
    SEES_SIZE,
    knows,
    net_rating,
    rating_dice,
)
from starkeel.rulesets.guide.battle.specs import Craft
from starkeel.rulesets.guide.battle.state import Module, Ship

D6 = 3.5  # its mean roll
USUAL_DEFENSE = 4.0  # the mean roll of a defense of which nothing is known
USUAL_AGAINST_FIGHTERS = 1

# How far from its mean a roll may well fall
WEAPON_SCATTER = 9.0
RAM_SCATTER = 4.0
FIGHTER_SCATTER = 3.0


def mean_excess(margin: float, scatter: float) -> float:
    """The mean of a roll that never counts below 0, if it falls evenly within margin ± scatter."""
    if margin >= scatter:
        return margin
    reach = max(0.0, margin + scatter)
    return reach * reach / (4 * scatter)


def notes_on(ship: Ship, enemy: Ship) -> DefenseNotes:
    return enemy.dossiers[ship.team].defense


def presumed_hull(ship: Ship, enemy: Ship) -> float:
    """The hull that an enemy seems to have left.

    Sensors show size and damage, but not what SIMs and traits add. A ship goes by its own.
    """
    size = ship.size
    damage = 0
    if knows(ship, enemy, SEES_SIZE):
        size = enemy.size
        damage = enemy.full_hull - enemy.hull
    full_hull = 1 + 1.25 * size + max(0, ship.full_hull - ship.size) / 2
    return max(full_hull - damage, full_hull / 4)


def presumed_recoil(ship: Ship, enemy: Ship) -> int:
    """A ship takes an enemy whose size it cannot make out to be as large as itself."""
    return recoil(ship, enemy if knows(ship, enemy, SEES_SIZE) else ship)


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def likely_edge(ship: Ship, enemy: Ship, strong: int, weak: int) -> float:
    """What an attack's type should gain it, if each defense that is not ruled out is as likely."""
    ruled_out = notes_on(ship, enemy).ruled_out
    possible = max(1, ship.rulings.defense_types - count_bits(ruled_out))
    balance = count_bits(strong & ~ruled_out) - count_bits(weak & ~ruled_out)
    return D6 * ship.rulings.matchup_dice * balance / possible


def defense_on_paper(ship: Ship, enemy: Ship, strong: int, weak: int) -> float:
    """The enemy's mean defense roll, less the attack's edge over it, and without any bonuses."""
    if not knows(ship, enemy, SEES_DEFENSES):
        return USUAL_DEFENSE - likely_edge(ship, enemy, strong, weak)
    best = 0.0
    has_defense = False
    for defense in enemy.defenses:
        output = damaged_output(defense)
        roll = output.worth / 2 - D6 * matchup(ship, output, strong, weak)
        if output.working and (roll > best or not has_defense):
            best = roll
            has_defense = True
    return best


def presumed_defense(ship: Ship, enemy: Ship, strong: int, weak: int) -> float:
    if enemy.cloaked:  # it does not defend
        return 0.0
    return defense_on_paper(ship, enemy, strong, weak) + notes_on(ship, enemy).surplus / TENTHS


def defense_against(ship: Ship, weapon: Module, enemy: Ship) -> float:
    """As `presumed_defense`, with what this very weapon's shots have shown."""
    defense = presumed_defense(ship, enemy, weapon.output.strong, weapon.output.weak)
    tried_on = weapon.tried_on
    if tried_on is not None and tried_on is notes_on(ship, enemy):
        defense += weapon.surplus / TENTHS
    return defense


def mean_roll(ship: Ship, weapon: Module) -> float:
    """The mean of one of the ship's own weapons, with its bonuses."""
    return weapon.output.worth / 2 + ship.attack_bonus + D6 * ship.damage_d6


def expected_shot(ship: Ship, weapon: Module, enemy: Ship) -> float:
    attack = mean_roll(ship, weapon) + D6 * rating_dice(ship, net_rating(ship, enemy))
    defense = defense_against(ship, weapon, enemy)
    if weapon.fitting.anti_fighter:
        return mean_excess(attack / 2 - defense, WEAPON_SCATTER / 2)
    return mean_excess(attack - defense, WEAPON_SCATTER)


def expected_ram(ship: Ship, enemy: Ship) -> float:
    return mean_excess(ship.blow - presumed_defense(ship, enemy, 0, 0), RAM_SCATTER)


def fighter_roll(craft: Craft) -> float:
    """The mean of a fighter's roll against another fighter."""
    return (craft.attack.lowest + craft.attack.highest) / 2


def strafing_roll(craft: Craft) -> float:
    return fighter_roll(craft) + craft.vs_ships + D6 * craft.vs_ships_d6


def expected_strafe(ship: Ship, craft: Craft, enemy: Ship) -> float:
    defense = notes_on(ship, enemy).against_fighters
    if defense < 0:
        defense = USUAL_AGAINST_FIGHTERS
    return mean_excess(strafing_roll(craft) - defense, FIGHTER_SCATTER)
