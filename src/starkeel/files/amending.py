"""Changing a file only where its data has changed, so that the player's comments and spelling
stay.
"""

from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, TypeGuard

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.exceptions import TOMLKitError

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values, typed_key
from starkeel.files.posts.reading import around_file
from starkeel.files.toml.syntax import comments
from starkeel.files.toml.writing import inline, spread


def amend(text: str, before: Values, after: Values) -> str:
    """A file's text, which says `before` in its own spelling, changed only where `after`
    differs.
    """
    if before == after:
        return text
    above, file, below = around_file(text)
    try:
        # Or a last comment swallows what is added
        document = tomlkit.parse(file.text.removesuffix("\n") + "\n")
        _amend_table(document, before, after)
    except (TOMLKitError, LookupError) as error:
        raise Unusable(f"the file cannot be changed as it is laid out: {error}") from None
    changed = _with_comments_of(file.text, document.as_string())
    if not file.text.endswith("\n"):
        changed = changed.removesuffix("\n")
    return above + changed.replace("\n", "\r\n" if "\r\n" in text else "\n") + below


def _with_comments_of(old: str, new: str) -> str:
    """Comments that went with their lines are put at the foot."""
    lost = Counter(comments(old)) - Counter(comments(new))
    return "\n".join([new.removesuffix("\n"), *lost.elements(), ""]) if lost else new


def _amend_table(table: Any, before: Values, after: Values) -> None:
    for key in {**before, **after}:
        typed = typed_key(table, key) or key
        old = before.get(key)
        new = after.get(key)
        item = table.get(typed)
        if old == new:
            continue
        if new is None:
            table.pop(typed, None)
        elif isinstance(item, list) and _are_lines(old) and _are_lines(new):
            _amend_lines(item, old, new)
        elif isinstance(old, Mapping) and isinstance(new, Mapping) and _can_amend(item, old, new):
            _amend_table(item, old, new)
        else:
            table[typed] = tomlkit.value(spread(new))


def _are_lines(value: Any) -> TypeGuard[list[Values]]:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(each, Mapping) and each for each in value)
    )


def _can_amend(item: Any, before: Values, after: Values) -> bool:
    """Is it a [table] that can be changed key by key? If not, it is replaced whole."""
    if not isinstance(item, Mapping) or isinstance(item, tomlkit.items.InlineTable):
        return False
    if isinstance(item, OutOfOrderTableProxy) and before.keys() - after.keys():
        return False  # tomlkit loses its place when it takes keys from a scattered table
    return all(typed_key(item, key) for key in before)  # a file may go by aliases


def _amend_lines(lines: Any, before: list[Values], after: list[Values]) -> None:
    """Keep the lines that stay, with their comments. A line is known by its first value, such as
    its part.
    """

    def written(line: Values) -> Any:
        return tomlkit.value(inline(line)) if isinstance(lines, tomlkit.items.Array) else line

    old = [_first_value(line) for line in before]
    new = [_first_value(line) for line in after]
    for kind, start, stop, new_start, new_stop in reversed(
        SequenceMatcher(None, old, new, False).get_opcodes()
    ):
        if kind == "equal":
            for index, line in zip(range(start, stop), after[new_start:new_stop], strict=True):
                if _can_amend(lines[index], before[index], line):
                    _amend_table(lines[index], before[index], line)
                elif line != before[index]:
                    lines[index] = written(line)
        else:
            for index in reversed(range(start, stop)):
                del lines[index]
            for line in reversed(after[new_start:new_stop]):
                lines.insert(start, written(line))


def _first_value(line: Values) -> str:
    """What a line is known by, such as the name of its part."""
    return repr(next(iter(line.values())))
