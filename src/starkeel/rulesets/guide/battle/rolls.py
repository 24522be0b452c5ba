"""The opposed rolls: how much one attack does. Nothing here changes the battle."""

from typing import NamedTuple

from starkeel.kit import NEVER, Table
from starkeel.rulesets.guide.battle.events import Fired, Rammed, Strafed, Throw
from starkeel.rulesets.guide.battle.sensors import sensor_dice
from starkeel.rulesets.guide.battle.specs import DISABLED, TWICE_A_D6, Output
from starkeel.rulesets.guide.battle.state import Fighter, Module, Ship


class AttackResult(NamedTuple):
    """What an attacker sees of its own attack."""

    attack: int  # its roll
    damage: int


def roll(table: Table, throw: Throw) -> int:
    """No roll goes below 0."""
    if not throw.added and not throw.taken:
        return max(0, table.roll(throw.dice, throw.sides) + throw.plus)
    pools = ((throw.dice, throw.sides), (throw.added, 6), (-throw.taken, 6))
    return max(0, table.total(pools) + throw.plus)


def lowest(throw: Throw) -> int:
    return max(0, throw.dice + throw.added - 6 * throw.taken + throw.plus)


def highest(throw: Throw) -> int:
    return max(0, throw.dice * throw.sides + 6 * throw.added - throw.taken + throw.plus)


def matchup(ship: Ship, defense: Output, strong: int, weak: int) -> int:
    """An attack's edge: the d6s that its type gains it or, if negative, gains the defense."""
    edge = 0
    if strong & defense.defense_type:
        edge += ship.rulings.matchup_dice
    if weak & defense.defense_type:
        edge -= ship.rulings.matchup_dice
    return edge


def best_defense(ship: Ship, strong: int, weak: int) -> tuple[Output, int]:
    """The working defense that does most against an attack, and the attack's edge over it."""
    if ship.cloaked:  # it does not defend
        return DISABLED, 0
    if len(ship.defenses) == 1:  # there is no choice
        only = ship.defenses[0].output
        return only, matchup(ship, only, strong, weak)
    best = DISABLED
    best_edge = 0
    best_worth = -NEVER
    for defense in ship.defenses:
        edge = matchup(ship, defense.output, strong, weak)
        worth = defense.output.worth - TWICE_A_D6 * edge
        if defense.output.working and worth > best_worth:
            best = defense.output
            best_edge = edge
            best_worth = worth
    return best, best_edge


def weapon_throw(ship: Ship, weapon: Module, added: int, taken: int) -> Throw:
    """A weapon's roll with its ship's bonuses, and with these d6s added and taken."""
    output = weapon.output
    added += ship.damage_d6
    taken += output.lost_d6
    return Throw(output.dice, output.sides, added, taken, output.plus + ship.attack_bonus)


def own_defense_throw(ship: Ship, defense: Output, added: int, taken: int, plus: int) -> Throw:
    """A defense's roll with its ship's bonuses. A ship that cannot move loses a d6."""
    added += ship.defense_d6
    if not ship.mobile:
        taken += 1
    return Throw(
        defense.dice, defense.sides, added, taken, defense.plus + ship.defense_bonus + plus
    )


def defense_throw(ship: Ship, attacker: Ship, defense: Output, edge: int) -> Throw:
    """The whole defense roll. With no working defense, only a Fleet Shield's bonus counts."""
    if not defense.working:
        return Throw(0, 6, 0, 0, 0 if ship.cloaked else ship.force.fleet_defense)
    added, taken = sensor_dice(ship, attacker)
    from_fleet = ship.force.fleet_defense
    if ship.phalanx:
        from_fleet += phalanx_bonus(ship, defense)
    return own_defense_throw(ship, defense, added + max(0, -edge), taken, from_fleet)


def phalanx_bonus(ship: Ship, rolling: Output) -> int:
    """A Phalanx gives its figure for each other Phalanx in the fleet.

    Its damage counts against that too, unless it is the defense rolling, whose dice have lost it.
    """
    bonus = ship.phalanx * (ship.force.phalanxes - 1)
    for defense in ship.defenses:
        if defense.output.phalanx == ship.phalanx:
            return bonus if defense.output is rolling else max(0, bonus - defense.output.wear)
    return bonus


