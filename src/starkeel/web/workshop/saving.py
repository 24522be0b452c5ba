"""Saving a game, so that the designs and fleets that were made for it go on working."""

import contextlib
from pathlib import Path

from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.files.no_code import no_code_text
from starkeel.files.saving import check_loadable, side_data, write_anew, write_file
from starkeel.files.toml.source import parse, read_text
from starkeel.nocode.ruleset import NoCodeRuleset, ruleset_from
from starkeel.rulesets import ruleset_names
from starkeel.web.drafts import Draft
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

    # Find all that no longer read before changing any, as a fleet reads through its designs.
    unreadable = [path for path in sides if not _read(context, path)]
    with workspace.writing:
        for path in unreadable:
            write_file(path, check_loadable(write_anew(read_text(path), side_data(sides[path]))))
    return [workspace.name_of(path) for path in unreadable]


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
