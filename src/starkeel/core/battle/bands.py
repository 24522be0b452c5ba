"""Range bands. This is rule code, and compiles."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def band_at(ends: tuple[int, ...], distance: int) -> int:
    """The band that a distance is in, counted from 0, given the distance at which each one ends.

    Beyond the last band, the answer is `len(ends)`.
    """
    band = 0
    while band < len(ends) and distance > ends[band]:
        band += 1
    return band


def for_band(figures: Sequence[T], band: int) -> T:
    """One of a figure for each band. The last figure goes on for any further bands."""
    return figures[min(band, len(figures) - 1)]
