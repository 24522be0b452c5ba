"""Which files name another, as a fleet names its designs, and keeping those names true."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import linked_groups
from starkeel.core.text.words import fold
from starkeel.files.posts.reading import file_in
from starkeel.files.saving import check_loadable, write_anew
from starkeel.files.toml.source import read_text
from starkeel.files.toml.writing import inline
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.workspace.folder import Workspace

Slot = tuple[Any, str | int]  # a table and a key, or a list and a position


def _file_slots(table: dict[str, Any]) -> Iterator[Slot]:
    """Each place in a design, fleet or scenario that holds the name of a file."""
    file_keys = ["house_rules", "design", "ships", "sides", "fleet"]
    for name in ruleset_names():
        file_keys += linked_groups(Rules.as_written(ruleset(name)))
    for key, value in table.items():
        if fold(key) not in map(fold, file_keys):
            continue
        slots: list[Slot] = [(table, key)]
        if isinstance(value, list):
            slots = [(value, position) for position in range(len(value))]
        for holder, place in slots:
            if isinstance(holder[place], str):
                yield holder, place
            elif isinstance(holder[place], dict):
                yield from _file_slots(holder[place])


def _slots_naming(target: Path, data: dict[str, Any], folder: Path) -> list[Slot]:
    return [
        (holder, key) for holder, key in _file_slots(data) if _leads_to(target, folder, holder[key])
    ]


def _leads_to(target: Path, folder: Path, reference: str) -> bool:
    path = folder / reference.replace("\\", "/")
    if path.name.casefold() != target.name.casefold():
        return False
    try:
        return os.path.samestat(path.lstat(), target.lstat())
    except (OSError, ValueError):  # it leads nowhere
        return False


def files_naming(workspace: Workspace, target: Path) -> tuple[list[str], list[str]]:
    """The files that name the target, and those that mention it but cannot be read."""
    naming = []
    unreadable = []
    for file in workspace.files(".toml"):
        if file.path == target:
            continue
        text = ""
        try:
            text = read_text(file.path)
            if _may_name(text, target) and _slots_naming(
                target, file_in(text, "", None).data, file.path.parent
            ):
                naming.append(file.name)
        except Unusable:
            if target.name.casefold() in text.casefold():
                unreadable.append(file.name)
    return naming, unreadable


def _may_name(text: str, target: Path) -> bool:
    """A quick look, to save parsing most files. A backslash may be spelling the name in escapes."""
    return target.name.casefold() in text.casefold() or "\\" in text


def with_new_name(text: str, folder: Path, target: Path, new_name: str) -> str:
    """The text of a file in `folder`, naming the target as it will be called. Its comments stay."""
    data = file_in(text, "", None).data
    changed = text
    for holder, key in _slots_naming(target, data, folder):
        old = holder[key]
        holder[key] = re.sub(r"[^/\\]+$", new_name, old)
        for spelling in (inline(old), f"'{old}'", f"“{old}”"):
            changed = changed.replace(spelling, inline(holder[key]))
    with contextlib.suppress(Unusable):
        if file_in(changed, "", None).data == data:
            return check_loadable(changed)
    # The name was spelt in some other way, or is also the whole of a note.
    return check_loadable(write_anew(text, data))
