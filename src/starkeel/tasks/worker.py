"""The process that does one job, and its line to the server."""

import contextlib
import importlib
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Sequence
from typing import Any

from starkeel.core.errors import StarkeelError

GRACE = 8  # seconds that a cancelled job has to hand in what it has found


class Worker:
    """It imports some `modules`, and waits to be sent a function and its arguments."""

    def __init__(self, modules: Sequence[str] = ()) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_perform, args=(theirs, modules))
        self.process.start()
        theirs.close()

    def end(self, patience: float = 0) -> None:
        self.pipe.close()
        self.process.join(patience)
        self.process.kill()
        self.process.join()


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


def _perform(pipe: Any, modules: Sequence[str]) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    reporter = Reporter(pipe)
    log = logging.getLogger("starkeel")
    log.setLevel(logging.INFO)
    log.addHandler(reporter)
    with contextlib.suppress(KeyboardInterrupt, EOFError, ConnectionError):
        for module in modules:
            importlib.import_module(module)
        work, arguments = pipe.recv()
        threading.Thread(target=reporter.listen, daemon=True).start()
        try:
            pipe.send({"result": work(reporter, *arguments)})
        except StarkeelError as error:
            pipe.send({"failure": str(error)})
