"""A panel that shows where the ships went in a whole battle."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.engine.fight import ShipView
from starkeel.reports.charts.colors import color
from starkeel.reports.charts.drawing import MARGIN, WIDTH, Canvas, Point, Scale

PADDING = 16
TALLEST = 300
LEAST_SPAN = 10


class Tracks(NamedTuple):
    frames: Sequence[Sequence[ShipView]]

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Where the ships went. Crosses are wrecks")
        places: dict[str, list[tuple[int, int]]] = {}
        last_seen: dict[str, ShipView] = {}
        for ship in itertools.chain(*self.frames):
            if ship.position and ship.status != "stowed":
                places.setdefault(ship.tag, []).append(ship.position)
                last_seen[ship.tag] = ship
        if not places:
            return

        across, up = _scales(canvas, list(itertools.chain(*places.values())))
        for tag, ship in last_seen.items():
            track = [(across.at(x), up.at(y)) for (x, y), _ in itertools.groupby(places[tag])]
            canvas.line(track, f"{color(ship.side)}88")
            _draw_end(canvas, ship, track[-1])


def _scales(canvas: Canvas, places: Sequence[tuple[int, int]]) -> tuple[Scale, Scale]:
    """The same scale east and north, as large as fits."""
    xs, ys = zip(*places, strict=True)
    wide = max(max(xs) - min(xs), LEAST_SPAN)
    high = max(max(ys) - min(ys), 1)
    zoom = min((WIDTH - 2 * (MARGIN + PADDING)) / wide, TALLEST / high)
    left = (WIDTH - zoom * wide) / 2
    top = canvas.top + PADDING
    canvas.top = top + zoom * high + PADDING
    across = Scale(min(xs), min(xs) + wide, left, left + zoom * wide)
    up = Scale(min(ys), min(ys) + high, top + zoom * high, top)
    return across, up


def _draw_end(canvas: Canvas, ship: ShipView, at: Point) -> None:
    x, y = at
    size = 2.5 if ship.auxiliary else 4.5
    ink = color(ship.side)
    if ship.status == "destroyed":
        canvas.line([(x - size, y - size), (x + size, y + size)], ink, 2)
        canvas.line([(x - size, y + size), (x + size, y - size)], ink, 2)
    else:
        canvas.dot(at, size, ink)
