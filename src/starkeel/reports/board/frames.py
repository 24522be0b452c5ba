"""The board at one moment: where each ship's piece stands, and what has just happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from starkeel.core.battle.markers import Marker
from starkeel.engine.fight import ShipView
from starkeel.reports.board.labels import Box
from starkeel.reports.board.shapes import Point, Shape
from starkeel.reports.board.ships import gauges, outline
from starkeel.reports.story.rounds import WitnessedRound


class KnownRound(NamedTuple):
    """What a viewer knew after a round. `markers` go by tag."""

    round: int
    ships: Sequence[ShipView]
    markers: Mapping[str, Marker]
    witnessed: WitnessedRound | None = None


@dataclass
class Piece:
    """A ship on the board. Its place is in the board's units, in which y runs down."""

    ship: ShipView
    marker: Marker
    radius: int  # of its outline, in pixels
    is_new_loss: bool = False
    x: float = 0
    y: float = 0
    heading: int = 0  # in degrees, clockwise from east
    came_from: Point | None = None
    label: str = ""  # to be put wherever there is room
    extras: Sequence[Shape] = ()  # drawn with its gauges

    @property
    def outline(self) -> list[Shape]:
        """The part of its drawing that turns to its heading."""
        return outline(self.ship, self.radius)

    @property
    def trim(self) -> list[Shape]:
        """The part that stays upright."""
        return [*gauges(self.ship, self.radius), *self.extras]


class Fire(NamedTuple):
    """All that one piece fired at another. `ship` is empty if it was not seen."""

    ship: str
    target: str
    result: str  # "hull", "shields", "miss" or, if that was not seen, "unknown"
    damage: float


class Lane(NamedTuple):
    """Where a range band lies."""

    band: int
    top: float
    bottom: float


@dataclass
class Frame:
    round: int
    pieces: dict[str, Piece]  # by tag
    bounds: Box
    backdrop: Sequence[Shape] = ()  # in the board's units
    lanes: Sequence[Lane] = ()
    fire: Sequence[Fire] = field(default_factory=list)


def ships_to_draw(moment: KnownRound, before: KnownRound | None) -> list[tuple[ShipView, bool]]:
    """The ships in sight and those that were just lost, each with whether it was just lost.

    An enemy may drop out of a viewer's sight as it is destroyed.
    """
    ships = {ship.tag: ship for ship in moment.ships}
    lost = set()
    if moment.witnessed and before:
        earlier = {ship.tag: ship for ship in before.ships}
        for loss in moment.witnessed.losses:
            tag = loss.ship.tag
            if last_seen := ships.get(tag) or earlier.get(tag):
                place = moment.witnessed.places.get(tag)
                ships[tag] = last_seen._replace(status=loss.fate, position=place)
                lost.add(tag)
    return [(ship, tag in lost) for tag, ship in ships.items()]


def fire_between(witnessed: WitnessedRound | None, pieces: Mapping[str, Piece]) -> list[Fire]:
    """One line of fire for each pair of pieces, with the best of its results."""
    results = ["unknown", "miss", "shields", "hull"]
    lines: dict[tuple[str, str], Fire] = {}
    for volley in witnessed.volleys if witnessed else ():
        if not volley.target or volley.target.tag not in pieces:
            continue
        ship = volley.ship.tag if volley.ship and volley.ship.tag in pieces else ""
        pair = (ship, volley.target.tag)
        if volley.hits is None:
            result = "unknown"
        elif volley.damage:
            result = "hull"
        else:
            result = "shields" if volley.hits else "miss"
        earlier = lines.get(pair, Fire(*pair, result, 0))
        best = max(result, earlier.result, key=results.index)
        lines[pair] = Fire(*pair, best, earlier.damage + (volley.damage or 0))
    return list(lines.values())
