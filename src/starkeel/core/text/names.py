"""Thousands of names, each found or given out without a search."""

from collections.abc import Iterable

from starkeel.core import limits
from starkeel.core.text.words import fold, match_name

STEM_LENGTH = limits.NAME_LENGTH - 6  # which leaves room for a number


class Names:
    """Two names are the same if they differ only in letter case, spaces, hyphens and
    underscores.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings = {fold(name): name for name in names}
        self._last_numbers: dict[str, int] = {}

    def __contains__(self, typed: str) -> bool:
        return fold(typed) in self._spellings

    def match(self, typed: str, what: str) -> str:
        """The known name that `typed` means."""
        return self._spellings.get(fold(typed)) or match_name(typed, self._spellings.values(), what)

    def spelled(self, typed: str) -> str:
        """As it is known already, if it is."""
        return self._spellings.get(fold(typed), typed)

    def claim(self, wanted: str, *, numbered: bool = False) -> str:
        """Add a new name: this one, with the first free number after it if that is needed or asked
        for.
        """
        name = wanted
        stem = wanted[:STEM_LENGTH]
        if numbered or wanted in self:
            number = self._last_numbers.get(stem, 1 if numbered else 2)
            while f"{stem} {number}" in self:
                number += 1
            name = f"{stem} {number}"
            self._last_numbers[stem] = number
        self._spellings[fold(name)] = name
        return name
