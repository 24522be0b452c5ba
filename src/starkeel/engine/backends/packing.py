"""Copying state into one buffer of words, and back."""

import functools
import operator
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from starkeel.core.caching import cached
from starkeel.core.errors import Unusable
from starkeel.engine.memory_layout import (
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


class Constants(NamedTuple):
    """Objects that cannot change and lead to none that can, packed once for many like battles."""

    words: "array[int]"
    links: list[int]
    places: dict[int, int]  # by an object's id, its byte offset in the words
    objects: list[Any]  # held, so that their ids are not reused


NO_CONSTANTS = Constants(array("q"), [], {}, [])


def address(words: "array[int]") -> int:
    return words.buffer_info()[0]


class _Shape:
    """How to take apart the values of one type, worked out once."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint
        self.cls = class_of(hint)
        self.sequence = is_sequence(hint)
        self.numbers: Callable[[Any], Sequence[int]]
        self.links: Callable[[Any], Sequence[Any]]
        if self.sequence:
            self.frozen = self.cls is tuple
            self.has_links = not is_number(item_of(hint))
            self.numbers = _length if self.has_links else _length_and_items
            self.links = tuple if self.has_links else _getter(())
        else:
            layout = layout_of(hint)
            self.frozen = layout.frozen
            self.has_links = bool(layout.links)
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

    @functools.cached_property
    def is_constant(self) -> bool:
        """Is it frozen, with all that it leads to?"""
        reached = [self]
        for shape in reached:
            reached += [child for child in shape.children if child not in reached]
        return all(shape.frozen for shape in reached)


_shape = cached(_Shape)


def _length(items: Sequence[Any]) -> Sequence[int]:
    return (len(items),)


def _length_and_items(items: Sequence[int]) -> Sequence[int]:
    return (len(items), *items)


def _getter(names: tuple[str, ...]) -> Callable[[Any], Sequence[Any]]:
    if not names:
        return lambda value: ()
    if len(names) == 1:
        return lambda value: (getattr(value, names[0]),)
    return operator.attrgetter(*names)


def _walk(root: Any, skipped: Iterable[int] = ()) -> list[tuple[Any, _Shape]]:
    """Each object once: the root, the others that can change, and then the frozen ones."""
    found = [(root, _shape(type(root)))]
    seen = {id(root), id(None), *skipped}
    for value, shape in found:
        if not shape.has_links:
            continue
        links = shape.links(value)
        children = shape.children * len(links) if shape.sequence else shape.children
        for position, link in enumerate(links):
            if id(link) not in seen:
                child = children[position]
                if type(link) is not child.cls:
                    raise TypeError(
                        f"{shape.hint} holds a {type(link).__name__} where it declares {child.hint}"
                    )
                seen.add(id(link))
                found.append((link, child))
    changing = [pair for pair in found if not pair[1].frozen]
    return changing + [pair for pair in found if pair[1].frozen]


def pack(root: Any, constants: Constants = NO_CONSTANTS) -> Packed:
    """With `constants`, only what they lack is packed anew. They follow it, whether used or not."""
    packed, _ = _lay_out(_walk(root, constants.places), constants)
    return packed


def constants_in(root: Any) -> Constants:
    # There is only one empty tuple, whatever it is declared to hold.
    found = [(value, shape) for value, shape in _walk(root) if shape.is_constant or value == ()]
    packed, places = _lay_out(found, NO_CONSTANTS)
    return Constants(packed.words, packed.links, places, found)


def _lay_out(
    found: Sequence[tuple[Any, _Shape]], constants: Constants
) -> tuple[Packed, dict[int, int]]:
    """Give the packed objects, and the byte offset of each by its id."""
    # At first, a link's word holds the object that it leads to.
    words: list[Any] = []
    link_words: list[int] = []
    places = {}
    changing = 0
    for value, shape in found:
        first = len(words)
        places[id(value)] = 8 * first
        words += shape.numbers(value)
        if shape.has_links:
            first_link = len(words)
            words += shape.links(value)
            link_words += range(first_link, len(words))
        elif len(words) == first:
            words.append(0)  # so that an object with only text in it has an address of its own
        if not shape.frozen:
            changing = len(words)

    # Now that every object has its place, the links can point there.
    end = len(words)
    links = []
    for index in link_words:
        target = words[index]
        if target is None:
            words[index] = 0
            continue
        links.append(index)
        place = places.get(id(target))
        words[index] = 8 * end + constants.places[id(target)] if place is None else place

    try:
        packed = array("q", words) + constants.words
    except OverflowError:
        raise Unusable(
            "a figure in this battle is too large to fight with: the limit is 2^63"
        ) from None
    for index in constants.links:
        packed[end + index] += 8 * end
        links.append(end + index)
    return Packed(packed, links, changing), places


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
