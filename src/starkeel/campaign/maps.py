"""A report's map, in letters and as SVG. It is drawn from the report's own data, and so shows nothing more."""

from collections.abc import Sequence

from starkeel.core.campaign import Place
from starkeel.core.document import Document, Drawing, Picture
from starkeel.core.fields import Values
from starkeel.referee.maps import Box, Sheet, label
from starkeel.reports.colors import color

WIDEST, TALLEST = 28, 40  # squares that letters can show in a post
INK = "#39424e"


def _at(thing: Values) -> Place:
    return thing["place"][0], thing["place"][1]


def _places(data: Values) -> list[Place]:
    return [_at(thing) for kind in ("systems", "fleets", "contacts") for thing in data[kind]]


def letter_map(data: Values) -> Document:
    """Nothing, if it would not fit."""
    xs, ys = ([place[axis] for place in _places(data)] for axis in (0, 1))
    if not xs or max(xs) - min(xs) >= WIDEST or max(ys) - min(ys) >= TALLEST:
        return []
    initials = {_at(system): system["name"][0].upper() for system in data["systems"]}
    fleets, contacts = ({_at(thing) for thing in data[kind]} for kind in ("fleets", "contacts"))

    def square(place: Place) -> str:
        initial = initials.get(place, ".")
        ships = "+" * (place in fleets) + "!" * (place in contacts)
        return f"{initial if initial.isascii() else '*'}{ships:2}"

    across = range(min(xs), max(xs) + 1)
    rows = [f"{y:>5}  " + "".join(square((x, y)) for x in across) for y in range(max(ys), min(ys) - 1, -1)]
    axis = " " * 7 + "".join(f"{x:<6}" for x in across[::2])
    return [Drawing("\n".join([*rows, axis, "", "A letter is a system, + a fleet" + ", ! a contact" * bool(contacts)]))]


def picture(data: Values) -> Picture:
    """Empires keep their colours from one report to the next."""
    fleets = data["fleets"]
    routes = [[_at(fleet), *map(tuple, fleet["course"])] for fleet in fleets]
    sheet = Sheet([*_places(data), *(place for route in routes for place in route)] or [(0, 0)])
    inks = {name: color(seat) for seat, name in enumerate(data["empires"])}
    parts, labels = sheet.grid(), list[str]()
    taken: list[Box] = [(x - 6, y - 6, x + 6, y + 6) for x, y in map(sheet.at, _places(data))]
    for fleet, route in zip(fleets, routes, strict=True):
        path = "L".join("{} {}".format(*sheet.at(place)) for place in route)
        parts.append(f'<path d="M{path}" fill="none" stroke="{inks[fleet["empire"]]}" stroke-dasharray="2 3"/>')
    for system in data["systems"]:
        (x, y), ink = sheet.at(_at(system)), inks.get(system.get("owner", ""), color(None))
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" stroke="{ink}" fill="{ink if system["star"] else "#fff"}"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="6.5" stroke="{ink}" fill="none"/>'] * bool(system.get("shipyard"))
        labels.append(label(system["name"], x, y, INK, taken))
    ships: Sequence[Values] = [*fleets, *({**each, "name": each["empire"] or "unknown"} for each in data["contacts"])]
    drawn: dict[Place, list[str]] = {}
    for thing in ships:
        if thing["empire"] not in (here := drawn.setdefault(_at(thing), [])):
            (x, y), ink = sheet.at(_at(thing)), inks.get(thing["empire"], color(None))
            parts.append(f'<path d="M{x + 9 * len(here)} {y}m0 -5l5 9h-10z" fill="{ink}" stroke="#fff"/>')
            labels.append(label(thing["name"], x, y, ink, taken))
            here.append(thing["empire"])
    caption = (
        "Dots are systems, hollow with no star and ringed with a shipyard. Triangles are ships, and dashes courses."
    )
    return Picture(sheet.svg(parts + labels), caption)
