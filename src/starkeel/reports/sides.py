"""Verdicts and sheets for any mix of designs and fleets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from starkeel.core.condition import Survivor
from starkeel.core.design import Design
from starkeel.core.document import Block, Document, Grid, Heading
from starkeel.core.fleet import Fleet
from starkeel.core.words import counted, figure
from starkeel.reports import condition, sheets


def designs_in(sides: Sequence[Design | Fleet]) -> list[Design]:
    return [design for side in sides for design in (side.designs if isinstance(side, Fleet) else [side])]


def fleet_total(fleet: Fleet) -> str:
    """How many ships it has, and their price."""
    budget = sheets.budget_label(fleet.berths[0].design).lower()
    return f"{fleet.name} has {counted(len(fleet.berths), 'ship')}: {budget} {figure(fleet.price)}."


def _muster_roll(fleet: Fleet) -> Document:
    counts = Counter(id(berth.design) for berth in fleet.berths)
    rows = [[each.name, figure(counts[id(each)]), figure(counts[id(each)] * each.price)] for each in fleet.designs]
    total = ["In all", figure(len(fleet.berths)), figure(fleet.price)]
    return [Heading(fleet.name, 1), Grid(["Design", "Ships", sheets.budget_label(fleet.designs[0])], [*rows, total])]


def _worn_and_new(sides: Sequence[Design | Fleet], public: bool) -> tuple[list[Survivor], list[Design]]:
    """The ships that get a sheet of their own, and the designs of the others. The public sees no wear."""
    worn, designs = list[Survivor](), list[Design]()
    for side in sides:
        if isinstance(side, Fleet) and not public:
            worn += condition.worn_ships(side)
            shown = {id(ship.berth) for ship in worn}
            side = Fleet(side.name, [berth for berth in side.berths if id(berth) not in shown])
        designs += designs_in([side])
    return worn, designs


def sheets_report(sides: Sequence[Design | Fleet], *, explain: bool = False, public: bool = False) -> Document:
    worn, designs = _worn_and_new(sides, public)
    blocks: list[Block] = []
    for side in sides:
        if isinstance(side, Fleet) and not public:
            blocks += _muster_roll(side)
    blocks += condition.ship_sheets(worn, explain=explain)
    return [*blocks, *sheets.sheets(designs, explain=explain, public=public)]


def sheets_data(sides: Sequence[Design | Fleet], *, public: bool = False) -> list[dict[str, Any]]:
    worn, designs = _worn_and_new(sides, public)
    return [*map(condition.ship_sheet_data, worn), *(sheets.sheet_data(design, public=public) for design in designs)]
