"""Which enemy a ship goes after."""

from starkeel.kit import Priority, Table, TargetLost, target_score
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.state import OUT_OF_RANGE, STATIONARY, UNSAID, Battle, Ship

NO_WORTH = -(2**62)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    """Has it a weapon that could get through the enemy's armor, or the will to ram?"""
    mobile = ship.build.top_speed > STATIONARY
    covered = enemy.build.ground == Ground.COVERED
    for mount in ship.mounts:
        weapon = mount.weapon
        most = weapon.most * min(weapon.linked, mount.loaded + mount.spare)
        if most > enemy.build.reduction and (not covered or (weapon.front and mobile)):
            return True
    return ship.doctrine.rams and mobile and enemy.build.ground == Ground.NO


def choose_foe(table: Table, battle: Battle, ship: Ship) -> None:
    """The ordered target, its rival, its leader's foe, or the best enemy that it can harm. With
    none, it retreats.
    """
    orders = ship.orders
    foe = ship.foe
    rival = ship.rival
    leader = battle.ships[ship.flight]
    if rival is not None:
        foe = rival
    elif ship.is_wingman and leader.foe is not None and leader.foe.fighting:
        foe = leader.foe
    elif foe is None or not foe.fighting or ship.rethink or not can_harm(ship, foe):
        foe = most_appealing(battle, ship)
        ship.rethink = ship.doctrine.priority == Priority.WEAKEST
    ship.foe = foe
    ship.retreating = foe is None or ship.hull <= ship.doctrine.retreat_hull
    if orders is not None:
        if orders.target is not None and orders.target.fighting:
            ship.foe = orders.target
        elif orders.target is not None:
            table.tell(TargetLost(ship))
        if orders.retreat != UNSAID:
            ship.retreating = orders.retreat > 0


def most_appealing(battle: Battle, ship: Ship) -> Ship | None:
    """Among equals it keeps its foe, or takes the first in initiative. The search ends when none
    could be better.
    """
    best = None
    most = NO_WORTH
    foe = ship.foe
    by_range = ship.doctrine.priority == Priority.NEAREST
    if foe is not None and foe.fighting and can_harm(ship, foe):
        best = foe
        most = worth(ship, foe)
    nearest = OUT_OF_RANGE
    for enemy in battle.enemies[ship.team].ships:
        if by_range and most >= -ship.nearest:
            return best
        nearest = min(nearest, ship.ranges[enemy.number])
        if worth(ship, enemy) > most and can_harm(ship, enemy):
            best = enemy
            most = worth(ship, enemy)
    ship.nearest = nearest
    return best


def worth(ship: Ship, enemy: Ship) -> int:
    """By the standing order, and then by nearness."""
    priority = ship.doctrine.priority
    wanted = 0 if priority == Priority.NEAREST else target_score(priority, enemy)
    return wanted * (OUT_OF_RANGE + 1) - ship.ranges[enemy.number]
