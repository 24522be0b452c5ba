"""A report's map, as SVG. It shows nothing that is not in the report's data."""

import itertools
import math
from collections.abc import Iterable

from starkeel.core.campaign.records import Square
from starkeel.core.fields import Values
from starkeel.core.text.document import Picture
from starkeel.core.text.words import join_first
from starkeel.reports.battle_map import WIDTH, Box, MapCanvas, label
from starkeel.reports.charts.colors import color

INK = "#39424e"
ROW = 14
ELBOW_ROOM = 70  # the side of the patch of picture that each occupied square gets, on average
BLOCK = 200  # further than any label reaches from what it names
Point = tuple[float, float]


def _square_of(thing: Values) -> Square:
    return thing["place"][0], thing["place"][1]


def _places(data: Values) -> list[Square]:
    return [_square_of(thing) for kind in ("systems", "fleets", "contacts") for thing in data[kind]]


class Labels:
    """Names that keep clear of what is near. That is filed by block, to keep a large map quick."""

    def __init__(self, canvas: MapCanvas, marks: Iterable[Point]) -> None:
        self.edge = canvas.width
        self.axes = canvas.axes()
        self.texts: list[str] = []
        self.blocks: dict[Point, list[Box]] = {}
        for x, y in marks:
            self._take((x - 6, y - 6, x + 6, y + 6))

    def _take(self, box: Box) -> None:
        self.blocks.setdefault((box[0] // BLOCK, box[1] // BLOCK), []).append(box)

    def add(self, name: str, x: float, y: float, ink: str) -> None:
        around = itertools.product((-2, -1, 0, 1), (-1, 0, 1))
        near = [
            box
            for dx, dy in around
            for box in self.blocks.get((x // BLOCK + dx, y // BLOCK + dy), ())
        ]
        near += self.axes
        if text := label(name, x, y, ink, near, self.edge):
            self.texts.append(text)
            self._take(near[-1])


def _ship_marks(data: Values, canvas: MapCanvas) -> dict[Point, tuple[str, str]]:
    """The empire and label of each mark. A square's marks go in a column, under any system."""
    squares: dict[Square, dict[str, list[str]]] = {}
    for fleet in data["fleets"]:
        empires = squares.setdefault(_square_of(fleet), {})
        empires.setdefault(fleet["empire"], []).append(fleet["name"])
    for contact in data["contacts"]:
        empires = squares.setdefault(_square_of(contact), {})
        empires[contact["empire"]] = [contact["empire"] or "unknown"]

    systems = {_square_of(system) for system in data["systems"]}
    marks = {}
    for square, empires in squares.items():
        x, y = canvas.at(square)
        first_row = 1 if square in systems else 0
        for row, (empire, names) in enumerate(empires.items(), first_row):
            marks[x, y + ROW * row] = (empire, join_first(names, 1))
    return marks


def picture(data: Values) -> Picture:
    """The map as SVG, which is wider the more there is to name. Empires keep their colours."""
    places = set(_places(data))
    routes = [[_square_of(fleet), *map(tuple, fleet["course"])] for fleet in data["fleets"]]
    everywhere = [*places, *itertools.chain.from_iterable(routes)]
    width = max(WIDTH, ELBOW_ROOM * math.isqrt(len(places)))
    canvas = MapCanvas(everywhere or [(0, 0)], width)
    inks = {name: color(index) for index, name in enumerate(data["empires"])}
    marks = _ship_marks(data, canvas)
    labels = Labels(canvas, [*map(canvas.at, places), *marks])

    # Draw the courses, then the systems over them, and then the ships.
    parts = canvas.grid()
    for fleet, route in zip(data["fleets"], routes, strict=True):
        path = canvas.path(route)
        ink = inks[fleet["empire"]]
        parts.append(f'<path d="{path}" fill="none" stroke="{ink}" stroke-dasharray="2 3"/>')
    for system in data["systems"]:
        x, y = canvas.at(_square_of(system))
        ink = inks.get(system.get("owner", ""), color(None))
        fill = ink if system["star"] else "#fff"
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" stroke="{ink}" fill="{fill}"/>')
        if system.get("shipyard"):
            parts.append(f'<circle cx="{x}" cy="{y}" r="6.5" stroke="{ink}" fill="none"/>')
        labels.add(system["name"], x, y, INK)
    for (x, y), (empire, name) in marks.items():
        ink = inks.get(empire, color(None))
        parts.append(f'<path d="M{x} {y}m0 -5l5 9h-10z" fill="{ink}" stroke="#fff"/>')
        labels.add(name, x, y, ink)

    caption = (
        "Dots are systems, hollow with no star and ringed with a shipyard. "
        "Triangles are ships, and dashes courses."
    )
    return Picture(canvas.svg(parts + labels.texts), caption)
