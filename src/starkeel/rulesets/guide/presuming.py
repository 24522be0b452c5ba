"""An enemy as a team's sensors show it, for a player's odds."""

from starkeel.kit import Refused, Rules, Scene, join_words
from starkeel.rulesets.guide.condition import as_damaged
from starkeel.rulesets.guide.sensors import SEES_DEFENSES, SEES_SIZE
from starkeel.rulesets.guide.state import Force, Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    if not scene.contacts[enemy].identified:
        raise Refused(f"it takes a net sensor rating of {SEES_SIZE} to make anything of it")
    enemy.stealth, enemy.sensor_rating = ship.sensor_rating, ship.stealth
    enemy.defense_bonus = enemy.defense_d6 = enemy.phalanx = enemy.charge_time = 0
    enemy.cloaked = False
    enemy.force = Force()
    sensors = "neither ship's sensors have the edge"
    if not scene.knows(enemy, "defenses"):
        enemy.defenses = ()
        return f"{sensors}, and it has no defenses (they show at a net sensor rating of {SEES_DEFENSES})"
    for defense in enemy.defenses:
        defense.now = as_damaged(defense)
    return join_words(
        [sensors, "it is mobile and fully crewed", "nothing adds to the defenses that show"]
    )
