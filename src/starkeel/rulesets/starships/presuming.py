"""An enemy as its outside, and any scan, shows it, for a player's odds."""

import dataclasses

from starkeel.kit import Refused, Rules, Scene
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.state import STEADY, Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    if enemy.cloak:
        raise Refused("its cloak adds an unknown amount to its Defense")
    if enemy.build.ground != Ground.NO:
        raise Refused("what cover it has does not show")
    enemy.build = dataclasses.replace(enemy.build, reduction=0)
    enemy.evasion = scene.battle.rulings.evasions[STEADY]
    enemy.guarded_until = 0
    enemy.angled = None
    presumed = "it neither evades, scans nor angles its shields, and has no damage reduction"
    if scene.knows(enemy, "hull"):
        return presumed
    enemy.shields = 0
    return f"{presumed} or shields (a scan would show those)"
