"""Work that is done again and again, for as long as a server runs."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator

from starkeel.tasks.executors import must_run_inline

PARTING_SECONDS = 5  # for work that is under way at the end


@contextlib.contextmanager
def repeating(work: Callable[[], bool], seconds: float) -> Iterator[None]:
    """During the block, do the work this often, and again at once if it says that there is more.

    Where tasks run inline, nothing can happen between requests, and the work is never done.
    """
    if must_run_inline():
        yield
        return
    stop = threading.Event()

    def repeat() -> None:
        has_more = True
        while not stop.wait(0 if has_more else seconds):
            try:
                has_more = work()
            except Exception:
                logging.getLogger(__name__).exception("Starkeel met an error, and goes on.")
                has_more = False

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(PARTING_SECONDS)
