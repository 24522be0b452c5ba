"""Naming several ships at once. It goes by their names alone, so it gives no class away."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from starkeel.core.text.words import join_words
from starkeel.engine.deeds import KnownShip

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERED = re.compile(r"(.+) (\d{1,6})( \([A-Z]\))?")  # "Gnat 2", or "Gnat 2 (B)" if it has a twin
CONTACT = "Contact"


class Kind(NamedTuple):
    """The ships of one side that share a name, but for their numbers."""

    side: int | None
    name: str


def kind_of(ship: KnownShip) -> Kind:
    if ship.side is None:
        return Kind(None, CONTACT)
    numbered = NUMBERED.fullmatch(ship.name)
    return Kind(ship.side, numbered[1] if numbered else ship.name)


def by_kind(ships: Iterable[KnownShip]) -> dict[Kind, list[KnownShip]]:
    kinds: dict[Kind, list[KnownShip]] = {}
    for ship in dict.fromkeys(ships):
        kinds.setdefault(kind_of(ship), []).append(ship)
    return kinds


def count_ships(ships: Iterable[KnownShip], *, opens_sentence: bool = False) -> str:
    """Such as "three Gnats and Longbow 1"."""
    parts: list[str] = []
    for kind, alike in by_kind(ships).items():
        if len(alike) == 1:
            parts.append(alike[0].name)
            continue
        number = number_word(len(alike))
        if opens_sentence and not parts:
            number = number.capitalize()
        name = "contacts" if kind.side is None else plural(kind.name)
        parts.append(f"{number} {name}{_side_mark(alike)}")
    return join_words(parts)


def list_ships(ships: Iterable[KnownShip]) -> str:
    """Such as "Gnat 1–3, 5 and Longbow 1"."""
    parts = []
    for kind, alike in by_kind(ships).items():
        matches = [NUMBERED.fullmatch(ship.name) for ship in alike]
        numbers = {int(match[2]) for match in matches if match}
        if kind.side is None or len(alike) == 1 or len(numbers) < len(alike):
            parts += [ship.name for ship in alike]
            continue
        spans = _spans(sorted(numbers))
        spans[0] = f"{kind.name} {spans[0]}"
        spans[-1] += _side_mark(alike)
        parts += spans
    return join_words(parts)


def number_word(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def is_plural(name: str) -> bool:
    """Does it read as "Raiders" does, and not as "Nemesis" or "Duchess"?"""
    return bool(re.search("[^aiosu]s$", name))


def plural(name: str) -> str:
    if not re.search("[a-z]$", name):
        return f"{name} ships"
    if re.search("(s|x|z|ch|sh|torpedo)$", name, re.IGNORECASE):
        return name if re.search("[^siu]s$", name) else f"{name}es"
    if re.search("([^aeiou]s|[^r]e|ch|ng)man$", name):  # Marksman and Rifleman, but not Talisman
        return f"{name[:-3]}men"
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}s"


def _side_mark(ships: Iterable[KnownShip]) -> str:
    """Such as " (B)", where two sides have ships of one name."""
    for ship in ships:
        numbered = NUMBERED.fullmatch(ship.name)
        if numbered and numbered[3]:
            return numbered[3]
    return ""


def _spans(numbers: list[int]) -> list[str]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    spans: list[str] = []
    for run in runs:
        spans += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    return spans
