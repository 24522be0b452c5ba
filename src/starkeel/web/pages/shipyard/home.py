"""The front page, and the ways to begin: a file, an example or a pasted post."""

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.editors import editors
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.routing import Router
from starkeel.web.pages.shipyard.editor import open_post
from starkeel.web.workspace.invitations import Invitations
from starkeel.web.workspace.library import examples

router = Router()


@router.get("/", for_anyone=True)
def home(context: RequestContext) -> Response:
    return _home(context)


def _home(context: RequestContext, error: Unusable | None = None) -> Response:
    return context.page(
        "shipyard/home.html",
        400 if error else 200,
        systems=[ruleset(name) for name in ruleset_names()],
        items=context.library.files,
        examples=examples,
        editors=editors,
        invitations=Invitations(context.workspace).waiting() if context.is_referee else [],
        error=error,
    )


@router.post("/open", for_anyone=True)
def open_text(context: RequestContext) -> Response:
    """An upload is only text: the paths in it are read later, and only within the workspace."""
    try:
        upload = context.upload(limits.FILE_BYTES)
        label, text = upload or ("the pasted text", context.text("post"))
        if not upload and not text.strip():
            raise Unusable("paste a post, or choose a file")
        return open_post(context, text, label)
    except Unusable as error:
        return _home(context, error)
