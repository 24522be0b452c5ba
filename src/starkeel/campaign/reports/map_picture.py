"""The star map as an SVG picture, for a report or a post."""

import math
from collections.abc import Sequence

from starkeel.campaign.reports.star_map import RADIUS, Mark, Route, StarMap, symbol_definitions
from starkeel.core.campaign.records import Square
from starkeel.core.fields import Values
from starkeel.core.text.document import Picture
from starkeel.reports.board import colors
from starkeel.reports.board.grid import grid
from starkeel.reports.board.labels import FONT_SIZE, Box, Room
from starkeel.reports.board.shapes import Point, Shape, line, shape, text, to_svg

LEAST_WIDTH = 440
LEAST_HEIGHT = 200
MARGIN = 48
LEAST_SPAN = 10  # in squares
ELBOW_ROOM = 80  # the side of the patch of picture that each occupied square gets, on average
CAPTION = (
    "Dots are systems, hollow with no star and boxed with a shipyard. Arrows are fleets, and "
    "diamonds contacts. A red cross is where a fleet's supply runs out."
)


class Sky:
    """Where squares fall on the picture, which is wider the more there is to name. North is up."""

    def __init__(self, occupied: set[Square], passed: set[Square]) -> None:
        xs, ys = zip(*(occupied | passed or {(0, 0)}), strict=True)
        across = max(xs) - min(xs)
        up = max(ys) - min(ys)
        self.width = max(LEAST_WIDTH, ELBOW_ROOM * math.isqrt(len(occupied)))
        self.scale = (self.width - 2 * MARGIN) / max(across, up, LEAST_SPAN)
        self.height = round(max(LEAST_HEIGHT, up * self.scale + 2 * MARGIN))
        self.left = (self.width - (max(xs) + min(xs)) * self.scale) / 2
        self.top = (self.height + (max(ys) + min(ys)) * self.scale) / 2

    def at(self, place: Square) -> Point:
        return self.left + place[0] * self.scale, self.top - place[1] * self.scale


def picture(report: Values) -> Picture:
    star_map = StarMap(report)
    systems = star_map.systems()
    ships = [*star_map.fleets(), *star_map.contacts()]
    routes = star_map.routes()
    occupied = {mark.place for mark in [*systems, *ships]}
    passed: set[Square] = set()
    on_routes = []
    for route in routes:
        passed.update(route.supplied, route.hungry)
        on_routes += [mark for mark in route.marks if "year" not in mark.symbols]

    sky = Sky(occupied, passed)
    area = Box(0, 0, sky.width, sky.height)
    room = Room(area)
    drawn = [shape("rect", width=sky.width, height=sky.height, fill=colors.SKY)]
    drawn += grid(area, sky.scale, sky.left, sky.top, room)
    for route in routes:
        drawn += _lines(sky, route)

    # Ships make way for systems. Then each gets its label, for as long as there is room.
    for mark in [*systems, *on_routes]:
        room.take(Box.around(*sky.at(mark.place), 2 * RADIUS, 2 * RADIUS))
    placed = [(mark, sky.at(mark.place)) for mark in systems]
    for mark in ships:
        spot = room.place_mark(*sky.at(mark.place), RADIUS)
        drawn.append(line(sky.at(mark.place), spot, mark.color, opacity=0.4))
        placed.append((mark, spot))
    placed += [(mark, sky.at(mark.place)) for mark in on_routes]
    for mark, spot in placed:
        drawn += _mark(mark, spot, room)

    whole = shape(
        "svg",
        symbol_definitions(),
        *drawn,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {sky.width} {sky.height}",
        width=sky.width * 3 // 2,
        height=sky.height * 3 // 2,
        font_family="sans-serif",
    )
    return Picture(to_svg([whole]), CAPTION)


def _lines(sky: Sky, route: Route) -> list[Shape]:
    def through(squares: Sequence[Square], color: str, dashes: str) -> Shape:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in map(sky.at, squares))
        return shape(
            "polyline",
            points=points,
            fill="none",
            stroke=color,
            stroke_dasharray=dashes,
            opacity=0.7,
        )

    return [
        through(route.supplied, route.color, "none"),
        through(route.hungry, colors.CRIPPLED, "4 4"),
    ]


def _mark(mark: Mark, spot: Point, room: Room) -> list[Shape]:
    x, y = spot
    drawn = [
        shape("use", href=f"#{name}-symbol", x=x, y=y, color=mark.color) for name in mark.symbols
    ]
    if mark.label and (middle := room.place_label(x, y, RADIUS, mark.label)):
        x, y = middle
        drawn.append(text(mark.label, x, y + 4, mark.label_color, FONT_SIZE, text_anchor="middle"))
    return drawn
