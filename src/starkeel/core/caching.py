"""Working things out once."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
MOST_KEPT = 100_000  # or a server that runs for months would grow without end
_UNKNOWN = object()


def cached(function: F) -> F:
    """`functools.cache` for functions of classes, which mypy does not take to be hashable."""
    return cast(F, functools.cache(function))


class Memo(dict[object, Any]):
    """What has been worked out from its owner, such as some rules. Results are shared, so nobody
    may change one.
    """

    def recall(self, key: object, work: Callable[..., T], *arguments: Any) -> T:
        result: T = self.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            if len(self) >= MOST_KEPT:
                self.clear()
            result = work(*arguments)
            self[key] = result
        return result
