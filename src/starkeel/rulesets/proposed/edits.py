"""What a referee may change on a ship, and what follows from it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from starkeel.kit import Editable, Points, Table, attribute, number_duplicates
from starkeel.rulesets.proposed.damage import lose_parts
from starkeel.rulesets.proposed.muster import firepower
from starkeel.rulesets.proposed.placement import title
from starkeel.rulesets.proposed.state import QUARTERS, Battle, Feature, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.full_kinetic:
        yield attribute(ship, "kinetic_shield", help=f"of {ship.full_kinetic:,}")
    if ship.full_energy:
        yield attribute(ship, "energy_shield", help=f"of {ship.full_energy:,}")
    names = number_duplicates([title(feature) for feature in ship.features])
    for name, feature in zip(names, ship.features, strict=True):
        full = feature.fitting.full_health // QUARTERS
        field = Points(f"{name} health", f"of {full:,}", high=full, grain=QUARTERS)
        health = Fraction(max(0, feature.health), QUARTERS)
        yield Editable(field, health, partial(set_health, battle, ship, feature), "external parts")


def set_health(battle: Battle, ship: Ship, feature: Feature, points: Fraction) -> None:
    """With none the part is destroyed, and with any it works again."""
    feature.health = int(points * QUARTERS)
    if points and not feature.working:
        feature.working = True
        if gun := feature.gun:
            gun.ready = 0
            gun.firepower = firepower(gun.damage, gun.usual)
    lose_parts(Table(), battle.rulings, ship)
