"""The places where one long piece of work can be watched and cancelled."""

import time
from collections.abc import Sequence
from typing import Protocol

from starkeel.tasks.executors import in_browser, must_run_inline
from starkeel.tasks.work import Changes, Reporter, Work, WorkStatus, do_work, finish


class Worker(Protocol):
    """A place to do one piece of work."""

    def start(
        self, status: WorkStatus, work: Work, arguments: Sequence[object], seconds: float
    ) -> None:
        """Keep the status up to date until it has `ended`. Cancel the work after the seconds."""

    def is_ready(self) -> bool: ...

    def close(self) -> None:
        """Dismiss a worker that was never started."""


def new_worker(modules: Sequence[str] = ()) -> Worker:
    """It imports the modules while it waits for its work."""
    if in_browser():
        from starkeel.tasks.browser.workers import BrowserWorker

        return BrowserWorker(modules)
    if must_run_inline():
        return InlineWorker()
    from starkeel.tasks.process_worker import ProcessWorker

    return ProcessWorker(modules)


def wait_for(work: Work, arguments: Sequence[object], seconds: float) -> WorkStatus:
    """Do the work apart, and return once it has ended. A browser cannot wait, so does it inline."""
    worker = InlineWorker() if in_browser() else new_worker()
    status = WorkStatus()
    worker.start(status, work, arguments, seconds)
    status.ended.wait()
    return status


class InlineWorker:
    """Does all of the work within `start`. Only work that reports its progress can be stopped."""

    def start(
        self, status: WorkStatus, work: Work, arguments: Sequence[object], seconds: float
    ) -> None:
        deadline = time.monotonic() + seconds

        def update(changes: Changes) -> None:
            vars(status).update(changes)
            if status.running and time.monotonic() > deadline:
                status.cancelled.set()

        try:
            do_work(Reporter(update, status.cancelled), work, arguments)
        finally:
            finish(status)

    def is_ready(self) -> bool:
        return True

    def close(self) -> None:
        pass
