"""Which enemy a ship goes after."""

from starkeel.kit import Priority, Table, TargetLost, target_score
from starkeel.rulesets.starships.battle.rules.gunnery import can_harm
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, OUT_OF_RANGE
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle

LOWEST_SCORE = -(2**62)


def choose_foe(table: Table, battle: Battle, ship: Ship) -> None:
    """Take its rival, its leader's foe, or the best enemy that it can harm. With none, retreat."""
    foe = ship.foe
    leader = battle.leader_of(ship)
    if ship.rival is not None:
        foe = ship.rival
    elif ship.is_wingman and leader.foe is not None and leader.foe.fighting:
        foe = leader.foe
    elif foe is None or not foe.fighting or ship.foe_is_stale or not can_harm(ship, foe):
        foe = best_foe(battle, ship)
        ship.foe_is_stale = ship.standing_orders.priority == Priority.WEAKEST
    ship.foe = foe
    ship.retreating = foe is None or ship.hull <= ship.standing_orders.retreat_hull

    # A player's orders overrule both choices.
    orders = ship.orders
    if orders is not None:
        if orders.target is not None and orders.target.fighting:
            ship.foe = orders.target
        elif orders.target is not None:
            table.tell(TargetLost(ship))
        if orders.retreat != NOT_GIVEN:
            ship.retreating = orders.retreat > 0


def best_foe(battle: Battle, ship: Ship) -> Ship | None:
    """Among equals a ship keeps its foe, or takes the first in initiative."""
    best = None
    best_score = LOWEST_SCORE
    foe = ship.foe
    if foe is not None and foe.fighting and can_harm(ship, foe):
        best = foe
        best_score = foe_score(ship, foe)

    by_range = ship.standing_orders.priority == Priority.NEAREST
    nearest = OUT_OF_RANGE
    for enemy in battle.enemies_of(ship):
        if by_range and best_score >= -ship.nearest:
            return best  # none could be nearer
        nearest = min(nearest, ship.range_to(enemy))
        score = foe_score(ship, enemy)
        if score > best_score and can_harm(ship, enemy):
            best = enemy
            best_score = score
    ship.nearest = nearest
    return best


def foe_score(ship: Ship, enemy: Ship) -> int:
    """Rank an enemy by the standing order, and then by nearness."""
    score = target_score(ship.standing_orders.priority, enemy)
    return score * (OUT_OF_RANGE + 1) - ship.range_to(enemy)
