"""The simplest battle: no map, every ship fires at one enemy, and losses count at the round's
end.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Destroyed, Status, TargetLost, Unit, ordered
from starkeel.core.dice import Table
from starkeel.core.fields import Field, Values


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Combatant(Unit):
    quarry: Self | None = ordered()


C = TypeVar("C", bound=Combatant)


def choose_target(table: Table, battle: Battle[C], ship: C) -> C | None:
    """The ordered target; else the first enemy from across the table, which favours no place in the
    list.
    """
    if not ship.fighting:
        return None
    if ship.quarry is not None:
        if ship.quarry.fighting:
            return ship.quarry
        table.tell(TargetLost(ship))
    count = len(battle.ships)
    for turn in range(count):
        other = battle.ships[(ship.number + count // 2 + turn) % count]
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
