"""Reading a list of parts or hulls that is pasted from a spreadsheet, for a game without code."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Group, Ratio, Several, Values, Whole, typed_key
from starkeel.core.text.words import fold, join_first, quoted
from starkeel.files.no_code import located, no_code_text, source_of
from starkeel.files.posts.reading import remarks
from starkeel.files.saving import check_loadable, write_file
from starkeel.files.spreadsheets.files import is_workbook
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.reading import read_csv
from starkeel.files.spreadsheets.rows import Columns, SpreadsheetRow, whole_number
from starkeel.files.toml.source import Source, parse, read_text
from starkeel.files.toml.syntax import comments
from starkeel.files.toml.writing import to_toml
from starkeel.nocode.field_kinds import OTHER_WORDS, ByBand, names_in
from starkeel.nocode.fields import NAME, hull_fields, part_fields
from starkeel.nocode.mistakes import MOST_TOLD, as_one, mistakes_in, mistakes_in_table

EMPTY = ("", "-", "–", "—")


class Column(NamedTuple):
    """`inner` names the budget, stat or type of damage, if the field holds several amounts."""

    field: Field
    inner: str = ""


class PastedRow(NamedTuple):
    line: int
    values: dict[str, Any]


class ImportedRows(NamedTuple):
    added: list[str]
    changed: list[str]
    passed_over: list[str]  # sentences


def with_pasted_rows(
    raw: Values, text: str, section: str = "parts", passed_over: PassedOver | None = None
) -> dict[str, Any]:
    """The game with these rows added. A row with a known name changes only its own columns."""
    rows = _pasted_rows(raw, text, section, "the pasted list", passed_over or PassedOver())
    return _merged(raw, section, rows)


def _pasted_rows(
    raw: Values, text: str, section: str, label: str, passed_over: PassedOver
) -> list[PastedRow]:
    """The rows under a header row, as the game's file would hold them."""
    columns = _columns(raw, section)
    known = {_name(row): row for row in _rows_in(raw, section) if _name(row)}
    rows = []
    for typed in _read_table(text, section, label, _layout(raw, columns), passed_over):
        cells = [(columns[heading], cell) for heading, cell in typed.cells.items()]
        with typed.located():
            row = _row(cells)
        rows.append(PastedRow(typed.line, _with_other_columns(row, known.get(_name(row)), cells)))

    # Rows may name each other, so they are checked against the game that has them all.
    group = Group(section, fields=_fields(_merged(raw, section, rows), section))
    _check_rows(group, rows, label)
    return [PastedRow(line, group.write(group.read(values))) for line, values in rows]


def _read_table(
    text: str, section: str, label: str, layout: Columns, passed_over: PassedOver
) -> list[SpreadsheetRow]:
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    try:
        table = read_csv(text, label, {section: layout}, passed_over)
    except Unusable as error:
        if error.message.startswith("unknown column"):
            error.message += " For a budget or a stat of your own, first add it to the game."
        raise
    # A table in a post has a row of dashes below its headings
    rows = [row for row in table.rows if any(cell.strip("-: ") for cell in row.cells.values())]
    if not rows:
        raise Unusable(f"{label} needs a row of headings, such as name and cost, and rows below it")
    limits.at_most(limits.LINES, len(rows), f"rows in {label}")
    return rows


def _check_rows(group: Group, rows: Sequence[PastedRow], label: str) -> None:
    """A mistake that runs down a column is told once, at its first row."""
    lines_of: dict[str, list[int]] = {}
    names = set()
    for line, values in rows:
        found = [mistake.message for mistake in mistakes_in_table(group, values)]
        if not found and _name(values) in names:
            found = [f"{values['name']} is listed twice: rename one, or delete it"]
        names.add(_name(values))
        for message in found:
            lines_of.setdefault(message, []).append(line)
        if len(lines_of) > MOST_TOLD:
            break

    mistakes = []
    for message, (line, *others) in lines_of.items():
        again = f" (also on {'lines' if others[1:] else 'line'} {join_first(others, 8)})"
        mistake = Unusable(message + again if others else message)
        mistake.file = label
        mistake.line = line
        mistakes.append(mistake)
    if mistakes:
        raise as_one(mistakes)


def _fields(raw: Values, section: str) -> list[Field]:
    return [NAME, *(hull_fields(raw) if section == "hulls" else part_fields(raw))]


def _columns(raw: Values, section: str) -> dict[str, Column]:
    """What each heading may mean."""
    columns = {}
    for field in _fields(raw, section):
        if not isinstance(field, Group):
            columns[field.key] = Column(field)
            continue
        for inner in field.fields:
            columns[f"{field.key} {inner.key}"] = Column(field, inner.key)
    return columns


def _layout(raw: Values, columns: Mapping[str, Column]) -> Columns:
    """The author's own words come last, and so win over those that are only likely."""
    aliases: dict[str, str] = {}
    for key, headings in OTHER_WORDS.items():
        if key in columns:
            aliases |= dict.fromkeys(headings, key)
    currency = raw.get("currency", "points")
    aliases |= {str(currency): "cost", f"cost ({currency})": "cost"}

    # A budget's name alone means what a part uses, or what a hull gives.
    takes_up = any(column.field.key == "uses" for column in columns.values())
    for heading, column in columns.items():
        if column.field.key in ("stats", "uses" if takes_up else "gives"):
            aliases[column.inner] = heading
    figures = [heading for heading in columns if heading != NAME.key]
    return Columns(list(columns), [NAME.key], figures, aliases)


