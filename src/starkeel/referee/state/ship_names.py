"""The names and tags by which a game knows its ships."""

import itertools
from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.scene import side_letter
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.ships.fleet import by_name, number_duplicates
from starkeel.core.text.words import match_name
from starkeel.storage.secret import Secret

TAG_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
TAG_CHARACTERS = TAG_LETTERS + "23456789"


def ships_of(battle: Battle[Any], side: int) -> dict[str, Unit]:
    """A side's ships, by the names that its orders use."""
    return by_name([ship for ship in battle.ships if ship.side == side])


def ships_left(battle: Battle[Any], side: int) -> dict[str, Unit]:
    """Those of a side's ships that are still in the battle."""
    return {name: ship for name, ship in ships_of(battle, side).items() if not ship.gone}


def all_ships(battle: Battle[Any]) -> dict[str, Unit]:
    """Every ship by the referee's name for it. A name that sides share gains the side's letter."""
    named: list[tuple[str, Unit]] = []
    for side in sorted({ship.side for ship in battle.ships}):
        named += ships_of(battle, side).items()
    numbered = number_duplicates([name for name, _ in named])

    ships = {}
    for (name, ship), numbered_name in zip(named, numbered, strict=True):
        is_shared = name != numbered_name
        ships[f"{name} ({side_letter(ship.side)})" if is_shared else name] = ship
    return ships


def ship_named(battle: Battle[Any], name: str) -> Unit:
    """The ship that the referee means, by its name or as the contact that an enemy sees."""
    ships = all_ships(battle)
    contacts = {f"Contact {ship.tag}": known for known, ship in ships.items()}
    return ships[match_name(name, ships, "ship", contacts)]


def give_tags(secret: Secret, battle: Battle[Any], ships: Sequence[Unit]) -> None:
    """Tag some ships of a battle. A tag tells nothing of how many ships there are, or whose."""
    taken = {ship.tag for ship in battle.ships}
    for ship in ships:
        tags = (_tag(secret, ship, attempt) for attempt in itertools.count())
        ship.tag = next(tag for tag in tags if tag not in taken)
        taken.add(ship.tag)


def _tag(secret: Secret, ship: Unit, attempt: int) -> str:
    first, *rest = secret.digest("tag", ship.side, ship.name, attempt)[:3]
    characters = [TAG_CHARACTERS[byte % len(TAG_CHARACTERS)] for byte in rest]
    return TAG_LETTERS[first % len(TAG_LETTERS)] + "".join(characters)
