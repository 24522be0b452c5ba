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
# the room that a label takes
LETTER = 6.6
LINE = 13
FIGURE = 6.4  # the width of a figure on an axis
Box = tuple[float, float, float, float]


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
        x, y = ((place[axis] - self.middle[axis]) * self.scale for axis in (0, 1))
        return round(self.width / 2 + x, 1), round(self.height / 2 - y, 1)

    def grid(self) -> list[str]:
        least = max(1, 50 / self.scale)
        step = min(
            s for f in (1, 2, 5, 10) if (s := f * 10 ** math.floor(math.log10(least))) >= least
        )
        parts = []
        for n in range(-self.width // 100, self.width // 100 + 2):
            east, north = ((round(middle / step) + n) * step for middle in self.middle)
            x, y = self.at((east, north))
            parts.append(f'<path d="M{x} 0V{self.height}M0 {y}H{self.width}" stroke="#e4e8ec"/>')
            if 20 < x < self.width - 25:
                parts.append(f'<text x="{x + 3}" y="{self.height - 4}" class="axis">{east}</text>')
            if 12 < y < self.height - 14:
                parts.append(f'<text x="3" y="{y - 3}" class="axis">{north}</text>')
        return parts

    def axes(self) -> list[Box]:
        """The strips along the left and the bottom that hold the figures of the grid, and so no
        label.
        """
        digits = max(
            len(str(round(self.middle[1] + edge * self.height / self.scale)))
            for edge in (-0.5, 0.5)
        )
        return [
            (0, 0, 6 + FIGURE * digits, self.height),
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
    """Nothing, where the rules have no places."""
    shown = {
        m.tag: (m, m.position) for m in now if m.position and m.status in ("fighting", "destroyed")
    }
    if not shown:
        return []
    came = {mark.tag: mark.position for mark in before if mark.position and mark.tag in shown}
    sheet = MapCanvas([*came.values(), *(place for _, place in shown.values())])
    parts = sheet.grid()
    labels = []
    taken: list[Box] = [
        (x - 4, y - 4, x + 4, y + 4) for x, y in (sheet.at(place) for _, place in shown.values())
    ]
    taken += sheet.axes()
    for mark, place in sorted(shown.values(), key=lambda pair: pair[0].auxiliary):
        (x, y), ink = sheet.at(place), color(mark.side)
        if mark.tag in came:
            path = "M{} {}L{} {}".format(*sheet.at(came[mark.tag]), x, y)
            parts.append(f'<path d="{path}" stroke="{ink}" stroke-dasharray="2 3" opacity=".7"/>')
        if mark.status == "destroyed":
            parts.append(
                f'<path d="M{x} {y}m-4 -4l8 8m0 -8l-8 8" stroke="{ink}" stroke-width="2"/>'
            )
        else:
            parts.append(
                f'<circle cx="{x}" cy="{y}" r="{3 if mark.auxiliary else 5}" fill="{ink}" stroke="#fff"/>'
            )
        labels.append(label(mark.name, x, y, ink, taken))
    svg = sheet.svg(parts + labels)
    legend = {
        "Dotted lines are moves.": any(
            came.get(tag, place) != place for tag, (_, place) in shown.items()
        ),
        "Crosses are wrecks.": any(mark.status == "destroyed" for mark, _ in shown.values()),
        "Grey contacts are not identified.": any(mark.side is None for mark, _ in shown.values()),
    }
    return [
        Picture(
            svg,
            " ".join(["Where the ships are.", *(words for words, used in legend.items() if used)]),
        )
    ]


def label(name: str, x: float, y: float, ink: str, taken: list[Box], edge: int = WIDTH) -> str:
    """In the first free place around the ship. In a crowd it is left out: the roster gives every
    position.
    """
    name = " ".join(printable(name).split())[:22]
    width = LETTER * len(name)
    beside = [(x + 8, y), (x - 8 - width, y)]
    over_or_under = [
        (left, y + rise) for left in (x - width / 2, x - 6, x + 6 - width) for rise in (-13, 13)
    ]
    for left, middle in [*(beside[::-1] if x < edge / 2 else beside), *over_or_under]:
        box = left, middle - LINE / 2, left + width, middle + LINE / 2
        clear = not any(
            box[0] < o[2] and o[0] < box[2] and box[1] < o[3] and o[1] < box[3] for o in taken
        )
        if clear and left >= 0 and box[2] <= edge:
            taken.append(box)
            place = f'x="{left + width / 2:.0f}" y="{middle + 4:.0f}" text-anchor="middle"'
            return f'<text {place} fill="{ink}">{escape(name)}</text>'
    return ""
