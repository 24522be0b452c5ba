"""Doing one long piece of work in a process of its own."""

import contextlib
import importlib
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Sequence
from typing import Any

from starkeel.tasks.work import GRACE, Reporter, Work, WorkStatus, do_work, finish


class ProcessWorker:
    """Does the work in a process, which can be killed. A thread follows it."""

    def __init__(self, modules: Sequence[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_run_process, args=(other_end, modules))
        self._process.start()
        other_end.close()

    def start(
        self, status: WorkStatus, work: Work, arguments: Sequence[object], seconds: float
    ) -> None:
        def follow() -> None:
            try:
                with contextlib.suppress(EOFError, OSError):  # the process has died
                    self._pipe.send((work, arguments))
                    self._follow(status, seconds)
            finally:
                self.close(patience=0.5)
                finish(status)

        threading.Thread(target=follow, daemon=True).start()

    def is_ready(self) -> bool:
        return self._process.is_alive()

    def close(self, patience: float = 0) -> None:
        self._pipe.close()
        self._process.join(patience)
        self._process.kill()
        self._process.join()

    def _follow(self, status: WorkStatus, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while status.running and not status.cancelled.is_set() and time.monotonic() < deadline:
            self._receive(status)
        if not status.running:
            return

        # Ask it to stop. Work with nothing to show yet gets no grace.
        status.cancelled.set()
        self._pipe.send("stop")
        deadline = time.monotonic() + GRACE
        while status.running and status.share and time.monotonic() < deadline:
            self._receive(status)

    def _receive(self, status: WorkStatus) -> None:
        if self._pipe.poll(0.1):
            vars(status).update(self._pipe.recv())


def _run_process(pipe: Any, modules: Sequence[str]) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    reporter = Reporter(pipe.send, threading.Event())
    log = logging.getLogger("starkeel")
    log.setLevel(logging.INFO)
    log.addHandler(reporter)

    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):  # the parent has gone
        for module in modules:
            importlib.import_module(module)
        work, arguments = pipe.recv()
        threading.Thread(target=_await_stop, args=(pipe, reporter.stop), daemon=True).start()
        do_work(reporter, work, arguments)


def _await_stop(pipe: Any, stop: threading.Event) -> None:
    """If the parent has gone, nobody else is left to end this process."""
    with contextlib.suppress(EOFError, OSError):
        pipe.recv()
    stop.set()
    time.sleep(2 * GRACE)
    os._exit(1)
