"""The editor of designs, fleets, house rules and empires. The server keeps nothing between
changes.
"""

import contextlib
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import match_name
from starkeel.files import codes
from starkeel.files.amending import amend
from starkeel.files.loading import Loader
from starkeel.files.saving import write_anew
from starkeel.files.toml.source import parse, read_source, read_text
from starkeel.files.toml.writing import to_toml
from starkeel.rulesets import ruleset
from starkeel.web.editors import editor_for, editor_of
from starkeel.web.editors.base import Editor
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.rendering import link
from starkeel.web.stale_pages import stamp
from starkeel.web.workspace.folder import file_name
from starkeel.web.workspace.library import DESIGN, FLEET, Library
from starkeel.web.workspace.sides import full_code

router = Router()


@dataclass
class EditorDraft:
    """What is being edited, and the file that it came from as it then was."""

    editor: Editor
    typed: Values
    file: str = ""
    stamp: str = ""
    saved: bool = False
    refusal: StarkeelError | None = None


def _library_for(context: RequestContext, file: str) -> Library:
    """A file names others by their paths from its own folder."""
    if not file:
        return context.library
    return Library(context.workspace, context.workspace.path(file).parent)


def _draft_of(data: Values, library: Library) -> EditorDraft:
    editor = editor_of(data, library)
    return EditorDraft(editor, editor.form_data(data))


@router.get("/edit", for_anyone=True)
def begin(context: RequestContext, file: str = "", start: str = "") -> Response:
    """Open a file of the workspace, or `start` from an example or a code."""
    if not file:
        return _page(context, _draft_of(_data_in(start), context.library))
    text = read_text(context.workspace.path(file))
    library = _library_for(context, file)
    try:
        source = parse(text, file)
        with source.located():
            draft = _draft_of(source.data, library)
    except Unusable as error:
        # A post or a typed list opens as a new draft, so that saving never writes over its words.
        if not _is_toml(text):
            with contextlib.suppress(Unusable):
                return open_post(context, text, file)
        return context.page("text.html", file=file, text=text, stamp=stamp(text), error=error)
    return _page(context, EditorDraft(draft.editor, draft.typed, file, stamp(text), saved=True))


def _is_toml(text: str) -> bool:
    try:
        parse(text, "")
    except Unusable:
        return False
    return True


def open_post(context: RequestContext, text: str, label: str) -> Response:
    """Go to the editor for the one thing in a text, or to the sheets of several."""
    loader = Loader()
    found = []
    for source in loader.sources_in(text, label, None):
        with source.located():
            draft = _draft_of(source.data, context.library)
            found.append(codes.encode(draft.editor.data(draft.typed)))
    if len(found) > 1:
        return redirect("/sheet", side=found, passed_over=loader.notices)
    return redirect("/edit", start=found[0], passed_over=loader.notices)


def _data_in(start: str) -> Values:
    if codes.holds_code(start):
        return next(iter(codes.decode_all(start)), {})
    system, _, example = start.partition(":")
    examples = ruleset(system).examples
    return read_source(examples[match_name(example, examples, "example")]).data


@router.get("/edit/{system}/{kind}", for_anyone=True)
def begin_blank(context: RequestContext, system: str, kind: str) -> Response:
    editor = editor_for(kind, ruleset(system), context.library)
    return _page(context, EditorDraft(editor, editor.blank()))


@router.post("/edit/{system}/{kind}", for_anyone=True)
def edit(context: RequestContext, system: str, kind: str) -> Response:
    file = context.text("file")
    action = context.text("do")
    draft = EditorDraft(
        editor_for(kind, ruleset(system), _library_for(context, file)),
        context.typed,
        file,
        context.text("stamp"),
    )
    try:
        if action == "unchanged":
            _confirm_saved(context, draft)
        elif action in ("save", "copy"):
            _save(context, draft, anew=action == "copy" or not file)
        elif action in ("sheet", "prove") and draft.editor.kind in (DESIGN, FLEET):
            code = full_code(draft.editor.read(draft.typed))
            return redirect(f"/{action}", side=code, file=file if action == "sheet" else None)
    except StarkeelError as error:
        draft.refusal = error
    return _page(context, draft)


@router.post("/edit/{system}/{kind}/offers", for_anyone=True)
def offers(context: RequestContext, system: str, kind: str) -> Response:
    """The catalogue, which a quick answer leaves out."""
    editor = editor_for(kind, ruleset(system), _library_for(context, context.text("file")))
    return context.page("offers.html", offers=editor.offers(context.typed))


def _is_outdated(context: RequestContext, draft: EditorDraft) -> bool:
    """Does its file now hold something other than what was opened?"""
    if not draft.file:
        return False
    path = context.workspace.path(draft.file)
    return path.exists() and stamp(read_text(path)) != draft.stamp


def _confirm_saved(context: RequestContext, draft: EditorDraft) -> None:
    """The form is as it was saved, but the file may not be."""
    if not draft.file:
        raise Refused("this has not been saved yet")
    context.workspace.check_unchanged(context.workspace.path(draft.file), draft.stamp)
    draft.saved = True


def _save(context: RequestContext, draft: EditorDraft, *, anew: bool) -> None:
    workspace = context.workspace
    editor = draft.editor
    data = editor.data(draft.typed)
    path = workspace.path(draft.file or "new.toml")
    text = to_toml(data)
    if draft.file and path.exists() and not _is_outdated(context, draft):
        text = _revise(editor, read_text(path), data)
    if anew:
        path = workspace.create(
            path.with_name(file_name(data.get("name") or editor.kind, ".toml")), text
        )
    else:
        workspace.replace(path, text, draft.stamp)
    draft.file = workspace.name_of(path)
    draft.stamp = stamp(text)
    draft.saved = True


def _revise(editor: Editor, old: str, data: Values) -> str:
    """The old text, changed only where it differs, so long as that reads back as this data."""

    def data_in(text: str) -> Values:
        return editor.data(editor.form_data(parse(text, "").data))

    with contextlib.suppress(Unusable):  # as when a file that it names has gone
        text = amend(old, data_in(old), data)
        if data_in(text) == data:
            return text
    return write_anew(old, data)


def _page(context: RequestContext, draft: EditorDraft) -> Response:
    editor = draft.editor
    typed = draft.typed
    subject: Any = None
    error: StarkeelError | None = None
    try:
        subject = editor.read(typed)
        editor.check(subject)
    except StarkeelError as fault:
        subject = None
        error = fault
    action = f"/edit/{editor.system.id}/{editor.kind}"
    return context.page(
        "editor.html",
        draft=draft,
        editor=editor,
        subject=subject,
        error=error,
        action=action,
        outdated=draft.refusal and _is_outdated(context, draft),
        url=link("/edit", file=draft.file) if draft.file else "",
        controls=context.controls(editor.fields(typed), typed, error),
        offers=None if context.is_quick else editor.offers(typed),
    )
