"""The star map as marks and lines, made from a report's data and so showing nothing more.

`map_picture` draws it as a picture, and a page's script as a board.
"""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.campaign.reports.sentences import describe_arrivals, describe_supply, describe_system
from starkeel.core.campaign.records import Square
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of, join_first
from starkeel.reports.board import colors
from starkeel.reports.board.labels import shorten
from starkeel.reports.board.shapes import Shape, one_line, shape

MOST_FLEETS_APART = 3  # in one square; any more share a mark
MOST_NAMED = 4
RADIUS = 9  # of the room that a mark takes, in pixels
WIDEST_LABEL = 150

# Each is drawn around (0, 0), in the colour of its mark.
_OUTLINE: dict[str, Any] = {"fill": "none", "stroke": "currentColor"}
SYMBOLS = {
    "star": [shape("circle", r=11, opacity=0.18), shape("circle", r=5)],
    "starless": [shape("circle", r=4.5, stroke_width=1.5, **_OUTLINE)],
    "shipyard": [shape("rect", x=-8.5, y=-8.5, width=17, height=17, rx=2, **_OUTLINE)],
    "fleet": [shape("path", d="M0-8.5L7 7.5L0 4L-7 7.5z")],
    "contact": [shape("path", d="M0-7L7 0L0 7L-7 0z", stroke_width=2, **_OUTLINE)],
    "year": [shape("circle", r=2.5)],
    "stop": [shape("circle", r=10.5, stroke_dasharray="3 2.5", **_OUTLINE)],
    "hunger": [shape("path", d="M-6-6L6 6M6-6L-6 6", stroke_width=2.5, **_OUTLINE)],
}


class Mark(NamedTuple):
    place: Square
    symbols: Sequence[str]
    color: str
    title: str
    about: str = ""  # what a tap on it tells
    names: Sequence[str] = ()  # of the system, or of the reader's fleets, that it stands for

    @property
    def label(self) -> str:
        return shorten(one_line(self.title), WIDEST_LABEL)

    @property
    def label_color(self) -> str:
        """Systems are named in white, so that they stand out from what moves."""
        return colors.INK if self.symbols[0] in ("star", "starless") else self.color

    def data(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "symbols": self.symbols,
            "color": self.color,
            "label": self.label,
            "ink": self.label_color,
            "about": self.about,
            "names": self.names,
        }


class Route(NamedTuple):
    """A fleet's course. Its line is in two parts, before and after its supply runs out."""

    fleet: str
    about: str
    color: str
    stops: Sequence[str]
    supplied: Sequence[Square]
    hungry: Sequence[Square]
    marks: Sequence[Mark]
    arrivals: str  # in words
    supply: str  # in words, if it runs out

    def data(self) -> dict[str, Any]:
        return {**self._asdict(), "marks": [mark.data() for mark in self.marks]}


def symbol_definitions() -> Shape:
    """The symbols, to be used as "#star-symbol" and so on."""
    groups = [
        shape("g", *shapes, id=f"{name}-symbol", fill="currentColor")
        for name, shapes in SYMBOLS.items()
    ]
    return shape("defs", *groups)


def _square_of(thing: Values) -> Square:
    x, y = thing["place"]
    return x, y


