"""Keeping marks and their labels from overprinting, in a picture of a fixed size.

A page that pans and zooms does the same for each view, in `board/labels.js`.
"""

import itertools
import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from starkeel.reports.board.shapes import Point

CELL = 48  # the side of the squares by which taken boxes are found
LINE = 13  # the height of a label
FONT_SIZE = 11
GAP = 2
NUDGE = 8  # between the spots that a crowded mark tries
# The spots around a point, best first. A column leaves more room for labels than a row does.
NUDGES = sorted(
    itertools.product(range(-9, 10), range(-14, 15)),
    key=lambda spot: 3 * spot[0] ** 2 + spot[1] ** 2,
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def overlaps(self, other: "Box") -> bool:
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    def holds(self, other: "Box") -> bool:
        is_between = self.top <= other.top and other.bottom <= self.bottom
        return is_between and self.left <= other.left and other.right <= self.right


class Room:
    """The part of an area that is still free. What is placed first gets the best spot."""

    def __init__(self, area: Box) -> None:
        self.area = area
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._crowded: set[tuple[int, int]] = set()  # cells around which no room was found

    def take(self, box: Box) -> None:
        for cell in _cells(box):
            self._taken[cell].append(box)

    def is_free(self, box: Box) -> bool:
        for cell in _cells(box):
            if any(box.overlaps(other) for other in self._taken[cell]):
                return False
        return self.area.holds(box)

    def place_mark(self, x: float, y: float, radius: float) -> Point:
        """The nearest free spot for a mark. In a crowd of hundreds it stays where it is."""
        cell = (math.floor(x / CELL), math.floor(y / CELL))
        if cell not in self._crowded:
            for across, down in NUDGES:
                spot = (x + NUDGE * across, y + NUDGE * down)
                box = Box.around(*spot, 2 * radius, 2 * radius)
                if self.is_free(box):
                    self.take(box)
                    return spot
            self._crowded.add(cell)
        return x, y

    def place_label(self, x: float, y: float, radius: float, words: str) -> Point | None:
        """The middle of a free spot beside a mark, or None if the label must be left out."""
        width = text_width(words)
        beside = radius + GAP + width / 2
        if x < (self.area.left + self.area.right) / 2:
            beside = -beside  # the outer side is likelier to be clear
        below = radius + GAP + LINE / 2
        for across, down in itertools.chain(
            [(beside, 0), (-beside, 0), (0, below), (0, -below)],
            itertools.product([beside, -beside], [below / 2, -below / 2, below, -below]),
        ):
            box = Box.around(x + across, y + down, width, LINE)
            if self.is_free(box):
                self.take(box)
                return x + across, y + down
        return None


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(math.floor(box.left / CELL), math.floor(box.right / CELL) + 1)
    rows = range(math.floor(box.top / CELL), math.floor(box.bottom / CELL) + 1)
    return itertools.product(columns, rows)


def text_width(words: str, size: float = FONT_SIZE) -> float:
    """Room enough for the words in the usual sans-serif fonts."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%…":
        return 1.0
    if letter in " .,:;'!|ijlI()":
        return 0.34
    return 0.72 if letter.isupper() else 0.62


def shorten(name: str, width: float, size: float = FONT_SIZE) -> str:
    """The name, cut in the middle if need be, since it often ends in the ship's number."""
    if text_width(name, size) <= width:
        return name
    start = name[:-3]
    while start and text_width(f"{start}…{name[-3:]}", size) > width:
        start = start[:-1]
    return f"{start.rstrip()}…{name[-3:].strip()}"
