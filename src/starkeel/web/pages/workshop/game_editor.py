"""The form for a game's mechanics, hulls and parts. The server keeps nothing between changes."""

import contextlib
import json
import math
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from starkeel.commands.lab import balance
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import count_of
from starkeel.files import codes
from starkeel.files.no_code import RULES_CODE, is_no_code, rules_code
from starkeel.files.parts_list import with_pasted_rows
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.toml.source import parse, read_text
from starkeel.nocode.rulebook import CANNOT_EXPRESS
from starkeel.nocode.ruleset import NoCodeRuleset, ruleset_from
from starkeel.web.drafts import Draft
from starkeel.web.forms.controls import control_id
from starkeel.web.forms.reading import as_plain_data
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.jobs.command_job import run_command
from starkeel.web.jobs.job_list import Job
from starkeel.web.rendering import link
from starkeel.web.stale_pages import stamp
from starkeel.web.workshop.form import STEPS, form_fields, rows_in, without_unused
from starkeel.web.workshop.preview import Preview
from starkeel.web.workshop.renaming import Names, follow_names, read_names
from starkeel.web.workshop.saving import game_in, save_game
from starkeel.web.workshop.starting import example_game, rules_in_code

router = Router()
PASTE = "paste"  # a button sets it to "hulls" or "parts". As a change to the form, it can be undone


@dataclass
class Paste:
    """A spreadsheet's rows in their box, and what came of adding them."""

    text: str = ""
    error: Unusable | None = None
    news: str = ""


@dataclass
class GameDraft(Draft):
    names: Names = field(default_factory=dict)  # as the form's references have them
    pastes: dict[str, Paste] = field(default_factory=lambda: {"hulls": Paste(), "parts": Paste()})
    left_behind: list[str] = field(default_factory=list)  # files that keep the earlier rules


@router.get("/workshop/edit", for_anyone=True)
def begin(context: RequestContext, file: str = "", start: str = "starter") -> Response:
    """Open a file of the workspace, or `start` from an example or a code."""
    if file:
        text = read_text(context.workspace.path(file))
        try:
            data = parse(text, file).data
        except Unusable:
            return redirect("/edit", file=file)  # which opens it as text, with the reason
        if not is_no_code(data):
            raise Unusable(f"{file} does not hold a game’s rules")
        draft = GameDraft(_for_form(data), file, stamp(text), saved=True)
    elif codes.holds_code(start, RULES_CODE):
        draft = GameDraft(as_plain_data(rules_in_code(start).data))
    else:
        typed = as_plain_data(example_game(start).data)
        del typed["id"]  # the author's own title will give it one
        for key in ("summary", "credit"):  # which would not be true of the author's game
            typed.pop(key, None)
        draft = GameDraft(typed)
    draft.typed, draft.names = follow_names(draft.typed, {})
    return _page(context, draft)


def _for_form(data: Values) -> Values:
    """A file with a mistake opens as it was typed, and the form shows the mistake."""
    with contextlib.suppress(Unusable):
        data = ruleset_from(data).data
    typed: Values = as_plain_data(data)
    return typed


def _posted_draft(context: RequestContext) -> GameDraft:
    posted = {key: value for key, value in context.typed.items() if key != PASTE}
    typed, names = follow_names(posted, read_names(context.text("names")))
    file = context.text("file") if context.is_referee else ""
    draft = GameDraft(typed, file, context.text("stamp"), names=names)
    for section, paste in draft.pastes.items():
        paste.text = context.text(f"pasted_{section}")
    return draft


@router.post("/workshop/edit", for_anyone=True)
def edit(context: RequestContext) -> Response:
    draft = _posted_draft(context)
    action = context.text("do")
    try:
        if action == "unchanged":
            draft.confirm_saved(context.workspace)
        elif context.typed.get(PASTE) in list(draft.pastes):
            _paste(draft, context.typed[PASTE])
        elif action == "share":
            return redirect("/workshop/share", rules=rules_code(game_in(context, draft)))
        elif action in ("save", "copy", "balance"):
            anew = action == "copy" or not draft.file
            draft.left_behind = save_game(context, draft, anew=anew)
            saved = context.site.saved_rules.system_in(draft.file)
            if action == "balance" and saved and not draft.left_behind:
                return _start_balance(context, saved)
    except StarkeelError as error:
        draft.refusal = error
    return _page(context, draft)


