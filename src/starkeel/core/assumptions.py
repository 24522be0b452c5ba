"""What a result rests on that the source text does not settle, such as a ruling of ours."""

import functools
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Literal, NamedTuple

AssumptionKind = Literal["house rule", "supplied figure", "supplied", "reading"]


class Assumption(NamedTuple):
    kind: AssumptionKind
    name: str


_tracked: ContextVar[set[Assumption] | None] = ContextVar("assumptions", default=None)


class track_assumptions:  # noqa: N801 (it is used as a function is, and is quicker than a generator)
    """Collect the rulings and supplied figures that are looked up in this block."""

    def __enter__(self) -> set[Assumption]:
        found: set[Assumption] = set()
        self._token = _tracked.set(found)
        return found

    def __exit__(self, *exception: object) -> None:
        _tracked.reset(self._token)


_assumption = functools.lru_cache(maxsize=4096)(Assumption)  # far quicker than making one


def note_assumption(kind: AssumptionKind, name: str) -> None:
    found = _tracked.get()
    if found is not None:
        found.add(_assumption(kind, name))


def note_assumptions(assumptions: Iterable[Assumption]) -> None:
    found = _tracked.get()
    if found is not None:
        found.update(assumptions)
