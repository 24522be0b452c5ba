"""Telling the files in a pasted message from the talk, markup and time stamps around them.

A message may be several posts, copied as their markup or as a forum shows them. A file may be in
code blocks, outside them or both, and may go on from one post to the next.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.text.words import fold, join_first, quoted
from starkeel.files.toml.syntax import without_free_text

MOST_LINES = 50_000

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_OPENING = re.compile(
    r"```+(?:\w+(?=\s*$))?|\[code(?:=[^\]]{1,40})?\]|<pre\b[^>]{0,40}>", re.IGNORECASE
)
_CLOSINGS = {
    "`": re.compile("```+"),
    "[": re.compile(r"(?i)\[/code\]"),
    "<": re.compile("(?i)</pre>"),
}
_ENTITY = re.compile(r"&#?\w{1,8};")
_PAGE_HEAD = re.compile(r"\s*<!doctype html>.*?</head>", re.IGNORECASE | re.DOTALL)
# A line with nothing for a reader: our own line to cut at, or tags alone.
_MARKUP = re.compile(
    r"-+ cut here: post \d+ of \d+ -+|code:( select all| \[select\])?"
    r"|(\s*+(</?(body|main|html)>|\[/?(quote|spoiler|list)\b[^\]]*+\]))*+",
    re.IGNORECASE,
)

# What a chat or forum adds to each post.
_TIME = r"\b\d{1,2}:\d\d\b"
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DATE = rf"\b\d{{1,4}}[./-]\d\d?[./-]\d{{2,4}}\b|\b(?:{_MONTH})\w* \d\d?, \d{{4}}"
_STAMP = re.compile(
    rf"{_TIME}|{_DATE}|\b(?:second|minute|hour|day|moment)s? ago\b|\bjust now\b", re.IGNORECASE
)
_BYLINE = re.compile(  # such as "[7:32 PM] Ann: ", on the post's first line
    rf"""\s*+(?:\[[\d\s,./-]{{0,14}}{_TIME}[^\]]{{0,8}}\] | [\d./]{{6,10}},?[ ]{_TIME}[^-]{{0,8}}-)
    (?:[^:=\#"\[`]{{1,40}}: | \s*<[^>]{{1,40}}>)?""",
    re.VERBOSE,
)

# How a line of TOML begins, right or wrong.
_NAME = r"""(?:[\w-]++(?: [\w-]++){0,4}+|["“„][^"“”]*+["“”]|'[^']*+')"""
_SETTING = re.compile(rf"\s*+{_NAME}(?:\s*+\.\s*+{_NAME})*+\s*+=(?!=)")
_TABLE = re.compile(r"\s*+\[\[?+\s*+[a-zA-Z_]++\s*+(\.|\]\]?+\s*+(#|$))")
_IN_LIST = re.compile(r"""\s*+([\[\]{}"“„']|-?\d++\s*+[,\]])""")
_LONG_QUOTES = re.compile("\"\"\"|'''")
_ASSIGNMENT = re.compile(
    r"""[\w"”] ?= ?(["“\[{(]|-?\d|true|false)|^\W*[\w.]+: *(true|false|["“\[(])""", re.IGNORECASE
)
_LINK_OR_TAG = re.compile(r"https?://\S+|\[\w+[= ][^\]]{0,200}\]|<\w[^>]{0,200}>")


class MessageLine(NamedTuple):
    """A line of a message, or the part of one that is on one side of a code block's mark."""

    number: int
    start: int  # where it is in the message
    stop: int
    text: str
    block: int  # which code block it is in, counted from 1; 0 if none
    is_toml: bool

    @property
    def is_setting(self) -> bool:
        """Is it TOML that says something, unlike a comment?"""
        return self.is_toml and not self.text.lstrip().startswith("#")

    @property
    def is_stamp(self) -> bool:
        """Does it say when a post was sent?"""
        return not self.is_toml and _STAMP.search(self.text) is not None


class _Reader:
    """Goes through a message, and remembers which code block, list and long string are open."""

    def __init__(self) -> None:
        self.blocks = 0
        self.opening = ""  # the first character of the open block's mark
        self.depth = 0
        self.quotes = ""

    def lines(self, text: str) -> Iterator[MessageLine]:
        head = _PAGE_HEAD.match(text)
        for number, whole in enumerate(_LINE.finditer(text), 1):
            start, stop = whole.span(1)
            if start == stop or (head and start < head.end()):
                continue
            byline = None if self.quotes else _BYLINE.match(text, start, stop)
            if byline:
                yield MessageLine(number, start, byline.end(), byline[0], 0, False)
                start = byline.end()
            while mark := self._next_mark(text, start, stop):
                yield from self._line(text, number, start, mark.start())
                self.opening = "" if self.opening else mark[0][0]
                self.blocks += 1 if self.opening else 0
                start = mark.end()
            yield from self._line(text, number, start, stop)

    def _next_mark(self, text: str, start: int, stop: int) -> re.Match[str] | None:
        if self.opening:
            return _CLOSINGS[self.opening].search(text, start, stop)
        mark = _OPENING.search(text, start, stop)
        if mark and self._is_toml(text[start : mark.start()]):
            return None  # it is in a name or a comment
        return mark

    def _is_toml(self, typed: str) -> bool:
        if self.quotes or typed.lstrip().startswith("#") or _SETTING.match(typed):
            return True
        if self.depth and _IN_LIST.match(typed):
            return True
        return bool(_TABLE.match(typed)) and not _MARKUP.fullmatch(typed.strip())

    def _line(self, text: str, number: int, start: int, stop: int) -> Iterator[MessageLine]:
        typed = text[start:stop]
        if self.opening == "<":
            typed = _ENTITY.sub(lambda entity: html.unescape(entity[0]), typed)
        is_toml = self._is_toml(typed)
        if is_toml:
            self._note_what_is_open(typed)
        if typed.strip():
            yield MessageLine(
                number, start, stop, typed, self.blocks if self.opening else 0, is_toml
            )

    def _note_what_is_open(self, typed: str) -> None:
        if self.quotes:
            if self.quotes not in typed:
                return
            typed = typed.partition(self.quotes)[2]
            self.quotes = ""
        bare = without_free_text(typed)
        self.depth = max(
            0, self.depth + bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")
        )
        quotes = _LONG_QUOTES.findall(typed)
        if len(quotes) == 1 and not typed.lstrip().startswith("#"):
            self.quotes = quotes[0]


def lines_of(text: str) -> list[MessageLine]:
    """The lines that are not blank, without the marks of code blocks."""
    limits.at_most(MOST_LINES, max(text.count("\n"), text.count("\r")), "lines in a post")
    return list(_Reader().lines(text))


def is_markup(line: MessageLine) -> bool:
    return not line.is_toml and _MARKUP.fullmatch(line.text.strip()) is not None


def split_files_from_talk(
    lines: Sequence[MessageLine], holds_code: Callable[[str], bool]
) -> tuple[list[MessageLine], list[MessageLine]]:
    """The lines that belong to files, and the talk around them.

    A line that looks like a slip of the pen stays in its file, to be refused there. So does every
    line of a text that shows no sign of being a post.
    """
    is_post = any(line.block or line.is_stamp or is_markup(line) for line in lines)
    is_post = is_post or any(holds_code(line.text) for line in lines if not line.is_toml)
    file_blocks = {line.block for line in lines if line.block and line.is_setting}
    offered = (_SETTING.match(line.text.lstrip("# ")) for line in lines if line.is_toml)
    keys = {_first_word(setting[0]) for setting in offered if setting} - {""}

    kept = []
    talk = []
    for line in lines:
        if (
            line.is_toml
            or line.block in file_blocks
            or not is_post
            or _is_mistyped_toml(line, keys)
        ):
            kept.append(line)
        elif not is_markup(line):
            talk.append(line)
    return kept, talk


def _first_word(typed: str) -> str:
    word = re.match(r"\s*(\w*)", typed)
    return fold(word[1]) if word else ""


def _is_mistyped_toml(line: MessageLine, keys: set[str]) -> bool:
    """Such as `hold: true`, or `hold true` where the template offers `hold`."""
    if _ASSIGNMENT.search(_LINK_OR_TAG.sub("", line.text)) and not line.is_stamp:
        return True
    return (
        not line.is_stamp
        and not line.block
        and len(line.text.split()) <= 3
        and _first_word(line.text) in keys
    )


def files_among(lines: Sequence[MessageLine], heading: re.Pattern[str]) -> list[list[MessageLine]]:
    """The lines of each file. A stretch of lines begins a new one if it repeats a `heading` key."""
    files: list[list[MessageLine]] = []
    seen: set[str] = set()
    for stretch in _stretches(lines):
        matches = [heading.match(line.text) for line in stretch]
        keys = {found[1].lower() for found in matches if found}
        if not files or keys & seen:
            files.append([])
            seen = set()
        files[-1] += stretch
        seen |= keys
    limits.at_most(limits.POSTED, len(files), "files in one post")
    return files


def _stretches(lines: Sequence[MessageLine]) -> Iterator[list[MessageLine]]:
    """Runs of lines that are in the same block, or next to each other outside any."""
    stretch: list[MessageLine] = []
    for line in lines:
        if stretch and (
            line.block != stretch[-1].block
            or (not line.block and line.number > stretch[-1].number + 1)
        ):
            yield stretch
            stretch = []
        stretch.append(line)
    if stretch:
        yield stretch


def as_text(lines: Sequence[MessageLine]) -> str:
    """The lines, each where it is in the message, so that a fault is given the message's line."""
    rows = [""] * lines[-1].number
    for line in lines:
        rows[line.number - 1] += line.text
    return "\n".join(rows) + "\n"


def passed_over(lines: Sequence[MessageLine], label: str) -> list[str]:
    """A sentence that names these lines, if there are any."""
    if not lines:
        return []
    named = [f"line {line.number} ({quoted(line.text.strip())})" for line in lines]
    return [f"Passed over in {label}: {join_first(named, limits.LINES)}."]
