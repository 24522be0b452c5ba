"""The front page, and the ways to begin: a file, an example or a pasted post."""

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.files import codes
from starkeel.files.loading import Loader
from starkeel.files.source import Source, parse, read_text
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.editors import editor_of, editors
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.stale_pages import stamp
from starkeel.web.workspace.library import examples

router = Router()


@router.get("/", for_anyone=True)
def home(context: RequestContext) -> Response:
    return _home(context)


def _home(context: RequestContext, error: Unusable | None = None) -> Response:
    systems = [ruleset(name) for name in ruleset_names()]
    items = context.library.files
    variables = {
        "systems": systems,
        "items": items,
        "examples": examples,
        "editors": editors,
        "error": error,
    }
    return context.page("home.html", 400 if error else 200, **variables)


@router.post("/open", for_anyone=True)
def open_text(context: RequestContext) -> Response:
    """An uploaded file is only text: the paths in it are read later, and only within the
    workspace.
    """
    try:
        upload = context.upload(limits.FILE_BYTES)
        label, text = upload or ("the pasted text", context.text("post"))
        if not upload and not text.strip():
            raise Unusable("paste a post, or choose a file")
        loader = Loader()
        found = [_as_code(context, source) for source in loader.sources_in(text, label, None)]
        if len(found) > 1:
            return redirect("/sheet", side=found, passed_over=loader.notices)
        return redirect("/edit", start=found[0], passed_over=loader.notices)
    except Unusable as error:
        return _home(context, error)


def _as_code(context: RequestContext, source: Source) -> str:
    with source.located():
        editor = editor_of(source.data, context.library)
        return codes.encode(editor.data(editor.form_data(source.data)))


@router.get("/text")
def show_text(context: RequestContext, file: str) -> Response:
    text = read_text(context.workspace.path(file))
    return context.page("text.html", file=file, text=text, stamp=stamp(text), error=None)


@router.post("/text")
def save_text(context: RequestContext, file: str) -> Response:
    if "text" not in context.form:
        raise Unusable(DAMAGED)
    path = context.workspace.path(file)
    text = context.text("text").replace("\r\n", "\n")
    action = context.text("do")
    refusal = None
    if action in ("save", "copy"):
        try:
            parse(text, file)
            if action == "copy":
                return redirect(
                    "/edit", file=context.workspace.name_of(context.workspace.create(path, text))
                )
            ending = "\r\n" if path.exists() and "\r\n" in read_text(path) else "\n"
            context.workspace.replace(path, text.replace("\n", ending), context.text("stamp"))
            return redirect("/edit", file=file)
        except StarkeelError as error:
            refusal = error
    return context.page(
        "text.html", file=file, text=text, stamp=context.text("stamp"), error=refusal
    )
