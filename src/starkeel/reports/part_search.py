"""Finding rows of a catalogue by the words that a player would type."""

import functools
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from starkeel.core.catalog import Row, aliases_in, columns
from starkeel.core.fields import Choice, Flag
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import part_options
from starkeel.core.text.words import as_words, fold


@functools.cache
def _synonyms() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("search_words.toml").read_text(encoding="utf-8"))


def _names(rules: Rules, row: Row) -> Iterator[str]:
    """What a row is called, and what it can be made into when it is fitted."""
    yield from (row.name, row.like, row.group)
    for alias, name in aliases_in(rules.book["catalog"][row.section]).items():
        if name == row.name:
            yield alias
    for key in columns(type(row)):
        if isinstance(text := getattr(row, key), str):
            yield text
    if type(row) is rules.ruleset.sections[0]:
        for option in part_options(rules, row.name):
            if isinstance(option, Choice):
                yield from (each for each in option.options if isinstance(each, str))
            elif isinstance(option, Flag):
                yield as_words(option.key)


def search_words(rules: Rules, row: Row) -> str:
    """A search finds the row if each word that is typed begins a word of this text."""
    names = " ".join(filter(None, _names(rules, row))).lower()
    synonyms = [word for word, phrases in _synonyms().items() if _has_any(names, phrases)]
    words = " ".join([names, *synonyms]).split()
    plurals = [word if word.endswith("s") else f"{word}s" for word in words]
    return " ".join([*dict.fromkeys(plurals), as_words(row.section), row.about.lower()])


def _has_any(text: str, phrases: Sequence[str]) -> bool:
    return any(f" {phrase}" in f" {text}" for phrase in phrases)


def find_rows(typed: str, rules: Rules, rows: Sequence[Row]) -> list[Row]:
    """The rows that have every word typed, or the whole of it in a name however it is spaced."""

    def is_found(row: Row) -> bool:
        if fold(typed) in fold(f"{row.name}|{row.group}|{row.section}|{row.about}"):
            return True
        words = search_words(rules, row)
        return all(f" {word}" in f" {words}" for word in typed.lower().split())

    return list(filter(is_found, rows))
