"""The places where tasks can run. Each is an Executor, to be used in a `with` block."""

import contextlib
import os
import sys
from collections.abc import Callable, Collection, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole

T = TypeVar("T")
MOST_WORKERS = 256
MOST_PROCESSES = 16  # no search has more to do at once
CONNECTING_SECONDS = 10


class InlineExecutor(Executor):
    """Runs each task at once, in the caller's own thread."""

    def submit(self, task: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(task(*arguments, **keywords))
        return future


def in_browser() -> bool:
    return sys.platform == "emscripten"


def must_run_inline() -> bool:
    """Are there no threads or processes? STARKEEL_INLINE=1 makes any computer act so."""
    return in_browser() or bool(os.environ.get("STARKEEL_INLINE"))


def worker_count(workers: int | None) -> int:
    """The number asked for or, for None, one for each core."""
    if workers is None:
        return min(_cores(), MOST_WORKERS)
    return Whole("workers", low=1, high=MOST_WORKERS).read(workers)


def _cores() -> int:
    if in_browser():
        import web_workers

        return int(web_workers.cores)
    return os.cpu_count() or 1


def threads(count: int) -> Executor:
    """For compiled battles, which let other threads run."""
    if must_run_inline():
        return InlineExecutor()
    return futures.ThreadPoolExecutor(count)


def threads_or_helpers(count: int) -> Executor:
    """For compiled battles that can be pickled, and so can use every core in a browser too."""
    return _browser_pool(count) or threads(count)


def _browser_pool(cores: int) -> Executor | None:
    """In a browser only a job has helpers."""
    if not in_browser():
        return None
    from starkeel.tasks.browser import pool

    if pool.current:
        pool.current.cores = max(pool.current.cores, cores)
    return pool.current


@contextlib.contextmanager
def processes(workers: int | None = None, cluster: str | None = None) -> Iterator[Executor]:
    """For work in plain Python: one thread, some processes, or the workers of a Dask scheduler.

    A script that asks for more than one worker needs the usual `if __name__ == "__main__":`.
    """
    count = min(worker_count(workers), MOST_PROCESSES)
    if cluster is not None:
        with _dask_workers(cluster) as remote:
            yield remote
        return
    if pool := _browser_pool(count):
        executor = pool
    elif count == 1 or must_run_inline():
        executor = threads(1)
    else:
        from starkeel.tasks.process_pool import process_pool

        executor = process_pool(count)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _dask_workers(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise Unusable("a cluster needs Dask, which comes with starkeel[cluster]") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise Unusable(f"no dask scheduler answers at {address}") from None
    with client:
        yield client.get_executor(pure=False)


def first_finished(running: Collection[Future[T]], seconds: float) -> set[Future[T]]:
    """Wait until at least one is done, or the seconds have passed."""
    if in_browser():
        from starkeel.tasks.browser import pool

        if pool.current:
            pool.current.work_towards(running, seconds)
        return {future for future in running if future.done()}
    return futures.wait(running, seconds, futures.FIRST_COMPLETED).done
