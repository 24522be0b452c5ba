"""The standing orders that every rule system understands."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any, Self

from starkeel.core.battle.editable import worked_out
from starkeel.core.battle.state import Unit
from starkeel.core.fields import Choice, Field, Flag, Text, Values, Whole, choice_of, enum_member
from starkeel.core.text.words import fold

NO_NAME = 0
NO_LEASH = -1


class Priority(IntEnum):
    NEAREST = 0
    WEAKEST = 1
    LARGEST = 2
    SMALLEST = 3
    THREAT = 4  # the enemy on which a shot removes the most firepower


class Answer(IntEnum):
    """An order of yes or no, which may also be left to tactics."""

    NOT_GIVEN = 0
    NO = 1
    YES = 2

    @classmethod
    def of(cls, flag: bool | None) -> "Answer":
        if flag is None:
            return cls.NOT_GIVEN
        return cls.YES if flag else cls.NO


# For a rule system that has only these four ways of choosing. The others use COMMON_ORDERS.
TARGET = Choice(
    "target",
    "which enemy to attack; the weakest is the most damaged",
    options=["nearest", "weakest", "largest", "smallest"],
    default="nearest",
)
RETREAT_AT = Whole(
    "retreat_at",
    "retreat with this per cent of the hull left, or less; 0 is never",
    high=100,
    usual=range(0, 76, 25),
    default=None,
)
COMMON_ORDERS = (
    choice_of(Priority, "target", "which enemy to attack; the weakest is the most damaged"),
    Text("target_ship", "the enemy ship or class to attack first", default=None, given=True),
    RETREAT_AT,
    Flag("hold", "stay where it is", default=None),
    Text("escort", "the friend to stay beside and defend", default=None, given=True),
    Text("screen", "the friend to keep the enemy away from", default=None, given=True),
    Flag("keep_together", "advance no faster than the slowest armed friend", default=None),
    Whole("leash", "how far it may go from its post", default=None, given=True),
)


def common_orders(**meanings: str | None) -> tuple[Field, ...]:
    """The fields of the common orders. Give a key other help, or None to leave it out."""
    fields = []
    for order in COMMON_ORDERS:
        meaning = meanings.get(order.key, order.help)
        if meaning is not None:
            fields.append(replace(order, help=meaning))
    return tuple(fields)


@lru_cache(maxsize=4096)
def name_key(name: str | None) -> int:
    """A number that stands for a name, since compiled rules cannot read text."""
    if not name:
        return NO_NAME
    digest = hashlib.blake2b(fold(name).encode(), digest_size=7).digest()
    return 1 + int.from_bytes(digest, "big")


@dataclass(frozen=True, slots=True)
class Identity:
    """The names by which a standing order can refer to a ship, as their `name_key`."""

    ship: int = worked_out(NO_NAME)
    design: int = worked_out(NO_NAME)

    @classmethod
    def of(cls, berth: Any) -> "Identity":
        """The names of the ship in a `Berth`."""
        return cls(name_key(berth.name), name_key(berth.design.name))

    def is_called(self, key: int) -> bool:
        return key != NO_NAME and (key == self.ship or key == self.design)


NAMELESS = Identity()


@dataclass(frozen=True, slots=True)
class CommonOrders:
    """What a ship does in every round for which it has no other orders."""

    priority: Priority = Priority.THREAT
    retreat_hull: int = 0  # it retreats with this much hull, or less
    has_retreat_order: bool = False  # so tactics do not decide when it retreats
    hold: bool = False
    keep_together: Answer = Answer.NOT_GIVEN
    leash: int = NO_LEASH

    # Each of these is a `name_key`.
    target_ship: int = worked_out(NO_NAME)
    escort: int = worked_out(NO_NAME)
    screen: int = worked_out(NO_NAME)

    @classmethod
    def read(cls, orders: Values, full_hull: int, usual_retreat_at: int = 0, **more: Any) -> Self:
        """Make them from the values of `common_orders`. `more` has the fields of a subclass."""
        retreat_at = orders.get("retreat_at")
        per_cent = usual_retreat_at if retreat_at is None else retreat_at
        leash = orders.get("leash")
        return cls(
            priority=enum_member(Priority, orders.get("target") or "threat"),
            retreat_hull=full_hull * per_cent // 100,
            has_retreat_order=retreat_at is not None,
            hold=bool(orders.get("hold")),
            keep_together=Answer.of(orders.get("keep_together")),
            leash=NO_LEASH if leash is None else leash,
            target_ship=name_key(orders.get("target_ship")),
            escort=name_key(orders.get("escort")),
            screen=name_key(orders.get("screen")),
            **more,
        )

    @property
    def ward(self) -> int:
        """The friend that it screens or escorts."""
        return self.escort if self.screen == NO_NAME else self.screen


def find_ward(ships: Sequence[Any], ship: Any, key: int) -> Any:
    """The first fighting friend whose `identity` has this name, or None."""
    for other in ships:
        is_friend = other.team == ship.team and other is not ship
        if is_friend and other.fighting and other.identity.is_called(key):
            return other
    return None


def target_score(priority: Priority, enemy: Unit) -> int:
    """How much a ship with this priority wants to attack this enemy. Distance breaks ties."""
    if priority == Priority.WEAKEST:
        return enemy.full_hull - enemy.hull
    if priority == Priority.LARGEST:
        return enemy.size
    return -enemy.size if priority == Priority.SMALLEST else 0