def _start_balance(context: RequestContext, system: NoCodeRuleset) -> Response:
    """What the lab's form would start, for a budget that buys either of the ships on show."""
    preview = _preview(context, system)
    budget = max(1, math.ceil(preview.attacker.price), math.ceil(preview.target.price))
    form = link("/lab", system=system.id)
    job = Job(f"The balance of {system.title}", "Balance", form, {"budget": budget}, system.id)
    arguments = (system.id, budget)
    context.site.jobs.start(job, run_command, [system], balance, arguments, {"workers": None})
    return redirect(f"/jobs/{job.id}")


def _paste(draft: GameDraft, section: str) -> None:
    paste = draft.pastes[section]
    before = without_unused(draft.typed)
    old_rows = rows_in(before, section)
    passed_over = PassedOver()
    try:
        merged = with_pasted_rows(before | {section: old_rows}, paste.text, section, passed_over)
    except Unusable as error:
        paste.error = error
        return
    after = as_plain_data(merged)
    changed = {key: value for key, value in after.items() if value != before.get(key)}
    draft.typed, draft.names = follow_names({**draft.typed, **changed}, {})

    new_rows = rows_in(after, section)
    added = len(new_rows) - len(old_rows)
    replaced = sum(row not in old_rows for row in new_rows) - added
    noun = section.removesuffix("s")
    paste.news = f"Added {count_of(added, noun)}."
    if replaced:
        paste.news += f" Changed {count_of(replaced, noun)}."
    paste.news = " ".join([paste.news, *passed_over.sentences()])
    paste.text = ""


@router.post("/workshop/edit/later", for_anyone=True)
def duels(context: RequestContext) -> Response:
    """The duels, which follow when the typing pauses."""
    preview = _preview(context, game_in(context, _posted_draft(context)))
    return context.page("workshop/duels.html", preview=preview, duels=preview.duels())


def _preview(context: RequestContext, system: NoCodeRuleset) -> Preview:
    return Preview.of(system, context.text("attacker"), context.text("target"))


def _is_as_saved(context: RequestContext, draft: Draft, system: NoCodeRuleset) -> bool:
    """Choosing other ships for the odds changes the form, and not the game."""
    saved = context.site.saved_rules.system_in(draft.file)
    return bool(saved and saved.data == system.data and not draft.is_outdated(context.workspace))


def _names_in_hand(context: RequestContext, draft: Draft) -> list[str]:
    """The hulls and parts whose rows are open."""
    opened = context.text("opened").split()
    names: list[str] = []
    for section in ("hulls", "parts"):
        for index, row in enumerate(rows_in(draft.typed, section)):
            if control_id((section, index)) in opened:
                names.append(str(row.get("name")).strip())
    return names


def _page(context: RequestContext, draft: GameDraft) -> Response:
    odds: dict[str, Any] = {"system": None, "preview": None, "shots": [], "left_out": 0}
    error = None
    try:
        system = game_in(context, draft)
        draft.saved = draft.saved or _is_as_saved(context, draft, system)
        preview = _preview(context, system)
        shots, left_out = preview.shots(first=_names_in_hand(context, draft))
        odds = {"system": system, "preview": preview, "shots": shots, "left_out": left_out}
    except StarkeelError as fault:
        error = fault

    controls = context.controls(form_fields(draft.typed), draft.typed, error)
    by_key = {control.field.key: control for control in controls}
    steps = {
        step: [by_key.pop(key) for key in keys if key in by_key] for step, keys in STEPS.items()
    }
    steps["game"] += by_key.values()
    return context.page(
        "workshop/editor.html",
        draft=draft,
        names=json.dumps(draft.names),
        steps=steps,
        fault_id=next(filter(None, (control.fault_id for control in controls)), ""),
        cannot_express=CANNOT_EXPRESS,
        error=error,
        outdated=draft.refusal and draft.file and draft.is_outdated(context.workspace),
        url=link("/workshop/edit", file=draft.file) if draft.file else "",
        **odds,
    )
