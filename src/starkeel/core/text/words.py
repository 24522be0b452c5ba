"""Matching names as people type them, and writing numbers as people read them."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import Enum
from fractions import Fraction

from starkeel.core.errors import Unusable

_SEPARATORS = re.compile(r"[\s_\-‐‑–—\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{WORD JOINER}]+")


@functools.lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without what does not matter: letter case, spaces, hyphens, underscores and the curl
    of an apostrophe.
    """
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return _SEPARATORS.sub("", plain)


def match_name(
    typed: str, known: Iterable[str], what: str, aliases: Mapping[str, str] | None = None
) -> str:
    """The known name that `typed` means."""
    names = list(known)
    if typed in names:
        return typed
    meanings = {fold(alias): name for alias, name in (aliases or {}).items()}
    meanings.update({fold(name): name for name in names})
    if fold(typed) in meanings:
        return meanings[fold(typed)]
    raise Unusable(f"unknown {what} {quoted(typed)}. {_hint(typed, meanings)}")


def nearest(typed: str, meanings: Mapping[str, str]) -> list[str]:
    """Up to three names that `typed` may be a slip for. `meanings` has them by folded spelling."""
    import difflib

    typed = fold(typed)[:100]
    close = difflib.get_close_matches(typed, meanings) or [
        key for key in meanings if typed and typed in key
    ]
    return list(dict.fromkeys(meanings[key] for key in close))[:3]


def _hint(typed: str, meanings: Mapping[str, str]) -> str:
    if close := nearest(typed, meanings):
        return f"Did you mean {join_words(map(quoted, close), 'or')}?"
    names = list(dict.fromkeys(meanings.values()))
    return f"Known: {join_first(names, 12)}." if names else "None is accepted here."


def coordinates(place: str) -> list[str]:
    """The numbers in a place as it is printed or typed: (-46, -2), [10,-4], 10 -4 or (1,200, 5)."""
    plain = re.sub("[−–—]", "-", place)
    numbers = re.findall(r"[^\s,;()\[\]]+", plain)
    if len(numbers) > 2:  # some of the commas may mark thousands
        plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", plain)
        numbers = re.findall(r"[^\s,;()\[\]]+", plain)
    return numbers


def quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def join_words(items: Iterable[object], last: str = "and") -> str:
    """A, B and C."""
    *others, final = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def join_first(items: Iterable[object], most: int) -> str:
    """A, B and 7 more."""
    every = list(items)
    return join_words(
        every if len(every) <= most + 1 else [*every[:most], f"{len(every) - most} more"]
    )


def count_of(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def with_count(count: int, name: str) -> str:
    """3 × Laser; or, of one, only its name."""
    return f"{count:,} × {name}" if count > 1 else name


def inventory(counts: Mapping[str, int], between: str = ", ") -> str:
    """3 × Laser, Ram."""
    return between.join([with_count(count, name) for name, count in counts.items()]) or "none"


def format_value(value: object) -> str:
    """A value as a sheet shows it. Fractions are decimals where a few places hold them exactly."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, int | Fraction) or 10_000 % value.denominator:
        return str(value)
    whole, places = divmod(abs(value.numerator) * 10_000 // value.denominator, 10_000)
    return f"{'-' if value < 0 else ''}{whole:,}.{places:04}".rstrip("0").rstrip(".")


def describe_value(value: object) -> str:
    """The same, for a value that may also be a table, a list or a member of an enum."""
    if isinstance(value, Mapping):
        return ", ".join(f"{as_words(key)} {describe_value(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(describe_value, value))
    if isinstance(value, Enum):
        return as_words(value.name or "")
    return format_value(value)


def percent(share: float | Fraction) -> str:
    """To a tenth, without calling the merely unlikely impossible or the likely certain."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{float(share):.1%}"


def as_words(key: str) -> str:
    """A key or an enum member's name as words."""
    return key.lower().replace("_", " ")
