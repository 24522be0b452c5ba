"""Checking an export in a process of its own.

Anybody may send one, and it can describe a battle that takes hours to play. So checks have a time
limit and take turns, apart from the referee's jobs.
"""

import threading
from collections.abc import Sequence

from starkeel.core.errors import Refused, Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.document import Document, Heading, Paragraph
from starkeel.referee import exports
from starkeel.referee.verification.posts import posts_in
from starkeel.rulesets import from_folders, make_known
from starkeel.tasks.worker import Reporter, Worker

SECONDS = 60  # for one check
WAITING = 4  # checks that may be under way or waiting for their turn
_places = threading.BoundedSemaphore(WAITING)
_turn = threading.Lock()


def check_apart(export: str, label: str, posts: str) -> Document:
    """The verdict, whether yes or no. Unusable if there can be none."""
    if not _places.acquire(blocking=False):
        raise Unusable("other games are being checked: try again in a minute")
    try:
        with _turn:
            return _ask_a_worker(export, label, posts)
    finally:
        _places.release()


def _ask_a_worker(export: str, label: str, posts: str) -> Document:
    worker = Worker()
    try:
        worker.pipe.send((_verdict, (from_folders(), export, label, posts)))
        if not worker.pipe.poll(SECONDS):
            raise Unusable(
                f"this game takes over {SECONDS} seconds to check, which is the limit here. "
                "Starkeel's command line can check a longer one."
            )
        answer = worker.pipe.recv()
    except (EOFError, ConnectionError):
        raise Unusable(
            "the check stopped unexpectedly, so this game has not been verified"
        ) from None
    finally:
        worker.end()
    if "failure" in answer:
        raise Unusable(answer["failure"])
    verdict: Document = answer["result"]
    return verdict


def _verdict(
    reporter: Reporter, systems: Sequence[Ruleset], export: str, label: str, posts: str
) -> Document:
    for system in systems:
        make_known(system)
    data = exports.parse_export(export, label)
    if "secret" not in data:
        raise Unusable(
            "this export was made before the battle ended: ask the referee for the final one"
        )
    if posts.strip() and not posts_in(posts):
        raise Unusable(
            "those posts hold none of the long codes of letters and digits: copy the referee's posts whole"
        )
    try:
        return exports.verify(data, [posts] if posts.strip() else []).document()
    except Refused as fault:
        reason = str(fault).removeprefix("not verified: ").rstrip(".")
        return [
            Heading("Not verified", 1),
            Paragraph(f"The fault: {reason}.", "bad"),
            Paragraph(
                "A mistake can cause this too, such as posts from another battle or a file that was "
                "edited. Check what you gave, and then ask the referee."
            ),
        ]
