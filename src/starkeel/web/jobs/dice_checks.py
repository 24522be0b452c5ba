"""Checking an export apart from the pages.

Anybody may send one, and it can describe a battle that takes hours to play. So checks have a time
limit and take turns, apart from the referee's jobs.
"""

from collections.abc import Sequence

from starkeel.core.errors import Interrupted, Refused, Unusable
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.document import Document, Heading, Paragraph
from starkeel.referee import exports
from starkeel.referee.verification.posts import posts_in
from starkeel.rulesets import from_folders, make_known
from starkeel.tasks import Lock
from starkeel.tasks.work import Reporter
from starkeel.tasks.worker import wait_for

SECONDS = 60  # for one check
MOST_WAITING = 4  # checks that may be under way or waiting for their turn


class DiceChecks:
    def __init__(self) -> None:
        self._waiting = 0
        self._counting = Lock()
        self._turn = Lock()

    def check(self, export: str, label: str, posts: str) -> Document:
        """The verdict, whether yes or no. If there can be none, it raises an error."""
        with self._counting:
            if self._waiting >= MOST_WAITING:
                raise Unusable("other games are being checked: try again in a minute")
            self._waiting += 1
        try:
            with self._turn:
                return _ask_a_worker(export, label, posts)
        finally:
            with self._counting:
                self._waiting -= 1


def _ask_a_worker(export: str, label: str, posts: str) -> Document:
    status = wait_for(_verdict, (from_folders(), export, label, posts), SECONDS)
    if isinstance(status.error, Interrupted):
        raise Unusable(
            f"this game takes over {SECONDS} seconds to check, which is the limit here. "
            "The manual tells how to check a longer one."
        )
    if status.error:
        raise status.error
    verdict: Document = status.result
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
            "those posts hold none of the long codes of letters and digits: "
            "copy the referee's posts whole"
        )
    try:
        return exports.verify(data, [posts] if posts.strip() else []).document()
    except Refused as fault:
        reason = fault.problem.removeprefix("not verified: ").rstrip(".")
        return [
            Heading("Not verified", 1),
            Paragraph(f"The fault: {reason}.", "bad"),
            Paragraph(
                "A mistake can cause this too, such as posts from another battle or a file that "
                "was edited. Check what you gave, and then ask the referee."
            ),
        ]
