"""Which action a ship takes. Each costs it an attack, and so must be worth more than one."""

from starkeel.kit import Answer, Table, find_ward
from starkeel.rulesets.guide.battle.actions import is_possible
from starkeel.rulesets.guide.battle.events import Thwarted
from starkeel.rulesets.guide.battle.knowledge.estimates import expected_strafe
from starkeel.rulesets.guide.battle.sensors import SEES_RATING, knows, pierces_cloak
from starkeel.rulesets.guide.battle.specs import Engage, Ramming
from starkeel.rulesets.guide.battle.state import Action, Battle, Ship
from starkeel.rulesets.guide.tactics.outlook import Outlook, outlook_on
from starkeel.rulesets.guide.tactics.ramming import (
    may_ram,
    outweighs_guns,
    ramming_pays,
    rams_for_want_of_guns,
)

OUTMATCHED = 6  # times as long to destroy its foe as the foe needs to destroy it
HIDDEN_BY_JAMMING = 2  # the least stealth at which jamming can cost an enemy dice


def choose_action(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> Action:
    # Follow orders, if that can be done
    orders = ship.orders
    if orders is not None and orders.acts:
        if is_possible(ship, orders.action) and (foe is not None or orders.action != Action.RAM):
            return orders.action
        table.tell(Thwarted(ship, orders.action))
    if ship.mobile and is_told_to_leave(battle, ship):
        return way_out(ship)

    can_shoot = ship.guns > 0 or ship.deployed > 0 or will_deploy(ship)
    if foe is None:
        return action_with_no_foe(battle, ship, can_shoot or (ship.has_ram and may_ram(ship)))
    if not can_shoot and not rams_for_want_of_guns(battle, ship, foe):
        return action_when_unarmed(battle, ship, foe)
    if ship.cloak and not has_ordered_target(ship) and wants_to_hide(ship) and can_hide(ship, foe):
        return Action.CLOAK
    if not can_shoot or (ship.build.ramming == Ramming.ALWAYS and ship.mobile):
        return Action.DEPLOY if will_deploy(ship) else Action.RAM
    return action_against(battle, ship, foe)


def action_against(battle: Battle, ship: Ship, foe: Ship) -> Action:
    """Weigh whatever else the ship might do against an attack."""
    might_leave = ship.hull <= ship.build.escape_hull and not has_ordered_target(ship)
    might_decoy = ship.fired_on > 0 and will_decoy(ship)
    might_ram = outweighs_guns(ship) and may_ram(ship)
    if not (might_leave or might_decoy or might_ram or will_deploy(ship)):
        return Action.ATTACK

    outlook = outlook_on(battle, ship, foe)
    if might_leave and is_free_to_leave(battle, ship) and is_outmatched(ship, outlook):
        return way_out(ship)
    if will_deploy(ship) and deploying_pays(battle, ship, foe, outlook):
        return Action.DEPLOY
    if might_decoy and decoy_pays(ship, outlook):
        return Action.DECOY
    if might_ram and ramming_pays(battle, ship, foe, outlook):
        return Action.RAM
    return Action.ATTACK


def action_with_no_foe(battle: Battle, ship: Ship, armed: bool) -> Action:
    """It sees no enemy ship. It gets ready, or leaves if one that it cannot see is hurting it."""
    if not armed:
        return action_when_unarmed(battle, ship, None)
    if ship.cloak and wants_to_hide(ship) and can_hide(ship, None):
        return Action.CLOAK
    is_hurt = ship.charged > 0 or 4 * ship.hull <= 3 * ship.full_hull
    if ship.stalked and is_hurt and is_free_to_leave(battle, ship):
        return way_out(ship)
    if will_deploy(ship):
        return Action.DEPLOY
    if will_decoy(ship):
        return Action.DECOY
    return Action.ATTACK if is_possible(ship, Action.ATTACK) else Action.HOLD


def action_when_unarmed(battle: Battle, ship: Ship, foe: Ship | None) -> Action:
    """It hides, or else leaves unless it shields a friend."""
    if ship.cloak and can_hide(ship, foe):
        return Action.CLOAK
    shields_friends = ship.force.ships > 1 and ship.fleet_defense + ship.phalanxes > 0
    if not shields_friends and is_free_to_leave(battle, ship):
        return Action.RETREAT
    return Action.DECOY if will_decoy(ship) else Action.HOLD


def has_ordered_target(ship: Ship) -> bool:
    return ship.orders is not None and ship.orders.target is not None


def will_deploy(ship: Ship) -> bool:
    return ship.can_deploy and ship.build.deploy != Answer.NO


def will_decoy(ship: Ship) -> bool:
    return is_possible(ship, Action.DECOY) and ship.build.decoy != Answer.NO


def way_out(ship: Ship) -> Action:
    return Action.RECALL if is_possible(ship, Action.RECALL) else Action.RETREAT


def is_told_to_leave(battle: Battle, ship: Ship) -> bool:
    """Repairs that are made while the drive charges do not call a retreat off."""
    build = ship.build
    if build.retreat_hull and ship.hull - ship.repair * ship.charged <= build.retreat_hull:
        return True
    if not build.escort or build.has_retreat_order or build.hold:
        return False

    # An escort leaves with its ward
    ward = find_ward(battle.ships, ship, build.escort)
    return ship.charged > 0 if ward is None else ward.charged > 0


def is_free_to_leave(battle: Battle, ship: Ship) -> bool:
    """May tactics take it out of the battle? Not if an order says when, or keeps it there."""
    build = ship.build
    if not ship.mobile or build.has_retreat_order or build.hold:
        return False
    return not build.ward or find_ward(battle.ships, ship, build.ward) is None


def is_outmatched(ship: Ship, outlook: Outlook) -> bool:
    """Would the foe destroy it long before its team could destroy the foe?"""
    own_pace = ship.force.ships * outlook.damage / outlook.hull
    foes_pace = min(1.0, outlook.threat / ship.hull)
    return ship.charged > 0 or foes_pace > OUTMATCHED * own_pace


def can_hide(ship: Ship, foe: Ship | None) -> bool:
    """Would its cloak work, for all that it knows?"""
    if ship.exposed:
        return False
    return foe is None or not (knows(ship, foe, SEES_RATING) and pierces_cloak(foe, ship))


def wants_to_hide(ship: Ship) -> bool:
    """A cloak buys time for repairs. Under orders it also turns the fire on a friend, once."""
    can_mend = ship.repair > 0 and ship.hull < ship.full_hull
    if ship.cloaked and can_mend:
        return True
    if ship.hull > ship.build.cloak_hull:
        return False
    return can_mend or (ship.build.has_cloak_order and not ship.has_hidden)


def deploying_pays(battle: Battle, ship: Ship, foe: Ship, outlook: Outlook) -> bool:
    """Would the fighters aboard win back the round that it takes to deploy them?"""
    is_ordered = ship.build.deploy == Answer.YES or ship.build.fighters_at != Engage.EITHER
    if is_ordered or outlook.damage <= 0:
        return True
    each_round = 0.0
    once = 0.0
    for fighter in ship.fighters:
        if not fighter.hull or fighter.deployed:
            continue
        if fighter.craft.jamming and ship.stealth >= HIDDEN_BY_JAMMING:
            return True
        if fighter.craft.kamikaze:
            once += expected_strafe(ship, fighter.craft, foe)
        else:
            each_round += expected_strafe(ship, fighter.craft, foe)

    # Compare what it gives up now with what they add while it fights its share of the enemy
    share = outlook.hull * battle.enemies_each(ship)
    rounds = share / (outlook.damage + each_round)
    return once + each_round * rounds > outlook.damage


def decoy_pays(ship: Ship, outlook: Outlook) -> bool:
    """A decoy draws one attack at best, so it pays only against attacks heavier than its own."""
    if ship.build.decoy == Answer.YES:
        return True
    if ship.force.ships == 1 and not ship.repair:  # it would only put off the end
        return False
    attacks = 2 * ship.fired_on  # that it may meet, in this round and the next
    chance = min(1.0, attacks * ship.decoy_chance / 100)
    return chance * ship.damage_taken / ship.fired_on > outlook.damage
