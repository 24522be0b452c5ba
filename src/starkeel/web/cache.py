"""Keeping what is slow to work out, or must be done only once, from one request to the next."""

import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from starkeel.tasks import Lock

T = TypeVar("T")
_UNKNOWN = object()


class _Slot:
    def __init__(self) -> None:
        self.lock = Lock()
        self.result: Any = _UNKNOWN


class Cache:
    """The results that were used last.

    A key names a version of something, such as a file with its time of change, so no result is
    ever out of date. Results are shared, and nobody may change one.
    """

    def __init__(self, size: int) -> None:
        self._lock = Lock()
        self._slot_for = functools.lru_cache(size)(lambda key: _Slot())

    def recall(
        self, key: Hashable, work: Callable[[], T], keep: Callable[[T], bool] | None = None
    ) -> T:
        """Requests that ask together wait for one result. `keep` can decline to store it."""
        with self._lock:
            slot = self._slot_for(key)
        with slot.lock:
            result: T = slot.result
            if result is _UNKNOWN:
                result = work()
                if keep is None or keep(result):
                    slot.result = result
            return result
