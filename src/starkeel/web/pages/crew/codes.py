"""The code of a seat. It is the token of the seat's link, and short enough to type on a phone."""

import secrets

from starkeel.referee.state.ship_names import TAG_CHARACTERS
from starkeel.web.workspace.player_links import PlayerLink, PlayerLinks, same_secret

GROUPS = 3
GROUP_LENGTH = 4  # with 32 characters to choose from, a code has 60 bits


def new_code() -> str:
    return "-".join(_new_group() for _ in range(GROUPS))


def _new_group() -> str:
    return "".join(secrets.choice(TAG_CHARACTERS) for _ in range(GROUP_LENGTH))


def link_with_code(links: PlayerLinks, typed: str) -> PlayerLink | None:
    """Letter case, spaces and dashes do not count, and a whole link may be pasted."""
    wanted = _bare(typed.rpartition("#")[2])
    for link in links.all():
        if link.seat and same_secret(wanted, _bare(link.token)):
            return link
    return None


def _bare(code: str) -> str:
    return "".join(letter for letter in code.upper() if letter.isalnum())
