"""Drawing a chart as SVG. Its panels lie one under another, so that it can be read on a phone."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple, Protocol

from starkeel.reports.formats import printable

WIDTH = 420
MARGIN = 10
LINE = 18  # the height of a line of text
LETTER_WIDTH = 6.6  # on average
HEADING_LETTERS = 46
INK = "#1d232b"
QUIET = "#5b6570"
FAINT = "#e4e8ec"

Point = tuple[float, float]


class Scale(NamedTuple):
    """Where figures from `low` to `high` fall, between two places on the picture."""

    low: float
    high: float
    start: float
    end: float

    def at(self, figure: float) -> float:
        share = (figure - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    def ticks(self, least_step: float) -> list[float]:
        """A few round figures along it."""
        rough_step = max(least_step, (self.high - self.low) / 8)
        magnitude = 10 ** math.floor(math.log10(rough_step))
        steps = [factor * magnitude for factor in (1, 2, 5, 10)]
        step = min(each for each in steps if each >= rough_step)
        first = math.ceil(self.low / step)
        last = math.floor(self.high / step)
        return [count * step for count in range(first, last + 1)]


class Canvas:
    """The shapes so far. The next panel begins at `top`, and moves it down past itself."""

    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.top: float = MARGIN

    def text(self, at: Point, words: str, anchor: str = "start", ink: str = INK) -> None:
        """Words whose middle is level with the point."""
        x, y = at
        place = f'x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"'
        self.shapes.append(f'<text {place} fill="{ink}">{escape(one_line(words))}</text>')

    def box(self, corner: Point, width: float, height: float, ink: str) -> None:
        x, y = corner
        size = f'width="{width:.2f}" height="{height:.2f}"'
        self.shapes.append(f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{ink}"/>')

    def dot(self, at: Point, radius: float, ink: str) -> None:
        x, y = at
        self.shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{ink}"/>')

    def line(self, points: Iterable[Point], ink: str, thickness: float = 1) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        stroke = f'stroke="{ink}" stroke-width="{thickness}" stroke-linejoin="round"'
        self.shapes.append(f'<polyline points="{path}" fill="none" {stroke}/>')

    def title(self, words: str) -> None:
        """What the next panel shows."""
        self.text((MARGIN, self.top + LINE / 2), words, ink=QUIET)
        self.top += LINE + 4

    def legend(self, inks: Sequence[tuple[str, str]]) -> None:
        """Names with their colours, in as many rows as they need."""
        x: float = MARGIN
        for name, ink in inks:
            name = shortened(name, 30)
            width = 26 + LETTER_WIDTH * len(name)
            if x + width > WIDTH:
                x = MARGIN
                self.top += LINE
            self.dot((x + 5, self.top + LINE / 2), 5, ink)
            self.text((x + 14, self.top + LINE / 2), name)
            x += width
        self.top += LINE


class Panel(Protocol):
    def draw(self, canvas: Canvas) -> None: ...


def chart_svg(heading: str, *panels: Panel) -> str:
    """The same chart gives the same text. Names stay text, which the viewer's fonts draw."""
    canvas = Canvas()
    canvas.shapes.append('<g font-size="15" font-weight="bold">')
    for line in textwrap.wrap(one_line(heading), HEADING_LETTERS, max_lines=2, placeholder="…"):
        canvas.text((MARGIN, canvas.top + LINE / 2), line)
        canvas.top += LINE
    canvas.shapes.append("</g>")

    for panel in panels:
        canvas.top += MARGIN
        panel.draw(canvas)

    height = round(canvas.top + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        f'width="{WIDTH}" height="{height}" font-family="system-ui, sans-serif" font-size="12">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(canvas.shapes)}</svg>'
    )


def one_line(words: str) -> str:
    return " ".join(printable(words).split())


def shortened(name: str, letters: int) -> str:
    if len(name) <= letters:
        return name
    return f"{name[: letters - 1]}…"
