"""What a game without code adds to the board: its range bands, or its weapons' ranges."""

from starkeel import kit
from starkeel.nocode.battle.state import Map, Ship


def marker(scene: kit.Scene, ship: Ship) -> kit.Marker:
    battle = scene.battle
    mechanics = battle.mechanics
    initiative = ship.initiative if mechanics.by_initiative and battle.round else None
    if mechanics.map != Map.BANDS:
        return kit.Marker(initiative=initiative)
    return kit.Marker(initiative=initiative, bands=mechanics.band_names, band=battle.band)


def order_aids(scene: kit.Scene, ship: Ship) -> kit.OrderAids:
    mechanics = scene.battle.mechanics
    if mechanics.map == Map.PLANE:
        return kit.OrderAids(weapon_ranges(scene, ship))
    if mechanics.map == Map.NONE:
        return kit.OrderAids()
    shortcuts = []
    for band, name in enumerate(mechanics.band_names):
        shortcuts.append(kit.Shortcut(f"Make for {name}", ["range"], name, bands=[band]))
    return kit.OrderAids(shortcuts=shortcuts)


def weapon_ranges(scene: kit.Scene, ship: Ship) -> list[kit.WeaponRange]:
    """Each weapon at the end of each band in which it can fire."""
    battle = scene.battle
    ranges = []
    for battery in ship.batteries:
        is_ready = battery.ready_in_round <= battle.round + 1
        for end, attack in zip(battle.mechanics.band_ends, battery.weapon.attacks, strict=True):
            if battery.firepower and attack.rolls:
                ranges.append(kit.WeaponRange(battery.weapon.name, end, is_ready))
    return ranges
