"""The simplest battle: no map, every ship fires at one enemy, and losses count at the round's
end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from starkeel.core.battle.editable import worked_out
from starkeel.core.battle.scene import Scene
from starkeel.core.battle.standing_orders import (
    NAMELESS,
    CommonOrders,
    Identity,
    Priority,
    common_orders,
    target_score,
)
from starkeel.core.battle.state import NEVER, Battle, Destroyed, Status, TargetLost, Unit, ordered
from starkeel.core.battle.threat import HUNDREDTHS, worth_of_attack
from starkeel.core.dice import Table
from starkeel.core.fields import Field, Values

# With no map, the only standing orders that mean anything are those for targets.
MELEE_ORDERS = tuple(order for order in common_orders() if order.key in ("target", "target_ship"))
NO_ORDERS = CommonOrders()
SAMPLES = 6  # a ship's threat is judged against about this many of its enemies

# (battle, ship, enemy): the hundredths of hull that the ship can expect to take from it in a round
ExpectedDamage = Callable[[Any, Any, Any], int]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Combatant(Unit):
    quarry: Self | None = ordered()
    identity: Identity = NAMELESS
    standing_orders: CommonOrders = NO_ORDERS

    # What `plan_targets` works out.
    planned_target: Self | None = None
    threat: int = worked_out(0)  # the damage that it can expect to do in a round
    incoming: int = worked_out(0)  # the damage that the team which is choosing has aimed at it


C = TypeVar("C", bound=Combatant)


def plan_targets(battle: Battle[C], expected_damage: ExpectedDamage) -> None:
    """Before any die is rolled, share each team's fire out where it removes the most threat."""
    for ship in battle.ships:
        ship.planned_target = None
        if ship.fighting:
            ship.threat = judge_threat(battle, ship, expected_damage)

    teams = 0
    for ship in battle.ships:
        teams = max(teams, ship.team + 1)
    for team in range(teams):
        plan_team(battle, team, expected_damage)


def judge_threat(battle: Battle[C], ship: C, expected_damage: ExpectedDamage) -> int:
    """The mean damage that it can do to the first few enemies from across the table."""
    total = 0
    count = 0
    for turn in range(len(battle.ships)):
        enemy = across_the_table(battle, ship, turn)
        if enemy.team != ship.team and enemy.fighting:
            total += expected_damage(battle, ship, enemy)
            count += 1
            if count == SAMPLES:
                break
    return (total + count - 1) // max(1, count)


def plan_team(battle: Battle[C], team: int, expected_damage: ExpectedDamage) -> None:
    for ship in battle.ships:
        ship.incoming = 0

    previous = None
    for ship in battle.ships:
        if ship.team != team or not ship.fighting:
            continue
        target = ship.quarry
        if target is None or not target.fighting:
            target = None if previous is None else shared_target(ship, previous)
        if target is None:
            target = best_target(battle, ship, expected_damage)
        if target is not None:
            damage = expected_damage(battle, ship, target)
            target.incoming += min(damage, HUNDREDTHS * target.hull)
        ship.planned_target = target
        previous = ship if ship.quarry is None else None


def shared_target(ship: C, friend: C) -> C | None:
    """A ship that is like the one before it joins in, until enough is aimed at that target."""
    target = friend.planned_target
    if target is None or target.incoming >= HUNDREDTHS * target.hull:
        return None
    own = ship.standing_orders
    other = friend.standing_orders
    same_orders = own.priority == other.priority and own.target_ship == other.target_ship
    return target if same_orders and ship.threat == friend.threat else None


def best_target(battle: Battle[C], ship: C, expected_damage: ExpectedDamage) -> C | None:
    """Of the enemies that it can harm, the one that its orders prefer or that is worth most."""
    best = None
    best_rank = 0
    best_worth = 0.0
    for turn in range(len(battle.ships)):
        enemy = across_the_table(battle, ship, turn)
        if enemy.team == ship.team or not enemy.fighting:
            continue
        damage = expected_damage(battle, ship, enemy)
        if damage > 0:
            rank = rank_by_orders(ship.standing_orders, enemy, turn)
            worth = worth_of_attack(enemy.threat, damage, HUNDREDTHS * enemy.hull, enemy.incoming)
            if best is None or rank > best_rank or (rank == best_rank and worth > best_worth):
                best = enemy
                best_rank = rank
                best_worth = worth
    return best


def rank_by_orders(orders: CommonOrders, enemy: C, distance: int) -> int:
    """How much the orders prefer this enemy. They prefer none that has enough aimed at it."""
    if enemy.incoming >= HUNDREDTHS * enemy.hull:
        return 0 if orders.priority == Priority.THREAT else -NEVER
    rank = NEVER if enemy.identity.is_called(orders.target_ship) else 0
    if orders.priority == Priority.NEAREST:
        return rank - distance
    return rank + target_score(orders.priority, enemy)


def across_the_table(battle: Battle[C], ship: C, turn: int) -> C:
    """Go round the ships from the one opposite, which favours no place in the list."""
    count = len(battle.ships)
    return battle.ships[(ship.number + count // 2 + turn) % count]


def choose_target(table: Table, battle: Battle[C], ship: C) -> C | None:
    """The ordered target; else that of `plan_targets`; else the first enemy across the table."""
    if not ship.fighting:
        return None
    if ship.quarry is not None:
        if ship.quarry.fighting:
            return ship.quarry
        table.tell(TargetLost(ship))
    if ship.planned_target is not None and ship.planned_target.fighting:
        return ship.planned_target
    for turn in range(len(battle.ships)):
        other = across_the_table(battle, ship, turn)
        if other.team != ship.team and other.fighting:
            return other
    return None


def count_losses(table: Table, battle: Battle[C]) -> None:
    for ship in battle.ships:
        if ship.fighting and ship.hull <= 0:
            ship.status = Status.DESTROYED
            table.tell(Destroyed(ship))


def target_form(scene: Scene, ship: Combatant) -> Sequence[Field]:
    return [scene.enemies("target", "the enemy to fire at", ship)]


def give_target(scene: Scene, ship: Combatant, orders: Values) -> None:
    ship.quarry = scene.named(orders["target"])
