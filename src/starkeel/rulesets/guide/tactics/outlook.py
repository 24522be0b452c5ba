"""How a ship expects its fight with one enemy to go."""

from typing import NamedTuple

from starkeel.kit import threat_removed
from starkeel.rulesets.guide.battle.knowledge.estimates import presumed_hull
from starkeel.rulesets.guide.battle.knowledge.threats import threat_of
from starkeel.rulesets.guide.battle.state import Battle, Ship
from starkeel.rulesets.guide.tactics.weapons import gun_damage, wing_damage

THOUSANDTHS = 1000  # `threat_removed` takes whole numbers


class Outlook(NamedTuple):
    damage: float  # from one of the ship's attack actions
    hull: float  # that the enemy seems to have left
    threat: float  # the enemy's damage in a round


def outlook_on(battle: Battle, ship: Ship, enemy: Ship) -> Outlook:
    damage = gun_damage(ship, enemy)
    if ship.deployed:
        damage += wing_damage(ship, enemy, True)
    return Outlook(damage, presumed_hull(ship, enemy), threat_of(battle, ship, enemy))


def worth_of(damage: float, hull: float, threat: float) -> float:
    """The threat that this much damage removes from an enemy with this hull and this threat."""
    removed = threat_removed(
        int(THOUSANDTHS * threat), int(THOUSANDTHS * damage), int(THOUSANDTHS * hull)
    )
    return removed / THOUSANDTHS
