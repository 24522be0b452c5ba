"""Discord, BBCode and RPoL: posts of limited size, with tables as fixed-width text.

Where a forum has no escape, a zero-width space breaks up text that it would take for markup.
One BBCode serves phpBB, SMF and XenForo: it uses only the tags that all three read alike, which
leaves out [size], and keeps to the shortest of their usual limits, which is XenForo's.
"""

import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

from rich.cells import chop_cells

from starkeel.core.text.document import (
    POST_WIDTH,
    Bullets,
    Code,
    Document,
    Drawing,
    Grid,
    Heading,
    Paragraph,
    Picture,
    WordedBlock,
)
from starkeel.reports.formats import markdown
from starkeel.reports.formats.cleaning import clean_blocks
from starkeel.reports.formats.layout import narrow_table, table
from starkeel.reports.formats.splitting import Limit, MarkedBlock

_TABLE_WIDTH = 72
_MENTION = r"@(?=everyone|here)|<(?=[@#])"
_BRACKET_TAG = (  # RPoL's own, and the usual ones of BBCode
    r"\[(?=/|\*|\w+=|(?:[bisu]|h[1-6r]|t[dhr]|align|attachment|center|code|colou?r|dice|email|flash|font|hide"
    r"|img|language|link|list|ooc|pre|private|quote|roll|secret|size|spoiler|su[bp]|table|url|youtube)\b)"
)
_ANGLE_TAG = r"<(?=[/!?a-z])|&(?=#?\w+;)"
# Each board has tags of its own, so any word in brackets counts. SMF reads [+] and [0] as bullets.
_BOARD_TAG = r"\[(?=[a-z]\w*(?:\]|\s+\w+=)|[@+#0]\])"
_SMILEY = (
    r"[:;](?=[^\s\d/\\])"  # :) ;D :lol:
    r"|(?<![a-z0-9])8(?=-?\))|\?(?=\?\?)|\^(?=-\^)|\b[CO](?=:-\)|0\b|[_.]O)"  # 8) ??? ^-^ O0 o_O
    r"|\((?=[yn]\))"  # XenForo's thumbs
)
_MEMBER = r"(?<!\w)@(?=\S)|(?<![^\n])/(?=me\s)"  # a mention, and SMF's /me


class Forum(NamedTuple):
    limit: Limit
    text: Callable[[str], str]
    fixed_text: Callable[[str], str]
    # The rest are templates, with {} for the content.
    headings: tuple[str, str, str]
    fixed: str
    bullets: str = "{}"
    bullet: str = "• {}"
    indent: str = "  "
    is_narrow: bool = False  # it wraps fixed-width text on a phone, where others scroll it

    def posts(self, document: Document) -> list[str]:
        return self.limit.split([self._mark_up(block) for block in clean_blocks(document)])

    def _mark_up(self, block: WordedBlock) -> MarkedBlock:
        match block:
            case Heading(text, level):
                return MarkedBlock(
                    [text],
                    lambda part: self.headings[level - 1].format(self.text(part)),
                    leads=True,
                )
            case Paragraph(text) | Picture(_, text):
                return MarkedBlock(text.split("\n"), self.text)
            case Bullets(items):
                opening, closing = self.bullets.split("{}")
                return MarkedBlock(items, self._bullet, opening, closing)
            case Grid() if self.is_narrow:
                return self._fixed(*narrow_table(block, POST_WIDTH, "-"))
            case Grid():
                return self._fixed(*table(block, _TABLE_WIDTH, "-"))
            case Code(text) if self.is_narrow:
                return self._narrow_code(text)
            case Drawing(text) | Code(text):
                return self._fixed("", text.split("\n"))

    def _narrow_code(self, code: str) -> MarkedBlock:
        """A seal stays one word, as inline code. A longer code is broken into lines."""
        if code.isalnum():
            return MarkedBlock([code], "`{}`".format)
        return self._fixed("", chop_cells(code.replace("\n", ""), POST_WIDTH))

    def _bullet(self, item: str) -> str:
        return self.bullet.format(self.text(item).replace("\n", "\n" + self.indent))

    def _fixed(self, header: str, rows: list[str]) -> MarkedBlock:
        opening, closing = self.fixed.split("{}")
        repeated = f"{opening}{self.fixed_text(header)}\n"
        if header and rows and self.limit.size(repeated) <= self.limit.most // 2:
            return MarkedBlock(rows, self.fixed_text, repeated, closing)
        return MarkedBlock([header, *rows] if header else rows, self.fixed_text, opening, closing)


def _breaker(*patterns: str) -> Callable[[str], str]:
    return partial(re.compile("|".join(patterns), re.IGNORECASE).sub, "\\g<0>\N{ZERO WIDTH SPACE}")


_no_mentions = _breaker(_MENTION, r"(?<!\w):(?=[a-z]\w*:)")  # nor :emoji:


def _discord_text(text: str) -> str:
    lines = (markdown.INLINE.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))
    return _no_mentions("\n".join(map(markdown.no_opener, lines)))


def _utf16_size(text: str) -> int:
    """Most emoji count as two characters in a browser."""
    return len(text.encode("utf-16-le")) // 2


def _form_size(text: str) -> int:
    """The most a board may count: bytes, with CRLF line ends and its own HTML escapes."""
    return len(escape(text).encode()) + text.count("\n")


_rpol_text = _breaker(_ANGLE_TAG, _BRACKET_TAG)

FORUMS = {
    "discord": Forum(
        Limit(2_000, _utf16_size),
        text=_discord_text,
        fixed_text=_breaker(_MENTION, "`(?=``)"),
        headings=("# {}", "## {}", "### {}"),
        fixed="```\n{}\n```",
        bullet="- {}",
        is_narrow=True,
    ),
    "bbcode": Forum(
        Limit(10_000, _form_size),
        text=_breaker(_BRACKET_TAG, _BOARD_TAG, _SMILEY, _MEMBER),
        fixed_text=_breaker(r"\[(?=/?code\b)"),
        headings=("[b][u]{}[/u][/b]", "[b]{}[/b]", "[i]{}[/i]"),
        fixed="[code]\n{}\n[/code]",
        bullets="[list]\n{}\n[/list]",
        bullet="[*]{}",
        indent="",
    ),
    "rpol": Forum(
        Limit(51_200, _form_size),
        text=_rpol_text,
        fixed_text=_rpol_text,  # RPoL reads tags inside <pre> too
        headings=("<b><u>{}</u></b>", "<b>{}</b>", "<i>{}</i>"),
        fixed="<pre>\n{}\n</pre>",
    ),
}
