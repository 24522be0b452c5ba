"""Reading a list of parts or hulls that is pasted from a spreadsheet, for a game without code."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Flag, Group, Ratio, Several, Values, Whole, typed_key
from starkeel.core.text.words import fold, match_name
from starkeel.files.no_code import no_code_text, source_of
from starkeel.files.posts.reading import remarks
from starkeel.files.saving import check_loadable, write_file
from starkeel.files.spreadsheets.csv_files import SEPARATORS, csv_lines
from starkeel.files.spreadsheets.headers import NOTES, is_notes
from starkeel.files.toml.source import Source, parse, read_text
from starkeel.files.toml.syntax import comments
from starkeel.files.toml.writing import to_toml
from starkeel.nocode.field_kinds import ByBand, names_in
from starkeel.nocode.fields import NAME, hull_fields, part_fields
from starkeel.nocode.ruleset import ruleset_from

EMPTY = ("", "-", "–", "—")
ALIASES = {
    "part": "name",
    "item": "name",
    "class": "name",
    "price": "cost",
    "points": "cost",
    "description": "about",
    "category": "group",
    "armour": "armor",
    "point defence": "point_defense",
    "hull points": "hull",
    "hit points": "hull",
    "hp": "hull",
    "shield": "shields",
    "ammunition": "ammo",
}


class Column(NamedTuple):
    """`inner` names the budget, stat or type of damage, if the field holds several amounts."""

    field: Field
    inner: str = ""


class PastedRow(NamedTuple):
    line: int
    values: dict[str, Any]


def with_pasted_rows(
    raw: Values, text: str, section: str = "parts", label: str = "the pasted list"
) -> dict[str, Any]:
    """The game with these rows added. A row with a known name changes only its own columns."""
    return _merged(raw, section, pasted_rows(raw, text, section, label))


def pasted_rows(raw: Values, text: str, section: str, label: str) -> list[PastedRow]:
    """The rows under a header row, as the game's file would hold them."""
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    lines = _lines(text.removeprefix("\ufeff"), label)
    if len(lines) < 2:
        raise Unusable(f"{label} needs a row of headings, such as name and cost, and rows below it")
    limits.at_most(limits.LINES, len(lines), f"rows in {label}")

    line, headings = lines[0]
    try:
        columns = _columns(raw, section, headings)
        known = {_name(row): row for row in _rows_in(raw, section) if _name(row)}
        rows = []
        for line, cells in lines[1:]:
            row = _row(columns, cells)
            rows.append(PastedRow(line, _with_other_columns(row, known.get(_name(row)), columns)))

        # Rows may name each other, so they are checked against the game that has them all.
        group = Group(section, fields=_fields(_merged(raw, section, rows), section))
        clean: dict[str, PastedRow] = {}
        for line, values in rows:
            row = group.write(group.read(values))
            if fold(row["name"]) in clean:
                raise Unusable(f"{row['name']} is listed twice: rename one, or delete it")
            clean[fold(row["name"])] = PastedRow(line, row)
    except Unusable as error:
        error.file = label
        error.line = line
        raise
    return list(clean.values())


def _lines(text: str, label: str) -> list[tuple[int, list[str]]]:
    """The rows that hold anything. The headings show what separates the cells."""
    first = next((line for line in text.splitlines() if line.strip()), "")
    separator = "\t" if "\t" in first else max(SEPARATORS, key=first.count)
    lines = []
    for line, cells in csv_lines(text, separator, label):
        texts = [cell.text for cell in cells]
        if any(text.strip("-: ") for text in texts):
            lines.append((line, texts))
    return lines


def _fields(raw: Values, section: str) -> list[Field]:
    return [NAME, *(hull_fields(raw) if section == "hulls" else part_fields(raw))]


