"""Answering a player's poll without opening the game, if its file is as at the last poll."""

import time
from collections.abc import Callable

from starlette.responses import Response

from starkeel.web.cache import Cache
from starkeel.web.handling.context import RequestContext, no_news
from starkeel.web.scheduler import COARSEST_TIME
from starkeel.web.workspace.player_links import PlayerLink

MOST_POLLS = 2_000
_answers = Cache(MOST_POLLS)


def unless_quiet(
    context: RequestContext, link: PlayerLink, respond: Callable[[], Response]
) -> Response:
    """For a page whose news all comes from the file that the link leads to."""
    if context.is_post or context.is_quick or not context.news_seen:
        return respond()
    try:
        file = context.site.workspace.inside(link.file).stat()
    except OSError:
        return respond()
    if time.time() - file.st_mtime < COARSEST_TIME:
        return respond()

    # Only a hash is kept, since a visitor can make an address long.
    key = hash((link, str(context.request.url), context.news_seen, file.st_mtime_ns, file.st_size))
    answer = _answers.recall(key, respond, keep=_is_empty)
    return no_news() if _is_empty(answer) else answer


def _is_empty(answer: Response) -> bool:
    return answer.status_code == no_news().status_code
