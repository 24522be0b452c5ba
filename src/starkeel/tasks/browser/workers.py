"""The app's side: a web worker for each job, and the helpers that the job asks for."""

import asyncio
import functools
import pickle
import time
from collections.abc import Callable, Sequence
from typing import Any

from starkeel.core.errors import Refused
from starkeel.tasks.browser import messages
from starkeel.tasks.work import GRACE, Work, WorkStatus, finish

POLL_SECONDS = 0.05


class WebWorker:
    """Another Python. It takes a second or two to start, and reads its messages after that."""

    def __init__(self, modules: Sequence[str], listen: Callable[[Any], object]) -> None:
        import web_workers
        from pyodide.ffi import create_proxy

        self.listen = listen
        self.has_failed = False
        self._on_message = create_proxy(self._receive)
        self._handle = web_workers.start(self._on_message)
        self.send(messages.Prepare(tuple(modules)))

    def send(self, message: object, *, with_files: bool = False) -> None:
        """It reads this once it has nothing to do. It may get a copy of the workspace too."""
        self._handle.send(pickle.dumps(message), with_files)

    def leave(self, message: object) -> None:
        """It looks for this while it works."""
        self._handle.leave(pickle.dumps(message))

    def close(self) -> None:
        self._handle.close()
        self._on_message.destroy()

    def _receive(self, data: Any = None) -> None:
        if data:
            self.listen(pickle.loads(data.to_bytes()))
        else:
            self.has_failed = True
            self.listen(messages.Lost())


class BrowserWorker:
    """Does the work in a web worker, which can be ended. One that finishes is used again."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._modules = modules
        self._status = WorkStatus()
        self._helpers: list[WebWorker] = []
        self._job = _idle.pop() if _idle else WebWorker(modules, self._hear_job)
        self._job.listen = self._hear_job

    def start(
        self, status: WorkStatus, work: Work, arguments: Sequence[object], seconds: float
    ) -> None:
        self._status = status
        self._job.send(messages.Start(pickle.dumps((work, arguments))), with_files=True)
        self._following = asyncio.ensure_future(self._follow(seconds))

    def is_ready(self) -> bool:
        return not self._job.has_failed

    def close(self) -> None:
        self._job.close()

    async def _follow(self, seconds: float) -> None:
        status = self._status
        await self._wait(seconds, until=status.cancelled.is_set)
        if status.running:
            # Ask it to stop. Work with nothing to show yet gets no grace.
            status.cancelled.set()
            self._job.leave(messages.Stop())
            await self._wait(GRACE, until=lambda: not status.share)

        for helper in self._helpers:
            helper.close()
        if status.running or status.cancelled.is_set() or _idle:
            self._job.close()
        else:
            _idle.append(self._job)
        finish(status)

    async def _wait(self, seconds: float, until: Callable[[], bool]) -> None:
        deadline = time.monotonic() + seconds
        while self._status.running and not until() and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)

    def _hear_job(self, message: object) -> None:
        match message:
            case messages.StatusUpdate(changes):
                vars(self._status).update(changes)
            case messages.Hire(count):
                for helper in range(len(self._helpers), count):
                    listen = functools.partial(self._hear_helper, helper)
                    self._helpers.append(WebWorker(self._modules, listen))
            case messages.Task(helper):
                self._helpers[helper].send(message)
            case messages.Lost():
                self._status.error = Refused(
                    "It stopped unexpectedly. The browser may be short of memory."
                )

    def _hear_helper(self, helper: int, message: object) -> None:
        if isinstance(message, messages.Ready | messages.Lost):
            message = message._replace(helper=helper)
        self._job.leave(message)


_idle: list[WebWorker] = []
