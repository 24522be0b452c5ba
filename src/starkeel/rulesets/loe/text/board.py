"""What these rules add to the board: the ranges of a ship's batteries."""

from starkeel.kit import OrderAids, Scene, WeaponRange
from starkeel.rulesets.loe.battle.state import Ship


def order_aids(scene: Scene, ship: Ship) -> OrderAids:
    return OrderAids([WeaponRange(battery.name, battery.range) for battery in ship.batteries])
