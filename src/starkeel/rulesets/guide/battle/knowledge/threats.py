"""What a ship expects an enemy to do to its team: the threat, in damage a round."""

from starkeel.rulesets.guide.battle.condition import damaged_output
from starkeel.rulesets.guide.battle.knowledge.estimates import (
    D6,
    FIGHTER_SCATTER,
    WEAPON_SCATTER,
    mean_excess,
    strafing_roll,
)
from starkeel.rulesets.guide.battle.rolls import best_defense
from starkeel.rulesets.guide.battle.sensors import (
    SEES_DEFENSES,
    SEES_SIZE,
    SEES_WEAPONS,
    can_see_fighter,
    is_identified,
    knows,
)
from starkeel.rulesets.guide.battle.specs import Craft
from starkeel.rulesets.guide.battle.state import Battle, Ship

USUAL_ATTACK = 13.0  # the mean roll of the smallest weapon
ATTACK_BY_SIZE = 0.1  # what each point of a ship's size is taken to add
LIKELY_ARMED = 0.4  # of ships that have yet to show it
DOUBT = 6  # each round in which a ship does not attack makes it this much less likely to
TRUST = 3  # a first guess counts for as much as this many attacks that are seen
RAM_SHARE = 0.6  # of its blow, since a ship cannot ram for long
KAMIKAZE_SHARE = 0.5  # its one attack, set against those of a fighter that stays


def threat_of(battle: Battle, ship: Ship, enemy: Ship) -> float:
    """All that goes when the enemy does: its weapons, its fighters and its Fleet Shield."""
    threat = weapon_threat(battle, ship, enemy) + wing_threat(ship, enemy)
    if enemy.fleet_defense and knows(ship, enemy, SEES_DEFENSES):
        threat += listed_fleet_shield(enemy) * ship.force.ships / 2
    return threat


def wing_threat(ship: Ship, enemy: Ship) -> float:
    threat = 0.0
    if enemy.deployed:
        screen = own_screen(ship)
        for fighter in enemy.fighters:
            if can_see_fighter(ship, fighter):
                threat += fighter_threat(ship, fighter.craft, screen)
    return threat


def weapon_threat(battle: Battle, ship: Ship, enemy: Ship) -> float:
    """Start from a guess, and correct it by what the enemy has been seen to do, or not to do."""
    dossier = enemy.dossiers[ship.team]

    # Guess from its weapons, or else from its size
    if knows(ship, enemy, SEES_WEAPONS):
        attack = listed_attack(enemy)
        guess = attack_threat(ship, attack) if attack else 0.0
    else:
        size = enemy.size if knows(ship, enemy, SEES_SIZE) else ship.size
        guess = attack_threat(ship, USUAL_ATTACK + ATTACK_BY_SIZE * size)
        if not dossier.attacks:
            guess *= LIKELY_ARMED

    threat = (TRUST * guess + dossier.harm) / (TRUST + dossier.attacks)
    idle_rounds = max(0, battle.round - 1 - dossier.last_attack)
    return threat / (1 + DOUBT * idle_rounds)


def attack_threat(ship: Ship, attack: float) -> float:
    """What such an attack would do to a team whose defenses are like the ship's own."""
    defense, _ = best_defense(ship, 0, 0)
    roll = 0.0
    if defense.working:
        roll = defense.worth / 2 + ship.defense_bonus + D6 * ship.defense_d6
    return 1 + mean_excess(attack - roll, WEAPON_SCATTER)


def listed_attack(enemy: Ship) -> float:
    """The best mean attack of the working modules in its weapon slots, or 0 if it has none."""
    best = USUAL_ATTACK if enemy.hangar_room else 0.0
    if enemy.has_ram:
        best = max(best, RAM_SHARE * enemy.blow)
    for weapon in enemy.weapons:
        share = 0.25 if weapon.fitting.anti_fighter else 0.5
        best = max(best, share * damaged_output(weapon).worth)
    return best


def listed_fleet_shield(enemy: Ship) -> int:
    best = 0
    for defense in enemy.defenses:
        best = max(best, damaged_output(defense).fleet_defense)
    return best


def own_screen(ship: Ship) -> int:
    """What the ship's own defense stops of a fighter's attack."""
    defense, _ = best_defense(ship, 0, 0)
    if not defense.working:
        return 0
    coordination = ship.defense_d6 if ship.rulings.coordination_screens else 0
    return defense.dice + defense.plus + coordination


def fighter_threat(ship: Ship, craft: Craft, screen: int) -> float:
    """A jammer is also a threat, and a grave one while it hides the enemy."""
    threat = mean_excess(strafing_roll(craft) - screen, FIGHTER_SCATTER)
    if craft.kamikaze:
        threat *= KAMIKAZE_SHARE
    foe = ship.foe
    if craft.jamming and (foe is None or not is_identified(ship, foe)):
        threat += D6 * craft.jamming * ship.force.ships
    return threat
