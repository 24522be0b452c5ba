"""The referee's way in. A link carries its token after the #, which a browser sends to no server or
log.
"""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.web.handling.context import RequestContext, redirect, same_secret
from starkeel.web.handling.routing import Router

router = Router()


@router.get("/enter", for_anyone=True)
def door(context: RequestContext) -> Response:
    return context.page("sign_in.html", action="/enter")


@router.post("/enter", for_anyone=True)
def enter(context: RequestContext) -> Response:
    if not same_secret(context.text("token"), context.site.token):
        raise HTTPException(
            403, "This link no longer works. Starkeel prints a new one each time that it starts."
        )
    return context.remember(redirect("/"), context.cookie, context.site.token)
