"""What a ship does where its orders are silent."""

from starkeel.kit import HUNDREDTHS, NEVER, Answer, Table
from starkeel.kit.plane import (
    choose_enemy,
    damage_needed,
    head_for,
    is_beaten,
    is_free_to_move,
    steer,
    wants_to_retreat,
)
from starkeel.rulesets.proposed.battle.estimates import damage_at, is_worth_disarming, shot_damage
from starkeel.rulesets.proposed.battle.events import CalledTarget, Charging
from starkeel.rulesets.proposed.battle.state import Aim, Battle, FireRate, Gun, Ship
from starkeel.rulesets.proposed.design.hit_rating import SURE_MISS

JUMP_AT = 25  # the per cent of hull at which a ship with a drive leaves a battle that is lost
HOPELESS = 2.0  # a battle is lost when the enemy is this many times as strong
QUICK_KILL = 3  # rounds
LAUNCH_WITHIN = 40  # craft launch once an enemy is this near to their carrier


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    ship.invites_aim = is_worth_disarming(ship)

    # Choose a target, and tell friends of a new one.
    before = ship.target
    choose_enemy(table, battle, ship, damage_at)
    target = ship.target
    if (
        ship.message_range
        and target is not None
        and target is not before
        and ship.is_within(ship.message_range, target)
    ):
        table.tell(CalledTarget(ship, target))

    # A ship with a drive jumps instead of running, unless it is ordered to retreat.
    if ship.has_drive:
        plan_jump(table, battle, ship)
        retreat = ship.move_order is not None and ship.move_order.retreat
    else:
        retreat = wants_to_retreat(ship) or is_beaten(battle, ship)
    steer(table, battle, ship, retreat, damage_at)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    return ship.best_rating - enemy.maneuverability > SURE_MISS


def plan_jump(table: Table, battle: Battle, ship: Ship) -> None:
    orders = ship.orders
    if orders is not None and orders.no_jump:
        ship.jump_round = NEVER
    elif ship.jump_round == NEVER and wants_to_jump(battle, ship):
        ship.jump_round = battle.round + ship.build.escape_rounds
        table.tell(Charging(ship))


def wants_to_jump(battle: Battle, ship: Ship) -> bool:
    """It goes when told to. Left to itself, it goes when useless, or battered and losing."""
    if ship.orders is not None and ship.orders.jump:
        return True
    order = ship.move_order
    if order is not None and (order.retreat or order.no_retreat):
        return order.retreat
    standing = ship.standing_orders
    if standing.has_retreat_order:
        return wants_to_retreat(ship)
    if standing.hold or ship.ward is not None:
        return False
    if ship.longest_range == 0 and ship.bays_used == 0:
        return True
    return wants_to_retreat(ship) and is_losing(battle, ship)


def is_losing(battle: Battle, ship: Ship) -> bool:
    """A side's strength is its firepower times the damage that its armed ships can take."""
    own_threat = 0.0
    own_toughness = 0.0
    enemy_threat = 0.0
    enemy_toughness = 0.0
    for other in battle.fighting_ships:
        if other.threat == 0:
            continue
        if other.team == ship.team:
            own_threat += other.threat
            own_toughness += other.toughness
        elif ship.can_see_details(other):
            enemy_threat += other.threat
            enemy_toughness += other.toughness
    return enemy_threat * enemy_toughness > HOPELESS * own_threat * own_toughness


def steer_craft_home(battle: Battle) -> None:
    """Once every move is planned, craft that mean to dock head for where their carrier is going."""
    for craft in battle.fighting_ships:
        carrier = carrier_to_dock_with(craft)
        order = craft.move_order
        if carrier is not None and (order is None or not order.has_destination):
            head_for(craft, carrier.x + carrier.dx, carrier.y + carrier.dy)


def carrier_to_dock_with(craft: Ship) -> Ship | None:
    """The carrier that it was told to dock with; or its own, if it is beaten and there is room."""
    orders = craft.orders
    if orders is not None and orders.dock is not None:
        return orders.dock
    carrier = craft.carrier
    if carrier is None:
        return None
    is_spent = craft.retreating or (craft.longest_range == 0 and is_free_to_move(craft))
    if craft.build.launch == Answer.YES and not craft.retreating:
        return None
    return carrier if is_spent and carrier.has_room_for(craft) else None


def wants_to_launch(craft: Ship, carrier: Ship) -> bool:
    """Craft that are fit to fight launch when their carrier nears the enemy, or stops."""
    orders = craft.orders
    if orders is not None and (orders.launch or orders.stay_aboard):
        return orders.launch
    if craft.build.launch == Answer.NO or wants_to_retreat(craft):
        return False
    if craft.build.launch == Answer.YES:
        return True
    if craft.longest_range == 0:
        return False
    return not carrier.moved or carrier.has_enemy_within(LAUNCH_WITHIN)


def choose_aim(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> Aim:
    """The gun's orders come first, then the ship's, and then its standing orders."""
    if gun.order is not None and gun.order.aim is not None:
        return gun.order.aim
    if ship.orders is not None and ship.orders.aim is not None:
        return ship.orders.aim
    if target.invites_aim and not ship.build.has_aim_order:
        # A ship that the fleet can destroy in a few rounds is not worth picking at.
        fleet_fire = battle.formations[ship.formation_index].threat
        if HUNDREDTHS * target.toughness > QUICK_KILL * fleet_fire:
            return target.weak_spot
    return ship.build.aim


def choose_rate(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> FireRate:
    """A gun fires in bursts, unless it is told not to or a single shot is enough."""
    if gun.usual_rate.shots == gun.single_rate.shots:
        return gun.usual_rate
    if gun.order is not None and (gun.order.single or gun.order.burst):
        is_single = gun.order.single
    elif ship.build.bursts != Answer.NOT_GIVEN:
        is_single = ship.build.bursts == Answer.NO
    else:
        single = gun.single_rate.shots * shot_damage(gun, gun.damage, target)
        is_single = battle.fighting_count > 2 and 0 < damage_needed(battle, ship, target) <= single
    return gun.single_rate if is_single else gun.usual_rate


def salvo_damage(battle: Battle, ship: Ship, gun: Gun, enemy: Ship) -> int:
    """A gun that is slow to cool is not spent on a hulk while its ship is after an armed enemy."""
    if enemy.threat == 0 and gun.usual_rate.period > 1:
        target = ship.target
        if target is not None and target.threat > 0:
            return 0
    return gun.usual_rate.shots * shot_damage(gun, gun.damage, enemy)
