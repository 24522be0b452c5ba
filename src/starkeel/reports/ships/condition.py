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
    """As its line of a fleet file has it."""
    return write_table(berth.design.rules.ruleset.placement(berth.design), berth.placement)


def worn_ships(fleet: Fleet) -> list[Survivor]:
    """The ships whose lines give something that battles change, as they would start the next."""
    said = [placement_data(berth).keys() for berth in fleet.berths]
    system = fleet.rules.ruleset
    if not any(said):
        return []
    check_size([fleet])
    ships = [Survivor(berth, launch(berth, 0, 0)) for berth in fleet.berths]
    worn = [
        each
        for each, keys in zip(ships, said, strict=True)
        if keys & system.condition(each.ship).keys()
    ]
    if worn:
        muster(fleet.rules, [each.ship for each in ships])
    return worn


def _in_words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_in_words(each)}" for key, each in value.items())
    return ", ".join(map(_in_words, value)) if isinstance(value, list) else format_value(value)


def condition_table(ships: Sequence[Survivor]) -> Document:
    rows = []
    for berth, ship in ships:
        hull = " of ".join(
            format_value(in_points(ship, amount)) for amount in (ship.hull, ship.full_hull)
        )
        rest = {
            key: value
            for key, value in placement_data(berth).items()
            if key not in hull_condition(ship)
        }
        rows.append(
            [
                berth.name,
                hull,
                "; ".join(f"{as_words(key)}: {_in_words(each)}" for key, each in rest.items()),
            ]
        )
    headers = ["Ship", "Hull", "Also"] if any(also for _, _, also in rows) else ["Ship", "Hull"]
    return [
        Grid(headers, [row[: len(headers)] for row in rows])
        if rows
        else Paragraph("No ship came through.")
    ]


def condition_data(ship: Survivor) -> dict[str, Any]:
    hull, full = (
        sheets.number_data(in_points(ship.ship, amount))
        for amount in (ship.ship.hull, ship.ship.full_hull)
    )
    return {
        "name": ship.berth.name,
        "hull": hull,
        "full_hull": full,
        "condition": placement_data(ship.berth),
    }


def ship_sheet_data(ship: Survivor) -> dict[str, Any]:
    return sheets.sheet_data(ship.berth.design) | condition_data(ship)


def ship_sheets(ships: Sequence[Survivor], *, explain: bool = False) -> Document:
    blocks: list[Block] = (
        [Heading("Ships as they are now", 1), *condition_table(ships)] if ships else []
    )
    return blocks + [
        block
        for berth, ship in ships
        for block in sheets.sheet(berth.design, explain=explain, ship=ship)
    ]
