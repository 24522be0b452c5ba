"""A TOML file, and the line on which something in it went wrong."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from starkeel.core import limits
from starkeel.core.errors import Unusable

_MARKER = 7_130_592_846_017_355_291


@dataclass(frozen=True)
class Source:
    """`folder` is where the paths that it names start from. With None it may name no files at all."""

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
                error.file, error.line = self.label, _line_of(self.text, error.path)
            raise


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(limits.FILE_BYTES + 1), str(path))
    except (OSError, ValueError) as error:
        raise Unusable(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def decoded(raw: bytes, label: str) -> str:
    if len(raw) > limits.FILE_BYTES:
        raise Unusable(f"{label} is over the limit of 1 MB")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unusable(f"{label} is not UTF-8 text: save it again with the encoding UTF-8") from None


def read_source(path: Path) -> Source:
    return parse(read_text(path), str(path), path.parent)


def parse(text: str, label: str, folder: Path | None = None) -> Source:
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        return Source(label, text, tomlkit.parse(text).unwrap(), folder)
    except (TOMLKitError, RecursionError, ValueError) as fault:
        line = fault.line if isinstance(fault, ParseError) else 0
        reason = re.sub(r" at line \d+ col \d+$", "", str(fault))[: limits.NAME_LENGTH]
        error = Unusable(f"this is not valid TOML: {reason}.{_hint(text.splitlines()[max(0, line - 1) : line])}")
        error.file, error.line = label, line
        raise error from None


def _hint(lines: Sequence[str]) -> str:
    line = "".join(lines)
    if re.search("[“”‘’]", line):
        return ' Use straight quotes ("), not curly ones.'
    if "\N{NO-BREAK SPACE}" in line:
        return " The line has a no-break space: type its spaces again."
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", line):
        return " Write true and false in small letters."
    if re.search(r"(^|[{,])\s*[\w-]+ +[\w -]*\w\s*=", line):
        return " A key with spaces needs quotes, or underscores."
    return " Text needs quotes." if re.search(r"=\s*(?!true|false)\d*\s*[^\W\d]", line) else ""


def _line_of(text: str, path: Sequence[str | int]) -> int:
    """The parser keeps no positions, but it keeps the layout: so put a marker in the place, and look for it."""
    holder, key, item = None, None, tomlkit.parse(text)
    document: Any = item
    for step in path:
        if not (isinstance(item, dict) and step in item) and not (isinstance(item, list) and isinstance(step, int)):
            break
        holder, key, item = item, step, item[step]  # type: ignore[index]
    above = 0
    while isinstance(item, dict | list) and item and not _is_inline(item):  # a [table]: find its first key
        key = next(iter(item)) if isinstance(item, dict) else 0
        holder, item, above = item, item[key], 1
    if holder is None or (isinstance(item, dict) and not _is_inline(item)) or (holder is document and above):
        return 0
    holder[key] = _MARKER  # type: ignore[index]
    lines = document.as_string().partition(str(_MARKER))[0].split("\n")
    headers = [number for number, line in enumerate(lines, 1) if line.lstrip().startswith("[")]
    return headers[-1] if above and headers else len(lines)


def _is_inline(item: object) -> bool:
    return isinstance(item, tomlkit.items.Array | tomlkit.items.InlineTable)
