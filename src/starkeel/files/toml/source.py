"""Reading a TOML file, and saying on which line something in it went wrong."""

import contextlib
import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.decoding import text_of
from starkeel.core.text.words import fold
from starkeel.files.toml import syntax
from starkeel.files.toml.line_numbers import line_of

# tomllib takes quadratic time and memory over a key such as a.a.a.a
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){12}"""
)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")

# Common slips: a pattern for tomllib's reason, one for the line with ‸ where it stopped, and what
# to say instead.
_SLIPS = (
    ("", '‸[‘’«»“”„]|"[^"“„]*”[^"]*"?‸', 'Put straight quotes (") around text.'),
    (
        r"Illegal character '\\n'|Unterminated string|Expected \"'",
        "",
        'A closing quote (") is missing.',
    ),
    ("Unescaped|Invalid hex|Escaped character", "", "Write / in place of \\."),
    ("Cannot|Duplicate", "", "This is given twice."),
    ("", r"‸[−–—]\d", "Write a minus sign as -."),
    ("", "^‸```", "Take out the lines of ``` marks."),
    ("", "^‸>", "Take the quote marks (>) off the lines."),
    ("Expected '='", "‸:", "Write = after a key, not a colon."),
    ("Expected '='", r"\w +‸\w[\w -]*=", "A key with spaces needs quotes, or underscores."),
    (
        "Expected '='",
        "",
        "Write key = value, or start a remark with #. In a post, put the file between ``` marks.",
    ),
    ("Expected ']'", "", 'A name with spaces needs quotes, as in [parts."Siege Lance"].'),
    ("", r"=\s*[+-]?\d+ ?‸(,?\d|[a-zA-Z%]+\s*([#,}]|$))", "Write a number in plain digits."),
    ("", r"=\s*\d* ?‸[^\W\d]", "Text needs quotes."),
    ("", r'"‸\w', 'Write a quote inside text as \\".'),
    ("", r"=\s*‸[#,}]|=\s*‸$", "Give a value on the same line as its =."),
    ("Invalid value", r"‸[^\W\d]", "Text needs quotes, and a list ends with ]."),
    ("Invalid value", "‸$", "End the list with ]."),
    ("Unclosed array", "", "Put a comma between the entries of a list, and end it with ]."),
    (
        "Unclosed inline table|Invalid initial character",
        "",
        "Put a comma between keys, and end the table with }.",
    ),
    (
        "Expected newline",
        "",
        "Put one value on a line, with no comma after it. Start a remark with #.",
    ),
)


@dataclass(frozen=True)
class Source:
    """`folder` is where the paths that it names start from. With None it may name no files at
    all.
    """

    label: str
    text: str
    data: dict[str, Any]
    folder: Path | None = None

    @contextlib.contextmanager
    def located(self) -> Iterator[None]:
        """Give this file and the line to whatever proves unusable in the block."""
        try:
            yield
        except Unusable as error:
            if not error.file:
                error.file = self.label
                error.line = line_of(self.text, error.path)
            raise


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, most), str(path))


def read_bytes(path: Path, most: int) -> bytes:
    raw = b""
    try:
        with path.open("rb") as file:
            # In pieces, because one read of `most` would set aside that much memory for any file.
            while len(raw) <= most and (piece := file.read(max(len(raw), 65_536))):
                raw += piece
    except (OSError, ValueError) as error:
        hint = _namesake(path) if isinstance(error, FileNotFoundError) else ""
        raise Unusable(
            f"cannot read {path}: {getattr(error, 'strerror', None) or error}{hint}"
        ) from None
    check_size(raw, str(path), most)
    return raw


def _namesake(path: Path) -> str:
    """Editors add .txt to a name, people leave .toml off, and only some systems mind letter
    case.
    """
    stem = fold(path.name.partition(".")[0])
    files = sorted(
        file.name
        for file in path.parent.glob("*.toml*")
        if fold(file.name.partition(".")[0]) == stem
    )
    return f". Did you mean {files[0]}?" if files else ""


def check_size(raw: bytes, label: str, most: int) -> None:
    if len(raw) > most:
        raise Unusable(f"{label} is over the limit of {most // 1_000_000} MB")


def decode(raw: bytes, label: str, most: int = limits.FILE_BYTES) -> str:
    check_size(raw, label, most)
    return text_of(raw, label)


def read_source(path: Path) -> Source:
    return parse(read_text(path), str(path), path.parent)


def parse(text: str, label: str, folder: Path | None = None) -> Source:
    """The Source's text has plain line ends and, if it could not be read as typed, straight quotes
    and spaces.
    """
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    typed = syntax.plain_lines(text)
    try:
        return Source(label, typed, _data(typed, label), folder)
    except Unusable:
        straight = syntax.straighten_quotes(typed)
        forgiven = syntax.one_line_tables(straight)
        if forgiven == typed:
            raise
    return Source(label, straight, _data(forgiven, label), folder)


def _data(text: str, label: str) -> dict[str, Any]:
    error = Unusable("this has a key, a number or a nest of brackets that is far too long")
    if not (_ENDLESS_KEY.search(text) and _ENDLESS_KEY.search(syntax.without_free_text(text))):
        try:
            data = tomllib.loads(text)
            json.dumps(data, default=str)  # fails on whatever a message could not quote
            return data
        except tomllib.TOMLDecodeError as fault:
            error = _explained(str(fault), text)
        except (RecursionError, ValueError):
            pass
    error.file = label
    raise error


def _explained(fault: str, text: str) -> Unusable:
    reason, number, column, _ = _PLACE.split(fault)
    lines = text.split("\n") if number else text.rstrip().split("\n")
    line = lines[int(number) - 1] if number else lines[-1]
    stop = int(column) - 1 if column else len(line)
    marked = f"{line[:stop][-80:]}‸{line[stop:][:80]}"
    advice = (
        words for why, where, words in _SLIPS if re.match(why, reason) and re.search(where, marked)
    )
    error = Unusable(f"this is not valid TOML. {next(advice, reason[: limits.NAME_LENGTH] + '.')}")
    error.line = int(number or len(lines))
    return error
