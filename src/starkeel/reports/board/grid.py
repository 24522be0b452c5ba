"""The grid behind a picture of a map. `board/grid.js` draws it for a page."""

import math

from starkeel.reports.board import colors
from starkeel.reports.board.labels import Box, Room, text_width
from starkeel.reports.board.shapes import Shape, line, text

LEAST_GAP = 56  # pixels between its lines
FIGURE_SIZE = 9


def grid(area: Box, scale: float, left: float, top: float, room: Room) -> list[Shape]:
    """Lines that are a round number of units apart, with their coordinates. North is up.

    The map's origin is at `left` and `top`, and a unit is `scale` pixels.
    """
    least = max(1, LEAST_GAP / scale)
    magnitude = 10 ** math.floor(math.log10(least))
    step = min(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= least)

    def lines_between(start: float, end: float, origin: float) -> range:
        first = math.ceil((start - origin) / scale / step)
        last = math.floor((end - origin) / scale / step)
        return range(first * step, last * step + 1, step)

    drawn = []
    figures = []
    for east in lines_between(area.left + 30, area.right, left):
        x = left + east * scale
        drawn.append(line((x, area.top), (x, area.bottom), colors.GRID))
        figures.append((str(east), x + 3, area.bottom - 4))
    for south in lines_between(area.top + 12, area.bottom - 12, top):
        y = top + south * scale
        drawn.append(line((area.left, y), (area.right, y), colors.GRID))
        figures.append((str(-south), area.left + 4, y - 3))
    for figure, x, y in figures:
        room.take(Box(x, y - FIGURE_SIZE, x + text_width(figure, FIGURE_SIZE), y + 2))
        drawn.append(text(figure, x, y, colors.QUIET, FIGURE_SIZE, opacity=0.8))
    return drawn
