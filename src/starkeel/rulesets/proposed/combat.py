"""A round: all move, then all fire, and losses count at the end."""

from starkeel.kit import Left, Status, Table
from starkeel.kit.plane import count_loss, is_settled, move_all, remove, survey
from starkeel.rulesets.proposed.carriers import work_bays
from starkeel.rulesets.proposed.catalog import Role
from starkeel.rulesets.proposed.damage import lose_parts, recover_shields
from starkeel.rulesets.proposed.events import AimLost, Spoke
from starkeel.rulesets.proposed.gunnery import aimed_at, shoot
from starkeel.rulesets.proposed.state import Battle, Gun, Ship
from starkeel.rulesets.proposed.tactics import aim_for, can_harm, plan, steer_home, target_for


def play_round(table: Table, battle: Battle) -> None:
    survey(battle)
    for ship in battle.afloat:
        if not is_settled(battle, ship):
            if ship.orders is not None and ship.orders.speaks and ship.message_range:
                table.tell(Spoke(ship))
            plan(table, battle, ship)
    if battle.rulings.has_craft:
        steer_home(battle)
    move_all(table, battle)
    for ship in battle.afloat:
        if not ship.retreating:
            for gun in ship.guns:
                if gun.ready <= battle.round:
                    fire(table, battle, ship, gun)
    for ship in battle.afloat:
        end_round(table, battle, ship)
    if battle.rulings.has_craft:
        work_bays(table, battle)


def fire(table: Table, battle: Battle, ship: Ship, gun: Gun) -> None:
    """One salvo, after which the gun cools down."""
    order = gun.order
    if order is not None and order.hold:
        return
    target = target_for(table, battle, ship, gun)
    if target is None:
        return
    rate = gun.single if order is not None and order.single else gun.usual
    aim = aim_for(ship, gun)
    gun.ready = battle.round + rate.period
    battle.attacks += rate.shots
    for _ in range(rate.shots):
        feature = aimed_at(aim, ship, target)
        if feature is None and aim.role != Role.HULL and aim is not ship.build.aim:
            table.tell(AimLost(ship, gun))
        shoot(table, ship, gun, target, feature)


def end_round(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.wounded:
        lose_parts(table, battle.rulings, ship)
        battle.stirred = True
    if battle.rulings.shield_recovery:
        recover_shields(ship, battle.rulings.shield_recovery)
    count_loss(table, battle, ship)
    if ship.jumps <= battle.round and ship.fighting:
        remove(battle, ship, Status.LEFT)
        table.tell(Left(ship))


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return can_harm(ship, enemy) and not is_trapped(ship) and not is_trapped(enemy)


def is_trapped(ship: Ship) -> bool:
    return ship.status == Status.STOWED and ship.carrier is not None and not ship.carrier.bays_work
