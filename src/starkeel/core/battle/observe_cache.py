"""Work that a rule system's `observe` would repeat for every ship, done once for them all."""

import contextlib
import functools
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any, cast

from starkeel.core.caching import F, Memo

_this_look: ContextVar[Memo | None] = ContextVar("this look", default=None)


@contextlib.contextmanager
def one_look() -> Iterator[None]:
    """The battle does not change during the block."""
    token = _this_look.set(Memo())
    try:
        yield
    finally:
        _this_look.reset(token)


def once_per_look(work: F) -> F:
    """For a function of a battle and, say, a team. Its result is shared: do not change it."""

    @functools.wraps(work)
    def recall(battle: Any, *arguments: Any) -> Any:
        memo = _this_look.get()
        if memo is None:
            return work(battle, *arguments)
        return memo.recall((work, *arguments), work, battle, *arguments)

    return cast(F, recall)
