"""What these rules add to the board: a ship's length, and the ranges of its guns."""

from starkeel.kit import NEVER, Marker, OrderAids, Scene, WeaponRange
from starkeel.rulesets.proposed.battle.state import Ship


def marker(scene: Scene, ship: Ship) -> Marker:
    return Marker(size=ship.size if scene.knows(ship, "length") else None)


def order_aids(scene: Scene, ship: Ship) -> OrderAids:
    next_round = scene.battle.round + 1
    working = [gun for gun in ship.guns if gun.ready != NEVER]
    return OrderAids([WeaponRange(gun.name, gun.range, gun.ready <= next_round) for gun in working])
