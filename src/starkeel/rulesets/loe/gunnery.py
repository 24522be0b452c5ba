"""A salvo: attack, evasion, barrier and armor save. Each step is rolled for all the guns at
once.
"""

from starkeel.kit import Table
from starkeel.rulesets.loe.events import Salvo
from starkeel.rulesets.loe.state import Battery, Rulings, Ship

DIE = 10
SAVE = 11  # what the die, the armor and its modifiers must reach
NO_CHANCE = DIE + 1


def evades_on(battery: Battery, target: Ship) -> int:
    return max(target.build.least_roll, target.build.evasion - battery.evasion)


def penetration(battery: Battery, target: Ship) -> int:
    return max(0, battery.level - target.build.resistances[battery.type])


def save_number(armor: int, modifier: int, penetration: int) -> int:
    """What the die must show for this armor to save, against a gun with this armor modifier."""
    return SAVE - armor - modifier + penetration


def saves_on(battery: Battery, target: Ship) -> int:
    if target.build.armor == 0:
        return NO_CHANCE
    return max(
        target.build.least_roll,
        save_number(target.build.armor, battery.armor, penetration(battery, target)),
    )


def can_damage(battery: Battery, target: Ship) -> bool:
    return (
        battery.attack <= DIE and evades_on(battery, target) > 1 and saves_on(battery, target) > 1
    )


def successes(table: Table, dice: int, need: int) -> int:
    """How many of some d10 show `need` or more. None is rolled if none could."""
    count = 0
    if need <= DIE:
        for _ in range(dice):
            count += table.reaches(DIE, need)
    return count


def shoot(
    table: Table, rulings: Rulings, ship: Ship, battery: Battery, guns: int, target: Ship
) -> int:
    """Fire some of a battery's guns at one target, and return the MDP that it loses."""
    hits = successes(table, guns, battery.attack)
    evaded = successes(table, hits, evades_on(battery, target))
    landed = hits - evaded
    unsavable = min(landed, target.barrier) if rulings.barrier_first else 0
    saved = successes(table, landed - unsavable, saves_on(battery, target))
    absorbed = min(landed - saved, target.barrier)
    damage = landed - saved - absorbed
    target.barrier -= absorbed
    target.hull -= damage
    table.tell(Salvo(ship, battery, target, guns, hits, evaded, absorbed, saved, damage))
    return damage