def _row(cells: Sequence[tuple[Column, str]]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column, cell in cells:
        if cell in EMPTY:
            continue
        if column.inner:
            row.setdefault(column.field.key, {})[column.inner] = _number(cell)
        else:
            row[column.field.key] = _value(column.field, cell)
    return row


def _with_other_columns(
    row: Values, old: Values | None, cells: Sequence[tuple[Column, str]]
) -> dict[str, Any]:
    """A pasted row, with whatever its namesake has that the table has no column for."""
    pasted = {(fold(column.field.key), fold(column.inner)) for column, _ in cells}
    merged = dict(row)
    for key, value in (old or {}).items():
        if isinstance(value, Mapping):
            own = typed_key(merged, key) or key
            kept = {name: value[name] for name in value if (fold(key), fold(name)) not in pasted}
            merged[own] = kept | merged.get(own, {})
        elif (fold(key), "") not in pasted:
            merged.setdefault(key, value)
    return merged


def _value(field: Field, cell: str) -> Any:
    """A cell as a file would give it."""
    if isinstance(field, ByBand):
        if re.fullmatch(r"\d\d?/\d\d?/(19|20)\d\d", cell):
            raise Unusable(
                f"{field.key} holds {quoted(cell)}, which a spreadsheet may have made a date of. "
                "Type it again with commas, as in 3, 2, 1."
            )
        figures = [figure.strip() for figure in re.split("[/,;]", cell)]
        return ["0" if figure in EMPTY else _number(figure) for figure in figures]
    if isinstance(field, Several):
        return [name.strip() for name in re.split("[,;]", cell) if name.strip()]
    if isinstance(field, Flag):
        return {"x": True, "y": True, "1": True, "n": False, "0": False}.get(fold(cell), cell)
    if isinstance(field, Ratio):
        return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", cell)
    return _number(cell) if isinstance(field, Whole) else cell


def _number(cell: str) -> int | str:
    """Without what people add to a figure, as in 1,200 or 4+ or 10%."""
    return whole_number(cell.replace("–", "-").removesuffix("+").removesuffix("%"), ",")


def _name(row: object) -> str:
    if not isinstance(row, Mapping):
        return ""
    return fold(str(row.get(typed_key(row, "name"), "")))


def _rows_in(raw: Values, section: str) -> Sequence[Any]:
    rows = raw.get(typed_key(raw, section) or section, ())
    if not isinstance(rows, list | tuple):
        raise Unusable(f"the game's {section} must be a list: mend that first")
    return rows


def _merged(raw: Values, section: str, rows: Sequence[PastedRow]) -> dict[str, Any]:
    key = typed_key(raw, section) or section
    new = {_name(row.values): row.values for row in rows}
    kept = [new.pop(_name(row), row) for row in _rows_in(raw, section)]
    return {**raw, key: [*kept, *new.values()]}


def import_rows(file: Path, table: Path, section: str) -> ImportedRows:
    """Write a table's rows into a game's file.

    Nothing is written unless the game that results is sound.
    """
    if is_workbook(table):
        raise Unusable(f"{table} is a workbook. Save its sheet of {section} as CSV, and give that.")
    source = source_of(read_text(file), str(file))
    passed_over = PassedOver()
    rows = _pasted_rows(source.data, read_text(table), section, str(table), passed_over)
    data = _merged(source.data, section, rows)
    _check_game(source, data, section, rows, str(table))
    write_file(file, check_loadable(_rewritten(source, data, section)))

    before = set(map(fold, names_in(source.data, section)))
    names = [row.values["name"] for row in rows]
    added = [name for name in names if fold(name) not in before]
    changed = [name for name in names if name not in added]
    return ImportedRows(added, changed, passed_over.sentences())


def _check_game(
    source: Source, data: Values, section: str, rows: Sequence[PastedRow], label: str
) -> None:
    """A mistake is given its line in the table if it is in a new row, and else in the game."""
    lines = {_name(row.values): row.line for row in rows}
    mistakes = mistakes_in({"id": "game", **data})
    for mistake in mistakes:
        if len(mistake.path) > 1 and fold(str(mistake.path[0])) == section:
            name = _name(data[str(mistake.path[0])][mistake.path[1]])
            if name in lines:
                mistake.file = label
                mistake.line = lines[name]
    if mistakes:
        raise as_one(located(source, mistakes))


def _rewritten(source: Source, data: Values, section: str) -> str:
    """The text changed in place; or, where that cannot be, written anew below its remarks."""
    new_rows = _rows_in(data, section)
    old_rows = _rows_in(source.data, section)
    # A row is its heading and the lines up to its last setting. Remarks below it stay as they are.
    pattern = rf"(?m)^\[\[{section}\]\].*\n(?:(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\s#\[].*\n)*+"
    text = source.text.rstrip("\n") + "\n"
    places = list(re.finditer(pattern, text))
    if len(places) == len(old_rows):
        end = places[-1].end() if places else len(text)
        added = "".join(f"\n[[{section}]]\n{to_toml(row)}" for row in new_rows[len(old_rows) :])
        text = text[:end] + added + text[end:]
        for place, old, new in reversed(list(zip(places, old_rows, new_rows, strict=False))):
            if new != old:
                kept = "".join(f"{remark}\n" for remark in comments(place[0]))
                row = f"[[{section}]]\n{kept}{to_toml(new)}"
                text = text[: place.start()] + row + text[place.end() :]
        with contextlib.suppress(Unusable):
            if parse(text, source.label).data == data:
                return text
    return "".join(f"{remark}\n" for remark in remarks(source.text)) + no_code_text(data)
