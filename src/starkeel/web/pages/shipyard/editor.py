"""The editor of designs, fleets, house rules and empires. The server keeps nothing between
changes.
"""

import contextlib
from dataclasses import dataclass, replace
from typing import Any

from starlette.responses import Response

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import match_name
from starkeel.files import codes
from starkeel.files.loading import Loader, example_source
from starkeel.files.no_code import RULES_CODE, is_no_code, read_no_code, rules_code
from starkeel.files.scenarios import is_scenario, read_scenario, scenario_code
from starkeel.files.toml.source import parse, read_text
from starkeel.files.toml.writing import to_toml
from starkeel.nocode import CARRIED
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.rulesets import is_known, ruleset
from starkeel.web.drafts import Draft
from starkeel.web.editors import editor_for, editor_of
from starkeel.web.editors.base import Editor
from starkeel.web.forms.reading import change
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.shipyard.visitor_saves import record_of
from starkeel.web.rendering import link
from starkeel.web.stale_pages import stamp
from starkeel.web.workshop.starting import rules_in_code
from starkeel.web.workspace.library import DESIGN, FLEET, Library
from starkeel.web.workspace.sides import full_code

router = Router()


@dataclass(kw_only=True)
class EditorDraft(Draft):
    """A visitor's has no file. Its stamp is the key under which their browser keeps it."""

    editor: Editor
    record: Values | None = None  # for the browser to keep
    replaces: str = ""  # the key of what that takes the place of


def _library_for(context: RequestContext, file: str) -> Library:
    """A file names others by their paths from its own folder."""
    if not file:
        return context.library
    return Library(context.workspace, context.workspace.path(file).parent)


def _draft_of(data: Values, library: Library) -> EditorDraft:
    editor = editor_of(data, library)
    return EditorDraft(editor.form_data(data), editor=editor)


@router.get("/edit", for_anyone=True)
def begin(context: RequestContext, file: str = "", start: str = "", kept: str = "") -> Response:
    """Open a file of the workspace, or `start` from an example or a code, which may be `kept`."""
    if not file:
        data = _data_in(start)
        if is_scenario(data):
            return redirect("/scenario", open=start)
        draft = _draft_of(data, context.library)
        is_kept = bool(kept) and not context.is_referee
        return _page(context, replace(draft, stamp=kept, saved=True) if is_kept else draft)
    text = read_text(context.workspace.path(file))
    library = _library_for(context, file)
    try:
        source = parse(text, file)
        if is_no_code(source.data):
            return redirect("/workshop/edit", file=file)
        if is_scenario(source.data):
            read_scenario(library.loader(), replace(source, folder=library.folder))
            return redirect("/scenario", open=file)
        with source.located():
            draft = _draft_of(source.data, library)
    except Unusable as error:
        # A post or a typed list opens as a new draft, so that saving never writes over its words.
        if not _is_toml(text):
            with contextlib.suppress(Unusable):
                return open_post(context, text, file)
        return context.page(
            "shipyard/text.html", file=file, text=text, stamp=stamp(text), error=error
        )
    return _page(context, replace(draft, file=file, stamp=stamp(text), saved=True))


def _is_toml(text: str) -> bool:
    try:
        parse(text, "")
    except Unusable:
        return False
    return True


def open_post(context: RequestContext, text: str, label: str) -> Response:
    """Go to the page of the one thing in a text, or to the sheets of several."""
    is_game_file = _is_toml(text) and is_no_code(parse(text, label).data)
    if is_game_file or (codes.holds_code(text, RULES_CODE) and not codes.holds_code(text)):
        return redirect("/workshop/share", rules=rules_code(read_no_code(text, label)))

    loader = Loader()
    found = []
    sources = loader.sources_in(text, label, None)
    if len(sources) == 1 and is_scenario(sources[0].data):
        code = scenario_code(read_scenario(loader, sources[0]))
        return redirect("/scenario", open=code, passed_over=loader.notices)
    for source in sources:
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
    return example_source(examples[match_name(example, examples, "example")]).data


