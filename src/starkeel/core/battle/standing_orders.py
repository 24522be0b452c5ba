"""The standing orders that every rule system understands."""

from enum import IntEnum

from starkeel.core.battle.state import Unit
from starkeel.core.fields import Whole, choice_of


class Priority(IntEnum):
    NEAREST = 0
    WEAKEST = 1
    LARGEST = 2
    SMALLEST = 3


TARGET = choice_of(
    Priority, "target", "which enemy to attack; the weakest is the most damaged", Priority.NEAREST
)
RETREAT_AT = Whole(
    "retreat_at",
    "retreat with this per cent of the hull left, or less; 0 is never",
    high=100,
    usual=range(0, 76, 25),
    default=None,
)


def target_score(priority: Priority, enemy: Unit) -> int:
    """How much a ship with this priority wants to attack this enemy. Distance breaks ties."""
    if priority == Priority.WEAKEST:
        return enemy.full_hull - enemy.hull
    if priority == Priority.LARGEST:
        return enemy.size
    return -enemy.size if priority == Priority.SMALLEST else 0
