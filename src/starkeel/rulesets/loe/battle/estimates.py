"""What guns can expect to do, which tactics go by."""

from starkeel.rulesets.loe.battle.gunnery import NO_CHANCE, evades_on, saves_on
from starkeel.rulesets.loe.battle.state import Battery, Battle, Ship
from starkeel.rulesets.loe.design.saves import D10


def toughness_of(ship: Ship) -> int:
    return ship.hull + ship.barrier


def hull_at_start(ship: Ship) -> int:
    """Its MDP or planes as the round began. Nobody knows yet what this round's dice have done."""
    return ship.full_hull - ship.damage_taken


def failing_faces(need: int) -> int:
    """How many faces of a d10 show less than this."""
    return max(0, min(D10, need - 1))


def thousandths_per_gun(battle: Battle, battery: Battery, enemy: Ship) -> int:
    """The thousandths of a point that one gun can expect to take off an enemy."""
    lands = (NO_CHANCE - battery.attack) * failing_faces(evades_on(battery, enemy))
    unsaved = failing_faces(saves_on(battery, enemy))
    hull = hull_at_start(enemy)
    points = enemy.toughness
    if points <= hull or unsaved == 0 or not battle.rulings.barrier_first:
        return lands * unsaved

    # A barrier has no save, so this is the mean over all the shots that a kill takes.
    barrier = points - hull
    return lands * unsaved * D10 * points // (barrier * unsaved + hull * D10)


def hundredths(thousandths: int) -> int:
    """Rounded up, so that any chance counts."""
    return (thousandths + 9) // 10


def gun_damage(battle: Battle, ship: Ship, battery: Battery, enemy: Ship) -> int:
    return hundredths(thousandths_per_gun(battle, battery, enemy))


def damage_at(battle: Battle, ship: Ship, enemy: Ship, distance: int) -> int:
    """What all of a ship's guns, or a flight's planes, can expect in a round at this distance."""
    damage = 0
    for battery in ship.batteries:
        if battery.range >= distance:
            guns = ship.hull if ship.auxiliary else battery.guns
            damage += guns * thousandths_per_gun(battle, battery, enemy)
    return hundredths(damage)
