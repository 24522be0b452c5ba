"""A report's map, in letters and as SVG. It is drawn from the report's own data, and so shows nothing more."""

import unicodedata

from starkeel.core.campaign import Place
from starkeel.core.document import Document, Drawing, Picture
from starkeel.core.fields import Values
from starkeel.core.words import some
from starkeel.referee.maps import Box, Sheet, label
from starkeel.reports.colors import color

WIDEST, TALLEST = 28, 40  # squares that letters can show in a post
INK, ROW = "#39424e", 14


def _at(thing: Values) -> Place:
    return thing["place"][0], thing["place"][1]


def _places(data: Values) -> list[Place]:
    return [_at(thing) for kind in ("systems", "fleets", "contacts") for thing in data[kind]]


def _initial(name: str) -> str:
    """One character wide, and never one of the map's own signs."""
    first = next(filter(str.isalnum, unicodedata.normalize("NFKD", name)), "*")
    return first.upper() if first.isascii() else "*"


def letter_map(data: Values) -> Document:
    """Nothing, if it would not fit."""
    xs, ys = ([place[axis] for place in _places(data)] for axis in (0, 1))
    if not xs or max(xs) - min(xs) >= WIDEST or max(ys) - min(ys) >= TALLEST:
        return []
    initials = {_at(system): _initial(system["name"]) for system in data["systems"]}
    fleets, contacts = ({_at(thing) for thing in data[kind]} for kind in ("fleets", "contacts"))

    def square(place: Place) -> str:
        ships = "+" * (place in fleets) + "!" * (place in contacts)
        return f"{initials.get(place, '.')}{ships:2}"

    across = range(min(xs), max(xs) + 1)
    rows = [f"{y:>5}  " + "".join(square((x, y)) for x in across) for y in range(max(ys), min(ys) - 1, -1)]
    axis = " " * 7 + "".join(f"{x:<6}" for x in across[::2])
    return [Drawing("\n".join([*rows, axis, "", "A letter is a system, + a fleet" + ", ! a contact" * bool(contacts)]))]


def _berths(data: Values, sheet: Sheet) -> dict[tuple[float, float], dict[str, str]]:
    """A label for each empire's ships at each point of the picture. At a system, they go under its dot."""
    systems, found = {_at(system) for system in data["systems"]}, dict[tuple[float, float], dict[str, list[str]]]()
    contacts = {(_at(each), each["empire"]): {**each, "name": each["empire"] or "unknown"} for each in data["contacts"]}
    for thing in [*data["fleets"], *contacts.values()]:
        x, y = sheet.at(_at(thing))
        found.setdefault((x, y + ROW * (_at(thing) in systems)), {}).setdefault(thing["empire"], []).append(
            thing["name"]
        )
    return {point: {empire: some(names, 1) for empire, names in own.items()} for point, own in found.items()}


def picture(data: Values) -> Picture:
    """Empires keep their colours from one report to the next."""
    fleets = data["fleets"]
    routes = [[_at(fleet), *map(tuple, fleet["course"])] for fleet in fleets]
    sheet = Sheet([*_places(data), *(place for route in routes for place in route)] or [(0, 0)])
    inks = {name: color(seat) for seat, name in enumerate(data["empires"])}
    parts, labels = sheet.grid(), list[str]()
    berths = _berths(data, sheet)
    spots = [(x, y + ROW * seat) for (x, y), things in berths.items() for seat in range(len(things))]
    taken: list[Box] = [(x - 6, y - 6, x + 6, y + 6) for x, y in [*map(sheet.at, _places(data)), *spots]]
    taken += sheet.axes()
    for fleet, route in zip(fleets, routes, strict=True):
        path = "L".join("{} {}".format(*sheet.at(place)) for place in route)
        parts.append(f'<path d="M{path}" fill="none" stroke="{inks[fleet["empire"]]}" stroke-dasharray="2 3"/>')
    for system in data["systems"]:
        (x, y), ink = sheet.at(_at(system)), inks.get(system.get("owner", ""), color(None))
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" stroke="{ink}" fill="{ink if system["star"] else "#fff"}"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="6.5" stroke="{ink}" fill="none"/>'] * bool(system.get("shipyard"))
        labels.append(label(system["name"], x, y, INK, taken))
    for (x, y), things in berths.items():
        for seat, (empire, name) in enumerate(things.items()):
            ink, middle = inks.get(empire, color(None)), y + ROW * seat
            parts.append(f'<path d="M{x} {middle}m0 -5l5 9h-10z" fill="{ink}" stroke="#fff"/>')
            labels.append(label(name, x, middle, ink, taken))
    caption = (
        "Dots are systems, hollow with no star and ringed with a shipyard. Triangles are ships, and dashes courses."
    )
    return Picture(sheet.svg(parts + labels), caption)
