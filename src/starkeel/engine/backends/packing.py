"""Copying state into one buffer of words, and back."""

import functools
import operator
from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from starkeel.core.caching import cached
from starkeel.core.errors import Unusable
from starkeel.engine.layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    without_none,
)


class Packed(NamedTuple):
    """`links` lists the words that hold a byte offset. Only the first `changing` words can ever
    change.
    """

    words: "array[int]"
    links: list[int]
    changing: int

    def link_up(self, memory: "array[int]", first: int, base: int) -> None:
        """Make real addresses of the links in a copy that begins at word `first` of a memory.

        `base` is the address of that memory.
        """
        start = base + 8 * first
        for index in self.links:
            memory[first + index] += start

    def lists_in(self, placed: "array[int]") -> list[list[int]]:
        """What each link leads to, where all lead to lists of numbers. It is far quicker than
        `unpack`.
        """
        starts = [self.words[index] // 8 for index in self.links]
        return [placed[start + 1 : start + 1 + placed[start]].tolist() for start in starts]


def address(words: "array[int]") -> int:
    return words.buffer_info()[0]


class _Shape:
    """How to take apart the values of one type, worked out once."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint
        self.cls = class_of(hint)
        self.sequence = is_sequence(hint)
        if self.sequence:
            plain = is_number(item_of(hint))
            self.frozen = self.cls is tuple
            self.numbers: Callable[[Any], Sequence[int]] = lambda v: (
                (len(v), *v) if plain else (len(v),)
            )
            self.links: Callable[[Any], Sequence[Any]] = lambda v: () if plain else v
        else:
            layout = layout_of(hint)
            self.frozen = layout.frozen
            self.numbers = _getter(layout.numbers)
            self.links = _getter(layout.links)

    @functools.cached_property
    def children(self) -> list["_Shape"]:
        if self.sequence:
            return (
                [] if is_number(item_of(self.hint)) else [_shape(without_none(item_of(self.hint)))]
            )
        layout = layout_of(self.hint)
        return [_shape(without_none(layout.hints[name])) for name in layout.links]


_shape = cached(_Shape)


def _getter(names: tuple[str, ...]) -> Callable[[Any], Sequence[Any]]:
    if len(names) > 1:
        return operator.attrgetter(*names)
    return lambda value: [getattr(value, name) for name in names]


def _walk(root: Any) -> list[tuple[Any, _Shape]]:
    """Each object once: the root, the others that can change, and then the frozen ones."""
    found = [(root, _shape(type(root)))]
    seen = {id(root), id(None)}
    for value, shape in found:
        links = shape.links(value)
        children = shape.children * len(links) if shape.sequence else shape.children
        for link, child in zip(links, children, strict=False):
            if id(link) not in seen:
                if type(link) is not child.cls:
                    raise TypeError(
                        f"{shape.hint} holds a {type(link).__name__} where it declares {child.hint}"
                    )
                seen.add(id(link))
                found.append((link, child))
    return sorted(found, key=lambda pair: pair[1].frozen)


def pack(root: Any) -> Packed:
    words = array("q")
    links = []
    targets = []
    places = {}
    changing = 0
    for value, shape in _walk(root):
        places[id(value)] = 8 * len(words)
        try:
            words.extend(shape.numbers(value))
        except OverflowError:
            raise Unusable(
                "a figure in this battle is too large to fight with: the limit is 2^63"
            ) from None
        for link in shape.links(value):
            if link is not None:
                links.append(len(words))
                targets.append(id(link))
            words.append(0)
        if 8 * len(words) == places[id(value)]:
            words.append(0)  # so that an object with only text in it has an address of its own
        changing = changing if shape.frozen else len(words)
    for index, target in zip(links, targets, strict=True):
        words[index] = places[target]
    return Packed(words, links, changing)


def unpack(root: Any, words: "array[int]", base: int) -> None:
    """Make `root`, which is still as it was packed, what compiled code has made of its words.

    `base` is the address that the first of them had.
    """
    at = 0
    places = {}
    found = _walk(root)
    for value, shape in found:
        places[id(value)] = at
        at += max(1, len(shape.numbers(value)) + len(shape.links(value)))
    objects = {base + 8 * places[id(value)]: value for value, _ in found} | {0: None}
    for value, shape in found:
        at = places[id(value)]
        if shape.frozen:
            break
        if shape.sequence:
            kind = item_of(shape.hint)
            items = words[at + 1 : at + 1 + len(value)]
            if is_number(kind):
                value[:] = map(kind, items)
            else:
                value[:] = [objects[word] for word in items]
        else:
            for (name, kind), word in zip(
                layout_of(shape.hint).hints.items(), words[at:], strict=False
            ):
                setattr(value, name, kind(word) if is_number(kind) else objects[word])