def _columns(raw: Values, section: str, headings: Sequence[str]) -> list[Column | None]:
    """None is for a column of notes, or one with no heading."""
    known = {}
    for field in _fields(raw, section):
        if not isinstance(field, Group):
            known[field.key] = Column(field)
            continue
        # A budget's name alone means what a part uses, or what a hull gives.
        is_usual = field.key in ("stats", "gives" if section == "hulls" else "uses")
        for inner in field.fields:
            known[f"{field.key} {inner.key}"] = Column(field, inner.key)
            if is_usual:
                known.setdefault(inner.key, Column(field, inner.key))
    aliases = {str(raw.get("currency", "points")): "cost", **ALIASES}

    columns: list[Column | None] = []
    for heading in headings:
        if not heading or is_notes(heading):
            columns.append(None)
            continue
        try:
            column = known[match_name(heading, known, "column", aliases)]
        except Unusable as error:
            raise Unusable(
                f"{error.message} For a budget or a stat of your own, first add it to the game. "
                f'To have a column passed over, begin its heading with "{NOTES}".'
            ) from None
        if column in columns:
            raise Unusable(f"two columns mean the same as {heading}: delete one")
        columns.append(column)
    if Column(NAME) not in columns:
        raise Unusable("the first row must be the headings, and one of them must be name")
    return columns


def _row(columns: Sequence[Column | None], cells: Sequence[str]) -> dict[str, Any]:
    if any(cells[len(columns) :]):
        raise Unusable("this row has more cells than there are headings")
    row: dict[str, Any] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column is None or cell in EMPTY:
            continue
        if column.inner:
            row.setdefault(column.field.key, {})[column.inner] = _number(cell)
        else:
            row[column.field.key] = _value(column.field, cell)
    return row


def _with_other_columns(
    row: Values, old: Values | None, columns: Sequence[Column | None]
) -> dict[str, Any]:
    """A pasted row, with whatever its namesake has that the table has no column for."""
    pasted = {(fold(column.field.key), fold(column.inner)) for column in columns if column}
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
        figures = [figure.strip() for figure in re.split("[/,;]", cell)]
        return ["0" if figure in EMPTY else _number(figure) for figure in figures]
    if isinstance(field, Several):
        return [name.strip() for name in re.split("[,;]", cell) if name.strip()]
    if isinstance(field, Flag):
        return {"x": True, "y": True, "1": True, "n": False, "0": False}.get(fold(cell), cell)
    if isinstance(field, Ratio):
        return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", cell)
    return _number(cell) if isinstance(field, Whole) else cell


def _number(cell: str) -> str:
    """Without what people add to a figure, as in 1,200 or 4+ or 10%."""
    plain = re.sub("[−–]", "-", cell).removesuffix("+").removesuffix("%")
    return plain.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", plain) else plain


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


def import_rows(file: Path, table: Path, section: str) -> tuple[list[str], list[str]]:
    """Write a table's rows into a game's file, and return the names added and those changed.

    Nothing is written unless the game that results is sound.
    """
    source = source_of(read_text(file), str(file))
    rows = pasted_rows(source.data, read_text(table), section, str(table))
    data = _merged(source.data, section, rows)
    _check_game(source, data, section, rows, str(table))
    write_file(file, check_loadable(_rewritten(source, data, section)))

    before = set(map(fold, names_in(source.data, section)))
    names = [row.values["name"] for row in rows]
    added = [name for name in names if fold(name) not in before]
    return added, [name for name in names if name not in added]


def _check_game(
    source: Source, data: Values, section: str, rows: Sequence[PastedRow], label: str
) -> None:
    """A mistake is given its line in the table if it is in a new row, and else in the game."""
    with source.located():
        try:
            ruleset_from({"id": "game", **data})
        except Unusable as error:
            if len(error.path) > 1 and fold(str(error.path[0])) == section:
                name = _name(data[str(error.path[0])][error.path[1]])
                for row in rows:
                    if _name(row.values) == name:
                        error.file = label
                        error.line = row.line
            raise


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
