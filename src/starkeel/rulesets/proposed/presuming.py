"""An enemy as its outside shows it, for a player's odds."""

from starkeel.kit import Refused, Rules, Scene
from starkeel.rulesets.proposed.design import base_maneuverability
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT
from starkeel.rulesets.proposed.state import Gift, Ship
from starkeel.rulesets.proposed.view import from_externals, visible_shield


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    if not scene.knows(enemy, "externals"):
        raise Refused(
            f"its length and propulsion show only within {EXTERNALS_IN_SIGHT}% of a ship's view range"
        )
    propulsion = from_externals(enemy, Gift.MANEUVERABILITY)
    enemy.maneuverability = base_maneuverability(rules, enemy.size) + propulsion
    if scene.battle.rulings.shields_in_sight:
        enemy.kinetic_shield = visible_shield(enemy, Gift.KINETIC_SHIELD).left
        enemy.energy_shield = visible_shield(enemy, Gift.ENERGY_SHIELD).left
        return "nothing inside it adds to its shields or its maneuverability"
    enemy.kinetic_shield = enemy.energy_shield = 0
    return "its shields are down, and nothing inside it adds to its maneuverability"
