"""How state is laid out as 64-bit words for compiled code.

A dataclass is a word for each number and then a word for each link to another object (0 for None).
A list or tuple is its length and then a word for each item. Text is left out.
"""

import dataclasses
import types
import typing
from typing import Any, Self, TypeVar

from starkeel.core.caching import cached


def is_number(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, int)


def is_sequence(hint: Any) -> bool:
    return typing.get_origin(hint) in (list, tuple)


def item_of(hint: Any) -> Any:
    return typing.get_args(hint)[0]


def without_none(hint: Any) -> Any:
    if typing.get_origin(hint) not in (types.UnionType, typing.Union):
        return hint
    options = [option for option in typing.get_args(hint) if option is not type(None)]
    return options[0] if len(options) == 1 else hint


def class_of(hint: Any) -> Any:
    return typing.get_origin(hint) or hint


@dataclasses.dataclass(frozen=True, eq=False)
class WordLayout:
    # Each field in the order of the words, with type variables and Self filled in
    hints: dict[str, Any]
    numbers: tuple[str, ...]
    links: tuple[str, ...]
    texts: tuple[str, ...]
    ordered: frozenset[str]  # links that only a referee sets
    frozen: bool


@cached
def layout_of(hint: Any) -> WordLayout:
    """The layout of a dataclass, such as `Ship` or `Wing[Ship]`."""
    cls = class_of(hint)
    declared = typing.get_type_hints(cls)
    meanings = {Self: hint, **_type_variables(hint)}
    hints = {field.name: _fill(declared[field.name], meanings) for field in dataclasses.fields(cls)}
    texts = tuple(name for name, kind in hints.items() if kind in (str, tuple[str, ...]))
    numbers = tuple(name for name, kind in hints.items() if is_number(kind))
    links = tuple(name for name in hints if name not in texts + numbers)
    for name in links:
        if not _is_link(hints[name]):
            raise TypeError(
                f"{cls.__name__}.{name} is a {hints[name]}. "
                "State holds whole numbers, bools, IntEnums, text, "
                "dataclasses (which may be None), and lists or tuples of fixed length."
            )
    ordered = frozenset(
        field.name for field in dataclasses.fields(cls) if field.metadata.get("ordered")
    )
    words = {name: hints[name] for name in numbers + links}
    return WordLayout(words, numbers, links, texts, ordered, cls.__dataclass_params__.frozen)


def _is_link(hint: Any) -> bool:
    if is_sequence(hint):
        uniform = typing.get_args(hint)[1:] == ((...,) if class_of(hint) is tuple else ())
        return uniform and (is_number(item_of(hint)) or _is_link(item_of(hint)))
    return dataclasses.is_dataclass(class_of(without_none(hint)))


def _type_variables(hint: Any) -> dict[Any, Any]:
    cls = class_of(hint)
    meanings = dict(zip(getattr(cls, "__parameters__", ()), typing.get_args(hint), strict=False))
    for base in vars(cls).get("__orig_bases__", cls.__bases__):
        if dataclasses.is_dataclass(class_of(base)):
            meanings = _type_variables(_fill(base, meanings)) | meanings
    return meanings


def _fill(hint: Any, meanings: dict[Any, Any]) -> Any:
    if hint is Self or isinstance(hint, TypeVar):
        return meanings.get(hint, hint)
    if not typing.get_args(hint):
        return hint
    if without_none(hint) is not hint:
        return _fill(without_none(hint), meanings) | None
    if class_of(hint) is types.UnionType:
        return hint
    return class_of(hint)[tuple(_fill(argument, meanings) for argument in typing.get_args(hint))]


def reachable(root: Any) -> list[Any]:
    """Every dataclass type that state of this type can hold."""
    found = [root]
    for hint in found:
        for field in layout_of(hint).hints.values():
            while is_sequence(field):
                field = item_of(field)
            if not is_number(field) and without_none(field) not in found:
                found.append(without_none(field))
    return found
