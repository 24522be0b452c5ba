"""The board of rules that have positions: each piece stands where its ship is."""

import math
import statistics
from collections.abc import Collection, Sequence

from starkeel.reports.board.frames import Frame, Piece
from starkeel.reports.board.labels import Box, shorten
from starkeel.reports.board.shapes import Point, one_line
from starkeel.reports.board.ships import label_of

LEAST_SPAN = 10
WIDEST_NAME = 120


def lay_out_plane(round: int, pieces: Sequence[Piece], before: Frame | None) -> Frame:
    placed = {}
    for piece in pieces:
        ship = piece.ship
        is_shown = ship.status in ("fighting", "destroyed") or piece.is_new_loss
        if ship.position and is_shown:
            piece.x = ship.position[0]
            piece.y = -ship.position[1]
            placed[ship.tag] = piece
    in_action = [piece for piece in placed.values() if _is_in_action(piece)]

    others = _middles_of_others(in_action)
    for piece in in_action:
        piece.label = label_of(piece.ship, shorten(one_line(piece.ship.name), WIDEST_NAME))
        earlier = before.pieces.get(piece.ship.tag) if before else None
        if earlier and (earlier.x, earlier.y) != (piece.x, piece.y):
            piece.came_from = (earlier.x, earlier.y)
            piece.heading = _bearing(piece.came_from, (piece.x, piece.y))
        else:
            piece.heading = _bearing((piece.x, piece.y), others[piece.ship.side])
    return Frame(round, placed, _bounds(in_action or list(placed.values())))


def _is_in_action(piece: Piece) -> bool:
    """Old wrecks have no labels, and need not be in view."""
    return piece.ship.status == "fighting" or piece.is_new_loss


def _middles_of_others(pieces: Collection[Piece]) -> dict[int | None, Point]:
    """For each side, the point that its ships face when they have not moved."""
    middles: dict[int | None, Point] = {}
    for side in {piece.ship.side for piece in pieces}:
        others = [piece for piece in pieces if piece.ship.side != side]
        middles[side] = (0, 0)
        if others:
            x = statistics.fmean(piece.x for piece in others)
            y = statistics.fmean(piece.y for piece in others)
            middles[side] = (x, y)
    return middles


def _bearing(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def _bounds(pieces: Sequence[Piece]) -> Box:
    points = [(piece.x, piece.y) for piece in pieces]
    points += [piece.came_from for piece in pieces if piece.came_from]
    xs, ys = zip(*points or [(0, 0)], strict=True)
    width = max(max(xs) - min(xs), LEAST_SPAN)
    height = max(max(ys) - min(ys), LEAST_SPAN)
    return Box.around((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, width, height)
