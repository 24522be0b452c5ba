"""An enemy as a team's sensors show it, for a player's odds."""

from starkeel.kit import Refused, Rules, Scene, join_words
from starkeel.rulesets.guide.battle.condition import damaged_output
from starkeel.rulesets.guide.battle.sensors import SEES_DEFENSES, SEES_SIZE
from starkeel.rulesets.guide.battle.state import Force, Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    """Strip a copy of an enemy of all that the team cannot know, and say what is presumed."""
    if not scene.contacts[enemy].identified:
        raise Refused(f"it takes a net sensor rating of {SEES_SIZE} to make anything of it")

    # Each ship has a net sensor rating of 0 on the other
    enemy.stealth = ship.sensor_rating
    enemy.sensor_rating = ship.stealth
    sensors = "neither ship's sensors have the edge"

    # It can move, and has no bonuses of its own or from its fleet
    enemy.charge_time = 0
    enemy.defense_bonus = 0
    enemy.defense_d6 = 0
    enemy.phalanx = 0
    enemy.cloaked = False
    enemy.force = Force()

    # It has only the defenses that show
    if not scene.knows(enemy, "defenses"):
        enemy.defenses = ()
        return (
            f"{sensors}, and it has no defenses "
            f"(they show at a net sensor rating of {SEES_DEFENSES})"
        )
    for defense in enemy.defenses:
        defense.output = damaged_output(defense)
    return join_words(
        [sensors, "it is mobile and fully crewed", "nothing adds to the defenses that show"]
    )
