"""What can happen in a battle."""

from typing import NamedTuple

from starkeel.rulesets.loe.battle.state import Battery, Ship


class Salvo(NamedTuple):
    """Some guns of one battery fired at one target."""

    ship: Ship
    battery: Battery
    target: Ship
    guns: int
    hits: int
    evaded: int
    absorbed: int  # by the barrier
    saved: int  # by the armor
    damage: int
