"""Refusing a form whose page shows something that has since changed.

A form carries the version of what it was made from: the length of a log, a year, or the stamp
of a file.
"""

import hashlib
from collections.abc import Callable, Sequence

from starkeel.core.errors import Refused
from starkeel.core.text.words import join_words
from starkeel.storage.log import Entry

MOST_TOLD = 3  # of the entries that were logged since a page was made


def stamp(text: str) -> str:
    """The version of a file's text."""
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def check_fresh(seen: object, now: object, message: str) -> None:
    """Refuse with the message, unless the version that the page showed is the present one."""
    if str(seen) != str(now):
        raise Refused(message)


def check_log_fresh(
    seen: str, entries: Sequence[Entry], noun: str, describe: Callable[[Entry], str]
) -> None:
    """The check for a game or a campaign. Its message tells what was logged meanwhile."""
    is_count = seen.isdecimal() and len(seen) < 10
    since = entries[int(seen) :] if is_count else []
    message = f"the {noun} has moved on since that page was made."
    if since:
        message += f" Logged since then: {join_words(map(describe, since[-MOST_TOLD:]))}."
    check_fresh(seen, len(entries), f"{message} Nothing more has been done.")
