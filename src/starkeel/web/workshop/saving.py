"""Saving a game, so that the designs and fleets that were made for it go on working."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.no_code import no_code_text
from starkeel.files.saving import check_loadable, side_data, write_anew, write_file
from starkeel.files.toml.source import Source, parse, read_text
from starkeel.nocode.ruleset import NoCodeRuleset, ruleset_from
from starkeel.rulesets import ruleset_names
from starkeel.web.drafts import Draft, revise
from starkeel.web.handling.context import RequestContext
from starkeel.web.workshop.form import without_unused
from starkeel.web.workspace.library import DESIGN, FLEET, Library
from starkeel.web.workspace.saved_rules import id_from, unused_id


def game_in(context: RequestContext, draft: Draft) -> NoCodeRuleset:
    """The game that the form describes. A saved one keeps its id, as designs name it by that."""
    saved = context.site.saved_rules.system_in(draft.file)
    wanted = draft.typed.get("id") or id_from(str(draft.typed.get("title", "")))
    return ruleset_from({**without_unused(draft.typed), "id": saved.id if saved else wanted})


def save_game(context: RequestContext, draft: Draft, *, anew: bool) -> list[str]:
    """Returns the files that keep the earlier rules, since they cannot be read under the new."""
    workspace = context.workspace
    saved_rules = context.site.saved_rules
    earlier = None if anew else saved_rules.system_in(draft.file)
    data = game_in(context, draft).data
    if not earlier:
        wanted = id_from(data["title"]) if anew and draft.file else data["id"]
        data = {**data, "id": unused_id(wanted, ruleset_names())}
    text = draft.revised_text(workspace, data, _data_in) or no_code_text(data)

    sides = _sides_of(context, earlier) if earlier else {}
    if anew:
        draft.save_as(workspace, data["id"], text)
    else:
        draft.save(workspace, text)
    saved_rules.refresh()

    with workspace.writing:
        new_names = _new_names(earlier.data, data) if earlier else {}
        for path, side in sides.items():
            if new_names and isinstance(side, Design):
                _follow_new_names(context, path, new_names)

        # Find all that no longer read before changing any, as a fleet reads through its designs.
        unreadable = [path for path in sides if not _read(context, path)]
        for path in unreadable:
            write_file(path, check_loadable(write_anew(read_text(path), side_data(sides[path]))))
    return [workspace.name_of(path) for path in unreadable]


def _new_names(before: Values, after: Values) -> dict[tuple[str, str], str]:
    """By section and old name, the hulls and parts of which nothing but the name has changed."""
    new_names = {}
    for section in ("hulls", "parts"):
        old_rows = {row["name"]: row for row in before.get(section, ())}
        new_rows = {row["name"]: row for row in after.get(section, ())}
        for old in old_rows.keys() - new_rows.keys():
            for new, row in new_rows.items():
                if new not in old_rows and row == old_rows[old] | {"name": new}:
                    new_names[section, old] = new
    return new_names


def _follow_new_names(
    context: RequestContext, path: Path, new_names: Mapping[tuple[str, str], str]
) -> None:
    """Change a design's file, if that is enough for it to be read again."""

    def renamed(section: str, value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(section, line) for line in value]
        if isinstance(value, dict) and "part" in value:
            return value | {"part": renamed(section, value["part"])}
        return new_names.get((section, str(value)), value)

    with contextlib.suppress(Unusable):  # it will keep the earlier rules instead
        text = read_text(path)
        data = parse(text, "").data
        for key, section in (("hull", "hulls"), ("parts", "parts")):
            if key in data:
                data = data | {key: renamed(section, data[key])}
        loader = Library(context.workspace, path.parent).loader()
        loader.read(Source("", "", data, path.parent))
        changed = revise(text, data, lambda text: parse(text, "").data)
        if changed != text:
            write_file(path, check_loadable(changed))


def _data_in(text: str) -> Values:
    return ruleset_from(parse(text, "").data).data


def _sides_of(context: RequestContext, system: NoCodeRuleset) -> dict[Path, Design | Fleet]:
    """The workspace's designs and fleets that are under these rules."""
    sides = {}
    for item in context.library.files:
        if item.system is system and item.kind in (DESIGN, FLEET):
            path = context.workspace.path(item.reference)
            if side := _read(context, path):
                sides[path] = side
    return sides


def _read(context: RequestContext, path: Path) -> Design | Fleet | None:
    with contextlib.suppress(Unusable):
        return Library(context.workspace, path.parent).loader().side(path)
    return None
