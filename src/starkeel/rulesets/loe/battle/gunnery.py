"""A salvo: attack, evasion, barrier and armor save. Each step is rolled for all guns at once."""

from starkeel.kit import Table
from starkeel.rulesets.loe.battle.events import Salvo
from starkeel.rulesets.loe.battle.state import Battery, Rulings, Ship
from starkeel.rulesets.loe.design.saves import D10, save_number

NO_CHANCE = D10 + 1  # a number that no die reaches


def shoot(
    table: Table, rulings: Rulings, ship: Ship, battery: Battery, guns: int, target: Ship
) -> int:
    """Fire some of a battery's guns at one target, and return the MDP that it loses."""
    # Each gun rolls to hit, and the target rolls to evade each hit.
    hits = count_successes(table, guns, battery.attack)
    evaded = count_successes(table, hits, evades_on(battery, target))
    landed = hits - evaded

    # The armor rolls a save against each hit that the barrier has not already stopped.
    stopped_first = min(landed, target.barrier) if rulings.barrier_first else 0
    saved = count_successes(table, landed - stopped_first, saves_on(battery, target))

    # Each hit that is left takes a point of the barrier, or else of MDP.
    absorbed = min(landed - saved, target.barrier)
    damage = landed - saved - absorbed
    target.barrier -= absorbed
    target.hull -= damage
    table.tell(Salvo(ship, battery, target, guns, hits, evaded, absorbed, saved, damage))
    return damage


def count_successes(table: Table, dice: int, need: int) -> int:
    """Roll some d10, and count those that show `need` or more. None is rolled if none could."""
    count = 0
    if need <= D10:
        for _ in range(dice):
            count += table.reaches(D10, need)
    return count


def evades_on(battery: Battery, target: Ship) -> int:
    """What a die must show for the target to evade a hit."""
    return max(target.build.least_roll, target.build.evasion - battery.evasion)


def saves_on(battery: Battery, target: Ship) -> int:
    """What a die must show for the target's armor to stop a hit."""
    if target.build.armor == 0:
        return NO_CHANCE
    number = save_number(target.build.armor, battery.armor, penetration(battery, target))
    return max(target.build.least_roll, number)


def penetration(battery: Battery, target: Ship) -> int:
    return max(0, battery.level - target.build.resistances[battery.type])


def can_damage(battery: Battery, target: Ship) -> bool:
    return (
        battery.attack <= D10 and evades_on(battery, target) > 1 and saves_on(battery, target) > 1
    )


def firepower_of(guns: int, attack: int) -> int:
    """The hits that some guns can expect in ten rounds."""
    return guns * (NO_CHANCE - attack)
