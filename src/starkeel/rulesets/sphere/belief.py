"""What the computer player makes of the facts that `text.view` shows."""

from collections.abc import Mapping

from starkeel.kit import Sighting
from starkeel.kit.plane import update_ranges
from starkeel.rulesets.sphere.battle.state import Battle, Ship


def believe(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    for ship, sighting in sightings.items():
        ship.sink = sighting.figure("energy sink", 0)
        ship.endurance = sighting.figure("endurance", ship.endurance)
        ship.rounds_retreating = sighting.figure("rounds of retreat", 0)
        for item in sighting.inventory("shots left", "; "):
            name, _, shots = item.rpartition(" ")
            share_shots(ship, name, int(shots.replace(",", "")))
        for gun in ship.weapons:
            if fired := sighting.last_used(gun.name):
                gun.ready = fired + gun.weapon.period
        update_ranges(ship, ship.weapons)


def share_shots(ship: Ship, name: str, shots: int) -> None:
    """Only the total for weapons of one name shows, so they are taken to have fired alike."""
    guns = [gun for gun in ship.weapons if gun.weapon.limited and gun.name == name]
    for index, gun in enumerate(guns):
        gun.shots = (shots + index) // len(guns)
