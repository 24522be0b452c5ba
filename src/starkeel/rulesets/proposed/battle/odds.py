"""The attacks that exact odds are worked out for."""

from functools import partial

from starkeel.kit import NEVER, Shot
from starkeel.rulesets.proposed.battle.gunnery import shoot
from starkeel.rulesets.proposed.battle.state import Battle, Gun, Ship


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """One shot at the hull for each kind of working gun and its mount."""
    batteries: dict[tuple[str, bool], list[Gun]] = {}
    for gun in ship.guns:
        if gun.ready != NEVER:
            batteries.setdefault((gun.name, gun.fixed), []).append(gun)

    found = []
    for guns in batteries.values():
        gun = guns[0]
        fire_one = partial(shoot, ship=ship, gun=gun, target=target, external=None)
        count = len(guns) * gun.usual_rate.shots
        found.append(Shot(gun.name, fire_one, count, "fixed" if gun.fixed else ""))
    return found
