"""What a spreadsheet does to the text that is typed into it, and how to get the text back."""

import enum
import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

from starkeel.core.errors import Unusable
from starkeel.core.text.words import fold, join_words, quoted

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_IN_FULL = "january|february|march|april|june|july|august|sept(?:ember)?|october|november|december"
MONTH = f"(?:{'|'.join(MONTHS)}|{_IN_FULL})"
DATE_IN_WORDS = rf"(?:{MONTH}[\s./-]*\d+|\d+[\s./-]*{MONTH})(?:[\s,./-]+\d+)?"
DATE = re.compile(rf"{DATE_IN_WORDS}|\d+[./-]\d+(?:[./-]\d+)?", re.IGNORECASE | re.ASCII)
TOTALS = r"(?:(?:grand|sub)[ \-]?)?totals?:?|sum:?"
ERRORS = r"\#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|N/A|ERROR!)"
NOT_TEXT = re.compile(  # such a cell is kept as it is only after an apostrophe
    rf"""'*\s*(
        [=+\-@＝＋－＠]  # a formula
        | (?![1-9]\d{{0,10}}\Z) [.($€£]?\d[\d\s.,:/%()e+-]*([ap]m)?\Z  # 007, 1E5 or 3/4
        | (?<=')\d+\Z  # a plain number needs no apostrophe, but may be given one
        | ({DATE_IN_WORDS} | true | false | {ERRORS} | {TOTALS})\Z
    )""",
    re.IGNORECASE | re.VERBOSE,
)
KEEP_AS_TEXT = "Type it again with an apostrophe before it, as in 'Sept 5."


class CellType(enum.Enum):
    """What a cell holds. The value is how a message says so."""

    TEXT = "text"
    MARKED = "text after an apostrophe"
    DIGITS = "a whole number"
    NUMBER = "a number"  # whose spelling is lost, such as 1.10 or 1E5
    DATE = "a date"
    LIKE_DATE = "what looks like a date"  # CSV does not say which it is
    FLAG = "a true-or-false flag"
    ERROR = "a formula's error"
    FORMULA = "a formula that was never worked out"
    MERGED = "a number that is merged over several rows"


UNUSABLE = {  # and what mends each
    CellType.ERROR: "Mend the formula or, if text was meant, type it with an apostrophe before it.",
    CellType.FORMULA: "Open the workbook in a spreadsheet program and save it again.",
    CellType.MERGED: "Unmerge the cells, and give each row its own number.",
}


class SavedCell(NamedTuple):
    """A cell as a file holds it."""

    text: str
    kind: CellType = CellType.TEXT


BLANK = SavedCell("")


def text_cell(text: str) -> SavedCell:
    """Text, without any apostrophe that only marks it as such."""
    if text.startswith("'") and NOT_TEXT.match(text):
        return SavedCell(text[1:], CellType.MARKED)
    return SavedCell(text)


class KnownNames:
    """The names that a column may refer to. With `may_add`, it may also give a new one."""

    def __init__(self, names: Iterable[str], *, may_add: bool = False) -> None:
        self.names = list(names)
        self.may_add = may_add

    @cached_property
    def folded(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}

    @cached_property
    def _by_value(self) -> dict[Hashable, set[str]]:
        index: dict[Hashable, set[str]] = {}
        for name in self.names:
            for value in _values(name):
                index.setdefault(value, set()).add(name)
        return index

    def originals_of(self, text: str) -> list[str]:
        """Those that a spreadsheet would have made into this number or date."""
        # To a date that is typed without a year, a spreadsheet adds the present one.
        values = _values(text) | {(month, day, None) for month, day, _ in _dates(text)}
        return sorted({name for value in values for name in self._by_value.get(value, ())})


def _values(text: str) -> set[Hashable]:
    """All that a spreadsheet could take some text for."""
    values: set[Hashable] = set(_dates(text))
    if re.fullmatch(r"\d+(\.\d+)?(e\+?\d+)?", text, re.IGNORECASE):
        values.add(float(text))
    return values


def _dates(text: str) -> set[tuple[int, int, int | None]]:
    """Each month, day and year that some text could mean."""
    if len(text) > 30 or not DATE.fullmatch(text):
        return set()
    parts = re.findall(r"[^\W\d]+|\d+", text.casefold())
    numbers = [int(part) for part in parts if part.isdigit()]
    if len(parts) == 3 and len(numbers) == 3 and len(parts[0]) == 4:
        return {(numbers[1], numbers[2], numbers[0])}
    year = numbers.pop() if len(parts) == 3 else None
    months = [MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in MONTHS]
    if months:
        return {(months[0], numbers[0], year)}
    return {(numbers[0], numbers[-1], year), (numbers[-1], numbers[0], year)}


def figure_in(cell: SavedCell) -> str:
    """What was typed into a column of numbers or flags."""
    if cell.kind in UNUSABLE:
        raise Unusable(f"{_describe(cell)}. {UNUSABLE[cell.kind]}")
    if cell.kind is CellType.DATE:
        raise Unusable(f"{_describe(cell)}. Format the cell as a number, and type it again.")
    return cell.text


def text_in(cell: SavedCell, known: KnownNames | None) -> str:
    """What was typed into a column of text, if that is certain. A column of names has `known`."""
    if cell.kind in UNUSABLE:
        raise Unusable(f"{_describe(cell)}. {UNUSABLE[cell.kind]}")
    if cell.kind in (CellType.TEXT, CellType.MARKED):
        return cell.text
    if known is None:
        if cell.kind in (CellType.DIGITS, CellType.LIKE_DATE):
            return cell.text
        raise _altered_text_error(cell, [])

    if fold(cell.text) in known.folded:
        return known.folded[fold(cell.text)]
    meant = known.originals_of(cell.text)
    if cell.kind is CellType.DIGITS and not meant:
        return cell.text
    could_be_new = cell.kind is CellType.DIGITS and known.may_add  # a ship 7 may join a ship 007
    if len(meant) == 1 and not could_be_new:
        return meant[0]
    raise _altered_text_error(cell, meant)


def _describe(cell: SavedCell) -> str:
    return f"holds {cell.kind.value} ({cell.text[:60]})"


def _altered_text_error(cell: SavedCell, meant: list[str]) -> Unusable:
    origin = join_words(map(quoted, meant), "or") if meant else "the text that was typed"
    cause = f"which a spreadsheet may have made of {origin}"
    return Unusable(f"{_describe(cell)}, {cause}. {KEEP_AS_TEXT}")
