"""Orders that are addressed to all of a side's ships, or to a class, shared out among the ships."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

from starkeel.core.battle.state import Unit
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import fold
from starkeel.engine.deeds import KnownShip
from starkeel.reports.story.names import kind_of, plural

ALL = "all"
ALIASES = {"all ships": ALL, "*": ALL}
Understand = Callable[[Unit, object], Values]  # a ship's orders as understood, or else Unusable


def groups_of(ships: Mapping[str, Unit], designs: Mapping[str, str]) -> dict[str, list[str]]:
    """The ships that each group's name stands for. `designs` has their designs' names, by tag.

    A class goes by its design's name or by its ships' without their numbers, in the plural too.
    """
    groups: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for name, ship in ships.items():
        stem = kind_of(KnownShip(ship.tag, name, ship.side)).name
        design = designs.get(ship.tag, stem)
        for group in (ALL, design, plural(design), stem, plural(stem)):
            members = groups.setdefault(spellings.setdefault(fold(group), group), [])
            if name not in members[-1:]:
                members.append(name)
    return groups


def share_out(
    understand: Understand, ships: Mapping[str, Unit], typed: object
) -> dict[str, Values]:
    """Those of a group's orders that each ship can follow. One that none can is Unusable."""
    if not isinstance(typed, Mapping):
        raise Unusable("its orders should be a table, such as { hold = true }")
    shares = {}
    followed: set[str] = set()
    faults: dict[str, Unusable] = {}
    for name, ship in ships.items():
        kept, refused = _as_many_as_hold(understand, ship, {}, typed)
        shares[name] = understand(ship, kept)
        followed.update(kept)
        faults = refused | faults
    for key, fault in faults.items():
        if key not in followed:
            raise fault
    return shares


def with_group_orders(understand: Understand, ship: Unit, own: Values, shared: Values) -> Values:
    """A ship's orders, with those of its group that neither repeat nor contradict them."""
    added = {}
    for key, value in shared.items():
        if key not in own:
            added[key] = value
        elif isinstance(value, Mapping) and isinstance(own[key], Mapping):
            added[key] = {**value, **own[key]}
    kept, _ = _as_many_as_hold(understand, ship, own, added)
    return understand(ship, kept)


def _as_many_as_hold(
    understand: Understand, ship: Unit, given: Values, more: Values
) -> tuple[dict[str, Any], dict[str, Unusable]]:
    """The `given` orders with as many `more` as the ship can follow, and why not the rest."""
    with contextlib.suppress(Unusable):
        understand(ship, {**given, **more})
        return {**given, **more}, {}

    kept = dict(given)
    refused = {}
    for key, value in more.items():
        try:
            understand(ship, {**kept, key: value})
        except Unusable as error:
            refused[key] = error
        else:
            kept[key] = value
    return kept, refused
