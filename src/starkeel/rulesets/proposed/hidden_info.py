"""An enemy as its outside shows it, so that a player's odds give nothing away."""

from starkeel.kit import Refused, Rules, Scene
from starkeel.rulesets.proposed.battle.damage import external_bonus
from starkeel.rulesets.proposed.battle.sight import EXTERNALS_IN_SIGHT
from starkeel.rulesets.proposed.battle.state import PartBonus, Ship
from starkeel.rulesets.proposed.design.stats import base_maneuverability
from starkeel.rulesets.proposed.text.view import visible_shield


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    """Take away what the viewer cannot know of the enemy, and say what is assumed instead."""
    if not scene.knows(enemy, "externals"):
        raise Refused(
            f"its length and propulsion show only within {EXTERNALS_IN_SIGHT}% "
            "of a ship's view range"
        )
    propulsion = external_bonus(enemy, PartBonus.MANEUVERABILITY)
    enemy.maneuverability = base_maneuverability(rules, enemy.size) + propulsion
    if scene.battle.rulings.shields_in_sight:
        enemy.kinetic_shield = visible_shield(enemy, PartBonus.KINETIC_SHIELD).left
        enemy.energy_shield = visible_shield(enemy, PartBonus.ENERGY_SHIELD).left
        return "nothing inside it adds to its shields or its maneuverability"
    enemy.kinetic_shield = 0
    enemy.energy_shield = 0
    return "its shields are down, and nothing inside it adds to its maneuverability"
