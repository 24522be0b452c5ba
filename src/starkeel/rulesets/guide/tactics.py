"""What a ship does where its orders are silent, going by what it can see."""

from starkeel.core.battle import TargetLost
from starkeel.core.dice import Table
from starkeel.core.standing import Priority, appeal
from starkeel.rulesets.guide.events import Thwarted, WeaponLost
from starkeel.rulesets.guide.rolls import TWICE_A_D6, best_defense, blow, recoil
from starkeel.rulesets.guide.sensors import SEES_DEFENSES, SEES_RATING, SEES_SIZE, can_attack, net_rating, pierces_cloak
from starkeel.rulesets.guide.specs import NEVER, Ramming
from starkeel.rulesets.guide.state import NONE, Action, Battle, Module, Ship

RETREAT_AT = 25  # per cent of hull at which a ship with a Combat Engine leaves, unless its standing orders say
CLOAK_AT = 40
PATIENCE = 4  # attacks that do nothing, before it tries another enemy
PRESSED = 70  # attacks in a round, times the decoy's chance, that make another decoy worth an action
KILL = 14  # a fighter shot down is worth this much, doubled, in damage to a ship


def choose_foe(battle: Battle, ship: Ship) -> int:
    """Its enemy's place in the order. With no distances, the nearest is the first to act, so a fleet fires as one."""
    restless, priority = ship.futile >= PATIENCE, ship.build.priority
    foe = max(ship.foe, ship.force.first_enemy) if priority == Priority.NEAREST else ship.foe
    if foe != NONE and not restless and priority != Priority.WEAKEST and can_attack(ship, battle.order[foe]):
        ship.foe, ship.futile = foe, ship.futile * (foe == ship.foe)
        return foe
    count, most = len(battle.order), -NEVER
    start = ship.foe + 1 if restless else first_enemy(battle, ship)
    ship.foe, ship.futile = NONE, 0
    for step in range(start, start + count):
        enemy = battle.order[step if step < count else step - count]
        if can_attack(ship, enemy):
            if restless or priority == Priority.NEAREST:
                ship.foe = enemy.rank
                break
            wish = appeal(priority, enemy) if net_rating(ship, enemy) >= SEES_SIZE else 1 - NEVER
            if wish > most:
                ship.foe, most = enemy.rank, wish
    return ship.foe


def first_enemy(battle: Battle, ship: Ship) -> int:
    force = ship.force
    while force.first_enemy < len(battle.order) - 1:
        other = battle.order[force.first_enemy]
        if other.fighting and other.team != ship.team:
            break
        force.first_enemy += 1
    return force.first_enemy


def obeying(table: Table, ship: Ship, ordered: Ship | None, foe: int) -> int:
    """The ordered target, if there is one and it can still be attacked."""
    if ordered is None:
        return foe
    if can_attack(ship, ordered):
        return ordered.rank
    table.tell(TargetLost(ship))
    return foe


def would_ram(ship: Ship) -> bool:
    ramming = ship.build.ramming
    return (ramming == Ramming.ALWAYS or (ship.has_ram and ramming != Ramming.NEVER)) and ship.mobile


def is_armed(ship: Ship) -> bool:
    return ship.guns > 0 or ship.deployed > 0 or is_possible(ship, Action.DEPLOY) or would_ram(ship)


def is_possible(ship: Ship, action: Action) -> bool:
    match action:
        case Action.ATTACK:
            return ship.deployed > 0 or ship.guns > 0
        case Action.DEPLOY:
            return ship.stowed > 0 and ship.hangar_room > ship.deployed
        case Action.RECALL:
            return ship.deployed > 0 and ship.hangar_room > ship.stowed
        case Action.CLOAK:
            return ship.cloak > 0
        case Action.DECOY:
            return ship.decoy_chance > 0 and ship.decoy == 0
        case Action.RAM | Action.RETREAT:
            return ship.mobile
    return True


