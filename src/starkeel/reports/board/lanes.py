"""The board of rules that have no positions: the pieces stand in rows, and face each other.

With range bands, the viewer's ships are at the foot, and each of the others stands in the band of
its nearest enemy. Without them, each side has a lane.
A unit of this board is a pixel at its usual size.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from starkeel.core.battle.markers import ModuleLight
from starkeel.reports.board import colors
from starkeel.reports.board.frames import Frame, Lane, Piece
from starkeel.reports.board.labels import Box, shorten
from starkeel.reports.board.shapes import Shape, one_line, shape, text
from starkeel.reports.board.ships import label_of

CELL_WIDTH = 90
CELL_HEIGHT = 58
LIGHTS_HEIGHT = 9
TITLE_HEIGHT = 18
SIDE_GAP = 26
FEW = 8  # ships, which are given more room
NAME_SIZE = 10.5
LIGHTS = {"sound": colors.SOUND, "damaged": colors.HURT, "disabled": colors.CRIPPLED}
FIGHTER = "l3 7l-3-2l-3 2z"


class LaneContents(NamedTuple):
    """A lane's contents."""

    title: str
    color: str
    pieces: Sequence[Piece]
    band: int | None = None


def lay_out_lanes(
    round: int,
    pieces: Sequence[Piece],
    before: Frame | None,
    sides: Sequence[str],
    home: Collection[int],
) -> Frame:
    """The `home` sides are at the bottom."""
    shown = [piece for piece in pieces if piece.ship.status == "fighting" or piece.is_new_loss]
    for piece in shown:
        # A wreck, or a victor with nobody left to be at a range from, stays where it was.
        earlier = before.pieces.get(piece.ship.tag) if before else None
        if earlier and piece.is_new_loss:
            piece.marker = earlier.marker
        elif earlier and piece.marker.band is None:
            piece.marker = piece.marker._replace(band=earlier.marker.band)
        piece.heading = -90 if piece.ship.side in home else 90
        piece.extras = _extras(piece)
    shown.sort(key=lambda piece: -(piece.marker.initiative or 0))

    bands = next((piece.marker.bands for piece in shown if piece.marker.bands), ())
    rows = _rows_by_band(shown, bands, sides, home) if bands else _rows_by_side(shown, sides, home)
    columns = max(3 if len(shown) <= FEW else 4, math.ceil(math.sqrt(0.7 * len(shown))))
    frame = _stack(round, rows, columns, gap=2 if bands else SIDE_GAP)
    frame.backdrop = [*frame.backdrop, *_links(frame)]
    return frame


def _rows_by_side(
    pieces: list[Piece], sides: Sequence[str], home: Collection[int]
) -> list[LaneContents]:
    rows = []
    for side in (None, *sorted(range(len(sides)), key=lambda side: side in home)):
        if own := [piece for piece in pieces if piece.ship.side == side]:
            title = "Not identified" if side is None else sides[side]
            rows.append(LaneContents(title, colors.side_color(side), own))
    return rows


def _rows_by_band(
    pieces: list[Piece], bands: Sequence[str], sides: Sequence[str], home: Collection[int]
) -> list[LaneContents]:
    """The furthest band that is shown is empty, as somewhere to back off to."""
    others = [piece for piece in pieces if piece.ship.side not in home]
    furthest = max((piece.marker.band or 0 for piece in others), default=0)
    rows = []
    for band in reversed(range(min(len(bands), furthest + 2))):
        inside = [piece for piece in others if (piece.marker.band or 0) == band]
        rows.append(LaneContents(bands[band], colors.INK if inside else colors.QUIET, inside, band))
    own = [piece for piece in pieces if piece.ship.side in home]
    return rows + _rows_by_side(own, sides, home)


def _stack(round: int, rows: Sequence[LaneContents], columns: int, gap: int) -> Frame:
    """Give each piece its place, from the top of the board down."""
    width = columns * CELL_WIDTH
    backdrop = []
    lanes = []
    pieces = {}
    top = 0
    for row in rows:
        has_lights = any(piece.marker.modules for piece in row.pieces)
        cell_height = CELL_HEIGHT + (LIGHTS_HEIGHT if has_lights else 0)
        bottom = top + TITLE_HEIGHT
        for line in _lines_of(row.pieces, columns):
            for column, piece in enumerate(line):
                piece.x = width / 2 + CELL_WIDTH * (column - (len(line) - 1) / 2)
                piece.y = bottom + 19
                pieces[piece.ship.tag] = piece
            bottom += cell_height
        backdrop += _lane(row, Box(0, top, width, bottom))
        if row.band is not None:
            lanes.append(Lane(row.band, top, bottom))
        top = bottom + gap
    return Frame(round, pieces, Box(0, 0, width, max(top - gap, CELL_HEIGHT)), backdrop, lanes)


