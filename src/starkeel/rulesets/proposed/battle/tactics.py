"""What a ship does where its orders are silent."""

from starkeel.kit import NEVER, Table
from starkeel.kit.plane import choose_ship_target, head_for, plan_move, wants_to_retreat
from starkeel.rulesets.proposed.battle.events import CalledTarget, Charging
from starkeel.rulesets.proposed.battle.sight import EXTERNALS_IN_SIGHT, is_in_sight
from starkeel.rulesets.proposed.battle.state import Aim, Battle, Gun, Ship
from starkeel.rulesets.proposed.design.hit_rating import SURE_MISS

JUMP_AT = 25  # the per cent of hull at which a ship with a drive leaves, unless told otherwise
LAUNCH_WITHIN = 40  # craft launch once an enemy is this near to their carrier


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    # Choose a target, and tell friends of a new one.
    before = ship.target
    choose_ship_target(table, battle, ship, is_worth_chasing)
    target = ship.target
    if (
        ship.message_range
        and target is not None
        and target is not before
        and ship.is_within(ship.message_range, target)
    ):
        table.tell(CalledTarget(ship, target))

    # A ship with a drive jumps instead of running, unless it is ordered to retreat.
    retreat = wants_to_retreat(ship)
    if ship.has_drive:
        is_useless = ship.longest_range == 0 and ship.bays_used == 0
        plan_jump(table, battle, ship, retreat or is_useless)
        retreat = retreat and ship.move_order is not None and ship.move_order.retreat
    plan_move(table, ship, retreat)


def is_worth_chasing(ship: Ship, enemy: Ship) -> bool:
    """An enemy that is too far off to show its length and propulsion may be one that can be hit."""
    return can_harm(ship, enemy) or not is_in_sight(ship, enemy, EXTERNALS_IN_SIGHT)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    return ship.best_rating - enemy.maneuverability > SURE_MISS


def plan_jump(table: Table, battle: Battle, ship: Ship, wants_to_leave: bool) -> None:
    orders = ship.orders
    if orders is not None and orders.no_jump:
        ship.jump_round = NEVER
    elif ship.jump_round == NEVER and (wants_to_leave or (orders is not None and orders.jump)):
        ship.jump_round = battle.round + ship.build.escape_rounds
        table.tell(Charging(ship))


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
    is_beaten = craft.retreating or craft.longest_range == 0
    return carrier if is_beaten and carrier.has_room_for(craft) else None


def wants_to_launch(craft: Ship, carrier: Ship) -> bool:
    """Craft that are fit to fight launch when their carrier nears the enemy, or stops."""
    orders = craft.orders
    if orders is not None and (orders.launch or orders.stay_aboard):
        return orders.launch
    if craft.longest_range == 0 or wants_to_retreat(craft):
        return False
    return not carrier.moved or carrier.has_enemy_within(LAUNCH_WITHIN)


def choose_aim(ship: Ship, gun: Gun) -> Aim:
    """The gun's orders come first, then the ship's, and then its standing orders."""
    if gun.order is not None and gun.order.aim is not None:
        return gun.order.aim
    if ship.orders is not None and ship.orders.aim is not None:
        return ship.orders.aim
    return ship.build.aim
