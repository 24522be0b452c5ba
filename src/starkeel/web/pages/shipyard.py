"""The front page, and the ways to begin: a file, an example or a pasted post."""

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from starkeel.core import limits
from starkeel.core.design import Design
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.words import quoted
from starkeel.files import codes
from starkeel.files.source import decoded, parse, read_text
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.editors import editors
from starkeel.web.sharing import whole_code
from starkeel.web.visit import Anyone, Referee, Visit, redirect
from starkeel.web.workspace import classify, examples, stamp

router = APIRouter()


@router.get("/")
def home(visit: Anyone) -> Response:
    return _home(visit)


def _home(visit: Visit, error: Unusable | None = None) -> Response:
    systems = [ruleset(name) for name in ruleset_names()]
    items = visit.workspace.items() if visit.is_referee else []
    context = {"systems": systems, "items": items, "examples": examples, "editors": editors, "error": error}
    return visit.page("home.html", 400 if error else 200, **context)


@router.post("/open")
def open_text(visit: Anyone) -> Response:
    """An uploaded file is only text: the paths in it are read later, and only within the workspace."""
    upload, text, label = visit.form.get("upload"), visit.text("post"), "the pasted text"
    try:
        if isinstance(upload, UploadFile) and upload.filename:
            label = quoted(upload.filename)
            text = decoded(upload.file.read(limits.FILE_BYTES + 1), label)
        if not text.strip():
            raise Unusable("paste a post, or choose a file")
        if codes.holds_code(text):
            found = visit.shelf.loader().pasted(text, label)
            sides = [whole_code(side) for side in found]
            several = len(found) > 1 and all(isinstance(side, Design) for side in found)
            return redirect("/sheet", side=sides) if several else redirect("/edit", start=sides[0])
        source = parse(text, label)
        with source.located():
            kind, system = classify(source.data)
            if system is None:
                raise Unusable("there is no share code in it, and it names no `ruleset`")
            editor = editors(system)[kind](kind, system, visit.shelf)
            return redirect("/edit", start=codes.encode(editor.data(editor.opened(source.data))))
    except Unusable as error:
        return _home(visit, error)


@router.get("/text")
def show_text(visit: Referee, file: str) -> Response:
    text = read_text(visit.workspace.path(file))
    return visit.page("text.html", file=file, text=text, stamp=stamp(text), error=None)


@router.post("/text")
def save_text(visit: Referee, file: str) -> Response:
    path, text = visit.workspace.path(file), visit.text("text").replace("\r\n", "\n")
    refusal = None
    if visit.text("do") == "save":
        try:
            parse(text, file)
            ending = "\r\n" if "\r\n" in read_text(path) else "\n"
            visit.workspace.replace(path, text.replace("\n", ending), visit.text("stamp"))
            return redirect("/edit", file=file)
        except StarkeelError as error:
            refusal = error
    return visit.page("text.html", file=file, text=text, stamp=visit.text("stamp"), error=refusal)
