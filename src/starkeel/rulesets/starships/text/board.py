"""What these rules add to the board: range bands, initiative, wings and dogfights."""

from starkeel.kit import Marker, OrderAids, Scene, Shortcut
from starkeel.rulesets.starships.battle.rules.initiative import TIE_BREAK_DIE
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.shots import shots_at_present_range
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.text.view import enemies_of_team


def marker(scene: Scene, ship: Ship) -> Marker:
    battle = scene.battle
    return Marker(
        size=3**ship.size,
        initiative=(ship.initiative - 1) // TIE_BREAK_DIE if ship.has_initiative else None,
        bands=[band.name for band in ship.build.bands],
        band=nearest_band(battle, ship) if ship.fighting else None,
        pursues=ship.rival.tag if ship.rival is not None and ship.is_pursuing else "",
        follows=battle.leader_of(ship).tag if ship.is_wingman else "",
    )


def nearest_band(battle: Battle, ship: Ship) -> int | None:
    """Enemies stand together in `battle.ships`, so their bands are read a stretch at a time."""
    _, stretches = enemies_of_team(battle, ship.team)
    return min((min(ship.ranges[stretch]) for stretch in stretches), default=None)


def bands_to_enemies(battle: Battle, ship: Ship) -> dict[Ship, int]:
    enemies, _ = enemies_of_team(battle, ship.team)
    return {enemy: ship.ranges[enemy.number] for enemy in enemies}


def order_aids(scene: Scene, ship: Ship) -> OrderAids:
    bands_to = bands_to_enemies(scene.battle, ship)
    band = min(bands_to.values(), default=0)
    further = range(band + 1, len(ship.build.bands))
    pilot = ship.pilot.name
    courses = [
        Shortcut("Close in", [pilot, "close_on"], names_target=True, bands=range(band)),
        Shortcut("Hold range", [pilot, "hold"], bands=[band]),
        Shortcut("Back off", [pilot, "back_off"], names_target=True, bands=further),
    ]
    return OrderAids(shortcuts=courses, bands_to=bands_to, shots=shots_at_present_range)
