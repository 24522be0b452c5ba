"""The attacks that exact odds are worked out for."""

from collections import Counter
from functools import partial

from starkeel.kit import Shot
from starkeel.rulesets.loe.battle.gunnery import shoot
from starkeel.rulesets.loe.battle.orders import count_attacks
from starkeel.rulesets.loe.battle.state import Battery, Battle, Ship


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """One shot for each kind of gun that the ship has, and then for each kind of plane."""
    batteries: dict[str, Battery] = {}
    guns: Counter[str] = Counter()
    for attacker in (ship, *ship.flights):
        if not attacker.gone:
            for battery in attacker.batteries:
                batteries.setdefault(battery.name, battery)
                guns[battery.name] += count_attacks(attacker, battery)
    fire_one = partial(shoot, rulings=battle.rulings, ship=ship, guns=1, target=target)
    return [
        Shot(name, partial(fire_one, battery=battery), guns[name])
        for name, battery in batteries.items()
    ]
