"""An enemy as its outside shows it, for a player's odds."""

from starkeel.core.errors import Refused
from starkeel.core.rules import Rules
from starkeel.core.scene import Scene
from starkeel.rulesets.proposed.design import base_maneuverability
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT
from starkeel.rulesets.proposed.state import Gift, Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    if not scene.knows(enemy, "externals"):
        raise Refused(f"its length and propulsion show only within {EXTERNALS_IN_SIGHT}% of a ship's view range")
    propulsion = sum(feature.fitting.gifts[Gift.MANEUVERABILITY] for feature in enemy.features if feature.working)
    enemy.maneuverability = base_maneuverability(rules, enemy.size) + propulsion
    enemy.kinetic_shield = enemy.energy_shield = 0
    return "its shields are down, and nothing inside it adds to its maneuverability"
