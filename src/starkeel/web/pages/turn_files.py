"""Opening a player's offline page as data, for a phone that will not run it as an attachment.

The file never leaves the browser. Its markup is shown with our own style and script, never its own.
"""

import importlib

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.routing import Router

router = Router()
MOST_BYTES = 30_000_000
# By a file's data-turn-file: the module with the STYLE and SCRIPT that suit it
KINDS = {
    "1": "starkeel.web.offline.battle_page",
    "campaign-1": "starkeel.web.offline.empire_page",
}


@router.get("/turn", for_anyone=True)
def open_turn_file(context: RequestContext) -> Response:
    return context.page("games/turn_file.html", kinds=list(KINDS), most_bytes=MOST_BYTES)


@router.get("/turn/{kind}/{part}", for_anyone=True)
def style_or_script(context: RequestContext, kind: str, part: str) -> Response:
    if kind not in KINDS or part not in ("style.css", "script.js"):
        raise HTTPException(404)
    page = importlib.import_module(KINDS[kind])
    if part == "style.css":
        return Response(page.STYLE, media_type="text/css")
    return Response(page.SCRIPT, media_type="text/javascript")
