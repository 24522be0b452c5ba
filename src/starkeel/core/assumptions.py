"""What a result rests on that the source text does not settle, such as a ruling of ours."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

AssumptionKind = Literal["house rule", "supplied figure", "supplied", "reading"]


class Assumption(NamedTuple):
    kind: AssumptionKind
    name: str


_tracked: ContextVar[set[Assumption] | None] = ContextVar("assumptions", default=None)


@contextmanager
def track_assumptions() -> Iterator[set[Assumption]]:
    """Collect the rulings and supplied figures that are looked up in this block."""
    found: set[Assumption] = set()
    token = _tracked.set(found)
    try:
        yield found
    finally:
        _tracked.reset(token)


def note_assumption(kind: AssumptionKind, name: str) -> None:
    found = _tracked.get()
    if found is not None:
        found.add(Assumption(kind, name))


def note_assumptions(assumptions: Iterable[Assumption]) -> None:
    found = _tracked.get()
    if found is not None:
        found.update(assumptions)
