"""The referee's way in. A link carries its token after the #, which a browser sends to no server or
log.
"""

from fastapi import APIRouter, HTTPException, Response

from starkeel.web.handling.context import Anyone, redirect, same_secret

router = APIRouter()


@router.get("/enter")
def door(visit: Anyone) -> Response:
    return visit.page("door.html", action="/enter")


@router.post("/enter")
def enter(visit: Anyone) -> Response:
    if not same_secret(visit.text("token"), visit.site.token):
        raise HTTPException(
            403, "This link no longer works. Starkeel prints a new one each time that it starts."
        )
    return visit.remember(redirect("/"), visit.cookie, visit.site.token)
