"""What these rules add to the board: the ranges of a unit's weapons."""

from starkeel.kit import OrderAids, Scene, WeaponRange
from starkeel.rulesets.sphere.battle.state import Ship


def order_aids(scene: Scene, ship: Ship) -> OrderAids:
    next_round = scene.battle.round + 1
    loaded = [gun for gun in ship.weapons if gun.shots > 0]
    return OrderAids([WeaponRange(gun.name, gun.range, gun.is_ready(next_round)) for gun in loaded])
