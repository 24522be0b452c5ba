"""Letting a player in by their secret link."""

from starlette.exceptions import HTTPException

from starkeel.web.handling.context import RequestContext
from starkeel.web.workspace.player_links import PlayerLink


def admit(context: RequestContext, id: str, token: str) -> PlayerLink | None:
    """The link that this token opens, if any.

    An invitation is traded for the link's own token, and lapses once that comes back. So an answer
    that is lost on the way shuts nobody out.
    """
    links = context.site.links
    link = links.find(id, token)
    if link is None or link.seat:  # a seat's link does not command its side
        return None
    if not link.invitation:
        return link
    has_side = any(other.file == link.file and other.is_hosts for other in links.all())
    if context.is_referee and has_side:
        raise HTTPException(403, "You have a side in this battle. Send this link to its player.")
    if token != link.invitation:
        links.use_invitation(link, by_host=context.is_referee)
    return link
