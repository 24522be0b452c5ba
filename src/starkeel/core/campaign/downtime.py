"""What one fleet can do between battles. A rule system's `downtime` module has a `DOWNTIME` in
these terms.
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
    """What is known before any die is rolled. With `dangers` it could kill, and needs the player's
    consent.
    """

    lines: Sequence[str] = ()
    dangers: Sequence[str] = ()


class ActivityResult(NamedTuple):
    """The same ships in the same order, with the `placement` that they now have."""

    berths: Sequence[Berth]
    lines: Sequence[str] = ()
    charges: Sequence[Charge] = ()
    hours: int = 0


class Activity(NamedTuple):
    """Both functions take the ships and the values of `fields`, and raise Refused if the ships
    cannot do it.
    """

    name: str
    about: str
    carry_out: Callable[[Table, Sequence[Berth], Values], ActivityResult]
    fields: Sequence[Field] = ()
    forecast: Callable[[Sequence[Berth], Values], ActivityForecast] = lambda berths, values: (
        ActivityForecast()
    )
    rolls: bool = False  # if not, a preview can show its whole outcome


class Downtime(NamedTuple):
    activities: Sequence[Activity]
    # How a ship stands, under labels that all share; Refused if it cannot be
    status: Callable[[Berth], dict[str, str]]
