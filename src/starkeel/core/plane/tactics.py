"""Choosing a target and a range, as a sensible player would and as orders say."""

from collections.abc import Callable
from typing import Any

from starkeel.core.battle.standing_orders import Priority, target_score
from starkeel.core.battle.state import TargetLost
from starkeel.core.dice import Table
from starkeel.core.plane.geometry import EDGE, length
from starkeel.core.plane.movement import head, head_for
from starkeel.core.plane.state import M, Plane, Redirected, Retreats
from starkeel.core.plane.survey import nearest_where


def is_settled(battle: Plane[M], ship: M) -> bool:
    """Has nothing happened that could change its last plan, which was to stay and fire on the
    nearest enemy?
    """
    still = battle.last_stirred < battle.round - 1 and ship.doctrine.priority == Priority.NEAREST
    return still and ship.foe is ship.nearest and ship.helm is None and not wants_out(ship)


def choose_foe(table: Table, battle: Plane[M], ship: M) -> None:
    """The ordered target; else the nearest enemy in sight, or the one that the standing orders
    prefer.
    """
    quarry = ship.quarry
    foe = ship.foe
    if quarry is not None:
        if quarry.fighting:
            ship.foe = quarry
            return
        table.tell(TargetLost(ship))
    if ship.gap > ship.sight * ship.sight:
        ship.foe = None
    elif ship.doctrine.priority == Priority.NEAREST:
        ship.foe = ship.nearest
    elif (
        foe is None
        or not foe.fighting
        or not ship.is_within(ship.reach, foe)
        or not makes_out(ship, foe)
    ):
        ship.foe = most_appealing(battle, ship)


def choose_prey(table: Table, battle: Plane[M], ship: M, can_harm: Callable[[M, M], bool]) -> None:
    """Choose a foe, passing over one that the ship cannot harm unless it is the ordered target."""
    choose_foe(table, battle, ship)
    foe = ship.foe
    if foe is not None and foe is not ship.quarry and not can_harm(ship, foe) and ship.reach:
        better = nearest_where(battle, ship, ship.sight, can_harm, ship)
        ship.foe = foe if better is None else better


