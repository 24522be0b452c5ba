"""One long piece of work: how it stands, and how it reports."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from starkeel.core.errors import Interrupted, Refused, StarkeelError

GRACE = 8  # seconds that cancelled work has to hand in what it has found
Work = Callable[..., Any]  # called with a Reporter, and then its own arguments
Changes = dict[str, Any]  # new values for the fields of a WorkStatus


@dataclass(kw_only=True)
class WorkStatus:
    """How a piece of work stands. Set `cancelled` to ask it to stop."""

    share: float = 0  # from 0 to 1
    note: str = ""
    result: Any = None
    error: StarkeelError | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        """The work has its answer a moment before its process has `ended`."""
        return self.result is None and self.error is None


class Reporter(logging.Handler):
    """The work's line to whoever started it. Once `stop` is set, it should return what it has."""

    def __init__(self, send: Callable[[Changes], object], stop: threading.Event) -> None:
        super().__init__()
        self.send = send
        self.stop = stop

    def progress(self, share: float, note: str = "") -> None:
        self.send({"share": share, "note": note})

    def emit(self, record: logging.LogRecord) -> None:
        self.send({"note": record.getMessage()})


def do_work(reporter: Reporter, work: Work, arguments: Sequence[object]) -> None:
    try:
        reporter.send({"result": work(reporter, *arguments)})
    except StarkeelError as error:
        # Not every kind of error can be rebuilt in another process.
        reporter.send({"error": StarkeelError(error.problem, remedy=error.remedy)})


def finish(status: WorkStatus) -> None:
    if status.running and status.cancelled.is_set():
        status.error = Interrupted("Cancelled.")
    elif status.running:
        status.error = Refused("It stopped unexpectedly: see the terminal.")
    status.ended.set()
