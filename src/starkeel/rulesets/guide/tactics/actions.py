"""Which action a ship takes, going by what it can see."""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle.actions import is_possible
from starkeel.rulesets.guide.battle.events import Thwarted
from starkeel.rulesets.guide.battle.sensors import SEES_RATING, net_rating, pierces_cloak
from starkeel.rulesets.guide.battle.specs import TWICE_A_D6, Ramming
from starkeel.rulesets.guide.battle.state import Action, Ship
from starkeel.rulesets.guide.tactics.targets import expected_recoil, would_die_ramming
from starkeel.rulesets.guide.tactics.weapons import weapon_worth

# Attacks in a round, times the decoy's chance, that make another decoy worth an action
HARD_PRESSED = 70


def choose_action(table: Table, ship: Ship, foe: Ship | None) -> Action:
    # Follow orders, if that can be done
    orders = ship.orders
    if orders is not None and orders.acts:
        if is_possible(ship, orders.action) and (foe is not None or orders.action != Action.RAM):
            return orders.action
        table.tell(Thwarted(ship, orders.action))

    # Most ships have only to fire
    beaten = ship.hull <= ship.build.retreat_hull and ship.mobile
    if ship.guns and foe is not None and not beaten and not ship.versatile:
        return Action.ATTACK

    # Hide or flee
    armed = is_armed(ship) and (foe is None or not would_die_ramming(ship, foe))
    if ship.cloak and not beaten and wants_to_hide(ship, foe, armed):
        return Action.CLOAK
    if beaten or (ship.mobile and is_useless(ship, foe, armed)):
        return Action.RECALL if is_possible(ship, Action.RECALL) else Action.RETREAT

    # Fight
    if ship.can_deploy:
        return Action.DEPLOY
    if is_possible(ship, Action.DECOY) and (foe is None or not armed or wants_decoy(ship)):
        return Action.DECOY
    if foe is not None and would_ram(ship) and ram_pays(ship, foe):
        return Action.RAM
    return Action.ATTACK if is_possible(ship, Action.ATTACK) else Action.HOLD


def would_ram(ship: Ship) -> bool:
    ramming = ship.build.ramming
    willing = ramming == Ramming.ALWAYS or (ship.has_ram and ramming != Ramming.NEVER)
    return willing and ship.mobile


def is_armed(ship: Ship) -> bool:
    return ship.guns > 0 or ship.deployed > 0 or ship.can_deploy or would_ram(ship)


def is_useless(ship: Ship, foe: Ship | None, armed: bool) -> bool:
    """Is the ship hunted by what it cannot see, or unarmed with no friend to shield?"""
    if armed:
        return ship.stalked and foe is None
    return ship.force.ships == 1 or ship.fleet_defense + ship.phalanxes == 0


def wants_to_hide(ship: Ship, foe: Ship | None, armed: bool) -> bool:
    """A cloak hides the unarmed, buys time for repairs, and once turns the fire on a friend."""
    if ship.exposed:
        return False
    if foe is not None and net_rating(ship, foe) >= SEES_RATING and pierces_cloak(foe, ship):
        return False
    mending = ship.repair > 0 and ship.hull < ship.full_hull
    if not armed or (ship.cloaked and mending):
        return True
    can_turn_fire = ship.force.ships > 1 and not ship.has_hidden
    return ship.hull <= ship.build.cloak_hull and (mending or can_turn_fire)


def wants_decoy(ship: Ship) -> bool:
    """A decoy draws one attack at best.

    That is not worth a volley of fighters, nor every action of a ship that is alone.
    """
    if ship.deployed or not ship.fired_on:
        return False
    if not ship.has_decoyed:
        return True
    return ship.force.ships > 1 and ship.fired_on * ship.decoy_chance >= HARD_PRESSED


def ram_pays(ship: Ship, target: Ship) -> bool:
    """Would the ship survive, and do more for what it suffers than its weapons would?"""
    if ship.build.ramming == Ramming.ALWAYS:
        return True
    own_damage = expected_recoil(ship, target)
    if own_damage >= ship.hull:
        return False
    if not is_possible(ship, Action.ATTACK):
        return True
    best_gun = 0
    for weapon in ship.weapons:
        if weapon.output.working:
            best_gun = max(best_gun, weapon_worth(ship, weapon, 0))
    return 2 * (ship.blow - own_damage) > best_gun + TWICE_A_D6 * ship.deployed
