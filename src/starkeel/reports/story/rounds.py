"""What one viewer witnessed in a round, added up. The story and the board both show this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.engine.deeds import Deed, KnownShip, Position
from starkeel.engine.fight import Fight, ShipView, StoryLine

NOTICES = ("Lapsed", "Edited", "Out")  # the kinds of line that the referee adds to the rules' own


class Move(NamedTuple):
    """`start` is None for a ship that came into sight."""

    ship: KnownShip
    start: Position | None
    end: Position


@dataclass
class Volley:
    """All that one ship fired at another with one kind of weapon. What was not seen is None."""

    ship: KnownShip | None
    target: KnownShip | None
    weapon: str
    shots: int
    hits: int | None
    damage: float | None  # to the hull
    shields: int
    shot_down: int
    counted_in: str  # what the target loses in place of points, such as "plane"

    def add(self, other: "Volley") -> None:
        self.shots += other.shots
        self.shields += other.shields
        self.shot_down += other.shot_down
        if self.hits is not None and other.hits is not None:
            self.hits += other.hits
        if self.damage is not None and other.damage is not None:
            self.damage += other.damage


class Loss(NamedTuple):
    ship: KnownShip
    fate: str  # "destroyed" or "left"


@dataclass
class WitnessedRound:
    """`before` and `after` are the ships in sight at its start and end."""

    round: int
    before: Sequence[ShipView]
    after: Sequence[ShipView]
    moves: list[Move] = field(default_factory=list)
    volleys: list[Volley] = field(default_factory=list)  # in the order in which they began
    losses: list[Loss] = field(default_factory=list)
    others: list[Deed] = field(default_factory=list)  # its acts and notes
    others_before_fire: int = 0  # how many of those came before the first shot
    # Where each ship was last seen, by tag, even if it was then lost
    places: dict[str, Position] = field(default_factory=dict)

    def data(self) -> dict[str, Any]:
        """The moves, fire and losses as JSON, with each ship as its tag."""
        moves = [{"ship": ship.tag, "from": start, "to": end} for ship, start, end in self.moves]
        losses = [
            {"ship": ship.tag, "fate": fate, "at": self.places.get(ship.tag)}
            for ship, fate in self.losses
        ]
        volleys = [
            vars(volley) | {"ship": _tag(volley.ship), "target": _tag(volley.target)}
            for volley in self.volleys
        ]
        return {"round": self.round, "moves": moves, "volleys": volleys, "losses": losses}


def rounds_of(fight: Fight) -> list[WitnessedRound]:
    """Each round of a fight. The opening is round 0."""
    lines: list[list[StoryLine]] = [[] for _ in fight.frames]
    for line in fight.lines:
        lines[line.round].append(line)
    return [
        witness_round(number, lines[number], fight.frames[max(0, number - 1)], after)
        for number, after in enumerate(fight.frames)
    ]


def witness_round(
    number: int, lines: Sequence[StoryLine], before: Sequence[ShipView], after: Sequence[ShipView]
) -> WitnessedRound:
    """A round, from the lines that one viewer was told and the ships that it saw."""
    found = WitnessedRound(number, before, after)
    deeds = [line.deed or _plain_deed(line) for line in lines]

    # A contact that is identified by the end of the round goes by its name throughout.
    ships = {ship.tag: as_known(ship) for ship in before}
    for deed in deeds:
        ships |= {ship.tag: ship for ship in (deed.ship, deed.target) if ship}
    ships |= {ship.tag: as_known(ship) for ship in after}

    volleys: dict[object, Volley] = {}
    starts = _places(before)
    ends = {}
    for deed in deeds:
        ship = ships[deed.ship.tag] if deed.ship else None
        target = ships[deed.target.tag] if deed.target else None
        if deed.kind == "attack":
            _add_volley(volleys, Volley(ship, target, **deed.facts))
        elif deed.kind in ("act", "note"):
            found.others.append(deed._replace(ship=ship, target=target))
            if not volleys:
                found.others_before_fire += 1
        elif ship and deed.kind == "move":
            x, y = deed.facts["to"]
            ends[ship.tag] = (x, y)
        elif ship:
            found.losses.append(Loss(ship, deed.kind))
    found.volleys = list(volleys.values())

    ends |= _places(after)
    found.places = starts | ends
    stowed = {ship.tag for ship in after if ship.status == "stowed"}
    for tag, end in ends.items():
        if starts.get(tag) != end and tag not in stowed:
            found.moves.append(Move(ships[tag], starts.get(tag), end))
    return found


def _add_volley(volleys: dict[object, Volley], volley: Volley) -> None:
    """Shots whose results were seen are kept apart from those whose results were not."""
    key = (volley.ship, volley.target, volley.weapon, volley.hits is None, volley.damage is None)
    if key in volleys:
        volleys[key].add(volley)
    else:
        volleys[key] = volley


def _plain_deed(line: StoryLine) -> Deed:
    """For a line that has only words, as in a game of format 1."""
    if line.kind == "Moved" or line.kind in NOTICES:
        return Deed("detail")
    return Deed("note", facts={"text": line.text})


def as_known(ship: ShipView) -> KnownShip:
    return KnownShip(ship.tag, ship.name, ship.side)


def _places(ships: Sequence[ShipView]) -> dict[str, Position]:
    return {ship.tag: ship.position for ship in ships if ship.position}


def _tag(ship: KnownShip | None) -> str | None:
    return ship.tag if ship else None
