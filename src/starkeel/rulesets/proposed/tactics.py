"""What a ship does where its orders are silent."""

from starkeel.kit import NEVER, Table
from starkeel.kit.plane import choose_prey, head_for, pick_target, steer, wants_out
from starkeel.rulesets.proposed.events import CalledTarget, Charging
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT, SURE_MISS, can_hit, is_in_sight
from starkeel.rulesets.proposed.state import Aim, Battle, Gun, Ship

JUMP_AT = 25  # per cent of hull at which a ship with a drive leaves, unless its standing orders say
LAUNCH_WITHIN = 40


def plan(table: Table, battle: Battle, ship: Ship) -> None:
    """Pick a foe and a move. A ship that wants out jumps if it can, docks if it can, and otherwise
    runs.
    """
    before = ship.foe
    choose_prey(table, battle, ship, is_worth_chasing)
    foe = ship.foe
    if (
        ship.message_range
        and foe is not None
        and foe is not before
        and ship.is_within(ship.message_range, foe)
    ):
        table.tell(CalledTarget(ship, foe))
    leaving = wants_out(ship)
    if ship.has_drive:
        tend_drive(table, battle, ship, leaving or (ship.reach == 0 and ship.bays_used == 0))
        leaving = leaving and ship.helm is not None and ship.helm.retreat
    steer(table, ship, leaving)


def steer_home(battle: Battle) -> None:
    """Once every move is planned, craft that mean to dock head for where their carrier is going."""
    for craft in battle.afloat:
        carrier = berth_sought(craft)
        if carrier is not None and (craft.helm is None or not craft.helm.bound):
            head_for(craft, carrier.x + carrier.dx, carrier.y + carrier.dy)


def is_worth_chasing(ship: Ship, enemy: Ship) -> bool:
    """Too far off to make out its length and propulsion, any enemy may be one that can be hit."""
    return can_harm(ship, enemy) or not is_in_sight(ship, enemy, EXTERNALS_IN_SIGHT)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    return ship.best_rating - enemy.maneuverability > SURE_MISS


def tend_drive(table: Table, battle: Battle, ship: Ship, leaving: bool) -> None:
    orders = ship.orders
    if orders is not None and orders.stay:
        ship.jumps = NEVER
    elif ship.jumps == NEVER and (leaving or (orders is not None and orders.jump)):
        ship.jumps = battle.round + ship.build.escape_rounds
        table.tell(Charging(ship))


def berth_sought(craft: Ship) -> Ship | None:
    """The carrier that it was told to dock with; or its own, if it is beaten and there is room."""
    orders = craft.orders
    carrier = craft.carrier
    if orders is not None and orders.dock is not None:
        return orders.dock
    if (
        carrier is not None
        and (craft.retreating or craft.reach == 0)
        and carrier.has_room_for(craft)
    ):
        return carrier
    return None


def wants_to_launch(craft: Ship, carrier: Ship) -> bool:
    """Craft that are fit to fight launch when their carrier nears the enemy, or stops."""
    orders = craft.orders
    if orders is not None and (orders.launch or orders.wait):
        return orders.launch
    if craft.reach == 0 or wants_out(craft):
        return False
    return not carrier.moved or carrier.gap <= LAUNCH_WITHIN * LAUNCH_WITHIN


def target_for(table: Table, battle: Battle, ship: Ship, gun: Gun) -> Ship | None:
    """The ordered target if it is in range; else the foe, or the nearest enemy that this gun can
    hit.
    """
    order = gun.order
    return pick_target(table, battle, ship, gun, None if order is None else order.target, can_hit)


def aim_for(ship: Ship, gun: Gun) -> Aim:
    if gun.order is not None and gun.order.aim is not None:
        return gun.order.aim
    if ship.orders is not None and ship.orders.aim is not None:
        return ship.orders.aim
    return ship.build.aim
