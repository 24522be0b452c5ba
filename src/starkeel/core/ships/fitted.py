"""The parts fitted to a design, and what they add to its stats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from starkeel.core.catalog import RowType
from starkeel.core.evaluation import Number, Term
from starkeel.core.text.words import with_count


class _Amounts(dict[str, Any]):
    def __init__(self, amount: Callable[[str], Any]) -> None:
        self._amount = amount

    def __missing__(self, column: str) -> Any:
        self[column] = self._amount(column)
        return self[column]


@dataclass(frozen=True)
class Fitted(Generic[RowType]):
    """Some copies of one part on one ship.

    A rule system whose parts have options subclasses this, with a field for each option. A search
    meets the same parts over and over, so it pays to make them in a `memoized` function: each keeps
    its label and amounts once they have been asked for.
    """

    part: RowType
    copies: int

    @property
    def title(self) -> str:
        """What one of them is called, such as "Laser (fixed)"."""
        return self.part.name

    @cached_property
    def label(self) -> str:
        """What they are called together, such as "3 × Laser (fixed)"."""
        return with_count(self.copies, self.title)

    def amount(self, column: str) -> Any:
        """What they add up to in one column of the catalogue."""
        return getattr(self.part, column) * self.copies

    @cached_property
    def amounts(self) -> "_Amounts":
        """Each `amount`, by its column."""
        return _Amounts(self.amount)

    def term(self, each: Number) -> Term:
        """Their term in a stat to which each copy adds `each`."""
        return each * self.copies, self.label


def column_terms(parts: Iterable[Fitted[Any]], column: str, times: int = 1) -> list[Term]:
    """A term for each of the parts that has a figure in this column."""
    terms: list[Term] = []
    for fitted in parts:
        amount = fitted.amounts[column]
        if amount:
            terms.append((amount * times, fitted.label))
    return terms


def column_total(parts: Iterable[Fitted[Any]], column: str) -> int:
    """What the parts add up to in a column of whole numbers."""
    total = 0
    for fitted in parts:
        total += fitted.amounts[column]
    return total


def count_copies(parts: Iterable[Fitted[Any]]) -> int:
    return sum(fitted.copies for fitted in parts)
