"""The attacks that exact odds are worked out for."""

from functools import partial

from starkeel.kit import Shot
from starkeel.rulesets.sphere.battle.gunnery import attack
from starkeel.rulesets.sphere.battle.state import Battle, Gun, Ship, Weapon


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """One shot for each kind of weapon, fired on the move and from beyond point-blank.

    Missiles go first, and meet the target's defensive fire.
    """
    by_weapon: dict[Weapon, list[Gun]] = {}
    for gun in ship.missiles + ship.guns:
        if gun.shots > 0:
            by_weapon.setdefault(gun.weapon, []).append(gun)
    fire_one = partial(
        attack, battle=battle, ship=ship, target=target, point_blank=False, still=False
    )
    return [
        Shot(weapon.name, partial(fire_one, gun=guns[0]), len(guns), weapon.variant)
        for weapon, guns in by_weapon.items()
    ]
