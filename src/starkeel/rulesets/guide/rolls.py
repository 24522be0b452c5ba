"""The opposed rolls: how much one attack does. Nothing here changes the battle."""

from starkeel.kit import NEVER, Table
from starkeel.rulesets.guide.events import Fired, Rammed, Strafed, Throw
from starkeel.rulesets.guide.sensors import sensor_dice
from starkeel.rulesets.guide.specs import DISABLED, Output
from starkeel.rulesets.guide.state import Fighter, Module, Ship

TWICE_A_D6 = 7


def thrown(table: Table, throw: Throw) -> int:
    """No roll goes below 0."""
    if throw.added or throw.taken:
        return max(
            0,
            table.total(((throw.dice, throw.sides), (throw.added, 6), (-throw.taken, 6)))
            + throw.plus,
        )
    return max(0, table.roll(throw.dice, throw.sides) + throw.plus)


def lowest(throw: Throw) -> int:
    return max(0, throw.dice + throw.added - 6 * throw.taken + throw.plus)


def highest(throw: Throw) -> int:
    return max(0, throw.dice * throw.sides + 6 * throw.added - throw.taken + throw.plus)


def matchup(ship: Ship, defense: Output, strong: int, weak: int) -> int:
    """The d6s for an attack whose type is strong against this defense; negative, those for the
    defense.
    """
    return ship.rulings.matchup_dice * (
        int(strong & defense.defense_type != 0) - int(weak & defense.defense_type != 0)
    )


def best_defense(ship: Ship, strong: int, weak: int) -> tuple[Output, int]:
    """The working defense that does most against this attack, and its matchup. A cloaked ship does
    not defend.
    """
    if ship.cloaked:
        return DISABLED, 0
    if len(ship.defenses) == 1:
        return ship.defenses[0].now, matchup(ship, ship.defenses[0].now, strong, weak)
    best = DISABLED
    edge = 0
    most = -NEVER
    for defense in ship.defenses:
        now = defense.now
        dice = matchup(ship, now, strong, weak)
        if now.working and now.worth - TWICE_A_D6 * dice > most:
            best = now
            edge = dice
            most = now.worth - TWICE_A_D6 * dice
    return best, edge


def weapon_throw(ship: Ship, weapon: Module, added: int, taken: int) -> Throw:
    now = weapon.now
    return Throw(
        now.dice,
        now.sides,
        added + ship.damage_d6,
        taken + now.lost_d6,
        now.plus + ship.attack_bonus,
    )


def guard_throw(ship: Ship, defense: Output, added: int, taken: int, plus: int) -> Throw:
    added = added + ship.defense_d6
    taken = taken + (not ship.mobile)
    plus = plus + ship.defense_bonus
    return Throw(defense.dice, defense.sides, added, taken, defense.plus + plus)


def defense_throw(ship: Ship, attacker: Ship, defense: Output, edge: int) -> Throw:
    """With no working defense, only a Fleet Shield's bonus counts."""
    if not defense.working:
        return Throw(0, 6, 0, 0, 0 if ship.cloaked else ship.force.fleet_defense)
    added, taken = sensor_dice(ship, attacker)
    fleet = ship.force.fleet_defense + (phalanx_bonus(ship, defense) if ship.phalanx else 0)
    return guard_throw(ship, defense, added + max(0, -edge), taken, fleet)


def phalanx_bonus(ship: Ship, rolling: Output) -> int:
    """Its own figure for each other Phalanx. Its damage counts against that too, unless it is off
    the dice already.
    """
    bonus = ship.phalanx * (ship.force.phalanxes - 1)
    for defense in ship.defenses:
        if defense.now.phalanx == ship.phalanx:
            return bonus if defense.now is rolling else max(0, bonus - defense.now.wear)
    return bonus


def throws(ship: Ship, weapon: Module, target: Ship) -> tuple[Throw, Throw]:
    """The attack roll and the defense roll."""
    defense, edge = best_defense(target, weapon.now.strong, weapon.now.weak)
    added, taken = sensor_dice(ship, target)
    return weapon_throw(ship, weapon, added + max(0, edge), taken), defense_throw(
        target, ship, defense, edge
    )


def damage_of(ship: Ship, weapon: Module, attack: int, defense: int) -> int:
    """An AA Battery does half damage to ships."""
    rulings = ship.rulings
    halved = weapon.fitting.anti_fighter
    if not halved and not rulings.all_or_nothing:
        return max(0, attack - defense)
    if halved and rulings.aa_halves_roll:
        attack //= 2
    damage = max(0, attack - defense)
    if rulings.all_or_nothing and damage:
        damage = attack
    return damage // 2 if halved and not rulings.aa_halves_roll else damage


def weapon_damage(table: Table, ship: Ship, weapon: Module, target: Ship) -> int:
    offense, guard = throws(ship, weapon, target)
    return opposed(table, ship, weapon, target, offense, guard)


def opposed(
    table: Table, ship: Ship, weapon: Module, target: Ship, offense: Throw, guard: Throw
) -> int:
    """Make the two rolls."""
    attack = thrown(table, offense)
    defense = thrown(table, guard)
    damage = damage_of(ship, weapon, attack, defense)
    table.tell(Fired(ship, weapon, target, offense, attack, guard, defense, damage))
    return damage


def strafing(fighter: Fighter, target: Ship) -> tuple[Throw, int]:
    """A fighter's roll against a ship, and the least roll of the defense that is best against
    it.
    """
    craft = fighter.craft
    rulings = target.rulings
    added = 0
    screen = 0
    most = -NEVER
    for defense in target.defenses:
        now = defense.now
        if now.working and not target.cloaked:
            edge = matchup(target, now, craft.strong, craft.weak)
            strong = max(0, edge) * rulings.fighters_strong
            weak = max(0, -edge) * rulings.fighters_weak
            least = max(
                0, now.dice + now.plus + weak + target.defense_d6 * rulings.coordination_screens
            )
            if 2 * least - TWICE_A_D6 * strong > most:
                added = strong
                screen = least
                most = 2 * least - TWICE_A_D6 * strong
    dice = craft.attack
    return Throw(
        dice.count, dice.sides, added + craft.vs_ships_d6, 0, dice.plus + craft.vs_ships
    ), screen


def fighter_damage(table: Table, ship: Ship, fighter: Fighter, target: Ship) -> int:
    throw, screen = strafing(fighter, target)
    attack = thrown(table, throw)
    table.tell(Strafed(ship, fighter, target, throw, attack, screen, max(0, attack - screen)))
    return max(0, attack - screen)


def recoil(ship: Ship, target: Ship) -> int:
    return max(0, target.blow - ship.ram)


def bracing(ship: Ship, target: Ship) -> Throw:
    """The target's defense roll against a ram, which has no type."""
    return defense_throw(target, ship, best_defense(target, 0, 0)[0], 0)


def ram_damage(table: Table, ship: Ship, target: Ship) -> int:
    guard = bracing(ship, target)
    defense = thrown(table, guard)
    damage = max(0, ship.blow - defense)
    table.tell(Rammed(ship, target, ship.blow, guard, defense, damage, recoil(ship, target)))
    return damage