def _lines_of(pieces: Sequence[Piece], columns: int) -> list[Sequence[Piece]]:
    """As few lines as will do, evenly filled."""
    if not pieces:
        return []
    length = math.ceil(len(pieces) / math.ceil(len(pieces) / columns))
    return [pieces[start : start + length] for start in range(0, len(pieces), length)]


def _lane(row: LaneContents, box: Box) -> list[Shape]:
    title = shorten(one_line(row.title).upper(), box.right - 40, 9)
    height = box.bottom - box.top
    strength = 1.0 if row.pieces else 0.55
    return [
        shape(
            "rect",
            y=box.top,
            width=box.right,
            height=height,
            rx=5,
            fill=colors.PANEL,
            opacity=strength,
        ),
        text(title, 8, box.top + 12.5, row.color, 9, letter_spacing=0.8, opacity=strength + 0.2),
    ]


def _links(frame: Frame) -> list[Shape]:
    """A gold curve runs from a pursuer to its prey, and a thin one from a wingman to its leader."""
    curves = []
    for piece in frame.pieces.values():
        if piece.is_new_loss:
            continue
        if leader := frame.pieces.get(piece.marker.follows):
            color = colors.side_color(piece.ship.side)
            curves.append(
                shape("path", d=_curve(piece, leader), fill="none", stroke=color, opacity=0.4)
            )
        if prey := frame.pieces.get(piece.marker.pursues):
            curves += [
                shape(
                    "path", d=_curve(piece, prey), fill="none", stroke=colors.GOLD, stroke_width=2
                ),
                shape(
                    "circle",
                    cx=prey.x,
                    cy=prey.y,
                    r=prey.radius + 6,
                    fill=colors.PANEL,
                    stroke=colors.GOLD,
                ),
            ]
    return curves


def _curve(start: Piece, end: Piece) -> str:
    x = (start.x + end.x) / 2 + (end.y - start.y) / 3
    y = (start.y + end.y) / 2 - abs(end.x - start.x) / 6
    return f"M{start.x:.0f} {start.y:.0f}Q{x:.0f} {y:.0f} {end.x:.0f} {end.y:.0f}"


def _extras(piece: Piece) -> list[Shape]:
    """The name and modules go below the ship, its initiative to the left, fighters to the right."""
    ship = piece.ship
    marker = piece.marker
    color = colors.side_color(ship.side)
    name = shorten(label_of(ship, one_line(ship.name)), CELL_WIDTH - 2, NAME_SIZE)
    drawn = [text(name, 0, 32, color, NAME_SIZE, text_anchor="middle")]
    if ship.status != "fighting":
        return drawn
    if marker.initiative is not None:
        drawn += [
            shape("circle", cx=-30, cy=-5, r=8.5, fill=colors.SKY, stroke=colors.TRACK),
            text(str(marker.initiative), -30, -1.8, colors.GOLD, 9, text_anchor="middle"),
        ]
    for count, top, fill in (
        (marker.fighters_out, -14, color),
        (marker.fighters_aboard, 1, "none"),
    ):
        if count:
            drawn += [
                shape("path", d=f"M25 {top}{FIGHTER}", fill=fill, stroke=color),
                text(str(count), 30, top + 7, color, 9),
            ]
    return drawn + _lights(marker.modules)


def _lights(modules: Sequence[ModuleLight]) -> list[Shape]:
    """A light for each module. One that is disabled is hollow."""
    step = min(7, (CELL_WIDTH - 10) / max(1, len(modules)))
    lights = []
    for index, module in enumerate(modules):
        color = LIGHTS[module.state]
        fill = "none" if module.state == "disabled" else color
        x = step * (index - len(modules) / 2 + 0.2)
        lights.append(shape("rect", x=x, y=37, width=0.6 * step, height=4, fill=fill, stroke=color))
    return lights