class StarMap:
    """An empire's map shows its fleets as a forecast has them: by default, its report's."""

    def __init__(self, report: Values, forecast: Values | None = None) -> None:
        self.report = report
        self.sides = {name: side for side, name in enumerate(report["empires"])}
        forecast = forecast or report.get("forecast")
        if forecast:
            self.voyages = [each | {"empire": report["empire"]} for each in forecast["voyages"]]
        else:
            self.voyages = [_unforeseen_voyage(fleet) for fleet in report["fleets"]]

    def _color(self, empire: str | None) -> str:
        return colors.side_color(self.sides.get(empire))

    def systems(self) -> list[Mark]:
        marks = []
        for system in self.report["systems"]:
            symbols = ["star" if system["star"] else "starless"]
            if system.get("shipyard"):
                symbols.append("shipyard")
            color = self._color(system.get("owner"))
            about = describe_system(system, self.report["year"])
            name = system["name"]
            marks.append(Mark(_square_of(system), symbols, color, name, about, [name]))
        return marks

    def contacts(self) -> list[Mark]:
        """A mark for the ships of each other empire in a square, and one for the unidentified."""
        marks = []
        for (place, empire), contacts in _by_square_and_empire(self.report["contacts"]).items():
            ships = count_of(len(contacts), "ship" if empire else "unidentified ship")
            about = f"{ships} at {contacts[0]['at']}."
            if empire:
                names = join_first([contact["name"] for contact in contacts], MOST_NAMED)
                about = f"{ships} of {empire} at {contacts[0]['at']}: {names}."
            label = f"{empire or 'Unknown'} ({len(contacts):,})"
            marks.append(Mark(place, ["contact"], self._color(empire), label, about))
        return marks

    def fleets(self) -> list[Mark]:
        marks = []
        for (place, empire), voyages in _by_square_and_empire(self.voyages).items():
            names = [voyage["fleet"] for voyage in voyages]
            are_apart = len(names) <= MOST_FLEETS_APART
            for group in [[name] for name in names] if are_apart else [names]:
                label = join_first(group, 1)
                marks.append(Mark(place, ["fleet"], self._color(empire), label, names=group))
        return marks

    def routes(self) -> list[Route]:
        """One for each fleet, even if it stays where it is."""
        return [_route(voyage, self._color(voyage["empire"])) for voyage in self.voyages]


def _by_square_and_empire(things: Sequence[Values]) -> dict[tuple[Square, str], list[Values]]:
    groups: dict[tuple[Square, str], list[Values]] = {}
    for thing in things:
        groups.setdefault((_square_of(thing), thing["empire"]), []).append(thing)
    return groups


def _unforeseen_voyage(fleet: Values) -> dict[str, Any]:
    """The referee's map has courses and no years, as empires get in each other's way."""
    stops = zip(fleet["course"], fleet["bound_for"], strict=True)
    return {
        "empire": fleet["empire"],
        "fleet": fleet["name"],
        "ships": len(fleet["ships"]),
        "place": fleet["place"],
        "at": fleet["at"],
        "course": [{"place": place, "at": name, "year": None} for place, name in stops],
        "year_ends": [],
        "supply_ends": None,
    }


def _route(voyage: Values, color: str) -> Route:
    reached = [stop for stop in voyage["course"] if stop["year"]]
    unreached = voyage["course"][len(reached) :]
    supply_ends = voyage["supply_ends"]

    # In each year it passes its stops, and then comes to where it ends that year.
    points = sorted([*reached, *voyage["year_ends"]], key=lambda point: point["year"])
    supplied = [_square_of(voyage)]
    hungry = []
    for point in [*points, *unreached]:
        is_supplied = not supply_ends or (point["year"] and point["year"] <= supply_ends["year"])
        if is_supplied:
            supplied.append(_square_of(point))
        else:
            hungry.append(_square_of(point))
    if hungry:
        hungry.insert(0, supplied[-1])

    return Route(
        fleet=voyage["fleet"],
        about=f"{count_of(voyage['ships'], 'ship')} at {voyage['at']}",
        color=color,
        stops=[stop["at"] for stop in voyage["course"]],
        supplied=_without_repeats(supplied),
        hungry=_without_repeats(hungry),
        marks=_route_marks(voyage, color),
        arrivals=describe_arrivals(voyage),
        supply=describe_supply(voyage),
    )


def _without_repeats(squares: Sequence[Square]) -> list[Square]:
    return [square for square, _ in itertools.groupby(squares)]


def _route_marks(voyage: Values, color: str) -> list[Mark]:
    """Its stops with their years, the end of its supply, and where it ends each other year."""
    marks = []
    for stop in voyage["course"]:
        label = f"Year {stop['year']}" if stop["year"] else ""
        marks.append(Mark(_square_of(stop), ["stop"], color, label))
    if end := voyage["supply_ends"]:
        marks.append(Mark(_square_of(end), ["hunger"], colors.CRIPPLED, "Supply ends"))
    marked = {mark.place for mark in marks}
    for end in voyage["year_ends"]:
        if _square_of(end) not in marked:
            marks.append(Mark(_square_of(end), ["year"], color, str(end["year"])))
    return marks
