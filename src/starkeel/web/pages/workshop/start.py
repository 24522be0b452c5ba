"""The workshop's first page, and the page for passing a game on."""

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.files.no_code import no_code_text, read_no_code, rules_code
from starkeel.nocode.games import EXAMPLE_GAMES
from starkeel.nocode.rulebook import CANNOT_EXPRESS, rulebook
from starkeel.web.handling.context import RequestContext, download, if_short_enough, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.rendering import link
from starkeel.web.workshop.starting import example_game, rules_in_code
from starkeel.web.workspace.folder import file_name

router = Router()


@router.get_or_post("/workshop", for_anyone=True)
def home(context: RequestContext) -> Response:
    error = None
    if context.is_post:
        try:
            return _open(context)
        except Unusable as refusal:
            error = refusal
    return context.page(
        "workshop/start.html",
        400 if error else 200,
        files=context.site.saved_rules.files if context.is_referee else [],
        examples={name: example_game(name) for name in EXAMPLE_GAMES},
        cannot_express=CANNOT_EXPRESS,
        error=error,
    )


def _open(context: RequestContext) -> Response:
    upload = context.upload(limits.FILE_BYTES)
    label, text = upload or ("the pasted text", context.text("post"))
    if not text.strip():
        raise Unusable("paste a game’s code, or choose its file")
    return redirect("/workshop/edit", start=rules_code(read_no_code(text, label)))


@router.get("/workshop/share", for_anyone=True)
def share(context: RequestContext, rules: str) -> Response:
    """The rulebook of the game in a code."""
    system = rules_in_code(rules)
    code = rules_code(system)
    address = context.origin + link("/workshop/share", rules=code)
    return context.page(
        "workshop/share.html",
        system=system,
        document=rulebook(Rules.as_written(system)),
        code=code,
        shared=if_short_enough(address),
    )


@router.get("/workshop/file", for_anyone=True)
def whole_file(context: RequestContext, rules: str) -> Response:
    system = rules_in_code(rules)
    return download(file_name(system.id, ".toml"), no_code_text(system.data))
