"""Changing which ships a ship's state leads to, such as its target or its carrier."""

from collections.abc import Callable
from typing import Any

from starkeel.core.battle.state import Unit
from starkeel.core.caching import cached
from starkeel.engine.memory_layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    reachable,
    without_none,
)

# Given a linked ship, and whether the link may be None, it returns what to link to instead.
Swap = Callable[[Unit, bool], Unit | None]


def swap_links(ship: Unit, swap: Swap) -> None:
    """Swap every link to a ship, in this ship and in its parts."""
    visited: set[int] = set()

    def visit(part: Any, hint: Any) -> None:
        visited.add(id(part))
        for name, kind in _links_to_ships(hint).items():
            object.__setattr__(part, name, swapped(getattr(part, name), kind))  # it may be frozen

    def swapped(value: Any, hint: Any) -> Any:
        if isinstance(value, Unit):
            return swap(value, without_none(hint) is not hint)
        if isinstance(value, list | tuple):
            return type(value)(swapped(item, item_of(hint)) for item in value)
        if value is not None and id(value) not in visited:
            visit(value, without_none(hint))
        return value

    visit(ship, type(ship))


@cached
def _links_to_ships(hint: Any) -> dict[str, Any]:
    """The fields of a class by which a ship can be reached, with their types."""
    hints = layout_of(hint).hints
    return {name: kind for name, kind in hints.items() if _leads_to_a_ship(kind)}


def _leads_to_a_ship(hint: Any) -> bool:
    while is_sequence(hint):
        hint = item_of(hint)
    if is_number(hint):
        return False
    return any(issubclass(class_of(each), Unit) for each in reachable(without_none(hint)))
