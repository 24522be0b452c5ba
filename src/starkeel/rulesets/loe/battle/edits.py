"""What a referee may change on a ship."""

from collections.abc import Iterator

from starkeel.kit import Editable, attribute
from starkeel.rulesets.loe.battle.state import Battle, Ship


def edit_form(battle: Battle, ship: Ship) -> Iterator[Editable]:
    if ship.build.full_barrier:
        yield attribute(ship, "barrier", help=f"of {ship.build.full_barrier:,}")
