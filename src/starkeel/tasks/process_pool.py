"""Worker processes that leave Ctrl-C to their parent, and do not outlive it."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor


def process_pool(count: int) -> Executor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    gc.set_threshold(50_000)  # a search makes many objects and few cycles
    logging.getLogger("starkeel").setLevel(logging.ERROR)  # the parent has said it all
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
