"""TOML as players' devices write it, and the lines on which its values stand.

`tomllib` alone says what a text means. The functions here only rewrite a text for it, and keep the line numbers.
"""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

_ODD_SPACES = "\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff"
_CURLY = "“”„"
_LETTERS = rf"""[^\s{_ODD_SPACES}{_CURLY}"'#=,\[\]{{}}]+"""
# A string with no closing quote takes the rest of its line, line break and all, and is left for tomllib to refuse.
_TOKEN = re.compile(
    "|".join(
        [
            r"#[^\n]*",
            r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
            r"'''(?:[^']|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]|\\.)*+["\n]?',
            r"'[^'\n]*['\n]?",
            rf'[{_CURLY}][^{_CURLY}"\n]*[{_CURLY}"]?',
            rf"{_LETTERS}(?: {_LETTERS})*",
            r"[ \t]+|.",
        ]
    ),
    re.DOTALL,
)
_ODD_SPACE = re.compile(f"[{_ODD_SPACES}]")
_LINE_KEY = r'"\u0000"'


def comments(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] == "#"]


def straightened(text: str) -> str:
    """Undo what phones, word processors and forums do: curly quotes, no-break spaces, and a capital on True."""
    kept, previous = [], ""
    for token in _TOKEN.findall(text):
        if len(token) > 1 and token[0] in _CURLY and token[-1] in _CURLY + '"':
            token = f'"{token[1:-1]}"'
        elif previous == "=" and token.lower() in ("true", "false"):
            token = token.lower()
        elif _ODD_SPACE.fullmatch(token):
            token = " "
        kept.append(token)
        previous = previous if token.isspace() else token
    return "".join(kept)


def one_line_tables(text: str) -> str:
    """TOML 1.1 lets a { table } span lines and end in a comma. Before Python 3.15, `tomllib` does not."""
    kept, brackets, breaks = list[str](), list[str](), 0
    for token in _TOKEN.findall(text):
        in_table = brackets[-1:] == ["{"]
        if in_table and (token == "\n" or token[0] == "#"):
            breaks += token == "\n"
            token = " "
        elif in_table and token == "}":
            while kept[-1].isspace():
                kept.pop()
            kept[-1] = kept[-1].removesuffix(",")
        kept.append(token)
        _follow(brackets, token)
        if breaks and brackets[-1:] != ["{"]:
            kept.append("\n" * breaks)
            breaks = 0
    return "".join(kept)


def _follow(brackets: list[str], token: str) -> None:
    """Keep the list of the brackets that are open."""
    if token in ("[", "{"):
        brackets.append(token)
    elif token in ("]", "}") and brackets:
        brackets.pop()


def line_of(text: str, path: Sequence[str | int]) -> int:
    """The line of the value under these keys and positions, or of the nearest that holds it; 0 for the whole text."""
    if not path:
        return 0
    whole = tomllib.loads(one_line_tables(_numbered(text)))
    found: Any = whole
    for step in path:
        if isinstance(found, list):
            entries = found[1:] if isinstance(found[0], int) else found  # [[tables]] have no number of their own
            found = {"": found[0]} | dict(enumerate(entries))
        if not isinstance(found, dict) or step not in found:
            break
        found = found[step]
    if found is whole:
        return 0
    while not isinstance(found, int):
        found = found[0] if isinstance(found, list) else next(iter(found.values()))
    return found


def _numbered(text: str) -> str:
    """Valid TOML with each value replaced by its line number. Each list and table begins with its own."""
    kept, brackets, line, previous, in_header = [], list[str](), 1, "", False
    for token in _TOKEN.findall(text + "\n"):
        is_blank = token.isspace() or token[0] == "#"
        is_value = not in_header and not is_blank and (previous == "=" or brackets[-1:] == ["["])
        if is_value and token not in (",", "]"):
            kept.append({"[": f"[{line},", "{": f"{{{_LINE_KEY}={line},"}.get(token, str(line)))
        elif in_header and token == "\n":
            kept.append(f"\n{_LINE_KEY}={line}\n")
            in_header = False
        else:
            kept.append(token)
            in_header |= token == "["
        _follow(brackets, token)
        line += token.count("\n")
        previous = previous if is_blank else token
    return "".join(kept)
