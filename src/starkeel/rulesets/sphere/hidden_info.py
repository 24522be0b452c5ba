"""An enemy without its orders, so that a player's odds give nothing away."""

from starkeel.kit import Rules, Scene
from starkeel.rulesets.sphere.battle.state import Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    """Only the enemy's orders say which guns fire on missiles, so assume that none does."""
    if not (ship.missiles and enemy.guns and scene.battle.rulings.defensive_fire):
        return ""
    enemy.guns = ()
    return "none of its guns fires on a missile"
