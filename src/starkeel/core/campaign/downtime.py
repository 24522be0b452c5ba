"""What one fleet can do between battles.

A rule system's `downtime` module has a `DOWNTIME` in these terms.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.dice import Table
from starkeel.core.fields import Field, Values
from starkeel.core.ships.fleet import Berth


class Charge(NamedTuple):
    ship: str
    item: str
    price: int | Fraction


class ActivityForecast(NamedTuple):
    """What is known before any die is rolled. To face `dangers` takes the player's consent."""

    lines: Sequence[str] = ()
    dangers: Sequence[str] = ()


class ActivityResult(NamedTuple):
    """The same ships in the same order, with the `placement` that they now have."""

    berths: Sequence[Berth]
    lines: Sequence[str] = ()
    charges: Sequence[Charge] = ()
    hours: int = 0


def _nothing_to_foresee(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    return ActivityForecast()


class Activity(NamedTuple):
    """Something that ships can do, such as a trip or a repair.

    Both functions take the ships and the values of `fields`. They raise Refused if the ships
    cannot do it.
    """

    name: str
    about: str
    carry_out: Callable[[Table, Sequence[Berth], Values], ActivityResult]
    fields: Sequence[Field] = ()
    forecast: Callable[[Sequence[Berth], Values], ActivityForecast] = _nothing_to_foresee
    rolls: bool = False  # if not, a preview can show its whole outcome


class Downtime(NamedTuple):
    """`status` says how a ship stands, under the same labels for every ship.

    It raises Refused if the ship's condition is impossible.
    """

    activities: Sequence[Activity]
    status: Callable[[Berth], dict[str, str]]