def makes_out(ship: M, enemy: M) -> bool:
    return ship.is_within(ship.sight * ship.scrutiny // 100, enemy)


def most_appealing(battle: Plane[M], ship: M) -> M | None:
    """Of the enemies that it can make out; failing those, the nearest."""
    best = None
    most = 0
    least_gap = 0
    for enemy in battle.afloat:
        if enemy.team != ship.team and makes_out(ship, enemy):
            wanted = target_score(ship.doctrine.priority, enemy)
            gap = ship.square_to(enemy)
            if best is None or wanted > most or (wanted == most and gap < least_gap):
                best = enemy
                most = wanted
                least_gap = gap
    return ship.nearest if best is None else best


def wants_out(ship: M) -> bool:
    """Do its orders, or failing those its standing orders, say to retreat?"""
    helm = ship.helm
    if helm is not None and (helm.retreat or helm.stand):
        return helm.retreat
    return ship.retreating or ship.hull <= ship.doctrine.retreat_hull


def steer(table: Table, ship: M, retreat: bool) -> None:
    """Plan this round's move."""
    if retreat and not ship.retreating:
        table.tell(Retreats(ship))
    ship.retreating = retreat
    ship.dx = 0
    ship.dy = 0
    helm = ship.helm
    foe = ship.foe
    keep = helm.range if helm is not None and helm.range >= 0 else ship.doctrine.range
    if helm is not None and helm.bound:
        head_for(ship, helm.x, helm.y)
    elif retreat:
        flee(ship)
    elif foe is None:
        head_for(ship, 0, 0)
    elif keep >= 0:
        keep_between(ship, foe, keep, keep)
    else:
        keep_best_range(ship, foe)


def has_free_hand(ship: M) -> bool:
    """Is its move left to tactics?"""
    helm = ship.helm
    if helm is not None and (helm.bound or helm.range >= 0):
        return False
    return ship.doctrine.range < 0 and not ship.retreating


def flee(ship: M) -> None:
    enemy = ship.nearest
    if enemy is not None and ship.gap <= ship.sight * ship.sight:
        back_away(ship, enemy, ship.speed)
    else:
        head(ship, ship.x, ship.y, ship.speed)


def keep_best_range(ship: M, foe: M) -> None:
    """Stand off from a foe that cannot answer; else close until every weapon bears, allowing for
    its flight.
    """
    if ship.reach == 0:
        keep_between(ship, foe, foe.reach + foe.speed + 1, ship.sight)
    elif ship.standoff > foe.reach > 0:
        keep_between(ship, foe, ship.standoff, ship.standoff)
    elif foe.fled or (foe.backed and ship.close < foe.speed // 2):
        chase(ship, foe, ship.close)
    elif foe.standoff > ship.reach or foe.reach == 0 or foe.backed:
        keep_between(ship, foe, 0, max(0, ship.close - foe.speed // 2))
    else:
        keep_between(ship, foe, 0, ship.close)


def chase(ship: M, foe: M, distance: int) -> None:
    """Come this near to where the foe will be, if it goes on running or backing away."""
    far = distance - (foe.speed if foe.fled > 0 else foe.speed // 2 * foe.backed)
    if far >= 0:
        keep_between(ship, foe, 0, far)
    elif ship.x == foe.x and ship.y == foe.y:
        head(ship, 1 if ship.team < foe.team else -1, 0, -far)
    else:
        head(ship, foe.x - ship.x, foe.y - ship.y, length(ship.square_to(foe)) - far)


def keep_between(ship: M, foe: M, near: int, far: int) -> None:
    gap = ship.square_to(foe)
    if gap > far * far:
        head(ship, foe.x - ship.x, foe.y - ship.y, length(gap) - far)
    elif gap < near * near:
        back_away(ship, foe, near - length(gap))


def back_away(ship: M, enemy: M, distance: int) -> None:
    if ship.x == enemy.x and ship.y == enemy.y:
        head(ship, -1 if ship.team < enemy.team else 1, 0, distance)
    else:
        head(ship, ship.x - enemy.x, ship.y - enemy.y, distance)


def target_in_range(ship: M, range: int) -> M | None:
    """Whom a weapon of this range fires at: the foe, or else the nearest enemy."""
    foe = ship.foe
    if foe is not ship.nearest and foe is not None and foe.fighting and ship.is_within(range, foe):
        return foe
    return ship.nearest if ship.gap <= range * range else None


def pick_target(
    table: Table,
    battle: Plane[M],
    ship: M,
    gun: Any,
    ordered: M | None,
    suits: Callable[[Any, M], bool],
) -> M | None:
    """The gun's ordered target, or the ship's, if it is in `range`; else the foe, or the nearest
    enemy that suits.
    """
    wanted = ship.quarry if ordered is None else ordered
    if wanted is not None:
        if wanted.fighting and ship.is_within(gun.range, wanted):
            return wanted
        table.tell(Redirected(ship, gun))
    target = target_in_range(ship, gun.range)
    if target is None or suits(gun, target):
        return target
    return nearest_where(battle, ship, gun.range, suits, gun)


def learn_ranges(ship: M, weapons: tuple[Any, ...]) -> None:
    """Set a ship's `reach`, `standoff` and `close` from its weapons' `range` and `firepower` (0 if
    lost).
    """
    reach = 0
    close = EDGE
    total = 0
    for weapon in weapons:
        if weapon.firepower > 0:
            reach = max(reach, weapon.range)
            close = min(close, weapon.range)
            total = total + weapon.firepower
    low = min(close, reach)
    high = reach
    while low < high:
        middle = (low + high + 1) // 2
        bearing = 0
        for weapon in weapons:
            bearing += weapon.firepower if weapon.range >= middle else 0
        low, high = (middle, high) if 2 * bearing >= total else (low, middle - 1)
    ship.reach = reach
    ship.standoff = low
    ship.close = min(close, reach)
