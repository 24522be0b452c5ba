"""The referee's jobs: those under way, and the latest results."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.commands.results import MadeFile
from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.text.document import Document
from starkeel.tasks import Lock
from starkeel.tasks.work import WorkStatus
from starkeel.tasks.worker import Worker, new_worker

MOST_RUNNING = 2
MOST_KEPT = 30
SECONDS = 900  # after which a job is cancelled


class JobResult(NamedTuple):
    document: Document
    files: Sequence[MadeFile] = ()
    replay: Any = None


@dataclass
class Job(WorkStatus):
    title: str
    kind: str
    form: str  # the address of the form that started it
    typed: Values  # what that form held
    system: str = ""  # the id of its rule system
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class Jobs:
    def __init__(self) -> None:
        self.known: dict[str, Job] = {}  # replaced, never changed, so that pages may read it
        self._starting = Lock()
        self._spare: Worker | None = None

    def prepare(self, *modules: str) -> None:
        """Have a worker load these while a form is filled in, which takes longer than most jobs."""
        with self._starting:
            self._spare = self._spare or new_worker(modules)

    def start(self, job: Job, work: Callable[..., JobResult], *arguments: object) -> None:
        """Run `work(reporter, *arguments)`."""
        with self._starting:
            if sum(each.running for each in self.known.values()) >= MOST_RUNNING:
                raise Refused(
                    f"{MOST_RUNNING} jobs are running already: wait for one, or cancel it"
                )
            worker = self._take_worker()
            self.known = {**self._without_oldest(), job.id: job}
        worker.start(job, work, arguments, SECONDS)

    def close(self) -> None:
        if self._spare:
            self._spare.close()
        for job in self.known.values():
            job.cancelled.set()
        for job in self.known.values():
            job.ended.wait()

    def _take_worker(self) -> Worker:
        spare = self._spare
        self._spare = None
        return spare if spare and spare.is_ready() else new_worker()

    def _without_oldest(self) -> dict[str, Job]:
        ended = [job.id for job in self.known.values() if job.ended.is_set()]
        forgotten = ended[:-MOST_KEPT]
        return {id: job for id, job in self.known.items() if id not in forgotten}
