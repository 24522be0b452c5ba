"""Ships that are not new."""

from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.condition import hull_condition, in_points
from starkeel.core.fields import write_table
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.ships.survivors import Survivor
from starkeel.core.text.document import Block, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, format_value
from starkeel.engine.matchup import check_size, launch, muster
from starkeel.reports.ships import sheets


def placement_data(berth: Berth) -> dict[str, Any]:
    """A ship's condition and place, as its line of a fleet file has them."""
    return write_table(berth.design.rules.ruleset.placement(berth.design), berth.placement)


def worn_ships(fleet: Fleet) -> list[Survivor]:
    """The ships whose lines give something that battles change, as they would start the next."""
    stated = [placement_data(berth).keys() for berth in fleet.berths]
    if not any(stated):
        return []
    check_size([fleet])
    ships = [Survivor(berth, launch(berth, 0, 0)) for berth in fleet.berths]
    worn = []
    for survivor, keys in zip(ships, stated, strict=True):
        if keys & fleet.rules.ruleset.condition(survivor.ship).keys():
            worn.append(survivor)
    if worn:
        muster(fleet.rules, [survivor.ship for survivor in ships])
    return worn


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_in_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    return format_value(value)


def condition_table(ships: Sequence[Survivor]) -> Document:
    if not ships:
        return [Paragraph("No ship came through.")]
    rows = [_condition_row(survivor) for survivor in ships]
    if any(also for _, _, also in rows):
        return [Grid(["Ship", "Hull", "Also"], rows)]
    return [Grid(["Ship", "Hull"], [row[:2] for row in rows])]


def _condition_row(survivor: Survivor) -> list[str]:
    berth, ship = survivor
    hull = format_value(in_points(ship, ship.hull))
    full_hull = format_value(in_points(ship, ship.full_hull))
    others = [
        f"{as_words(key)}: {_in_words(value)}"
        for key, value in placement_data(berth).items()
        if key not in hull_condition(ship)
    ]
    return [berth.name, f"{hull} of {full_hull}", "; ".join(others)]


def condition_data(survivor: Survivor) -> dict[str, Any]:
    berth, ship = survivor
    return {
        "name": berth.name,
        "hull": sheets.number_data(in_points(ship, ship.hull)),
        "full_hull": sheets.number_data(in_points(ship, ship.full_hull)),
        "condition": placement_data(berth),
    }


def ship_sheet_data(ship: Survivor) -> dict[str, Any]:
    return sheets.sheet_data(ship.berth.design) | condition_data(ship)


def ship_sheets(ships: Sequence[Survivor], *, explain: bool = False) -> Document:
    if not ships:
        return []
    blocks: list[Block] = [Heading("Ships as they are now", 1), *condition_table(ships)]
    for berth, ship in ships:
        blocks += sheets.sheet(berth.design, explain=explain, ship=ship)
    return blocks
