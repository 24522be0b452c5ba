"""A report as a short story, which is cut to fit one post. It is made from the JSON data alone."""

import statistics
from collections.abc import Mapping, Sequence

from starkeel.core.text.document import Block, Bullets, Document, Grid, Paragraph
from starkeel.engine.deeds import KnownShip
from starkeel.engine.fight import ShipView
from starkeel.referee.reports import documents
from starkeel.referee.reports.documents import Data
from starkeel.referee.state.views import ship_from_data
from starkeel.reports.formats import posts
from starkeel.reports.story.movement import Sides
from starkeel.reports.story.names import by_kind, kind_of, list_ships
from starkeel.reports.story.rounds import as_known
from starkeel.reports.story.telling import story_document
from starkeel.reports.story.text_map import map_letters, text_map

MOST_LISTED = 40  # ships, with a line each


def short_report(data: Data, *, for_page: bool = False) -> Document:
    """A page has the board in place of a map, and room for all that is known of the ships."""
    story = [*_story(data), Bullets(data["notices"])]
    opening = [*documents.head(data, story), *documents.luck(data)]
    orders = documents.orders(data) if for_page or not data["first_round"] else []
    closing = [*orders, *documents.proofs(data)]
    seen = [ship_from_data(ship) for ship in data["ships"]]
    if for_page or not seen:
        ships = documents.ships(data)
        return [*opening, *ships, *documents.particulars(data), *closing]

    # The opening has all that is known of the ships. Later, a side is told what has changed.
    opening += text_map(seen, Sides(data["sides"], data["teams"]))
    if not data["round"] or data["viewer"] != "public":
        closing = [*documents.particulars(data, only_changes=bool(data["round"])), *closing]

    # Ships of one kind share a line if there are very many, or if that saves a second post.
    in_brief = [*opening, *_rosters(data, seen, by_ship=False), *closing]
    if len(seen) > MOST_LISTED:
        return in_brief
    in_full = [*opening, *_rosters(data, seen, by_ship=True), *closing]
    return in_brief if not _fits_a_post(in_full) and _fits_a_post(in_brief) else in_full


def _fits_a_post(document: Document) -> bool:
    return len(posts(document, "discord")) == 1


def _story(data: Data) -> Document:
    chapters = data["story"]
    if not data["round"]:
        return [Paragraph("The battle begins."), *story_document(chapters)[1:]]
    if not chapters:
        return [Paragraph("Nothing is seen to happen.")]
    if data["first_round"] == data["round"]:
        return [Bullets(chapters[0]["sentences"])]  # the title has named the round
    return story_document(chapters)


def _rosters(data: Data, seen: Sequence[ShipView], *, by_ship: bool) -> Document:
    """Each side's ships that are still in the battle, after their letters on the map."""
    letters = map_letters(seen)
    present = [ship for ship in seen if ship.status in ("fighting", "stowed")]
    blocks: list[Block] = []
    for side in dict.fromkeys(ship.side for ship in present):
        ships = {as_known(ship): ship for ship in present if ship.side == side}
        fact = "hull" if all("hull" in ship.facts for ship in ships.values()) else "damage"
        groups = _alike(ships, fact) if by_ship else list(by_kind(ships).values())
        rows = []
        for group in groups:
            views = [ships[ship] for ship in group]
            name = f"{letters.get(kind_of(group[0]), '')} {list_ships(group)}".strip()
            rows.append([name, _place(views), _amounts(views, fact)])
        name = "Not identified" if side is None else data["sides"][side]
        blocks.append(_without_empty_columns([name, "At", fact.capitalize()], rows))
    return blocks


def _alike(ships: Mapping[KnownShip, ShipView], fact: str) -> list[list[KnownShip]]:
    """The ships whose lines would differ only in their numbers."""
    groups: dict[object, list[KnownShip]] = {}
    for known, ship in ships.items():
        groups.setdefault((kind_of(known), _place([ship]), ship.facts.get(fact)), []).append(known)
    return list(groups.values())


def _place(ships: Sequence[ShipView]) -> str:
    """Of ships that are apart, their middle, such as "~4, -1"."""
    if all(ship.status == "stowed" for ship in ships):
        return "aboard"
    places = {ship.position for ship in ships if ship.position and ship.status == "fighting"}
    if not places:
        return ""
    x = round(statistics.fmean(x for x, _ in places))
    y = round(statistics.fmean(y for _, y in places))
    return f"{x}, {y}" if len(places) == 1 else f"~{x}, {y}"


def _amounts(ships: Sequence[ShipView], fact: str) -> str:
    """Such as "30, 12, 30 of 30". Ships that are all alike share one figure."""
    amounts = [ship.facts.get(fact, "") for ship in ships]
    if len(set(amounts)) == 1:
        return amounts[0]
    parts = [amount.partition(" of ") for amount in amounts]
    if len({full for _, _, full in parts}) == 1:
        amounts[:-1] = [left for left, _, _ in parts[:-1]]
    return ", ".join(amount or "?" for amount in amounts)


def _without_empty_columns(headers: list[str], rows: list[list[str]]) -> Grid:
    kept = [number for number, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    return Grid([headers[each] for each in kept], [[row[each] for each in kept] for row in rows])
