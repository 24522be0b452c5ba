"""Fixed-width layout, measured in terminal cells so that CJK and emoji line up."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Sequence

from rich.cells import cell_len, chop_cells

from starkeel.core.text.document import Grid

_FIGURE = r"[-+−±~≈<>≤≥×$]? ?\d[\d,.]{0,24} ?%?"
_NUMBER = re.compile(
    rf"{_FIGURE}(?:(?: ?[-–/±] ?| of ){_FIGURE}){{0,2}}"  # one figure, or a range
    r"(?: ?[^\W\d_]{1,2}| [a-zA-Z]{3,4}|[×°+])?[*†]?"  # a unit, and a footnote's mark
)
_BLANKS = {"", "-", "–", "—"}
_WORD = re.compile(r"( *)([^ ]+)")
_GAP = "  "
_LONGEST_WHOLE_WORD = 24
_NARROWEST_COLUMN = 8
_MOST_LINES = 3  # in a cell of a narrow table


def _cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells. Line breaks are kept, and only a word wider than a line is
    cut.
    """
    if "\n" in text:
        return [line for part in text.split("\n") for line in wrap(part, width)]
    if _cells(text) <= width:
        return [text]
    width = max(width, 2)  # one wide character
    lines = [""]
    used = 0
    for gap, word in _WORD.findall(text):
        used += len(gap) + _cells(word)
        if used <= width:
            lines[-1] += gap + word
        else:
            lines += chop_cells(word, width) if _cells(word) > width else [word]
            used = _cells(lines[-1])
    return lines if lines[0] else lines[1:]


def numeric_columns(grid: Grid) -> list[bool]:
    """For each column, whether it holds figures and nothing else but blanks."""
    if not grid.rows:
        return [False] * len(grid.headers)
    columns = [set(column) - _BLANKS for column in zip(*grid.rows, strict=True)]
    return [bool(cells) and all(map(_NUMBER.fullmatch, cells)) for cells in columns]


def table(grid: Grid, width: int, rule: str) -> tuple[str, list[str]]:
    """The ruled header, if any, and each row. A row whose cells wrap has several lines."""
    numeric = numeric_columns(grid)
    widths = _widths(grid, numeric, width - len(_GAP) * (len(numeric) - 1))
    rows = [_row(row, widths, numeric) for row in grid.rows]
    if not grid.headers:
        return "", rows
    header = _row(grid.headers, widths, numeric)
    rules = _row([rule * each for each in widths], widths, numeric)
    return f"{header}\n{rules}", rows


def narrow_table(grid: Grid, width: int, rule: str) -> tuple[str, list[str]]:
    """As `table`, but never wider than `width`, however many columns there are."""
    if not grid.headers and grid.rows and len(grid.rows[0]) == 4:
        grid = _one_pair_to_a_row(grid)
    if len(grid.headers or grid.rows[0]) <= 2 or _fits_in_whole_words(grid, width):
        header, rows = table(grid, width, rule)
        if _widest("\n".join([header, *rows]).split("\n")) <= width:
            return header, rows
    return "", [_record(grid.labels(index), row, width) for index, row in enumerate(grid.rows)]


def _one_pair_to_a_row(grid: Grid) -> Grid:
    """A list of labels and their values that was set in two halves, side by side."""
    left = [row[:2] for row in grid.rows]
    right = [row[2:] for row in grid.rows if any(row[2:])]
    return Grid([], left + right)


def _fits_in_whole_words(grid: Grid, width: int) -> bool:
    """Could each column be as wide as its longest word, and no cell be more than a few lines?"""
    rows = [grid.headers, *grid.rows] if grid.headers else grid.rows
    needed = -len(_GAP)
    for column in zip(*rows, strict=True):
        longest_word = _widest(" ".join(column).split())
        needed += len(_GAP) + max(longest_word, _widest(list(column)) // _MOST_LINES)
    return needed <= width


def _record(headers: Sequence[str], row: Sequence[str], width: int) -> str:
    """A row as its first cell, with the others indented below it, each after its column's name."""
    lines: list[str] = []
    for header, cell in zip(headers[1:], row[1:], strict=True):
        if not cell:
            continue
        fact = f"{header}: {cell}" if header else cell
        if lines and _cells(f"{_GAP}{lines[-1]}; {fact}") <= width and "\n" not in fact:
            lines[-1] += f"; {fact}"
        else:
            lines += wrap(fact, width - len(_GAP))
    title = row[0] if row[0][:1].isalpha() else f"{headers[0]} {row[0]}".strip()  # as in "Round 3"
    return "\n".join([*wrap(title, width), *(_GAP + line for line in lines)])


def _row(cells: Sequence[str], widths: list[int], numeric: list[bool]) -> str:
    lines = itertools.zip_longest(*map(wrap, cells, widths), fillvalue="")
    return "\n".join([_GAP.join(map(_pad, line, widths, numeric)).rstrip() for line in lines])


def _pad(text: str, width: int, right: bool) -> str:
    padding = " " * (width - _cells(text))
    return padding + text if right else text + padding


def _widths(grid: Grid, numeric: list[bool], room: int) -> list[int]:
    """Narrow the widest columns until all fit: between words if possible, and never in a figure."""
    headers = grid.headers or [""] * len(numeric)
    texts = ["\n".join(set(column)) for column in zip(headers, *grid.rows, strict=True)]
    widths = [_widest(text.split("\n")) for text in texts]
    if sum(widths) <= room:
        return widths
    figures = [
        _widest([row[i] for row in grid.rows]) if right else 0 for i, right in enumerate(numeric)
    ]
    words = [_widest(text.split()) for text in texts]
    for longest in (_LONGEST_WHOLE_WORD, _NARROWEST_COLUMN):
        floors = [
            max(figure, min(word, longest)) for figure, word in zip(figures, words, strict=True)
        ]
        widths = _narrow(widths, floors, room)
    return widths


def _narrow(widths: list[int], floors: list[int], room: int) -> list[int]:
    def capped(cap: int) -> list[int]:
        return [min(width, max(cap, floor)) for width, floor in zip(widths, floors, strict=True)]

    return capped(bisect_right(range(max(widths) + 1), room, key=lambda cap: sum(capped(cap))) - 1)


def _widest(texts: list[str]) -> int:
    return max(map(_cells, texts), default=0)
