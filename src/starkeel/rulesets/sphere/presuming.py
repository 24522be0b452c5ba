"""An enemy without its orders, for a player's odds."""

from starkeel.kit import Rules, Scene
from starkeel.rulesets.sphere.state import Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    """Orders alone say which guns are on guard."""
    if not (ship.missiles and enemy.guns and scene.battle.rulings.defensive_fire):
        return ""
    enemy.guns = ()
    return "none of its guns fires on a missile"
