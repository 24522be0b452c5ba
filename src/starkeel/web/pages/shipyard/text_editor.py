"""Editing a file as text, for when the editor cannot read it."""

from pathlib import Path

from starlette.responses import Response

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.files.toml.source import parse, read_text
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.stale_pages import stamp

router = Router()


@router.get("/text")
def show_text(context: RequestContext, file: str) -> Response:
    text = read_text(context.workspace.path(file))
    return context.page("shipyard/text.html", file=file, text=text, stamp=stamp(text), error=None)


@router.post("/text")
def save_text(context: RequestContext, file: str) -> Response:
    if "text" not in context.form:
        raise Unusable(DAMAGED)
    workspace = context.workspace
    path = workspace.path(file)
    text = context.text("text").replace("\r\n", "\n")
    seen = context.text("stamp")
    action = context.text("do")
    error = None
    try:
        if action == "copy":
            parse(text, file)
            return redirect("/edit", file=workspace.name_of(workspace.create(path, text)))
        if action == "save":
            parse(text, file)
            workspace.replace(path, text.replace("\n", _line_ending(path)), seen)
            return redirect("/edit", file=file)
    except StarkeelError as refusal:
        error = refusal
    return context.page("shipyard/text.html", file=file, text=text, stamp=seen, error=error)


def _line_ending(path: Path) -> str:
    return "\r\n" if path.exists() and "\r\n" in read_text(path) else "\n"
