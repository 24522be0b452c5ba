"""What a referee may change on a ship, and what follows from it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from starkeel.kit import Editable, Points, Table, attribute, number_duplicates
from starkeel.rulesets.proposed.battle.damage import lose_parts
from starkeel.rulesets.proposed.battle.gunnery import firepower_of
from starkeel.rulesets.proposed.battle.state import QUARTERS, Battle, ExternalPart, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.full_kinetic:
        yield attribute(ship, "kinetic_shield", help=f"of {ship.full_kinetic:,}")
    if ship.full_energy:
        yield attribute(ship, "energy_shield", help=f"of {ship.full_energy:,}")
    names = number_duplicates([external.title for external in ship.externals])
    for name, external in zip(names, ship.externals, strict=True):
        full = external.spec.full_health // QUARTERS
        field = Points(f"{name} health", f"of {full:,}", high=full, grain=QUARTERS)
        health = Fraction(max(0, external.health), QUARTERS)
        yield Editable(field, health, partial(set_health, battle, ship, external), "external parts")


def set_health(battle: Battle, ship: Ship, external: ExternalPart, points: Fraction) -> None:
    """With no health the part is destroyed, and with any it works again."""
    external.health = int(points * QUARTERS)
    if points and not external.working:
        external.working = True
        gun = external.gun
        if gun is not None:
            gun.ready = 0
            gun.firepower = firepower_of(gun.damage, gun.usual_rate)
    lose_parts(Table(), battle.rulings, ship)
