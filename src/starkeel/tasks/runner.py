"""Running batches of tasks, with progress, a deadline and a way to stop."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, TypeVar

from starkeel.core.errors import Refused, Remedy
from starkeel.tasks.executors import first_finished

T = TypeVar("T")


class Progress(NamedTuple):
    done: float  # from 0 to 1
    doing: str


class Stopped(Exception):
    """The user asked for what there is so far."""


class OutOfTime(Stopped):
    """The deadline has passed."""


@dataclass
class TaskRunner:
    """Runs tasks, and watches for Ctrl-C, the `stop` event and the deadline while it waits."""

    executor: Executor
    progress: Callable[[Progress], object] | None = None
    stop: Event | None = None
    deadline: float = math.inf  # by `time.monotonic`

    @property
    def stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def report(self, done: float, doing: str) -> None:
        if self.progress:
            self.progress(Progress(done, doing))

    def run(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        """Each task's result, in order."""
        futures: list[Future[T]] = []
        try:
            for task in tasks:
                self._check_stop()
                if futures and futures[-1].done():  # as it is, where tasks run inline
                    self._check_deadline()
                futures.append(self.executor.submit(task))
            running = set(futures)
            while running := running - first_finished(running, seconds=0.1):
                self._check_deadline()
                self._check_stop()
            return [future.result() for future in futures]
        except BrokenExecutor:
            remedy = Remedy("To try again with fewer", {"workers": None})
            raise Refused("A worker process ended unexpectedly.", remedy=remedy) from None
        finally:
            for future in futures:
                future.cancel()

    def _check_stop(self) -> None:
        if self.stopped:
            raise Stopped

    def _check_deadline(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime
