"""Where the ships are, in text that fits a phone: a map of the plane, or else their range bands."""

import itertools
import string
from collections.abc import Mapping, Sequence

from starkeel.core.plane.places import Places
from starkeel.core.text.document import POST_WIDTH, Bullets, Document, Drawing
from starkeel.engine.deeds import KnownShip, Position
from starkeel.engine.fight import ShipView
from starkeel.reports.story.movement import Sides, range_to_nearest
from starkeel.reports.story.names import Kind, by_kind, kind_of, list_ships
from starkeel.reports.story.rounds import as_known

MOST_ROWS = 7
TALLNESS = 2  # a letter is about twice as tall as it is wide
RANGE_FACTS = ("range", "ranges")  # the facts in which rules without a plane give distances


def map_letters(ships: Sequence[ShipView]) -> dict[Kind, str]:
    """A letter of its name for each kind of ship on the map. The first side has capitals."""
    letters: dict[Kind, str] = {}
    for kind in by_kind(as_known(ship) for ship in ships if ship.position):
        if kind.side is None:
            letters[kind] = "?"
            continue
        wanted = [letter for letter in kind.name if letter in string.ascii_letters]
        choices = "".join(wanted) + string.ascii_letters
        choices = choices.lower() if kind.side % 2 else choices.upper()
        letters[kind] = next((each for each in choices if each not in letters.values()), "*")
    return letters


def text_map(ships: Sequence[ShipView], sides: Sides) -> Document:
    """The ships that are in the battle. North is up, and the figures are the edges' coordinates."""
    letters = map_letters(ships)
    fighting = [ship for ship in ships if ship.status == "fighting"]
    placed = [(ship, ship.position) for ship in fighting if ship.position]
    if not placed:
        return _range_bands(fighting)
    if len(placed) == 1:
        return []
    marks = [(place, letters[kind_of(as_known(ship))]) for ship, place in placed]
    lines = _draw(marks)
    if (least := _least_range(placed, sides)) is not None:
        lines.append(f"The nearest enemies are {least:,} apart.")
    return [Drawing("\n".join(lines))]


def _draw(marks: Sequence[tuple[Position, str]]) -> list[str]:
    xs = [x for (x, _), _ in marks]
    ys = [y for (_, y), _ in marks]
    west = min(xs)
    north = max(ys)
    margin = max(len(str(north)), len(str(min(ys))))
    room = POST_WIDTH - margin - 4

    # Find how far one column stands for. It is the same distance across and up.
    scale = max((max(xs) - west) / (room - 1), (north - min(ys)) / (MOST_ROWS - 1) / TALLNESS, 0.5)
    height = round((north - min(ys)) / scale / TALLNESS) + 1
    rows: list[dict[int, str]] = [{} for _ in range(height)]
    cells = [
        (round((north - y) / scale / TALLNESS), round((x - west) / scale), letter)
        for (x, y), letter in marks
    ]
    for row, column, letter in dict.fromkeys(cells):
        _put(rows[row], column, letter, room)

    labels = {len(rows) - 1: min(ys), 0: north}
    lines = []
    for number, letters in enumerate(rows):
        text = "".join(letters.get(column, " ") for column in range(room))
        lines.append(f"{labels.get(number, ''):>{margin}} | {text}".rstrip())
    across = round((max(xs) - west) / scale) + 1
    lines.append(f"{'':{margin}} +-{_axis(west, max(xs), across)}")
    return lines


def _put(row: dict[int, str], column: int, letter: str, room: int) -> None:
    """A letter whose place is taken goes in the nearest free one."""
    free = [each for each in range(room) if each not in row]
    if free:
        row[min(free, key=lambda each: abs(each - column))] = letter


def _axis(west: int, east: int, across: int) -> str:
    if west == east:
        return f"({west})"
    ends = (f"({west})", f"({east})")
    return ("-" * max(1, across - len("".join(ends)))).join(ends)


def _least_range(placed: Sequence[tuple[ShipView, Position]], sides: Sides) -> int | None:
    places: dict[int | None, set[Position]] = {}
    for ship, place in placed:
        places.setdefault(ship.side, set()).add(place)
    ranges = []
    for one, other in itertools.combinations(places, 2):
        if sides.may_be_enemies(one, other):
            others = Places(places[other])
            ranges += [range_to_nearest(place, others) for place in places[one]]
    return min(ranges, default=None)


def _range_bands(ships: Sequence[ShipView]) -> Document:
    """Ranges go both ways, so the last side's would only repeat the others'."""
    ranged = [ship for ship in ships if _range_fact(ship.facts)]
    if len({_range_fact(ship.facts) for ship in ranged}) == 1 and len(ranged) > 1:
        return [Bullets([f"Range: {_range_fact(ranged[0].facts)}."])]
    sides = list(dict.fromkeys(ship.side for ship in ranged))
    alike: dict[str, list[KnownShip]] = {}
    for ship in ranged:
        if ship.side != sides[-1] or len(sides) == 1:
            alike.setdefault(_range_fact(ship.facts), []).append(as_known(ship))
    lines = [f"Ranges from {list_ships(each)} ({ranges})." for ranges, each in alike.items()]
    return [Bullets(lines)]


def _range_fact(facts: Mapping[str, str]) -> str:
    return next((facts[key] for key in RANGE_FACTS if key in facts), "")
