"""TOML as players' devices write it.

`tomllib` alone says what a text means. The functions here only rewrite a text for it, and keep the
line numbers.
"""

import re

from starkeel.core.text.words import coordinates

_ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff"
_CURLY = "“”„"
_LETTERS = rf"""[^\s{_ODD_SPACES}{_CURLY}"'#=,\[\]{{}}]+"""
_COMMENT = r"#[^\r\n]*"
# A string with no closing quote takes the rest of its line, line break and all, and is left for
# tomllib to refuse.
_STRING = "|".join(
    [
        r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+["\n]?',
        r"'[^'\n]*['\n]?",
    ]
)
_CURLY_STRING = (
    rf'[{_CURLY}](?P<inside>[^{_CURLY}"\n]*+)'
    rf'(?:(?P<closed>[{_CURLY}"])(?P<remark>[ \t]*+{_COMMENT})?)?'
)
_QUOTE = re.compile(f'[{_CURLY}"]')
_FREE_TEXT = re.compile(f"{_COMMENT}|{_STRING}|{_CURLY_STRING}", re.DOTALL)
_FLAG = rf"(?P<flag>=[ \t{_ODD_SPACES}]*+(?i:true|false)\b)"
_PLACE = r"(?P<place>\([-+−–0-9, \u00a0]{3,40}\))"
_ODDITY = re.compile(
    rf"{_FREE_TEXT.pattern}|{_FLAG}|{_PLACE}|(?P<space>[{_ODD_SPACES}])", re.DOTALL
)
_ODD_SPACE = re.compile(f"[{_ODD_SPACES}]")
_TOKEN = re.compile(rf"{_COMMENT}|{_STRING}|{_LETTERS}(?: {_LETTERS})*|[ \t]+|.", re.DOTALL)


def plain_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def comments(text: str) -> list[str]:
    found = _FREE_TEXT.finditer(straighten_quotes(plain_lines(text)))
    return [each[0].rstrip() for each in found if each[0][0] == "#"]


def without_free_text(text: str) -> str:
    """With one letter in place of each string and comment."""
    return _FREE_TEXT.sub("x", text)


def straighten_quotes(text: str) -> str:
    """Undo what phones, word processors and forums do: curly quotes, no-break spaces, a capital on
    True.

    A place that is copied from a report, such as (-46, -2), becomes a list.
    """
    return _ODDITY.sub(_straight, text)


def _straight(found: re.Match[str]) -> str:
    if found["place"]:
        return f"[{', '.join(coordinates(found[0]))}]"
    if found["flag"] or found["space"]:
        return _ODD_SPACE.sub(" ", found[0]).lower()
    remark = found["remark"] or ""
    if found["closed"] and not _may_be_more_text(remark):
        return f'"{found["inside"]}"{remark}'
    return found[0]


def _may_be_more_text(remark: str) -> bool:
    """What looks like a comment after a closing quote may be the rest of the text, as in “The “#1”
    Ship”.
    """
    quotes = _QUOTE.findall(remark)
    if not quotes:
        return False
    return remark.startswith("#") or (len(quotes) % 2 == 1 and quotes[-1] in _CURLY)


def one_line_tables(text: str) -> str:
    """TOML 1.1 lets a { table } span lines and end in a comma. Before Python 3.15, `tomllib` does
    not.
    """
    if "{" not in text:
        return text
    kept: list[str] = []
    brackets: list[str] = []
    breaks = 0
    for token in tokens(text):
        in_table = brackets[-1:] == ["{"]
        if in_table and (token == "\n" or token[0] == "#"):
            breaks += token == "\n"
            token = " "
        elif in_table and token == "}":
            while kept[-1].isspace():
                kept.pop()
            kept[-1] = kept[-1].removesuffix(",")
        kept.append(token)
        if token in ("[", "{"):
            brackets.append(token)
        elif token in ("]", "}") and brackets:
            brackets.pop()
        if breaks and brackets[-1:] != ["{"]:
            kept.append("\n" * breaks)
            breaks = 0
    return "".join(kept)
