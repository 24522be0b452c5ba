"""A battle's state as plain data, by field name.

A snapshot is a list of objects and lists, the battle first, in which a link is a position. It names no classes:
the rule system's own type hints say what each thing is. A field that a snapshot lacks takes its default.
"""

import dataclasses
import typing
from collections.abc import Callable
from typing import Any

from starkeel.core.battle import Battle
from starkeel.core.caching import cached
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.engine.layout import class_of, is_number, item_of, layout_of, without_none

Snapshot = list[Any]
Link = Callable[[Any, Any], Any]  # (a thing or its position, its type) to (its position or the thing)
Convert = Callable[[Any, Link], Any]


@cached
def battle_type(ruleset: Ruleset) -> Any:
    if hint := typing.get_type_hints(ruleset.muster).get("return"):
        return hint
    raise Unusable(f"to save a {ruleset.id} game, its muster must name the class that it returns, as in: -> Battle")


@cached
def _converter(hint: Any, thawing: bool) -> Convert:
    if is_number(hint):
        number = hint if thawing or hint is bool else int
        return lambda value, link: number(value)
    if hint is str:
        return lambda value, link: str(value)
    if class_of(hint) is tuple:
        each, sequence = _converter(item_of(hint), thawing), tuple if thawing else list
        return lambda value, link: sequence([each(item, link) for item in value])
    kind = without_none(hint)
    return lambda value, link: None if value is None else link(value, kind)


@cached
def field_types(hint: Any) -> dict[str, Any]:
    layout, declared = layout_of(hint), typing.get_type_hints(class_of(hint))
    return {name: declared[name] for name in layout.texts} | layout.hints


@cached
def _converters(hint: Any, thawing: bool) -> dict[str, Convert]:
    return {name: _converter(kind, thawing) for name, kind in field_types(hint).items()}


def freeze(ruleset: Ruleset, battle: Battle[Any]) -> Snapshot:
    places: dict[int, int] = {}
    found: list[tuple[Any, Any]] = []

    def link(thing: Any, hint: Any) -> int:
        if id(thing) not in places:
            places[id(thing)] = len(found)
            found.append((thing, hint))
        return places[id(thing)]

    link(battle, battle_type(ruleset))
    return [
        [_converter(item_of(hint), False)(item, link) for item in thing]
        if class_of(hint) is list
        else {name: convert(getattr(thing, name), link) for name, convert in _converters(hint, False).items()}
        for thing, hint in found
    ]


def thaw(ruleset: Ruleset, snapshot: Snapshot) -> Battle[Any]:
    things: dict[int, Any] = {}
    found: list[tuple[int, Any]] = []

    def link(place: int, hint: Any) -> Any:
        if place not in things:
            things[place] = class_of(hint).__new__(class_of(hint))
            found.append((place, hint))
        return things[place]

    battle: Battle[Any] = link(0, battle_type(ruleset))
    for place, hint in found:
        thing, saved = things[place], snapshot[place]
        if isinstance(thing, list):
            thing += [_converter(item_of(hint), True)(item, link) for item in saved]
            continue
        for name, convert in _converters(hint, True).items():
            object.__setattr__(thing, name, convert(saved[name], link) if name in saved else _default(thing, name))
    return battle


def _default(thing: Any, name: str) -> Any:
    field = thing.__dataclass_fields__[name]
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if field.default is dataclasses.MISSING:
        raise Unusable(f"the saved game has no {name} for a {type(thing).__name__}, which these rules now need")
    return field.default
