"""Long work, each piece in a process of its own, so that pages stay quick and Cancel always works."""

import contextlib
import logging
import multiprocessing
import os
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel.core.document import Document
from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.fields import Values

RUNNING = 2
KEPT = 30
SECONDS = 900  # after which a job is cancelled
GRACE = 8  # seconds that a cancelled job has to hand in what it has found


class Product(NamedTuple):
    """A file that a job offers to the workspace."""

    title: str
    text: str


class Result(NamedTuple):
    document: Document
    products: tuple[Product, ...] = ()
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
    result: Result | None = None
    failure: str = ""
    cancelled: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)


class Jobs:
    def __init__(self) -> None:
        self.known: dict[str, Job] = {}
        self._starting = threading.Lock()

    def start(self, job: Job, work: Callable[..., Result], *arguments: object) -> None:
        """Run `work(reporter, *arguments)`."""
        context = multiprocessing.get_context("spawn")
        with self._starting:
            ended = [each for each in self.known.values() if each.ended.is_set()]
            if len(self.known) - len(ended) >= RUNNING:
                raise Refused(f"{RUNNING} jobs are running already: wait for one, or cancel it")
            ours, theirs = context.Pipe()
            process = context.Process(target=_perform, args=(theirs, work, arguments))
            process.start()
            theirs.close()
            self.known = {key: each for key, each in self.known.items() if each not in ended[:-KEPT]} | {job.id: job}
        threading.Thread(target=_follow, args=(job, ours, process), daemon=True).start()

    def close(self) -> None:
        for job in self.known.values():
            job.cancelled.set()
        for job in self.known.values():
            job.ended.wait()


def _follow(job: Job, pipe: Any, process: Any) -> None:
    """Copy what the process reports into the job, until it ends. Work with nothing to show yet gets no grace."""
    deadline, asked = time.monotonic() + SECONDS, False
    with contextlib.suppress(EOFError, OSError), pipe:
        while not (job.result or job.failure or (asked and time.monotonic() > deadline)):
            if not asked and (job.cancelled.is_set() or time.monotonic() > deadline):
                job.cancelled.set()
                deadline, asked = time.monotonic() + GRACE * bool(job.share), True
                pipe.send("stop")
            if pipe.poll(0.1):
                vars(job).update(pipe.recv())
    if not job.result and not job.failure:
        job.failure = "Cancelled." if job.cancelled.is_set() else "It stopped unexpectedly: see the terminal."
    process.join(0.5)
    process.kill()
    process.join()
    job.ended.set()


class Reporter(logging.Handler):
    """A job's line to the server. Once `stop` is set, the work should return what it has."""

    def __init__(self, pipe: Any) -> None:
        super().__init__()
        self.pipe = pipe
        self.stop = threading.Event()

    def progress(self, share: float, note: str = "") -> None:
        self.pipe.send({"share": share, "note": note})

    def emit(self, record: logging.LogRecord) -> None:
        self.pipe.send({"note": record.getMessage()})

    def listen(self) -> None:
        """If the server has gone, nobody is left to end this process."""
        with contextlib.suppress(EOFError, OSError):
            self.pipe.recv()
        self.stop.set()
        time.sleep(2 * GRACE)
        os._exit(1)


def _perform(pipe: Any, work: Callable[..., Result], arguments: tuple[object, ...]) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    reporter, log = Reporter(pipe), logging.getLogger("starkeel")
    log.setLevel(logging.INFO)
    log.addHandler(reporter)
    threading.Thread(target=reporter.listen, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            pipe.send({"result": work(reporter, *arguments)})
        except StarkeelError as error:
            pipe.send({"failure": str(error)})
