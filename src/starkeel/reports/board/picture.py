"""A frame of the board as one SVG picture, with a heading, for a post."""

import math
from collections import defaultdict
from collections.abc import Sequence

from starkeel.reports.board import colors
from starkeel.reports.board.frames import Frame
from starkeel.reports.board.grid import grid
from starkeel.reports.board.labels import FONT_SIZE, Box, Room, shorten, text_width
from starkeel.reports.board.shapes import Point, Shape, line, one_line, shape, text, to_svg
from starkeel.reports.board.shared_values import SharedValues
from starkeel.reports.board.ships import GAUGES

WIDTH = 560
MARGIN = 16
HEADING_HEIGHT = 56
KEY_HEIGHT = 18  # of each line of the sides' names
PLANE_MARGIN = 84  # room for labels
UNCROWDED = 40  # more pieces than this are drawn smaller


class Window:
    """Where the board's places fall on the picture."""

    def __init__(self, frame: Frame, is_plane: bool) -> None:
        bounds = frame.bounds
        across = bounds.right - bounds.left
        down = bounds.bottom - bounds.top
        if is_plane:
            self.scale = (WIDTH - 2 * PLANE_MARGIN) / max(across, down)
            least_height = min(WIDTH, 240 + 8 * len(frame.pieces))
            height = max(least_height, down * self.scale + 2 * PLANE_MARGIN)
            self.piece_scale = min(1.0, max(0.35, math.sqrt(UNCROWDED / max(1, len(frame.pieces)))))
        else:
            self.scale = self.piece_scale = min(1.5, (WIDTH - 2 * MARGIN) / across)
            height = down * self.scale + MARGIN
        self.area = Box(0, HEADING_HEIGHT, WIDTH, HEADING_HEIGHT + round(height))
        self.left = (WIDTH - across * self.scale) / 2 - bounds.left * self.scale
        self.top = HEADING_HEIGHT + (height - down * self.scale) / 2 - bounds.top * self.scale

    def at(self, x: float, y: float) -> Point:
        return self.left + x * self.scale, self.top + y * self.scale


def picture(frame: Frame, title: str, note: str, sides: Sequence[str], is_plane: bool) -> str:
    window = Window(frame, is_plane)
    room = Room(window.area)
    if is_plane:
        ground = grid(window.area, window.scale, window.left, window.top, room)
        spots = _spread(frame, window, room)
        names = _labels(frame, window, room, spots)
    else:
        placed = f"translate({window.left:.1f} {window.top:.1f}) scale({window.scale:.4f})"
        ground = [shape("g", *frame.backdrop, transform=placed)]
        spots = {tag: window.at(piece.x, piece.y) for tag, piece in frame.pieces.items()}
        names = []
    if not frame.pieces:
        middle = (window.area.top + window.area.bottom) / 2
        names = [
            text("No ship is in sight.", WIDTH / 2, middle, colors.QUIET, 14, text_anchor="middle")
        ]

    key, height = _key(sides, window.area.bottom)
    whole = shape(
        "svg",
        shape("rect", width=WIDTH, height=height, fill=colors.SKY),
        *ground,
        *_tracks(frame, window, spots),
        *_pieces(frame, window, spots),
        *names,
        text(
            shorten(one_line(title), WIDTH - MARGIN, 17),
            MARGIN,
            26,
            colors.INK,
            17,
            font_weight="bold",
        ),
        text(shorten(one_line(note), WIDTH - MARGIN, 12), MARGIN, 44, colors.GOLD, 12),
        *key,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        font_family="sans-serif",
    )
    return to_svg([whole])


def _spread(frame: Frame, window: Window, room: Room) -> dict[str, Point]:
    """Where each piece is drawn. The largest keep their true places, and old wrecks lie under."""
    spots = {}
    for tag, piece in sorted(frame.pieces.items(), key=lambda item: -item[1].radius):
        spots[tag] = window.at(piece.x, piece.y)
        if piece.label:
            spots[tag] = room.place_mark(*spots[tag], window.piece_scale * (piece.radius + GAUGES))
    return spots


def _labels(frame: Frame, window: Window, room: Room, spots: dict[str, Point]) -> list[Shape]:
    labels = []
    for tag, spot in spots.items():
        piece = frame.pieces[tag]
        radius = window.piece_scale * (piece.radius + GAUGES)
        if piece.label and (middle := room.place_label(*spot, radius, piece.label)):
            color = colors.side_color(piece.ship.side)
            x, y = middle
            labels.append(text(piece.label, x, y + 4, color, FONT_SIZE, text_anchor="middle"))
    return labels


def _tracks(frame: Frame, window: Window, spots: dict[str, Point]) -> list[Shape]:
    """The last round's moves and hits, and a thread from each nudged piece to its true place."""
    drawn = []
    threads: dict[str, str] = defaultdict(str)  # one path for each colour
    dots: dict[str, str] = defaultdict(str)
    for tag, piece in frame.pieces.items():
        color = colors.side_color(piece.ship.side)
        x, y = window.at(piece.x, piece.y)
        if piece.came_from:
            start = window.at(*piece.came_from)
            drawn.append(line(start, (x, y), color, stroke_dasharray="1 4", opacity=0.6))
        if spots[tag] != (x, y):
            threads[color] += f"M{x:.0f} {y:.0f}L{spots[tag][0]:.0f} {spots[tag][1]:.0f}"
            dots[color] += f"M{x:.0f} {y:.0f}h0"
    for color, thread in threads.items():
        drawn.append(shape("path", d=thread, stroke=color, opacity=0.25))
        drawn.append(
            shape("path", d=dots[color], stroke=color, stroke_width=3, stroke_linecap="round")
        )
    for fire in frame.fire:
        if fire.ship and fire.result in ("hull", "shields"):
            color = colors.side_color(frame.pieces[fire.ship].ship.side)
            drawn.append(line(spots[fire.ship], spots[fire.target], color, opacity=0.3))
    return drawn


def _pieces(frame: Frame, window: Window, spots: dict[str, Point]) -> list[Shape]:
    drawings = SharedValues()
    drawn = []
    for tag, piece in sorted(frame.pieces.items(), key=lambda item: bool(item[1].label)):
        outline = drawings.number_of(piece.outline)
        trim = drawings.number_of(piece.trim)
        x, y = spots[tag]
        turned = shape("use", href=f"#d{outline}", transform=f"rotate({piece.heading})")
        placed = f"translate({x:.1f} {y:.1f}) scale({window.piece_scale:.3f})"
        drawn.append(shape("g", turned, shape("use", href=f"#d{trim}"), transform=placed))
    shared = [shape("g", *shapes, id=f"d{number}") for number, shapes in enumerate(drawings.all)]
    return [shape("defs", *shared), *drawn]


def _key(sides: Sequence[str], top: float) -> tuple[list[Shape], float]:
    """The sides' names in their colours, and where they end."""
    drawn = []
    x: float = MARGIN
    y = top + KEY_HEIGHT
    for side, name in enumerate(sides):
        words = shorten(one_line(name), WIDTH / 2, 12)
        width = text_width(words, 12) + 26
        if x + width > WIDTH:
            x = MARGIN
            y += KEY_HEIGHT
        drawn.append(shape("circle", cx=x + 4, cy=y - 4, r=4, fill=colors.side_color(side)))
        drawn.append(text(words, x + 13, y, colors.INK, 12))
        x += width
    return drawn, y + 12
