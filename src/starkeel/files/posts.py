"""Finding designs and fleets in what a player pastes: a file, or a post with files or share codes in it."""

import re
from pathlib import Path

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.files import codes
from starkeel.files.source import Source, parse

_RULESET_LINE = re.compile(r"^[^\S\n]*ruleset[^\S\n]*=", re.IGNORECASE | re.MULTILINE)
_BLOCK_MARK = re.compile(r"```(?:\w+(?=[ \r]*\n))?|\[/?code(?:=\w+)?\]|</?pre>", re.IGNORECASE)


def sources_in(text: str, label: str, folder: Path | None) -> list[Source]:
    """A file as such; failing that, the files in its code blocks, or the share codes in it."""
    try:
        return files_in(text, label, folder)
    except Unusable as error:
        if not error.file or _RULESET_LINE.search(text):
            raise
        if codes.holds_code(text):
            return [Source(label, "", data) for data in codes.decode_all(text)]
        if "ruleset" in text.lower():
            raise
    raise Unusable(f"{label} holds no design: it has neither a share code nor a ruleset line")


def files_in(text: str, label: str, folder: Path | None) -> list[Source]:
    """A file as such; failing that, the files in its code blocks."""
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    if not text.strip():
        raise Unusable(f"{label} is empty")
    try:
        return [parse(text, label, folder)]
    except Unusable:
        if not (blocks := files_in_blocks(text, _RULESET_LINE)):
            raise
    return [parse(block, label, folder) for block in blocks]


def file_in(text: str, label: str, folder: Path | None) -> Source:
    first, *others = files_in(text, label, folder)
    if others:
        raise Unusable(f"{label} holds several files: keep the one that is meant")
    return first


def around_file(text: str) -> tuple[str, Source, str]:
    """The one file in a text, between whatever stands above and below its code block."""
    try:
        return "", parse(text, ""), ""
    except Unusable:
        if len(spans := _blocks(text, _RULESET_LINE)) != 1:
            raise
    start, stop = spans[0]
    return text[:start], parse(text[start:stop], ""), text[stop:]


def files_in_blocks(text: str, sign: re.Pattern[str]) -> list[str]:
    """The code blocks that bear the sign of a file.

    Each has an empty line for every line of the post above it, so that messages give the post's line numbers.
    """
    return ["\n" * text.count("\n", 0, start) + text[start:stop] for start, stop in _blocks(text, sign)]


def _blocks(text: str, sign: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where each starts and stops. One that is never closed runs to the end."""
    marks = list(_BLOCK_MARK.finditer(text))
    starts, stops = [mark.end() for mark in marks[::2]], [mark.start() for mark in marks[1::2]] + [len(text)]
    spans = [(start, stop) for start, stop in zip(starts, stops, strict=False) if sign.search(text[start:stop])]
    limits.at_most(limits.POSTED, len(spans), "designs and fleets in one post")
    return spans
