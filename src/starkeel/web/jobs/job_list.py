"""Long work, each piece in a process of its own, so that pages stay quick and Cancel always
works.
"""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.text.document import Document
from starkeel.tasks.worker import GRACE, Worker

RUNNING = 2
KEPT = 30
SECONDS = 900  # after which a job is cancelled


class FileToKeep(NamedTuple):
    """A file that a job offers to the workspace."""

    title: str
    text: str


class JobResult(NamedTuple):
    document: Document
    products: tuple[FileToKeep, ...] = ()
    replay: Any = None


@dataclass
class Job:
    title: str
    kind: str
    form: str  # the address of the form that started it
    typed: Values  # and what that held
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    share: float = 0
    note: str = ""
    result: JobResult | None = None
    failure: str = ""
    cancelled: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        """It has its answer a moment before its process has `ended`."""
        return not (self.result or self.failure)


class Jobs:
    def __init__(self) -> None:
        self.known: dict[str, Job] = {}
        self._starting = threading.Lock()
        self._spare: Worker | None = None

    def prepare(self) -> None:
        """Have a process ready while a form is filled in, since loading takes longer than most
        jobs.
        """
        with self._starting:
            self._spare = self._spare or Worker(
                ["starkeel.web.jobs.work", "starkeel.reports.charts.plots"]
            )

    def start(self, job: Job, work: Callable[..., JobResult], *arguments: object) -> None:
        """Run `work(reporter, *arguments)`."""
        with self._starting:
            ended = [each for each in self.known.values() if each.ended.is_set()]
            if sum(each.running for each in self.known.values()) >= RUNNING:
                raise Refused(f"{RUNNING} jobs are running already: wait for one, or cancel it")
            worker = self._spare if self._spare and self._spare.process.is_alive() else Worker()
            self._spare = None
            self.known = {
                key: each for key, each in self.known.items() if each not in ended[:-KEPT]
            } | {job.id: job}
        threading.Thread(target=_follow, args=(job, worker, (work, arguments)), daemon=True).start()

    def close(self) -> None:
        if self._spare:
            self._spare.end()
        for job in self.known.values():
            job.cancelled.set()
        for job in self.known.values():
            job.ended.wait()


def _follow(job: Job, worker: Worker, task: object) -> None:
    """Copy what the worker reports into the job, until it ends. Work with nothing to show yet gets
    no grace.
    """
    pipe = worker.pipe
    deadline = time.monotonic() + SECONDS
    asked = False
    try:
        pipe.send(task)
        while job.running and not (asked and time.monotonic() > deadline):
            if not asked and (job.cancelled.is_set() or time.monotonic() > deadline):
                job.cancelled.set()
                deadline = time.monotonic() + GRACE * bool(job.share)
                asked = True
                pipe.send("stop")
            if pipe.poll(0.1):
                vars(job).update(pipe.recv())
    except (EOFError, OSError):
        pass
    finally:
        if job.running:
            job.failure = (
                "Cancelled."
                if job.cancelled.is_set()
                else "It stopped unexpectedly: see the terminal."
            )
        worker.end(patience=0.5)
        job.ended.set()
