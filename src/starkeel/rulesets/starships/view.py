"""What a team may know of a ship. Its hull, shields and concealed weapons take a scan."""

from collections import Counter, defaultdict

from starkeel.kit import Contact, as_words, inventory, join_words
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.state import Battle, Ship
from starkeel.rulesets.starships.stations import TRIP_SUCCESSES, successes

MOST_RANGES = 6  # enemies named one by one


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    facts = outside(battle, ship, team)
    if ship.team == team:
        return Contact(True, facts | scanned(ship) | inside(battle, ship))
    found = {}
    if any(
        s.scanned is ship and s.team == team and s.scan_until >= battle.round for s in battle.ships
    ):
        found = {fact: value for fact, value in scanned(ship).items() if value != facts.get(fact)}
    return Contact(not ship.cloak, facts | found, telling=frozenset(found))


def weapons(ship: Ship, concealed_too: bool) -> str:
    counts = Counter[str]()
    for mount in ship.mounts:
        if concealed_too or not mount.concealed:
            counts[mount.weapon.name] += mount.weapon.linked
    return inventory(counts, "; ")


def known_as(ship: Ship, team: int) -> str:
    return f"Contact {ship.tag}" if ship.cloak and ship.team != team else ship.name


def outside(battle: Battle, ship: Ship, team: int) -> dict[str, str]:
    kind = (
        "ground target" if ship.build.ground != Ground.NO else as_words(ship.build.ship_class.name)
    )
    facts = {"size": f"{ship.build.size_name} {kind}", "speed": ship.speed.name}
    if ship.fighting:
        facts["ranges"] = ranges(battle, ship, team)
    if ship.rival is not None:
        place = f"{as_words(ship.pursuit.name)} of" if ship.is_pursuing else "pursued by"
        facts["dogfight"] = f"{place} {known_as(ship.rival, team)}"
    if ship.is_wingman:
        facts["wing"] = f"led by {known_as(battle.ships[ship.flight], team)}"
    if not ship.cloak:
        facts["damage"] = f"{ship.full_hull - ship.hull:,}"
        facts["weapons"] = weapons(ship, False)
    return facts


def ranges(battle: Battle, ship: Ship, team: int) -> str:
    bands: dict[int, list[Ship]] = defaultdict(list)
    for other, band in zip(battle.ships, ship.ranges, strict=True):
        if ship.is_against(other):
            bands[band].append(other)
    told = [
        f"{ship.build.bands[band].name}: {listed(at, team)}" for band, at in sorted(bands.items())
    ]
    return "; ".join(told) or "none"


def listed(ships: list[Ship], team: int) -> str:
    if len(ships) > MOST_RANGES:
        return f"{len(ships)} ships"
    return join_words(sorted(known_as(ship, team) for ship in ships))


def scanned(ship: Ship) -> dict[str, str]:
    facts = {"hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}"}
    if ship.build.full_shields:
        facts["shields"] = f"{ship.shields:,} of {ship.build.full_shields:,}"
    if ship.damaged:
        facts["damaged"] = join_words(
            as_words(system.name) for system in System if ship.damaged >> system & 1
        )
    return facts | {"weapons": weapons(ship, True)}


def inside(battle: Battle, ship: Ship) -> dict[str, str]:
    facts = {}
    if launchers := [mount for mount in ship.mounts if mount.weapon.reloads]:
        facts["ammunition"] = (
            f"{sum(m.loaded for m in launchers)} loaded, {sum(m.spare for m in launchers)} spare"
        )
    if ship.reduced:
        routed = f" to {as_words(ship.boosted.name)}" if ship.boosted else ""
        facts["power"] = f"from {as_words(ship.reduced.name)}{routed}"
    if ship.trip or ship.calculations:
        facts["trip"] = (
            as_words(ship.trip.name)
            if ship.trip
            else f"{successes(ship)} of {TRIP_SUCCESSES} successes"
        )
    if ship.jammed_until > battle.round:
        facts["jammed"] = f"through round {ship.jammed_until}"
    if ship.cloak:
        facts["cloak"] = "up"
    return facts
