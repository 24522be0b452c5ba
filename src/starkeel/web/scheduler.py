"""Keeping the workspace's games going while the server runs."""

import contextlib
import logging
import math
import time
from collections.abc import Iterator

from starkeel.commands.hosting import open_hosted
from starkeel.core.errors import StarkeelError
from starkeel.hosting import running
from starkeel.storage.store import Overtaken
from starkeel.tasks.repeating import repeating
from starkeel.web.workspace.folder import FileVersion, Workspace
from starkeel.web.workspace.player_links import CAMPAIGN, GAME

LOOK_SECONDS = 1
RETRY_SECONDS = 60
COARSEST_TIME = 2  # seconds: on some disks, two changes this close look like one


class Watcher:
    """Does one job for every game, when its file has changed or its time has come."""

    def __init__(self, workspace: Workspace, job: running.Job) -> None:
        self.workspace = workspace
        self.job = job
        self.next_looks: dict[FileVersion, float] = {}
        self.problems: dict[str, str] = {}  # by the name of the file

    def look(self) -> bool:
        """Take one step in each game that has one due. Returns whether any had."""
        has_more = False
        next_looks = {}
        for file in self.workspace.files(GAME) + self.workspace.files(CAMPAIGN):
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
            next_look = self.job(open_hosted(file.path), now)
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


class Scheduler:
    """Playing and posting have a thread each, so that Discord never holds up a game."""

    def __init__(self, workspace: Workspace) -> None:
        self.playing = Watcher(workspace, running.play)
        self.posting = Watcher(workspace, running.post)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        with repeating(self.playing.look, LOOK_SECONDS), repeating(self.posting.look, LOOK_SECONDS):
            yield

    def problem(self, file: str) -> str:
        """Why a game cannot go on, if its last step failed."""
        return self.playing.problems.get(file) or self.posting.problems.get(file, "")
