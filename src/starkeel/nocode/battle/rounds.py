"""A round: ships move or the range is set, they fire in order, and shields recharge."""

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.attacks import resolve, roll_to_hit, score_needed
from starkeel.nocode.battle.estimates import band_between, damage_at, salvo_damage, toughness_of
from starkeel.nocode.battle.events import InitiativeRolled, Recharged
from starkeel.nocode.battle.fittings import lose_struck_parts, strike_part
from starkeel.nocode.battle.ranges import set_range
from starkeel.nocode.battle.state import NO_CRITICAL, Battery, Battle, Map, Ship

NOBODY = -kit.NEVER  # the next initiative, when every ship has fired


def begin(table: kit.Table, battle: Battle) -> None:
    battle.has_begun = True
    plane.line_up(table, battle)


def play_round(table: kit.Table, battle: Battle) -> None:
    move(table, battle)

    # Ships with the same initiative fire at the same time. Without initiative, that is all of them.
    initiative = roll_initiative(table, battle) if battle.mechanics.by_initiative else 0
    while initiative != NOBODY:
        for formation in battle.formations:
            for ship in formation.fighting_ships:
                if ship.initiative == initiative and not ship.retreating:
                    for battery in ship.batteries:
                        fire(table, battle, ship, battery)
        count_losses(table, battle)
        initiative = next_initiative(battle, initiative)
        if initiative != NOBODY:
            plane.assess_battle(battle, damage_at, toughness_of)

    for ship in battle.fighting_ships:
        if ship.fighting:
            plane.remove_if_lost(table, battle, ship)
        if ship.fighting:
            recover(table, ship)
    plane.call_off_if_idle(battle)


def move(table: kit.Table, battle: Battle) -> None:
    plane.assess_battle(battle, damage_at, toughness_of)
    for ship in battle.fighting_ships:
        plane.choose_enemy(table, battle, ship, damage_at)
        retreat = plane.wants_to_retreat(ship) or plane.is_beaten(battle, ship)
        if ship.is_on_plane or retreat != ship.retreating:
            plane.steer(table, battle, ship, retreat, damage_at)
    if battle.mechanics.map == Map.PLANE:
        plane.move_all(table, battle)
    elif battle.mechanics.map == Map.BANDS:
        set_range(table, battle)


def roll_initiative(table: kit.Table, battle: Battle) -> int:
    """Give each ship its initiative, and return the highest."""
    dice = battle.mechanics.initiative_dice
    for ship in battle.fighting_ships:
        ship.initiative = ship.initiative_bonus + kit.roll_dice(table, dice)
        if dice.count > 0:
            table.tell(InitiativeRolled(ship, ship.initiative))
    return next_initiative(battle, kit.NEVER)


def next_initiative(battle: Battle, last: int) -> int:
    highest = NOBODY
    for ship in battle.fighting_ships:
        if ship.fighting and ship.initiative < last:
            highest = max(highest, ship.initiative)
    return highest


def fire(table: kit.Table, battle: Battle, ship: Ship, battery: Battery) -> None:
    """Each shot picks its target. A battery that fires at all uses ammunition, and must cool."""
    weapon = battery.weapon
    if battery.firepower == 0 or battle.round < battery.ready_in_round:
        return
    ordered = None
    if ship.orders is not None:
        for order in ship.orders.batteries:
            if order.battery is battery:
                if order.hold:
                    return
                ordered = order.target

    attacks_before = battle.attacks
    for _ in range(battery.firepower * weapon.shots):
        target = plane.aim_gun(table, battle, ship, battery, ordered, salvo_damage)
        if target is None:
            break
        if battle.fighting_count > 2:  # in a duel there is no fire to share out
            plane.commit_damage(battle, ship, target, salvo_damage(battle, ship, battery, target))
        shoot(table, battle, ship, battery, target)

    if battle.attacks > attacks_before:
        battery.ready_in_round = battle.round + 1 + weapon.cooldown
        if battery.ammo != kit.NEVER:
            battery.ammo -= 1
            if battery.ammo == 0:
                ship.needs_recount = True


def shoot(table: kit.Table, battle: Battle, ship: Ship, battery: Battery, target: Ship) -> None:
    """One shot: a roll to hit, or one for each die of a pool."""
    mechanics = battle.mechanics
    weapon = battery.weapon
    attack = weapon.attacks[band_between(battle, ship, target)]
    for _ in range(attack.rolls):
        battle.attacks += 1
        result = roll_to_hit(table, mechanics.to_hit, score_needed(ship, attack, target))
        _damage, critical = resolve(table, mechanics, ship, weapon, attack, target, result)
        if critical != NO_CRITICAL:
            strike_part(table, target, mechanics.criticals[critical].group)


def count_losses(table: kit.Table, battle: Battle) -> None:
    """Damage takes effect once all the ships that fire together have fired."""
    for ship in battle.fighting_ships:
        if ship.fighting and ship.hull <= 0:
            plane.remove_if_lost(table, battle, ship)
        elif ship.needs_recount:
            lose_struck_parts(ship)


def recover(table: kit.Table, ship: Ship) -> None:
    ship.intercepts = ship.point_defense
    points = min(ship.recharge, ship.full_shields - ship.shields)
    if points > 0:
        ship.shields += points
        table.tell(Recharged(ship, points))