def choose_action(table: Table, battle: Battle, ship: Ship, foe: int) -> Action:
    orders = ship.orders
    if orders is not None and orders.acts:
        if is_possible(ship, orders.action) and (foe != NONE or orders.action != Action.RAM):
            return orders.action
        table.tell(Thwarted(ship, orders.action))
    beaten = ship.hull <= ship.build.retreat_hull and ship.mobile
    if ship.guns and foe != NONE and not beaten and not ship.versatile:
        return Action.ATTACK
    armed = is_armed(ship)
    if ship.cloak and not beaten and wants_to_hide(battle, ship, foe, armed):
        return Action.CLOAK
    if beaten or (ship.mobile and is_useless(ship, foe, armed)):
        return Action.RECALL if is_possible(ship, Action.RECALL) else Action.RETREAT
    if is_possible(ship, Action.DEPLOY):
        return Action.DEPLOY
    if is_possible(ship, Action.DECOY) and (foe == NONE or not armed or wants_decoy(ship)):
        return Action.DECOY
    if foe != NONE and would_ram(ship) and ram_pays(ship, battle.order[foe]):
        return Action.RAM
    return Action.ATTACK if is_possible(ship, Action.ATTACK) else Action.HOLD


def is_useless(ship: Ship, foe: int, armed: bool) -> bool:
    """Is it hunted by what it cannot see, or unarmed with no friend to shield?"""
    if armed:
        return ship.stalked and foe == NONE
    return ship.force.ships == 1 or ship.fleet_defense + ship.phalanxes == 0


def wants_to_hide(battle: Battle, ship: Ship, foe: int, armed: bool) -> bool:
    """A cloak serves the unarmed, buys time for repairs, and once in a battle turns the enemy's fire on a friend."""
    if ship.exposed:
        return False
    if foe != NONE and net_rating(ship, battle.order[foe]) >= SEES_RATING and pierces_cloak(battle.order[foe], ship):
        return False
    mending = ship.repair > 0 and ship.hull < ship.full_hull
    if not armed or (ship.cloaked and mending):
        return True
    return ship.hull <= ship.build.cloak_hull and (mending or (ship.force.ships > 1 and not ship.has_hidden))


def wants_decoy(ship: Ship) -> bool:
    """A decoy draws one attack at best. That is not worth a wing's volley, nor every action of a ship that is alone."""
    if ship.deployed or not ship.fired_on:
        return False
    return not ship.has_decoyed or (ship.force.ships > 1 and ship.fired_on * ship.decoy_chance >= PRESSED)


def ram_pays(ship: Ship, target: Ship) -> bool:
    if ship.build.ramming == Ramming.ALWAYS or not is_possible(ship, Action.ATTACK):
        return True
    shock = recoil(ship, target if net_rating(ship, target) >= SEES_SIZE else ship)  # in doubt, one of its own size
    gun = 0
    for weapon in ship.weapons:
        gun = max(gun, worth(ship, weapon, 0) if weapon.now.working else 0)
    return shock < ship.hull and 2 * (blow(ship) - shock) > gun + TWICE_A_D6 * ship.deployed


def worth(ship: Ship, weapon: Module, marks: int) -> int:
    """Twice the weapon's mean roll, with `marks` enemy fighters in sight."""
    punch = weapon.now.worth + 2 * ship.attack_bonus + TWICE_A_D6 * ship.damage_d6
    if not weapon.fitting.anti_fighter:
        return punch
    return KILL * min(marks, weapon.fitting.level) if marks else punch // 2


def best_weapon(battle: Battle, ship: Ship, foe: int, marks: int, used: int) -> int:
    """The place of the working weapon that should do most, apart from one that is `used` already."""
    best, most = NONE, -NEVER
    for place in range(len(ship.weapons)):
        weapon = ship.weapons[place]
        if weapon.now.working and place != used:
            if len(ship.weapons) == 1:
                return place
            value = worth(ship, weapon, marks)
            if foe != NONE and net_rating(ship, battle.order[foe]) >= SEES_DEFENSES:
                value += TWICE_A_D6 * best_defense(battle.order[foe], weapon.now.strong, weapon.now.weak)[1]
            if value > most:
                best, most = place, value
    return best


def is_usable(table: Table, ship: Ship, ordered: int) -> bool:
    """Was a weapon ordered, and does it still work?"""
    if ordered != NONE and not ship.weapons[ordered].now.working:
        table.tell(WeaponLost(ship, ship.weapons[ordered]))
        return False
    return ordered != NONE
