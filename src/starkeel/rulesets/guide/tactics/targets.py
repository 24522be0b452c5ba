"""Which enemy ship a ship attacks: by its orders, and then by the threat that it would remove."""

from starkeel.kit import NEVER, Priority, Table, TargetLost, find_ward, target_score
from starkeel.rulesets.guide.battle.knowledge.estimates import expected_ram
from starkeel.rulesets.guide.battle.sensors import (
    SEES_SIZE,
    can_attack,
    can_see,
    is_identified,
    knows,
)
from starkeel.rulesets.guide.battle.state import Battle, Ship
from starkeel.rulesets.guide.tactics.outlook import outlook_on, worth_of
from starkeel.rulesets.guide.tactics.ramming import rams_for_want_of_guns
from starkeel.rulesets.guide.tactics.weapons import wing_damage

LOYALTY = 1.25  # how much better than the present target another must seem
NEARLY = 0.75  # of the second-best target's worth, which will do when the best is gone
MILLIONTHS = 1_000_000
TOO_LITTLE = 0.1  # damage from an attack, below which the target is as good as immune


def choose_foe(battle: Battle, ship: Ship) -> Ship | None:
    """The first ship of a squadron to act chooses for all, and they fire as one."""
    enemies = battle.enemies[ship.team]
    if enemies.count == 1:
        ship.foe = enemies.at(0) if can_see(ship, enemies.at(0)) else None
        return ship.foe

    # A ship with nothing to fire, or that cannot see its squadron's foe, looks out for itself
    squadron = ship.squadron
    foe = squadron.foe
    leads = ship.guns > 0 or ship.deployed > 0
    good_enough = NEVER
    if leads and foe is not None and is_choice_fresh(battle, ship, foe):
        if can_attack(ship, foe):
            ship.foe = foe
            return foe
        leads = not foe.fighting
        good_enough = squadron.good_enough

    ship.foe, good_enough = look_for_foe(battle, ship, foe if leads else ship.foe, good_enough)
    if leads:
        squadron.foe = ship.foe
        squadron.good_enough = good_enough
        squadron.chosen_in = battle.round
        squadron.armed_enemies = ship.force.armed_enemies
    return ship.foe


def is_choice_fresh(battle: Battle, ship: Ship, foe: Ship) -> bool:
    """Has too little happened since the squadron chose this foe for it to look again?"""
    squadron = ship.squadron
    dossier = foe.dossiers[ship.team]
    age = battle.round - squadron.chosen_in
    if ship.build.ward:  # its ward's attackers change from turn to turn
        return False

    # A foe that may be unarmed is doubted whenever twice as many others have opened fire
    if not dossier.attacks:
        return age == 0 and ship.force.armed_enemies <= 2 * squadron.armed_enemies

    # Once all have shown their weapons, one that keeps firing is kept for a second round
    is_settled = squadron.chosen_in > 1 and dossier.last_attack >= battle.round - 1
    return age == 0 or (age == 1 and is_settled and is_free_to_choose(ship))


def is_free_to_choose(ship: Ship) -> bool:
    build = ship.build
    return build.priority == Priority.THREAT and not build.target_ship and not build.ward


def look_for_foe(
    battle: Battle, ship: Ship, present: Ship | None, good_enough: int
) -> tuple[Ship | None, int]:
    """The best enemy in sight, or the first that is good enough, and what will do next time."""
    build = ship.build
    ward = find_ward(battle.ships, ship, build.ward) if build.ward else None
    is_free = is_free_to_choose(ship)
    best = None
    best_rank = (-1, 0, 0.0)
    best_worth = 0.0
    second_worth = 0.0
    for enemy in battle.enemies[ship.team].ships:
        if not can_see(ship, enemy):
            continue
        outlook = outlook_on(battle, ship, enemy)
        damage = by_best_means(battle, ship, enemy, outlook.damage)
        worth = worth_of(damage, outlook.hull, outlook.threat)
        if is_free and MILLIONTHS * worth > good_enough:
            return enemy, good_enough
        second_worth = max(second_worth, min(best_worth, worth))
        best_worth = max(best_worth, worth)

        if enemy is present and enemy.dossiers[ship.team].attacks:
            worth *= LOYALTY
        rank = (urgency(ship, ward, enemy, damage), priority_score(ship, enemy), worth)
        if rank > best_rank:
            best = enemy
            best_rank = rank
    return best, int(MILLIONTHS * NEARLY * second_worth)


def urgency(ship: Ship, ward: Ship | None, enemy: Ship, damage: float) -> int:
    """A named target comes first, then its ward's attackers, and last those that it cannot hurt."""
    if is_identified(ship, enemy) and enemy.identity.is_called(ship.build.target_ship):
        return 3
    if damage < TOO_LITTLE:
        return 0
    if ward is not None and enemy.dossiers[ship.team].victim == ward.number:
        return 2
    return 1


def priority_score(ship: Ship, enemy: Ship) -> int:
    """With no distances, the nearest enemy is the one that acts first."""
    priority = ship.build.priority
    if priority == Priority.THREAT:
        return 0
    if priority == Priority.NEAREST:
        return -enemy.rank
    return target_score(priority, enemy) if knows(ship, enemy, SEES_SIZE) else -NEVER


def by_best_means(battle: Battle, ship: Ship, enemy: Ship, damage: float) -> float:
    """The damage of its attack, or what it would do with its wing out, or by ramming."""
    if ship.can_deploy:
        damage += wing_damage(ship, enemy, False)
    if (ship.has_ram or damage < TOO_LITTLE) and rams_for_want_of_guns(battle, ship, enemy):
        return max(damage, expected_ram(ship, enemy))
    return damage


def foe_or_next(battle: Battle, ship: Ship, foe: Ship | None) -> Ship | None:
    """The foe of an attack that is under way, or the next if that one is gone."""
    return foe if foe is None or can_attack(ship, foe) else choose_foe(battle, ship)


def ordered_target_or(
    table: Table, ship: Ship, ordered: Ship | None, foe: Ship | None
) -> Ship | None:
    """The ordered target, if there is one and it can still be attacked, or else the foe."""
    if ordered is None:
        return foe
    if can_attack(ship, ordered):
        return ordered
    table.tell(TargetLost(ship))
    return foe