def _system_named(name: object) -> Ruleset:
    """By its id or, for a game that is not known here, by its code."""
    text = str(name)
    return rules_in_code(text) if codes.holds_code(text, RULES_CODE) else ruleset(text)


def _posted_draft(context: RequestContext, system: str, kind: str) -> EditorDraft:
    """The form for a game without code names its rules itself, and can be changed to others."""
    file = context.text("file")
    typed = dict(context.typed)
    chosen = _system_named(typed.pop(CARRIED, system))
    editor = editor_for(kind, chosen, _library_for(context, file))
    return EditorDraft(typed, file, context.text("stamp"), editor=editor)


@router.get("/edit/{system}/{kind}", for_anyone=True)
def begin_blank(context: RequestContext, system: str, kind: str, rules: str = "") -> Response:
    """`rules` is the code of a game without code."""
    chosen = _system_named(rules or system)
    editor = editor_for(kind, chosen, context.library)
    return _page(context, EditorDraft(editor.blank(), editor=editor))


@router.post("/edit/{system}/{kind}", for_anyone=True)
def edit(context: RequestContext, system: str, kind: str) -> Response:
    draft = _posted_draft(context, system, kind)
    file = draft.file
    action = context.text("do")
    try:
        if action in ("unchanged", "save", "copy") and not context.is_referee:
            _keep_in_browser(context, draft, action)
        elif action == "unchanged":
            draft.confirm_saved(context.workspace)
        elif action in ("save", "copy"):
            _save(context, draft, anew=action == "copy" or not file)
        elif action in ("sheet", "prove") and draft.editor.kind in (DESIGN, FLEET):
            code = full_code(draft.editor.read(draft.typed))
            return redirect(f"/{action}", side=code, file=file if action == "sheet" else None)
    except StarkeelError as error:
        draft.refusal = error
    return _page(context, draft)


@router.post("/edit/{system}/{kind}/later", for_anyone=True)
def offers(context: RequestContext, system: str, kind: str) -> Response:
    """The catalogue, which a quick answer leaves out."""
    draft = _posted_draft(context, system, kind)
    return context.page("shipyard/offers.html", offers=draft.editor.offers(draft.typed))


def _keep_in_browser(context: RequestContext, draft: EditorDraft, action: str) -> None:
    if action != "unchanged":
        draft.record = record_of(context, draft.editor, draft.typed)
        draft.replaces = draft.stamp if action == "save" else ""
        draft.stamp = draft.record["key"]
    draft.saved = True


def _save(context: RequestContext, draft: EditorDraft, *, anew: bool) -> None:
    editor = draft.editor
    data = editor.data(draft.typed)

    def data_in(text: str) -> Values:
        return editor.data(editor.form_data(parse(text, "").data))

    text = draft.revised_text(context.workspace, data, data_in) or to_toml(data)
    if anew:
        draft.save_as(context.workspace, data.get("name") or editor.kind, text)
    else:
        draft.save(context.workspace, text)


def _carried_code(system: Ruleset) -> str:
    """The code of a game that its id would not find."""
    if isinstance(system, NoCodeRuleset) and not is_known(system):
        return rules_code(system)
    return ""


def _namesakes(context: RequestContext, system: Ruleset) -> dict[str, Ruleset]:
    """The saved games that may be versions of a carried one, by the change that picks each."""
    return {
        change("set", (CARRIED,), saved.id): saved
        for saved in context.site.saved_rules.systems
        if saved.id == system.id or saved.title == system.title
    }


def _address_of(draft: EditorDraft) -> str:
    """Where it opens as it was saved, if that is known."""
    if draft.record:
        return str(draft.record["address"])
    return link("/edit", file=draft.file) if draft.file else ""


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
        "shipyard/editor.html",
        draft=draft,
        editor=editor,
        subject=subject,
        error=error,
        action=action,
        carried=_carried_code(editor.system),
        is_no_code=isinstance(editor.system, NoCodeRuleset),
        namesakes=_namesakes(context, editor.system),
        outdated=draft.refusal and draft.file and draft.is_outdated(context.workspace),
        url=_address_of(draft),
        controls=context.controls(editor.fields(typed), typed, error),
        offers=None if context.is_quick else editor.offers(typed),
    )
