"""Which action a ship takes where its orders are silent, going by what it can see."""

from starkeel.kit import Table
from starkeel.rulesets.guide.events import Thwarted
from starkeel.rulesets.guide.rolls import TWICE_A_D6
from starkeel.rulesets.guide.sensors import SEES_RATING, net_rating, pierces_cloak
from starkeel.rulesets.guide.specs import Ramming
from starkeel.rulesets.guide.state import Action, Ship
from starkeel.rulesets.guide.targeting import expected_recoil, is_beyond_it, worth

# Per cent of hull at which a ship with a Combat Engine leaves, unless its standing orders say
RETREAT_AT = 25
CLOAK_AT = 40
# Attacks in a round, times the decoy's chance, that make another decoy worth an action
PRESSED = 70


def would_ram(ship: Ship) -> bool:
    ramming = ship.build.ramming
    return (
        ramming == Ramming.ALWAYS or (ship.has_ram and ramming != Ramming.NEVER)
    ) and ship.mobile


def is_armed(ship: Ship) -> bool:
    return ship.guns > 0 or ship.deployed > 0 or ship.can_deploy or would_ram(ship)


def is_possible(ship: Ship, action: Action) -> bool:
    match action:
        case Action.ATTACK:
            return ship.deployed > 0 or ship.guns > 0
        case Action.DEPLOY:
            return ship.can_deploy
        case Action.RECALL:
            return ship.deployed > 0 and ship.hangar_room > ship.stowed
        case Action.CLOAK:
            return ship.cloak > 0
        case Action.DECOY:
            return ship.decoy_chance > 0 and ship.decoy == 0
        case Action.RAM | Action.RETREAT:
            return ship.mobile
    return True


def choose_action(table: Table, ship: Ship, foe: Ship | None) -> Action:
    orders = ship.orders
    if orders is not None and orders.acts:
        if is_possible(ship, orders.action) and (foe is not None or orders.action != Action.RAM):
            return orders.action
        table.tell(Thwarted(ship, orders.action))
    beaten = ship.hull <= ship.build.retreat_hull and ship.mobile
    if ship.guns and foe is not None and not beaten and not ship.versatile:
        return Action.ATTACK
    armed = is_armed(ship) and (foe is None or not is_beyond_it(ship, foe))
    if ship.cloak and not beaten and wants_to_hide(ship, foe, armed):
        return Action.CLOAK
    if beaten or (ship.mobile and is_useless(ship, foe, armed)):
        return Action.RECALL if is_possible(ship, Action.RECALL) else Action.RETREAT
    if ship.can_deploy:
        return Action.DEPLOY
    if is_possible(ship, Action.DECOY) and (foe is None or not armed or wants_decoy(ship)):
        return Action.DECOY
    if foe is not None and would_ram(ship) and ram_pays(ship, foe):
        return Action.RAM
    return Action.ATTACK if is_possible(ship, Action.ATTACK) else Action.HOLD


def is_useless(ship: Ship, foe: Ship | None, armed: bool) -> bool:
    """Is it hunted by what it cannot see, or unarmed with no friend to shield?"""
    if armed:
        return ship.stalked and foe is None
    return ship.force.ships == 1 or ship.fleet_defense + ship.phalanxes == 0


def wants_to_hide(ship: Ship, foe: Ship | None, armed: bool) -> bool:
    """A cloak serves the unarmed, buys time for repairs, and once in a battle turns the enemy's
    fire on a friend.
    """
    if ship.exposed:
        return False
    if foe is not None and net_rating(ship, foe) >= SEES_RATING and pierces_cloak(foe, ship):
        return False
    mending = ship.repair > 0 and ship.hull < ship.full_hull
    if not armed or (ship.cloaked and mending):
        return True
    return ship.hull <= ship.build.cloak_hull and (
        mending or (ship.force.ships > 1 and not ship.has_hidden)
    )


def wants_decoy(ship: Ship) -> bool:
    """A decoy draws one attack at best. That is not worth a wing's volley, nor every action of a
    ship that is alone.
    """
    if ship.deployed or not ship.fired_on:
        return False
    return not ship.has_decoyed or (
        ship.force.ships > 1 and ship.fired_on * ship.decoy_chance >= PRESSED
    )


def ram_pays(ship: Ship, target: Ship) -> bool:
    """Would it survive, and do more for what it suffers than its weapons would?"""
    if ship.build.ramming == Ramming.ALWAYS:
        return True
    shock = expected_recoil(ship, target)
    gun = 0
    if shock >= ship.hull:
        return False
    for weapon in ship.weapons:
        gun = max(gun, worth(ship, weapon, 0) if weapon.now.working else 0)
    return (
        not is_possible(ship, Action.ATTACK)
        or 2 * (ship.blow - shock) > gun + TWICE_A_D6 * ship.deployed
    )
