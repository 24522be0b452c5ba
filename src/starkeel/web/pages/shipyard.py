"""The front page, and the ways to begin: a file, an example or a pasted post."""

from fastapi import APIRouter, Response

from starkeel.core import limits
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.files import codes
from starkeel.files.loading import Loader
from starkeel.files.source import Source, parse, read_text
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.editors import editor_of, editors
from starkeel.web.handling.context import Anyone, Referee, RequestContext, redirect
from starkeel.web.workspace.library import examples, stamp

router = APIRouter()


@router.get("/")
def home(visit: Anyone) -> Response:
    return _home(visit)


def _home(visit: RequestContext, error: Unusable | None = None) -> Response:
    systems = [ruleset(name) for name in ruleset_names()]
    items = visit.workspace.items() if visit.is_referee else []
    context = {
        "systems": systems,
        "items": items,
        "examples": examples,
        "editors": editors,
        "error": error,
    }
    return visit.page("home.html", 400 if error else 200, **context)


@router.post("/open")
def open_text(visit: Anyone) -> Response:
    """An uploaded file is only text: the paths in it are read later, and only within the
    workspace.
    """
    try:
        upload = visit.upload(limits.FILE_BYTES)
        label, text = upload or ("the pasted text", visit.text("post"))
        if not upload and not text.strip():
            raise Unusable("paste a post, or choose a file")
        loader = Loader()
        found = [_as_code(visit, source) for source in loader.sources_in(text, label, None)]
        if len(found) > 1:
            return redirect("/sheet", side=found, passed_over=loader.notices)
        return redirect("/edit", start=found[0], passed_over=loader.notices)
    except Unusable as error:
        return _home(visit, error)


def _as_code(visit: RequestContext, source: Source) -> str:
    with source.located():
        editor = editor_of(source.data, visit.library)
        return codes.encode(editor.data(editor.opened(source.data)))


@router.get("/text")
def show_text(visit: Referee, file: str) -> Response:
    text = read_text(visit.workspace.path(file))
    return visit.page("text.html", file=file, text=text, stamp=stamp(text), error=None)


@router.post("/text")
def save_text(visit: Referee, file: str) -> Response:
    if "text" not in visit.form:
        raise Unusable("the form is damaged: load the page again")
    path = visit.workspace.path(file)
    text = visit.text("text").replace("\r\n", "\n")
    doing = visit.text("do")
    refusal = None
    if doing in ("save", "copy"):
        try:
            parse(text, file)
            if doing == "copy":
                return redirect(
                    "/edit", file=visit.workspace.name_of(visit.workspace.create(path, text))
                )
            ending = "\r\n" if path.exists() and "\r\n" in read_text(path) else "\n"
            visit.workspace.replace(path, text.replace("\n", ending), visit.text("stamp"))
            return redirect("/edit", file=file)
        except StarkeelError as error:
            refusal = error
    return visit.page("text.html", file=file, text=text, stamp=visit.text("stamp"), error=refusal)
