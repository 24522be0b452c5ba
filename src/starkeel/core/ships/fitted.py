"""The parts fitted to a design, and what they add to its stats."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic

from starkeel.core.catalog import RowType
from starkeel.core.evaluation import Number, Term
from starkeel.core.text.words import with_count


@dataclass(frozen=True)
class Fitted(Generic[RowType]):
    """Some copies of one part on one ship.

    A rule system whose parts have options subclasses this, with a field for each option.
    """

    part: RowType
    copies: int

    @property
    def title(self) -> str:
        """What one of them is called, such as "Laser (fixed)"."""
        return self.part.name

    @property
    def label(self) -> str:
        """What they are called together, such as "3 × Laser (fixed)"."""
        return with_count(self.copies, self.title)

    def amount(self, column: str) -> Any:
        """What they add up to in one column of the catalogue."""
        return getattr(self.part, column) * self.copies

    def term(self, each: Number) -> Term:
        """Their term in a stat to which each copy adds `each`."""
        return each * self.copies, self.label


def column_terms(parts: Iterable[Fitted[Any]], column: str, times: int = 1) -> list[Term]:
    """A term for each of the parts that has a figure in this column."""
    terms: list[Term] = []
    for fitted in parts:
        amount = fitted.amount(column)
        if amount:
            terms.append((amount * times, fitted.label))
    return terms


def column_total(parts: Iterable[Fitted[Any]], column: str) -> int:
    """What the parts add up to in a column of whole numbers."""
    return sum(fitted.amount(column) for fitted in parts)


def count_copies(parts: Iterable[Fitted[Any]]) -> int:
    return sum(fitted.copies for fitted in parts)
