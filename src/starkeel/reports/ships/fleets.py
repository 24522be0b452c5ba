"""Record sheets for any mix of designs and fleets."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from starkeel.core import limits
from starkeel.core.fields import read_table
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.ships.survivors import Survivor
from starkeel.core.text.document import Block, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import count_of, format_value
from starkeel.files import codes
from starkeel.files.loading import naming
from starkeel.files.saving import fleet_data
from starkeel.reports.ships import condition, sheets
from starkeel.reports.ships.scenarios import Briefing


@dataclass(frozen=True)
class SheetsReport:
    """A rule system draws its own part of a sheet from the design, so this holds the designs."""

    sides: Sequence[Design | Fleet]
    explain: bool = False
    public: bool = False
    briefings: Sequence[Briefing] = ()

    def data(self) -> list[dict[str, Any]]:
        briefings = [briefing.data() for briefing in self.briefings]
        return briefings + sheets_data(self.sides, public=self.public)

    def document(self) -> Document:
        blocks: list[Block] = []
        for briefing in self.briefings:
            blocks += briefing.document()
        return [*blocks, *sheets_report(self.sides, explain=self.explain, public=self.public)]


def designs_in(sides: Sequence[Design | Fleet]) -> list[Design]:
    designs: list[Design] = []
    for side in sides:
        designs += side.designs if isinstance(side, Fleet) else [side]
    return designs


def fleet_total(fleet: Fleet) -> str:
    """A sentence that gives a fleet's number of ships and their price."""
    ships = count_of(len(fleet.berths), "ship")
    budget = sheets.budget_label(fleet.berths[0].design).lower()
    allowed = "" if fleet.budget is None else f", of a budget of {format_value(fleet.budget)}"
    return f"{fleet.name} has {ships}: {budget} {format_value(fleet.price)}{allowed}."


def _without_orders(fleet: Fleet) -> Fleet:
    """Standing orders are the player's secret. Designs that differ only in them become one."""
    usual = read_table(fleet.rules.ruleset.standing_orders, {})
    by_content: dict[str, Design] = {}
    replacements: dict[int, Design] = {}
    for design in fleet.designs:
        bare = design.but(parts=design.parts, orders=usual)
        replacements[id(design)] = by_content.setdefault(repr(bare.values), bare)
    berths = [
        berth._replace(design=replacements[id(berth.design)], orders=usual)
        for berth in fleet.berths
    ]
    return replace(fleet, berths=berths)


def fleet_code(fleet: Fleet) -> str | None:
    """One share code for the whole fleet, unless it would be too large to read back."""
    data = fleet_data(_without_orders(fleet)) | naming(fleet.rules.ruleset)
    if len(json.dumps(data, separators=(",", ":"))) > limits.FILE_BYTES:
        return None
    return codes.encode(data)


def _ship_counts(fleet: Fleet) -> Counter[int]:
    """The number of ships of each design, by the design's `id`."""
    return Counter(id(berth.design) for berth in fleet.berths)


def _fleet_list(fleet: Fleet) -> Grid:
    counts = _ship_counts(fleet)
    rows = [
        [each.name, format_value(counts[id(each)]), format_value(counts[id(each)] * each.price)]
        for each in fleet.designs
    ]
    total = ["In all", format_value(len(fleet.berths)), format_value(fleet.price)]
    rows.append(total)
    if fleet.budget is not None:
        label = "Over its budget of" if fleet.budget_fault else "Budget"
        rows.append([label, "", format_value(fleet.budget)])
    return Grid(["Design", "Ships", sheets.budget_label(fleet.designs[0])], rows)


def _worn_and_new(fleet: Fleet) -> tuple[list[Survivor], list[Design]]:
    """The ships that get a sheet of their own, and the designs of the others."""
    worn = condition.worn_ships(fleet)
    shown = {id(ship.berth) for ship in worn}
    others = Fleet(fleet.name, [berth for berth in fleet.berths if id(berth) not in shown])
    return worn, others.designs


def _fleet_sheet(fleet: Fleet, *, explain: bool, public: bool) -> Document:
    """The public sees no numbers of ships, no prices and no wear."""
    fleet = _without_orders(fleet)
    title = Heading(fleet.name, 1)
    if public:
        return [title, *sheets.sheets(fleet.designs, explain=explain, public=True)]

    worn, designs = _worn_and_new(fleet)
    ships = [
        *condition.ship_sheets(worn, explain=explain),
        *sheets.sheets(designs, explain=explain),
    ]
    code = fleet_code(fleet)
    if code is None:
        note = Paragraph(
            "This fleet is too large for one share code, so each design has its own.", "warning"
        )
        return [title, _fleet_list(fleet), note, *ships]
    # With no other code beside the fleet's, the post pastes back as just that fleet.
    ending: Document = [Heading(f"Share code for {fleet.name}", 3), Code(code)]
    return [title, _fleet_list(fleet), *sheets.without_codes(ships), *ending]


def sheets_report(
    sides: Sequence[Design | Fleet], *, explain: bool = False, public: bool = False
) -> Document:
    """Each fleet's sheet, and then the designs side by side."""
    blocks: list[Block] = []
    for side in sides:
        if isinstance(side, Fleet):
            blocks += _fleet_sheet(side, explain=explain, public=public)
    designs = [side for side in sides if isinstance(side, Design)]
    return [*blocks, *sheets.sheets(designs, explain=explain, public=public)]


def sheets_data(sides: Sequence[Design | Fleet], *, public: bool = False) -> list[dict[str, Any]]:
    """An object for each worn ship, and then for each design.

    Those of a fleet also have `fleet` and `count`.
    """
    worn_data = []
    design_data = []
    for side in sides:
        if isinstance(side, Design):
            design_data.append(sheets.sheet_data(side, public=public))
        elif public:
            named = {"fleet": {"name": side.name}}
            design_data += [
                sheets.sheet_data(design, public=True) | named for design in side.designs
            ]
        else:
            worn, designs = _worn_and_new(side)
            fleet = _fleet_summary(side)
            counts = _ship_counts(side) - Counter(id(ship.berth.design) for ship in worn)
            for ship in worn:
                worn_data.append(condition.ship_sheet_data(ship) | {"fleet": fleet, "count": 1})
            for design in designs:
                design_data.append(
                    sheets.sheet_data(design) | {"fleet": fleet, "count": counts[id(design)]}
                )
    return worn_data + design_data


def _fleet_summary(fleet: Fleet) -> dict[str, Any]:
    price = sheets.number_data(fleet.price)
    return {
        "name": fleet.name,
        "ships": len(fleet.berths),
        "price": price,
        "code": fleet_code(fleet),
    }
