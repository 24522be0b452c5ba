"""Finding a sheet's header row, which says which table it is and what each column holds."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from starkeel.core.errors import Unusable
from starkeel.core.text.words import fold, join_words, match_name
from starkeel.files.spreadsheets.cells import SavedCell
from starkeel.files.spreadsheets.rows import Columns

NOTES = "notes"
OWN_NAMES = ("note", "remark", "comment")  # a column or sheet so named is the referee's own
HEADER_WITHIN = 50  # rows
MOST_UNKNOWN = 20  # columns that one message names


class Fit(NamedTuple):
    """How well a row would do as the header of a table. The greatest is the best."""

    columns: int
    has_keys: bool
    named_so: bool
    columns_by_own_name: int
    earliness: int


class Header(NamedTuple):
    fit: Fit
    table: str
    line: int
    cells: list[str]


def is_notes(name: str) -> bool:
    return fold(name).startswith(OWN_NAMES)


def possible_headers(
    lines: Iterable[tuple[int, Sequence[SavedCell]]], name: str, layouts: Mapping[str, Columns]
) -> Iterator[Header]:
    """Each early row that names some column of some table. `name` is the file's or sheet's."""
    spellings = {table: _spellings(layout) for table, layout in layouts.items()}
    for line, cells in itertools.islice(lines, HEADER_WITHIN):
        texts = [cell.text for cell in cells]
        typed = {fold(text) for text in texts}
        for table, layout in layouts.items():
            named = {column for each, column in spellings[table].items() if each in typed}
            if named:
                by_own_name = sum(fold(column) in typed for column in named)
                has_keys = named.issuperset(layout.keys)
                fit = Fit(len(named), has_keys, table in name.lower(), by_own_name, -line)
                yield Header(fit, table, line, texts)


def _spellings(layout: Columns) -> dict[str, str]:
    own = {fold(column): column for column in layout.columns}
    return {fold(alias): column for alias, column in layout.aliases.items()} | own


def no_header(label: str, layouts: Mapping[str, Columns]) -> Unusable:
    needs = "; ".join(
        f"for {table}, {join_words(layout.keys)}" for table, layout in layouts.items()
    )
    return Unusable(f"{label} has no header row. It needs at least these columns: {needs}.")


def columns_of(header: Header, layout: Columns) -> list[str]:
    """Each one's proper name; NOTES for the referee's own, and "" where it has none."""
    spellings = _spellings(layout)
    named = {spellings.get(fold(typed)) for typed in header.cells}
    if lacking := [key for key in layout.keys if key not in named]:
        raise Unusable(f"a sheet of {header.table} needs a column for {join_words(lacking)}")
    columns: list[str] = []
    unknown = []
    for typed in header.cells:
        if not typed or is_notes(typed):
            columns.append(NOTES if typed else "")
            continue
        try:
            column = match_name(typed, layout.columns, f"column of {header.table}", layout.aliases)
        except Unusable as error:
            unknown.append(error.message)
            continue
        if column in columns:
            raise Unusable(f"there are two columns of {column}")
        columns.append(column)
    if unknown:
        advice = f'To have it passed over, begin its name with "{NOTES}".'
        if len(unknown) == 1:
            raise Unusable(f"{unknown[0]} {advice}")
        advice = f'To have one passed over, begin its name with "{NOTES}".'
        raise Unusable("\n".join([*unknown[:MOST_UNKNOWN], advice]))
    return columns