def attack_throws(ship: Ship, weapon: Module, target: Ship) -> tuple[Throw, Throw]:
    """The attack roll and the defense roll of one weapon's attack."""
    defense, edge = best_defense(target, weapon.output.strong, weapon.output.weak)
    added, taken = sensor_dice(ship, target)
    offense = weapon_throw(ship, weapon, added + max(0, edge), taken)
    guard = defense_throw(target, ship, defense, edge)
    return offense, guard


def damage_of(ship: Ship, weapon: Module, attack: int, defense: int) -> int:
    """Damage is the attack less the defense. An AA Battery does half damage to ships."""
    rulings = ship.rulings
    halved = weapon.fitting.anti_fighter
    if halved and rulings.aa_halves_roll:
        attack //= 2
    damage = max(0, attack - defense)
    if rulings.all_or_nothing and damage:
        damage = attack
    if halved and not rulings.aa_halves_roll:
        damage //= 2
    return damage


def weapon_damage(table: Table, ship: Ship, weapon: Module, target: Ship) -> int:
    return weapon_attack(table, ship, weapon, target).damage


def weapon_attack(table: Table, ship: Ship, weapon: Module, target: Ship) -> AttackResult:
    """Make the two rolls."""
    offense, guard = attack_throws(ship, weapon, target)
    attack = roll(table, offense)
    defense = roll(table, guard)
    damage = damage_of(ship, weapon, attack, defense)
    table.tell(Fired(ship, weapon, target, offense, attack, guard, defense, damage))
    return AttackResult(attack, damage)


def strafing_throw(fighter: Fighter, target: Ship) -> tuple[Throw, int]:
    """A fighter's roll against a ship, and that ship's defense.

    A ship does not roll against a fighter, but counts the least roll of its best defense.
    """
    craft = fighter.craft
    rulings = target.rulings
    added = 0
    defense = 0
    best_worth = -NEVER
    for module in target.defenses:
        output = module.output
        if not output.working or target.cloaked:
            continue
        edge = matchup(target, output, craft.strong, craft.weak)
        fighter_d6 = max(0, edge) if rulings.fighters_strong else 0
        ship_d6 = max(0, -edge) if rulings.fighters_weak else 0
        if rulings.coordination_screens:
            ship_d6 += target.defense_d6
        least_roll = max(0, output.dice + ship_d6 + output.plus)
        worth = 2 * least_roll - TWICE_A_D6 * fighter_d6
        if worth > best_worth:
            added = fighter_d6
            defense = least_roll
            best_worth = worth
    dice = craft.attack
    throw = Throw(dice.count, dice.sides, added + craft.vs_ships_d6, 0, dice.plus + craft.vs_ships)
    return throw, defense


def fighter_damage(table: Table, ship: Ship, fighter: Fighter, target: Ship) -> int:
    return fighter_attack(table, ship, fighter, target).damage


def fighter_attack(table: Table, ship: Ship, fighter: Fighter, target: Ship) -> AttackResult:
    throw, defense = strafing_throw(fighter, target)
    attack = roll(table, throw)
    damage = max(0, attack - defense)
    table.tell(Strafed(ship, fighter, target, throw, attack, defense, damage))
    return AttackResult(attack, damage)


def recoil(ship: Ship, target: Ship) -> int:
    """The damage that a ship takes in ramming, less what its Ram stops."""
    return max(0, target.blow - ship.ram)


def ram_defense_throw(ship: Ship, target: Ship) -> Throw:
    """The target's defense roll against a ram, which has no type."""
    defense, _ = best_defense(target, 0, 0)
    return defense_throw(target, ship, defense, 0)


def ram_damage(table: Table, ship: Ship, target: Ship) -> int:
    guard = ram_defense_throw(ship, target)
    defense = roll(table, guard)
    damage = max(0, ship.blow - defense)
    table.tell(Rammed(ship, target, ship.blow, guard, defense, damage, recoil(ship, target)))
    return damage
