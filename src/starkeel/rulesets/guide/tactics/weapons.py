"""Which weapon a ship fires at another ship, and what its whole attack should do."""

from starkeel.rulesets.guide.battle.knowledge.estimates import (
    D6,
    expected_shot,
    expected_strafe,
    mean_roll,
)
from starkeel.rulesets.guide.battle.rolls import best_defense
from starkeel.rulesets.guide.battle.state import Module, Ship

TIE_BREAK = 0.001


def is_free_to_fire(ship: Ship, place: int, used: Module | None) -> bool:
    """May tactics pick the weapon at this place? Not while one that the orders name is ready."""
    if not is_ready(ship.weapons[place], used):
        return False
    chosen = ship.build.chosen_weapons
    if not chosen or chosen >> place & 1:
        return True
    for other, weapon in enumerate(ship.weapons):
        if chosen >> other & 1 and is_ready(weapon, used):
            return False
    return True


def is_ready(weapon: Module, used: Module | None) -> bool:
    return weapon.output.working and weapon is not used


def best_weapon(ship: Ship, foe: Ship, used: Module | None) -> Module | None:
    """The working weapon that should do most, apart from one that is `used` already."""
    if len(ship.weapons) == 1:
        return ship.weapons[0] if is_ready(ship.weapons[0], used) else None
    best = None
    best_worth = -1.0
    for place, weapon in enumerate(ship.weapons):
        if is_free_to_fire(ship, place, used):
            worth = expected_shot(ship, weapon, foe) + TIE_BREAK * promise(ship, weapon)
            if worth > best_worth:
                best = weapon
                best_worth = worth
    return best


def promise(ship: Ship, weapon: Module) -> float:
    """With nothing else to go by: the weapon's roll, against a defense like the ship's own."""
    _, edge = best_defense(ship, weapon.output.strong, weapon.output.weak)
    return max(0.0, mean_roll(ship, weapon) + D6 * edge)


def gun_damage(ship: Ship, foe: Ship) -> float:
    """What the ship's best weapon, or best two, should do to the foe in one attack action."""
    best = 0.0
    second_best = 0.0
    for weapon in ship.weapons:
        if weapon.output.working:
            damage = expected_shot(ship, weapon, foe)
            second_best = max(second_best, min(best, damage))
            best = max(best, damage)
    return best + second_best if ship.double_attack else best


def wing_damage(ship: Ship, foe: Ship, deployed: bool) -> float:
    """What its fighters that are out, or else those aboard, should do to the foe in one attack."""
    damage = 0.0
    for fighter in ship.fighters:
        if fighter.hull and fighter.deployed == deployed:
            damage += expected_strafe(ship, fighter.craft, foe)
    return damage
