"""What a team may know of a ship. Its hull, shields and concealed weapons take a scan."""

from collections import Counter
from collections.abc import Iterator

from starkeel.kit import Contact, as_words, inventory, join_words, once_per_look
from starkeel.rulesets.starships.battle.rules.stations import TRIP_SUCCESSES, trip_successes
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System

MOST_NAMED = 6  # of the enemies at one range; more are only counted


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    facts = visible_facts(battle, ship, team)
    if ship.team == team:
        return Contact(True, facts | scanned_facts(ship) | private_facts(battle, ship))
    found = {}
    if ship in scanned_by(battle, team):
        for fact, value in scanned_facts(ship).items():
            if value != facts.get(fact):
                found[fact] = value
    return Contact(not ship.cloak, facts | found, telling=frozenset(found))


@once_per_look
def scanned_by(battle: Battle, team: int) -> set[Ship | None]:
    return {
        ship.scanned
        for ship in battle.ships
        if ship.team == team and ship.scan_until >= battle.round
    }


def visible_facts(battle: Battle, ship: Ship, team: int) -> dict[str, str]:
    """What anyone can see."""
    kind = "ground target" if ship.is_on_ground else as_words(ship.build.ship_class.name)
    facts = {"size": f"{ship.build.size_name} {kind}", "speed": ship.speed.name}
    if ship.fighting:
        facts["ranges"] = describe_ranges(battle, ship, team)
    if ship.rival is not None:
        position = f"{as_words(ship.pursuit.name)} of" if ship.is_pursuing else "pursued by"
        facts["dogfight"] = f"{position} {known_as(ship.rival, team)}"
    if ship.is_wingman:
        facts["wing"] = f"led by {known_as(battle.leader_of(ship), team)}"
    if not ship.cloak:
        facts["damage"] = f"{ship.full_hull - ship.hull:,}"
        facts["weapons"] = describe_weapons(ship, concealed_too=False)
    return facts


def scanned_facts(ship: Ship) -> dict[str, str]:
    """What a scan shows."""
    facts = {"hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}"}
    if ship.build.full_shields:
        facts["shields"] = f"{ship.shields:,} of {ship.build.full_shields:,}"
    if ship.damaged:
        systems = [as_words(system.name) for system in System if ship.is_damaged(system)]
        facts["damaged"] = join_words(systems)
    facts["weapons"] = describe_weapons(ship, concealed_too=True)
    return facts


def private_facts(battle: Battle, ship: Ship) -> dict[str, str]:
    """What only the ship's own team knows."""
    facts = {}
    launchers = [mount for mount in ship.mounts if mount.weapon.reloads]
    if launchers:
        loaded = sum(mount.loaded for mount in launchers)
        spare = sum(mount.spare for mount in launchers)
        facts["ammunition"] = f"{loaded} loaded, {spare} spare"
    if ship.reduced:
        facts["power"] = f"from {as_words(ship.reduced.name)}"
        if ship.boosted:
            facts["power"] += f" to {as_words(ship.boosted.name)}"
    if ship.trip:
        facts["trip"] = as_words(ship.trip.name)
    elif ship.calculations:
        facts["trip"] = f"{trip_successes(ship)} of {TRIP_SUCCESSES} successes"
    if ship.jammed_until > battle.round:
        facts["jammed"] = f"through round {ship.jammed_until}"
    if ship.cloak:
        facts["cloak"] = "up"
    return facts


def known_as(ship: Ship, team: int) -> str:
    return f"Contact {ship.tag}" if ship.cloak and ship.team != team else ship.name


def describe_weapons(ship: Ship, concealed_too: bool) -> str:
    counts: Counter[str] = Counter()
    for mount in ship.mounts:
        if concealed_too or not mount.concealed:
            counts[mount.weapon.name] += mount.weapon.linked
    return inventory(counts, "; ")


def describe_ranges(battle: Battle, ship: Ship, team: int) -> str:
    # As bytes, the bands of a thousand enemies are counted and searched in no time.
    enemies, stretches = enemies_of_team(battle, ship.team)
    bands = b"".join(bytes(ship.ranges[stretch]) for stretch in stretches)
    groups = []
    for band, figures in enumerate(ship.build.bands):
        count = bands.count(band)
        if count > MOST_NAMED:
            groups.append(f"{figures.name}: {count} ships")
        elif count:
            names = [known_as(enemies[index], team) for index in indexes_of(band, bands)]
            groups.append(f"{figures.name}: {join_words(sorted(names))}")
    return "; ".join(groups) or "none"


@once_per_look
def enemies_of_team(battle: Battle, team: int) -> tuple[list[Ship], list[slice]]:
    """The ships that it is fighting, and the stretches of the battle's list that they fill."""
    enemies = [ship for ship in battle.ships if ship.team != team and ship.fighting]
    stretches: list[slice] = []
    for enemy in enemies:
        start = enemy.number
        if stretches and stretches[-1].stop == start:
            start = stretches.pop().start
        stretches.append(slice(start, enemy.number + 1))
    return enemies, stretches


def indexes_of(band: int, bands: bytes) -> Iterator[int]:
    index = bands.find(band)
    while index >= 0:
        yield index
        index = bands.find(band, index + 1)
