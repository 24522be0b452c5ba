"""A board: the last few moments of a battle as one viewer knew them, ready to be drawn."""

import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from starkeel.core.battle.markers import Marker
from starkeel.engine.fight import ShipView
from starkeel.reports.board import ships
from starkeel.reports.board.colors import side_color
from starkeel.reports.board.frames import Frame, KnownRound, Piece, fire_between, ships_to_draw
from starkeel.reports.board.lanes import lay_out_lanes
from starkeel.reports.board.picture import picture
from starkeel.reports.board.plane import lay_out_plane
from starkeel.reports.board.shapes import one_line
from starkeel.reports.board.shared_values import SharedValues

LONGEST_FACT = 400  # characters; a report has the whole of it


@dataclass(frozen=True)
class Board:
    """The last of the `moments` is on show, and a page plays back from the first."""

    title: str
    note: str  # such as whom it is for
    outcome: str
    sides: Sequence[str]
    home: Collection[int]  # the viewer's side and its allies
    moments: Sequence[KnownRound]

    @property
    def round(self) -> int:
        return self.moments[-1].round

    @cached_property
    def is_plane(self) -> bool:
        return any(ship.position for moment in self.moments for ship in moment.ships)

    @cached_property
    def frames(self) -> list[Frame]:
        radii = self._radii()
        frames: list[Frame] = []
        for moment, before in zip(self.moments, [None, *self.moments], strict=False):
            pieces = []
            for ship, is_new_loss in ships_to_draw(moment, before):
                marker = moment.markers.get(ship.tag, Marker())
                pieces.append(Piece(ship, marker, radii[ship.tag], is_new_loss))
            earlier = frames[-1] if frames else None
            if self.is_plane:
                frame = lay_out_plane(moment.round, pieces, earlier)
            else:
                frame = lay_out_lanes(moment.round, pieces, earlier, self.sides, self.home)
            frame.fire = fire_between(moment.witnessed, frame.pieces)
            frames.append(frame)
        return frames

    def _radii(self) -> dict[str, int]:
        """Sizes are shown against the others that the viewer knows."""
        markers = [marker for moment in self.moments for marker in moment.markers.values()]
        is_on_own_scale = any(marker.size for marker in markers)
        seen: dict[str, ShipView] = {}
        sizes = {}
        for moment in self.moments:
            for ship in moment.ships:
                seen[ship.tag] = ship
                marker = moment.markers.get(ship.tag, Marker())
                size = ships.size_of(ship, marker, is_on_own_scale)
                if size and not ship.auxiliary:
                    sizes[ship.tag] = size
        usual = statistics.geometric_mean(set(sizes.values()) or {1})
        radii = {}
        for tag, ship in seen.items():
            radius = ships.radius_for(sizes.get(tag), usual)
            radii[tag] = ships.LEAST_RADIUS - 1 if ship.auxiliary else radius
        return radii

    def svg(self) -> str:
        """The picture, as for a post. `reports.pictures` turns it into a PNG."""
        return picture(
            self.frames[-1], self.title, self.outcome or self.note, self.sides, self.is_plane
        )

    def data(self) -> dict[str, Any]:
        """All that a page's script needs to draw the board and play it back, as JSON."""
        drawings = SharedValues()
        frames = [_frame_data(frame, drawings) for frame in self.frames]
        return {
            "title": self.title,
            "round": self.round,
            "outcome": self.outcome,
            "isPlane": self.is_plane,
            "sides": [one_line(name) for name in self.sides],
            "ships": [self._ship_data(ship) for ship in self.moments[-1].ships],
            "frames": frames,
            "drawings": drawings.all,
        }

    def _ship_data(self, ship: ShipView) -> dict[str, Any]:
        marker = self.moments[-1].markers.get(ship.tag, Marker())
        facts = {label: _cut(fact) for label, fact in ship.facts.items()}
        if marker.initiative is not None and ship.status == "fighting":
            facts["initiative"] = str(marker.initiative)
        if ship.position:
            facts["at"] = f"({ship.position[0]}, {ship.position[1]})"
        return {
            "tag": ship.tag,
            "name": ship.name,
            "side": ship.side,
            "color": side_color(ship.side),
            "status": ship.status,
            "condition": _condition(ship),
            "facts": facts,
        }


def _cut(fact: str) -> str:
    return fact if len(fact) <= LONGEST_FACT else f"{fact[:LONGEST_FACT]}…"


def _condition(ship: ShipView) -> str:
    """What its gauges show, in words."""
    if ship.status != "fighting":
        return "aboard" if ship.status == "stowed" else ship.status
    words = []
    for label, gauge in (("hull", ships.hull_of(ship)), ("shields", ships.shields_of(ship))):
        if gauge:
            words.append(f"{label} {gauge.left:,.10g}/{gauge.full:,.10g}")
    if "damage" in ship.facts and not ships.hull_of(ship):
        words.insert(0, f"damage {ship.facts['damage']}")
    return ", ".join(words)


def _frame_data(frame: Frame, drawings: SharedValues) -> dict[str, Any]:
    pieces = []
    for tag, piece in frame.pieces.items():
        outline = drawings.number_of(piece.outline)
        trim = drawings.number_of(piece.trim)
        pieces.append(
            {
                "tag": tag,
                "x": piece.x,
                "y": piece.y,
                "from": piece.came_from,
                "heading": piece.heading,
                "radius": piece.radius + ships.GAUGES,
                "color": side_color(piece.ship.side),
                "label": piece.label,
                "outline": outline,
                "trim": trim,
                "status": piece.ship.status,
                "isNewLoss": piece.is_new_loss,
            }
        )
    return {
        "round": frame.round,
        "pieces": pieces,
        "bounds": frame.bounds._asdict(),
        "backdrop": frame.backdrop,
        "lanes": [lane._asdict() for lane in frame.lanes],
        "fire": [fire._asdict() for fire in frame.fire],
    }
