"""Keeping the workspace's games going while the server runs."""

import contextlib
import logging
import math
import time
from collections.abc import Iterator

from starkeel.commands.hosting import open_hosted
from starkeel.core.errors import Refused, StarkeelError
from starkeel.hosting import running
from starkeel.storage.store import Overtaken
from starkeel.tasks.repeating import repeating
from starkeel.web.workspace.folder import CAMPAIGN, GAME, FileVersion, Workspace
from starkeel.web.workspace.player_links import PlayerLinks

LOOK_SECONDS = 1
RETRY_SECONDS = 60
COARSEST_TIME = 2  # seconds: on some disks, two changes this close look like one


class Watcher:
    """Does one job for every game, when its file has changed or its time has come."""

    def __init__(self, links: PlayerLinks, job: running.Job) -> None:
        self.workspace = links.workspace
        self.links = links
        self.job = job
        self.next_looks: dict[FileVersion, float] = {}
        self.problems: dict[str, str] = {}  # by the name of the file
        self.commitments: dict[str, str] = {}  # likewise

    def look(self) -> bool:
        """Take one step in each game that has one due. Returns whether any had."""
        has_more = False
        next_looks = {}
        files = self.workspace.files(GAME) + self.workspace.files(CAMPAIGN)
        self.commitments = {file.name: self._commitment_of(file) for file in files}
        for file in files:
            now = time.time()
            next_look = self.next_looks.get(file, -math.inf)
            if next_look <= now:
                next_look = self._take_step(file, now)
                has_more = has_more or next_look <= now
                if abs(now - file.changed / 1e9) < COARSEST_TIME:
                    next_look = min(next_look, now + COARSEST_TIME)
            next_looks[file] = next_look
        self.next_looks = next_looks
        return has_more

    def _take_step(self, file: FileVersion, now: float) -> float:
        """One game's trouble must not stop the others. A file that changes is tried at once."""
        try:
            game = open_hosted(file.path)
            self.commitments[file.name] = game.saved.log.secret.commitment
            if running.runs_itself(game):
                self._check_is_original(file.name)
            next_look = self.job(game, now)
        except Overtaken:
            return now
        except StarkeelError as error:
            self.problems[file.name] = error.problem
            return now + RETRY_SECONDS
        except Exception as error:  # as from a mistake in somebody's own rule system
            if self.problems.get(file.name) != repr(error):
                logging.getLogger(__name__).exception("Starkeel cannot go on with %s.", file.name)
            self.problems[file.name] = repr(error)
            return now + RETRY_SECONDS
        self.problems.pop(file.name, None)
        return next_look

    def _commitment_of(self, file: FileVersion) -> str:
        if file.name in self.commitments:
            return self.commitments[file.name]
        try:
            return open_hosted(file.path).saved.log.secret.commitment
        except Exception:  # which its first step will report
            return ""

    def _check_is_original(self, name: str) -> None:
        """Of copies of a game, as a restored backup leaves, only one may play and post.

        It is the one that the players' links lead to, or else the one with the shortest name.
        """
        commitment = self.commitments[name]
        copies = [other for other, its in self.commitments.items() if its == commitment]
        if len(copies) > 1:
            linked = {link.file for link in self.links.all() if link.commitment == commitment}
            original = min(copies, key=lambda other: (other not in linked, len(other), other))
            if original != name:
                raise Refused(f"this is a copy of {original}, and only that one runs")


class Scheduler:
    """Playing and posting have a thread each, so that Discord never holds up a game."""

    def __init__(self, workspace: Workspace) -> None:
        links = PlayerLinks(workspace)
        self.playing = Watcher(links, running.play)
        self.posting = Watcher(links, running.post)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        with repeating(self.playing.look, LOOK_SECONDS), repeating(self.posting.look, LOOK_SECONDS):
            yield

    def problem(self, file: str) -> str:
        """Why a game cannot go on, if its last step failed."""
        return self.playing.problems.get(file) or self.posting.problems.get(file, "")
