"""Sharing a search among threads, processes or machines.

A task is a pure function of its arguments, and ends after an amount of work, not of time. So its result is the
same wherever it runs, and a task that is lost with its worker can be run again.
"""

import gc
import hashlib
import logging
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from typing import NamedTuple, TypeVar

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Whole

T = TypeVar("T")
MOST_PROCESSES = 16  # no step has more to do at once
STEPS = Whole("steps", low=1)
LONGEST, CONNECTING = 7 * 24 * 3600, 10  # seconds


class Progress(NamedTuple):
    done: float  # from 0 to 1
    doing: str


class Stopped(Exception):
    """The user asked for what there is so far."""


class OutOfTime(Stopped):
    """The seconds are spent."""


@dataclass
class Work:
    """What has been done. `effort` is about the microseconds that it takes, reckoned without a clock."""

    designs: int = 0
    battles: int = 0
    effort: float = 0

    def __add__(self, other: "Work") -> "Work":
        return Work(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def branch(*path: object) -> int:
    """A seed of its own for each part of a search."""
    return int.from_bytes(hashlib.sha256(repr(path).encode()).digest()[:7])


class Allowance:
    """A number of steps, or as many as fit in some seconds from now. There is always one."""

    def __init__(self, seconds: float | None, steps: int | None, usual: float) -> None:
        if seconds is not None and steps is not None:
            raise Unusable("give seconds or steps, not both")
        if seconds is not None and not 0 < seconds <= LONGEST:
            raise Unusable(f"seconds must be above 0 and at most {LONGEST:,}, not {seconds:g}")
        self.steps = None if steps is None else STEPS.read(steps)
        self.seconds, self.started = seconds or usual, time.monotonic()
        self._began: list[float] = []  # each step

    @property
    def deadline(self) -> float:
        return math.inf if self.steps else self.started + self.seconds

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    def used(self, steps: int, to_follow: float) -> float:
        """Asked before each step: 1 when there is no room for it, and for as much work as `to_follow` more."""
        if self.steps:
            return steps / self.steps
        self._began.append(now := time.monotonic())
        if not steps:
            return 0
        first = min(1, steps - 1)  # the first step also waits for the workers to start
        each = (now - self._began[first]) / (steps - first)
        return min(1, (now - self.started + each * (0.8 + to_follow)) / self.seconds)


@dataclass
class Crew:
    """Runs tasks, and watches for Ctrl-C, the `stop` event and the deadline while it waits."""

    executor: Executor
    progress: Callable[[Progress], object] | None = None
    stop: threading.Event | None = None
    deadline: float = math.inf

    @property
    def stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def report(self, done: float, doing: str) -> None:
        if self.progress:
            self.progress(Progress(done, doing))

    def run(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        futures = []
        try:
            futures += [self.executor.submit(task) for task in tasks if not self.stopped]
            while not self.stopped:
                if not wait(futures, timeout=0.1).not_done:
                    return [future.result() for future in futures]
                if time.monotonic() > self.deadline:
                    raise OutOfTime
            raise Stopped
        except BrokenExecutor:
            raise Refused("A worker process ended unexpectedly. Try again with fewer --workers.") from None
        finally:
            for future in futures:
                future.cancel()


@contextmanager
def workforce(workers: int | None = None, cluster: str | None = None) -> Iterator[Executor]:
    """One thread, some processes, or the workers of a dask scheduler.

    Trying out designs is mostly plain Python, so more threads would gain nothing. A script that asks for processes
    needs the usual `if __name__ == "__main__":`.
    """
    from starkeel.engine.simulate import worker_count

    count = min(worker_count(workers), MOST_PROCESSES)
    if cluster is not None:
        with _connected(cluster) as remote:
            yield remote
        return
    spawn = multiprocessing.get_context("spawn")
    executor = ThreadPoolExecutor(1) if count == 1 else ProcessPoolExecutor(count, spawn, _serve_parent)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(50_000)  # a search makes many objects and few cycles
    logging.getLogger("starkeel").setLevel(logging.ERROR)  # the parent has said it all
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def _connected(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise Unusable('--cluster needs dask: pip install "starkeel[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECTING, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise Unusable(f"no dask scheduler answers at {address}") from None
    with client:
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
