"""A job's side: sharing out its tasks among helpers, and doing its own share while it waits."""

import functools
import pickle
import time
from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import Executor, Future
from threading import Event
from typing import Any, TypeVar

from starkeel.tasks.browser import messages

T = TypeVar("T")
HIRE_AFTER = 1.0  # seconds of work. A shorter job is over before a helper could start
LOOK_EVERY = 0.2  # seconds between looks for Cancel
MOST_QUEUED = 2  # tasks with each helper, so that it need not wait for the next


class HelperPool(Executor):
    """Until a helper is ready, all tasks run here. So a job never waits for one to start."""

    def __init__(self) -> None:
        self.stop = _StopEvent(self)
        self.cores = 1
        self._began = time.monotonic()
        self._looked = self._began
        self._hired = 0
        self._numbered = 0
        self._waiting: deque[PooledFuture[Any]] = deque()
        self._handed_out: dict[int, dict[int, PooledFuture[Any]]] = {}  # by helper, then number

    def submit(self, task: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future = PooledFuture(self, functools.partial(task, *arguments, **keywords))
        self._waiting.append(future)
        return future

    def work_towards(self, futures: Collection[Future[Any]], seconds: float) -> None:
        """Work until one of these is done, or the seconds have passed."""
        deadline = time.monotonic() + seconds
        while not any(future.done() for future in futures) and time.monotonic() < deadline:
            self._hire()
            if self._hired:
                self._read_mail(0 if self._waiting else LOOK_EVERY)
            self._hand_out()
            if future := self._take_waiting():
                future.set_result(future.call())

    def look_for_cancel(self) -> None:
        if time.monotonic() - self._looked > LOOK_EVERY:
            self._read_mail(0)

    def _hire(self) -> None:
        has_lasted = time.monotonic() - self._began > HIRE_AFTER
        if has_lasted and self._hired < self.cores - 1:
            self._hired = self.cores - 1
            tell_app(messages.Hire(self._hired))

    def _hand_out(self) -> None:
        """The job keeps one task for itself, and more before a helper gets its second."""
        for queued in range(MOST_QUEUED):
            for helper, tasks in self._handed_out.items():
                if len(tasks) > queued or len(self._waiting) <= queued + 1:
                    continue
                if future := self._take_waiting():
                    self._numbered += 1
                    tasks[self._numbered] = future
                    tell_app(messages.Task(helper, self._numbered, pickle.dumps(future.call)))

    def _take_waiting(self) -> "PooledFuture[Any] | None":
        while self._waiting:
            future = self._waiting.popleft()
            if future.running() or future.set_running_or_notify_cancel():
                return future
        return None

    def _read_mail(self, seconds: float) -> None:
        import web_workers

        while data := web_workers.collect(1000 * seconds):
            self._act_on(pickle.loads(data.to_bytes()))
            seconds = 0
        self._looked = time.monotonic()

    def _act_on(self, message: object) -> None:
        match message:
            case messages.Stop():
                self.stop.set()
            case messages.Ready(helper):
                self._handed_out[helper] = {}
            case messages.Lost(helper):
                self._waiting.extend(self._handed_out.pop(helper, {}).values())
            case messages.Done(number, outcome):
                for tasks in self._handed_out.values():
                    if number in tasks:
                        tasks.pop(number).settle(pickle.loads(outcome))


class PooledFuture(Future[T]):
    """Nothing runs in the background here, so waiting for a result is what gets it done."""

    def __init__(self, pool: HelperPool, call: Callable[[], T]) -> None:
        super().__init__()
        self.pool = pool
        self.call = call

    def settle(self, outcome: T | Exception) -> None:
        if isinstance(outcome, Exception):
            self.set_exception(outcome)
        else:
            self.set_result(outcome)

    def result(self, timeout: float | None = None) -> T:
        while not self.done():
            self.pool.work_towards([self], LOOK_EVERY)
        return super().result()


class _StopEvent(Event):
    def __init__(self, pool: HelperPool) -> None:
        super().__init__()
        self._pool = pool

    def is_set(self) -> bool:
        self._pool.look_for_cancel()
        return super().is_set()


def tell_app(message: object) -> None:
    import web_workers

    web_workers.reply(pickle.dumps(message))


current: HelperPool | None = None  # that of the job which this Python is doing
