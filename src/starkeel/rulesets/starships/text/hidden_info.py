"""Blanking what a player cannot know of an enemy, before working out that player's odds."""

import dataclasses

from starkeel.kit import Refused, Rules, Scene
from starkeel.rulesets.starships.battle.scales import STEADY
from starkeel.rulesets.starships.battle.ship import Ship


def presume(rules: Rules, scene: Scene, ship: Ship, enemy: Ship) -> str:
    """Make the enemy what its outside and any scan show, and say what was presumed."""
    if enemy.cloak:
        raise Refused("its cloak adds an unknown amount to its Defense")
    if enemy.is_on_ground:
        raise Refused("what cover it has does not show")
    enemy.build = dataclasses.replace(enemy.build, reduction=0)
    enemy.evasion = scene.battle.rulings.evasions[STEADY]
    enemy.defensive_scan_until = 0
    enemy.angled = None
    presumed = "it neither evades, scans nor angles its shields, and has no damage reduction"
    if scene.knows(enemy, "hull"):
        return presumed
    enemy.shields = 0
    return f"{presumed} or shields (a scan would show those)"
