"""Whether a pilot closes, holds or opens the range, within what the orders allow."""

from starkeel.kit import Answer
from starkeel.rulesets.starships.battle.rules.strafing import is_large_enough
from starkeel.rulesets.starships.battle.scales import (
    BOARDING,
    CLOSER,
    FARTHER,
    HOLD,
    NOT_GIVEN,
    POINT_BLANK,
)
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.tactics.targeting import ward_of


def is_getting_away(ship: Ship) -> bool:
    """Is it retreating, or has a player set its navigator to plot an escape?"""
    orders = ship.orders
    return ship.retreating or (orders is not None and orders.plots_escape and orders.retreat != 0)


def best_course(battle: Battle, ship: Ship, foe: Ship) -> int:
    orders = ship.standing_orders
    if orders.hold:
        return HOLD
    if is_getting_away(ship):
        return FARTHER

    here = ship.range_to(foe)
    wanted = wanted_band(battle, ship, foe)
    if wanted > here:
        return FARTHER
    course = CLOSER if wanted < here else course_to_keep_range(battle, ship, foe)
    if course == CLOSER and not may_close(battle, ship, foe):
        return HOLD
    return course


def wanted_band(battle: Battle, ship: Ship, foe: Ship) -> int:
    """The ordered range, or its place by the friend that it guards, or the one in its plan."""
    orders = ship.standing_orders
    if orders.range != NOT_GIVEN:
        return orders.range
    ward = ward_of(battle, ship)
    if ward is not None and orders.screen != 0:
        return max(BOARDING, min(ship.plan.band, ward.range_to(foe) - 1))
    if ward is not None:
        return ward.range_to(foe)
    if orders.strafe > 0 and is_large_enough(ship, foe):
        return POINT_BLANK
    return ship.range_to(foe) if ship.plan.band == NOT_GIVEN else ship.plan.band


def course_to_keep_range(battle: Battle, ship: Ship, foe: Ship) -> int:
    """Hold it, or push back against a foe that is trying to change it."""
    orders = ship.standing_orders
    if orders.range != NOT_GIVEN or orders.ward != 0:
        return HOLD
    their_course = foe.shown.course_toward(ship, battle.round)
    if their_course == CLOSER and ship.plan.resists_closing:
        return FARTHER
    if their_course == FARTHER and ship.plan.resists_opening:
        return CLOSER
    return HOLD


def may_close(battle: Battle, ship: Ship, foe: Ship) -> bool:
    """Not past the end of its leash, nor ahead of its friends if it is to keep together."""
    orders = ship.standing_orders
    if 0 <= orders.leash <= ship.rounds_closing:
        return False
    if orders.keep_together == Answer.YES:
        for friend in battle.acting.ships:
            is_with_it = friend.side == ship.side and friend.fighting and not friend.retreating
            if is_with_it and friend.can_move and friend.range_to(foe) > ship.range_to(foe):
                return False
    return True
