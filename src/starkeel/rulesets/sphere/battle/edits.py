"""What a referee may change on a unit."""

from collections.abc import Iterator

from starkeel.kit import Editable, attribute, by_name
from starkeel.rulesets.sphere.battle.state import Battle, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.build.sink_size > 0:
        about = f"the energy that it holds, of {ship.build.sink_size:,}"
        yield attribute(ship, "sink", "energy sink", about)
    if ship.build.on_batteries:
        yield attribute(ship, "endurance", help="turns of combat left")
    for name, gun in by_name(ship.weapons).items():
        if gun.weapon.limited:
            yield attribute(gun, "shots", f"{name} shots left", group="weapons")
