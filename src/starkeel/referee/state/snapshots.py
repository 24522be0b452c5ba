"""A battle's state as plain data, by field name.

A snapshot is a list of objects and lists, the battle first, in which a link is a position. It
names no classes: the rule system's own type hints say what each thing is. So classes can be
renamed, and fields reordered. A long list of numbers that repeat, such as a ship's range to each
other ship, is saved as its `runs`.

Saved games outlast changes to the state in these ways. A field that a snapshot lacks takes its
default. One that was renamed says so with `field(metadata={"saved_as": "old_name"})`, or with a
tuple of its old names. An enum is saved as its number, so its members must keep theirs.
"""

import dataclasses
import functools
import itertools
import typing
from collections.abc import Callable, Iterator
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.state import Battle
from starkeel.core.caching import cached
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.engine.memory_layout import class_of, is_number, item_of, layout_of, without_none

LONG_LIST = 100
MOST_REPEATED = 10 * limits.SHIPS**2

Snapshot = list[Any]
# Given an object and its type, a Link returns its position. In thawing it does the reverse.
Link = Callable[[Any, Any], Any]
Convert = Callable[[Any, Link], Any]


@cached
def battle_type(ruleset: Ruleset) -> Any:
    """The class of a rule system's battles, from which the type of all in them follows."""
    if hint := typing.get_type_hints(ruleset.muster).get("return"):
        return hint
    raise Unusable(
        f"to save a {ruleset.id} game, its muster must name the class that it returns, as in: -> "
        "Battle"
    )


def _is_plain(hint: Any) -> bool:
    return is_number(hint) or hint is str


def _cast(hint: Any, thawing: bool) -> Any:
    """The function that converts a plain value. Enums are saved as their numbers."""
    return hint if thawing or hint in (bool, str) else int


@cached
def _converter(hint: Any, thawing: bool) -> Convert:
    """The function that converts a tuple, which is saved in its place, or else a link."""
    if class_of(hint) is tuple:
        items = _items_converter(hint, thawing)
        sequence = tuple if thawing else list
        return lambda value, link: sequence(items(value, link))
    kind = without_none(hint)
    return lambda value, link: None if value is None else link(value, kind)


@cached
def _items_converter(hint: Any, thawing: bool) -> Convert:
    if _is_plain(item_of(hint)):
        cast = _cast(item_of(hint), thawing)
        return lambda items, link: list(map(cast, items))
    convert = _converter(item_of(hint), thawing)
    return lambda items, link: [convert(item, link) for item in items]


@cached
def field_types(hint: Any) -> dict[str, Any]:
    """The type of each field that is saved, by its name."""
    layout = layout_of(hint)
    declared = typing.get_type_hints(class_of(hint))
    return {name: declared[name] for name in layout.texts} | layout.hints


@cached
def old_names(hint: Any) -> list[tuple[str, str]]:
    """Each renamed field, paired with each name that it has been saved as."""
    pairs = []
    for field in dataclasses.fields(class_of(hint)):
        names = field.metadata.get("saved_as", ())
        if isinstance(names, str):
            names = [names]
        pairs += [(field.name, name) for name in names]
    return pairs


@cached
def _casts(hint: Any, thawing: bool) -> dict[str, Any]:
    return {
        name: _cast(kind, thawing) for name, kind in field_types(hint).items() if _is_plain(kind)
    }


@cached
def _converters(hint: Any, thawing: bool) -> dict[str, Convert]:
    return {
        name: _converter(kind, thawing)
        for name, kind in field_types(hint).items()
        if not _is_plain(kind)
    }


@cached
def _maker(hint: Any) -> Callable[[], Any]:
    """The function that makes an empty object or list."""
    return functools.partial(class_of(hint).__new__, class_of(hint))


def freeze(ruleset: Ruleset, battle: Battle[Any]) -> Snapshot:
    """A battle as plain data."""
    return [saved for _, _, saved in _walk(ruleset, battle)]


