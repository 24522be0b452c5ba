"""A small map of what one viewer knows, as SVG, drawn without a plotting library."""

import math
from collections.abc import Sequence
from html import escape

from starkeel.core.text.document import Document, Picture
from starkeel.engine.fight import ShipView
from starkeel.reports.charts.colors import color
from starkeel.reports.formats import printable

WIDTH = 420
MARGIN = 44
LEAST_SPAN = 10
LETTER_WIDTH = 6.6  # in a label
LINE = 13  # the height of a label
DIGIT_WIDTH = 6.4  # on an axis
LONGEST_LABEL = 22
Box = tuple[float, float, float, float]  # left, top, right and bottom


class MapCanvas:
    """Where places fall on the picture. North is up."""

    def __init__(self, places: Sequence[tuple[int, int]], width: int = WIDTH) -> None:
        self.width = width
        xs, ys = zip(*places, strict=True)
        across = max(xs) - min(xs)
        up = max(ys) - min(ys)
        self.scale = (self.width - 2 * MARGIN) / max(across, up, LEAST_SPAN)
        self.height = round(max(160, up * self.scale + 2 * MARGIN))
        self.middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def at(self, place: tuple[int, int]) -> tuple[float, float]:
        east = (place[0] - self.middle[0]) * self.scale
        north = (place[1] - self.middle[1]) * self.scale
        return round(self.width / 2 + east, 1), round(self.height / 2 - north, 1)

    def path(self, places: Sequence[tuple[int, int]]) -> str:
        """The SVG path through some places."""
        return "M" + "L".join(f"{x} {y}" for x, y in map(self.at, places))

    def grid(self) -> list[str]:
        # The lines are a round number of squares apart, and at least 50 pixels.
        least = max(1, 50 / self.scale)
        magnitude = 10 ** math.floor(math.log10(least))
        step = min(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= least)

        parts = []
        for line in range(-self.width // 100, self.width // 100 + 2):
            east = (round(self.middle[0] / step) + line) * step
            north = (round(self.middle[1] / step) + line) * step
            x, y = self.at((east, north))
            parts.append(f'<path d="M{x} 0V{self.height}M0 {y}H{self.width}" stroke="#e4e8ec"/>')
            if 20 < x < self.width - 25:
                parts.append(f'<text x="{x + 3}" y="{self.height - 4}" class="axis">{east}</text>')
            if 12 < y < self.height - 14:
                parts.append(f'<text x="3" y="{y - 3}" class="axis">{north}</text>')
        return parts

    def axes(self) -> list[Box]:
        """The strips along the left and the bottom, which hold the grid's figures."""
        digits = max(
            len(str(round(self.middle[1] + edge * self.height / self.scale)))
            for edge in (-0.5, 0.5)
        )
        return [
            (0, 0, 6 + DIGIT_WIDTH * digits, self.height),
            (0, self.height - LINE - 2, self.width, self.height),
        ]

    def svg(self, parts: Sequence[str]) -> str:
        style = "text{font:12px system-ui,sans-serif;stroke:#fff;stroke-width:3;paint-order:stroke}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width * 3 // 2}">'
            f"<style>{style}.axis{{font-size:10px;fill:#78828e}}</style>{''.join(parts)}</svg>"
        )


def battle_map(before: Sequence[ShipView], now: Sequence[ShipView]) -> Document:
    """The ships and their last moves; or nothing, where the rules have no positions."""
    ships = {ship.tag: ship for ship in now if ship.status in ("fighting", "destroyed")}
    places = {tag: ship.position for tag, ship in ships.items() if ship.position}
    if not places:
        return []
    shown = [ships[tag] for tag in places]
    origins = {ship.tag: ship.position for ship in before if ship.position and ship.tag in places}

    canvas = MapCanvas([*origins.values(), *places.values()])
    taken: list[Box] = [(x - 4, y - 4, x + 4, y + 4) for x, y in map(canvas.at, places.values())]
    taken += canvas.axes()

    # Ships get the first pick of the room for labels, before fighters and missiles.
    parts = canvas.grid()
    labels = []
    for ship in sorted(shown, key=lambda ship: ship.auxiliary):
        x, y = canvas.at(places[ship.tag])
        ink = color(ship.side)
        if ship.tag in origins:
            path = canvas.path([origins[ship.tag], places[ship.tag]])
            parts.append(f'<path d="{path}" stroke="{ink}" stroke-dasharray="2 3" opacity=".7"/>')
        parts.append(_symbol(ship, x, y, ink))
        labels.append(label(ship.name, x, y, ink, taken))

    caption = "Where the ships are."
    if any(origin != places[tag] for tag, origin in origins.items()):
        caption += " Dotted lines are moves."
    if any(ship.status == "destroyed" for ship in shown):
        caption += " Crosses are wrecks."
    if any(ship.side is None for ship in shown):
        caption += " Grey contacts are not identified."
    return [Picture(canvas.svg(parts + labels), caption)]


def _symbol(ship: ShipView, x: float, y: float, ink: str) -> str:
    if ship.status == "destroyed":
        return f'<path d="M{x} {y}m-4 -4l8 8m0 -8l-8 8" stroke="{ink}" stroke-width="2"/>'
    radius = 3 if ship.auxiliary else 5
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{ink}" stroke="#fff"/>'


def label(name: str, x: float, y: float, ink: str, taken: list[Box], edge: int = WIDTH) -> str:
    """Put a name in the first free spot around a point, and add that spot to `taken`.

    In a crowd the name is left out, as the report's tables give every position.
    """
    name = " ".join(printable(name).split())[:LONGEST_LABEL]
    width = LETTER_WIDTH * len(name)

    # Try the side towards the nearer edge, then the other side, then above and below.
    spots = [(x + 8, y), (x - 8 - width, y)]
    if x < edge / 2:
        spots.reverse()
    for left in (x - width / 2, x - 6, x + 6 - width):
        spots += [(left, y - LINE), (left, y + LINE)]

    for left, middle in spots:
        box = (left, middle - LINE / 2, left + width, middle + LINE / 2)
        if left >= 0 and left + width <= edge and _is_clear(box, taken):
            taken.append(box)
            place = f'x="{left + width / 2:.0f}" y="{middle + 4:.0f}" text-anchor="middle"'
            return f'<text {place} fill="{ink}">{escape(name)}</text>'
    return ""


def _is_clear(box: Box, taken: Sequence[Box]) -> bool:
    left, top, right, bottom = box
    return not any(
        left < other_right and other_left < right and top < other_bottom and other_top < bottom
        for other_left, other_top, other_right, other_bottom in taken
    )
