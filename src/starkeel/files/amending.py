"""Changing a file only where its data has changed, so that the player's comments and spelling stay."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, TypeGuard

import tomlkit
from tomlkit.exceptions import TOMLKitError

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values, typed_key
from starkeel.files.source import parse
from starkeel.files.writing import inline, spread


def amended(text: str, before: Values, after: Values) -> str:
    """A file's text, which says `before` in its own spelling, changed only where `after` differs."""
    if before == after:
        return text
    try:
        document = tomlkit.parse(parse(text, "").text)
        _amend_table(document, before, after)
    except TOMLKitError as error:
        raise Unusable(f"the file cannot be changed as it is laid out: {error}") from None
    return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")


def _amend_table(table: Any, before: Values, after: Values) -> None:
    for key in {**before, **after}:
        typed, old, new = typed_key(table, key) or key, before.get(key), after.get(key)
        item = table.get(typed)
        if old == new:
            continue
        if new is None:
            table.pop(typed, None)
        elif isinstance(item, list) and _are_lines(old) and _are_lines(new):
            _amend_lines(item, old, new)
        elif _is_section(item) and isinstance(old, Mapping) and isinstance(new, Mapping) and _has_keys(item, old):
            _amend_table(item, old, new)
        else:
            table[typed] = tomlkit.value(spread(new))


def _are_lines(value: Any) -> TypeGuard[list[Values]]:
    return isinstance(value, list) and bool(value) and all(isinstance(each, Mapping) and each for each in value)


def _is_section(item: Any) -> bool:
    return isinstance(item, Mapping) and not isinstance(item, tomlkit.items.InlineTable)


def _has_keys(table: Any, keys: Values) -> bool:
    """A file may go by aliases."""
    return all(typed_key(table, key) for key in keys)


def _amend_lines(lines: Any, before: list[Values], after: list[Values]) -> None:
    """Keep the lines that stay, with their comments. A line is known by its first value, such as its part."""

    def written(line: Values) -> Any:
        return tomlkit.value(inline(line)) if isinstance(lines, tomlkit.items.Array) else line

    old, new = ([repr(next(iter(line.values()))) for line in each] for each in (before, after))
    for kind, start, stop, new_start, new_stop in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
        if kind == "equal":
            for index, line in zip(range(start, stop), after[new_start:new_stop], strict=True):
                if _is_section(lines[index]) and _has_keys(lines[index], before[index]):
                    _amend_table(lines[index], before[index], line)
                elif line != before[index]:
                    lines[index] = written(line)
        else:
            for index in reversed(range(start, stop)):
                del lines[index]
            for line in reversed(after[new_start:new_stop]):
                lines.insert(start, written(line))
