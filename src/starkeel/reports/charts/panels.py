"""The kinds of panel that a chart can have. Every figure in them is a share, from 0 to 1."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starkeel.reports.charts.colors import COLORS
from starkeel.reports.charts.drawing import (
    FAINT,
    INK,
    LETTER_WIDTH,
    LINE,
    MARGIN,
    QUIET,
    WIDTH,
    Canvas,
    Scale,
    shortened,
)

PLOT_HEIGHT = 110
AXIS_WIDTH = 44
BAR_ROW = 22
LONGEST_NAME = 26
LEAST_COLUMNS = 6  # a lone column would fill the panel


class Bar(NamedTuple):
    name: str
    share: float
    ink: str = COLORS[0]
    interval: tuple[float, float] | None = None


class Bars(NamedTuple):
    """Named bars, one under another, each with its figure."""

    title: str
    bars: Sequence[Bar]
    legend: Sequence[tuple[str, str]] = ()  # names and their colours
    decimals: int = 0

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        names = [shortened(bar.name, LONGEST_NAME) for bar in self.bars]
        left = _past_names(names)
        across = Scale(0, 1, left, WIDTH - MARGIN - AXIS_WIDTH)
        for name, bar in zip(names, self.bars, strict=True):
            middle = canvas.top + BAR_ROW / 2
            end = across.at(bar.share)
            canvas.text((left - 6, middle), name, "end")
            canvas.box((left, canvas.top + 3), end - left, BAR_ROW - 6, bar.ink)
            if bar.interval:
                low, end = map(across.at, bar.interval)
                canvas.line([(low, middle), (end, middle)], INK, 1.5)
            canvas.text((end + 4, middle), f"{bar.share:.{self.decimals}%}")
            canvas.top += BAR_ROW
        if self.legend:
            canvas.legend(self.legend)


class Histogram(NamedTuple):
    """How often each whole number comes up."""

    title: str
    shares: Mapping[int, float]

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        low = min(self.shares, default=0)
        high = max(low + LEAST_COLUMNS - 1, max(self.shares, default=0))
        tallest = max(self.shares.values(), default=1)
        across, up = _draw_axes(canvas, low - 0.6, high + 0.6, tallest)
        width = max(0.8, 0.85 * (across.at(1) - across.at(0)))
        for number, share in self.shares.items():
            corner = (across.at(number) - width / 2, up.at(share))
            canvas.box(corner, width, up.at(0) - up.at(share), COLORS[0])


class Line(NamedTuple):
    name: str
    shares: Sequence[float]  # at 0, 1, 2 and so on
    ink: str


class Lines(NamedTuple):
    title: str
    lines: Sequence[Line]

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        last = max(len(line.shares) for line in self.lines) - 1
        across, up = _draw_axes(canvas, 0, max(1, last), 1)
        for line in self.lines:
            points = [(across.at(step), up.at(share)) for step, share in enumerate(line.shares)]
            canvas.line(points, line.ink, 2)
        canvas.legend([(line.name, line.ink) for line in self.lines])


class HeatTable(NamedTuple):
    """How each of some things does against each other one. Columns go by the rows' numbers."""

    title: str
    names: Sequence[str]
    shares: Sequence[Sequence[float]]

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.title)
        labels = []
        for number, name in enumerate(self.names, 1):
            labels.append(f"{number}. {shortened(name, 18)}")
        left = _past_names(labels)
        width = min(48, (WIDTH - MARGIN - left) / len(labels))

        for column in range(len(labels)):
            at = (left + (column + 0.5) * width, canvas.top + LINE / 2)
            canvas.text(at, str(column + 1), "middle", QUIET)
        canvas.top += LINE

        for label, row in zip(labels, self.shares, strict=True):
            middle = canvas.top + BAR_ROW / 2
            canvas.text((MARGIN, middle), label)
            for column, share in enumerate(row):
                x = left + column * width
                ink = "white" if abs(share - 0.5) > 0.35 else INK
                canvas.box((x, canvas.top), width - 1, BAR_ROW - 1, _heat(share))
                canvas.text((x + width / 2, middle), f"{100 * share:.0f}", "middle", ink)
            canvas.top += BAR_ROW


def _past_names(names: Sequence[str]) -> float:
    """Where a column of names ends."""
    return MARGIN + 6 + LETTER_WIDTH * max(map(len, names), default=0)


def _heat(share: float) -> str:
    """Nearly white at a half, and deeper towards a sure win or loss."""
    ink = COLORS[0] if share >= 0.5 else COLORS[1]
    opacity = round(12 + 243 * abs(2 * share - 1))
    return f"{ink}{opacity:02x}"


def _draw_axes(canvas: Canvas, low: float, high: float, tallest: float) -> tuple[Scale, Scale]:
    """Whole numbers across and shares up. Returns those two scales."""
    bottom = canvas.top + PLOT_HEIGHT
    across = Scale(low, high, AXIS_WIDTH, WIDTH - 2 * MARGIN)
    up = Scale(0, 1.05 * tallest, bottom, canvas.top)
    for share in up.ticks(least_step=0.0001):
        y = up.at(share)
        canvas.line([(across.start, y), (across.end, y)], FAINT)
        canvas.text((across.start - 4, y), f"{100 * share:g}%", "end", QUIET)
    for number in across.ticks(least_step=1):
        canvas.text((across.at(number), bottom + LINE / 2), f"{number:,.0f}", "middle", QUIET)
    canvas.top = bottom + LINE
    return across, up
