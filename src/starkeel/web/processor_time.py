"""The clock by which a page limits the time that it spends on extras."""

import time

from starkeel.tasks.executors import in_browser


def working_seconds() -> float:
    """Time that this request's thread has run. A browser has one thread, and no such clock."""
    return time.monotonic() if in_browser() else time.thread_time()
