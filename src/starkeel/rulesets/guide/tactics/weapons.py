"""Which weapon a ship fires, and at how many fighters."""

from starkeel.kit import NEVER
from starkeel.rulesets.guide.battle.rolls import best_defense
from starkeel.rulesets.guide.battle.sensors import SEES_DEFENSES, net_rating
from starkeel.rulesets.guide.battle.specs import TWICE_A_D6
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship

FIGHTER_WORTH = 14  # twice the damage to a ship that is as good as shooting down a fighter


def weapon_worth(ship: Ship, weapon: Module, fighters: int) -> int:
    """Twice the weapon's mean roll, with this many enemy fighters in sight."""
    worth = weapon.output.worth + 2 * ship.attack_bonus + TWICE_A_D6 * ship.damage_d6
    if not weapon.fitting.anti_fighter:
        return worth
    if fighters:
        return FIGHTER_WORTH * min(fighters, weapon.fitting.level)
    return worth // 2


def best_weapon(ship: Ship, foe: Ship | None, fighters: int, used: Module | None) -> Module | None:
    """The working weapon that should do most, apart from one that is `used` already."""
    if len(ship.weapons) == 1:
        return ship.weapons[0] if ship.guns and used is None else None
    best = None
    best_worth = -NEVER
    for weapon in ship.weapons:
        if weapon.output.working and weapon is not used:
            worth = weapon_worth(ship, weapon, fighters)
            if foe is not None and net_rating(ship, foe) >= SEES_DEFENSES:
                _, edge = best_defense(foe, weapon.output.strong, weapon.output.weak)
                worth += TWICE_A_D6 * edge
            if worth > best_worth:
                best = weapon
                best_worth = worth
    return best


def choose_spread(battle: Battle, ship: Ship, weapon: Module, fighters: int) -> int:
    """How many of the fighters in sight a weapon fires on. It reaches as many as its level."""
    most = min(fighters, weapon.fitting.level)
    if ship.orders is not None and ship.orders.spread:
        return min(most, ship.orders.spread)
    if weapon.fitting.anti_fighter:
        return most
    first = battle.fighter_targets[0]
    likely_kills = weapon_worth(ship, weapon, 0) // (2 * (first.hull + first.craft.armor))
    return max(1, min(most, likely_kills))