def _walk(ruleset: Ruleset, battle: Battle[Any]) -> Iterator[tuple[Any, Any, Any]]:
    """Each object and list in the battle, with its type and its plain data."""
    positions: dict[int, int] = {}
    found: list[tuple[Any, Any]] = []

    def link(thing: Any, hint: Any) -> int:
        if id(thing) not in positions:
            positions[id(thing)] = len(found)
            found.append((thing, hint))
        return positions[id(thing)]

    # Saving an object finds those that it links to, so `found` grows as it is gone through.
    link(battle, battle_type(ruleset))
    for thing, hint in found:
        if isinstance(thing, list):
            runs = _as_runs(thing) if item_of(hint) is int else None
            yield thing, hint, runs or _items_converter(hint, thawing=False)(thing, link)
            continue
        saved = {
            name: cast(getattr(thing, name)) for name, cast in _casts(hint, thawing=False).items()
        }
        for name, convert in _converters(hint, thawing=False).items():
            saved[name] = convert(getattr(thing, name), link)
        yield thing, hint, saved


def _as_runs(numbers: list[int]) -> dict[str, list[list[int]]] | None:
    """A long list as each number and how often it repeats, unless that would be no shorter."""
    if len(numbers) < LONG_LIST:
        return None
    runs = [[int(number), len(list(run))] for number, run in itertools.groupby(numbers)]
    return {"runs": runs} if 4 * len(runs) < len(numbers) else None


def thaw(ruleset: Ruleset, snapshot: Snapshot) -> Battle[Any]:
    """A new battle from plain data."""
    things: dict[int, Any] = {}
    found: list[tuple[int, Any]] = []
    repeated = 0
    put = object.__setattr__  # some are frozen

    def link(position: int, hint: Any) -> Any:
        if position not in things:
            things[position] = _maker(hint)()
            found.append((position, hint))
        return things[position]

    # Each object is made empty when it is first linked to, and is filled in when its turn comes.
    battle: Battle[Any] = link(0, battle_type(ruleset))
    for position, hint in found:
        thing = things[position]
        saved = snapshot[position]
        if isinstance(thing, list) and isinstance(saved, dict):
            for number, count in saved["runs"]:
                repeated += abs(count)
                limits.at_most(MOST_REPEATED, repeated, "numbers in a saved battle")
                thing += [int(number)] * count
            continue
        if isinstance(thing, list):
            thing += _items_converter(hint, thawing=True)(saved, link)
            continue
        for name, old_name in old_names(hint):
            if name not in saved and old_name in saved:
                saved = {**saved, name: saved[old_name]}
        for name, cast in _casts(hint, thawing=True).items():
            put(thing, name, cast(saved[name]) if name in saved else _default(thing, name))
        for name, convert in _converters(hint, thawing=True).items():
            put(thing, name, convert(saved[name], link) if name in saved else _default(thing, name))
    return battle


def _default(thing: Any, name: str) -> Any:
    field = thing.__dataclass_fields__[name]
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if field.default is dataclasses.MISSING:
        raise Unusable(
            f"the saved game has no {name} for a {type(thing).__name__}, which these rules now need"
        )
    return field.default


class Bookmark:
    """Puts a battle back as it is now, in place, which is far quicker than thawing a copy."""

    def __init__(self, ruleset: Ruleset, battle: Battle[Any]) -> None:
        self._lists: list[tuple[list[Any], list[Any]]] = []
        self._fields: list[tuple[Any, str, Any]] = []
        for thing, hint, saved in _walk(ruleset, battle):
            if isinstance(thing, list):
                self._lists.append((thing, list(thing)))
            elif not layout_of(hint).frozen:
                self._fields += [(thing, name, getattr(thing, name)) for name in saved]

    def go_back(self) -> None:
        for thing, items in self._lists:
            thing[:] = items
        for thing, name, value in self._fields:
            setattr(thing, name, value)
