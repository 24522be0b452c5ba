"""What these rules add to the board: range bands, initiative, wings and dogfights."""

from starkeel.kit import Marker, OrderAids, Scene, Shortcut
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle


def marker(scene: Scene, ship: Ship) -> Marker:
    battle = scene.battle
    return Marker(
        size=3**ship.size,
        initiative=ship.initiative if ship.has_initiative else None,
        bands=[band.name for band in ship.build.bands],
        band=nearest_band(battle, ship) if ship.fighting else None,
        pursues=ship.rival.tag if ship.rival is not None and ship.is_pursuing else "",
        follows=battle.leader_of(ship).tag if ship.is_wingman else "",
    )


def nearest_band(battle: Battle, ship: Ship) -> int | None:
    return min(bands_to_enemies(battle, ship).values(), default=None)


def bands_to_enemies(battle: Battle, ship: Ship) -> dict[Ship, int]:
    pairs = zip(battle.ships, ship.ranges, strict=True)
    return {other: band for other, band in pairs if other.team != ship.team and other.fighting}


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
    return OrderAids(shortcuts=courses, bands_to=bands_to, odds_note="at its best range")
