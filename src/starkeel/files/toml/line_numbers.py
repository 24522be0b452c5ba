"""The lines on which the values of a TOML text stand, which `tomllib` does not say."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence

from starkeel.files.toml.syntax import tokens

Place = tuple[str | int, ...]  # the keys and positions that lead to a value


def line_of(text: str, path: Sequence[str | int]) -> int:
    """The line of the value under these keys and positions, or of the nearest that holds it; 0 for
    the whole text.
    """
    wanted = tuple(path)
    reached = 0
    nearest = 0
    for place, line in _places(text) if wanted else ():
        while place[: reached + 1] == wanted[: reached + 1]:
            reached = reached + 1
            nearest = line
            if reached == len(wanted):
                return line
    return nearest


def _places(text: str) -> Iterator[tuple[Place, int]]:
    """Each value and [table] of a valid text, with its line."""
    table: Place = ()
    place: Place = ()  # of the value that is being read; empty while `key` is
    holders: list[Place] = []  # the lists and { tables } that are open
    repeats = Counter[Place]()
    key = ""
    line = 1
    for token in tokens(text + "\n"):
        if token == "\n" and not holders:
            if key:
                table = _table(key, repeats)
                yield table, line
            place = ()
            key = ""
        elif token.isspace() or token[0] == "#":
            pass
        elif token in ("]", "}") and holders:
            place = holders.pop()
        elif token == ",":
            place = (*holders[-1], place[-1] + 1) if place and isinstance(place[-1], int) else ()
        elif token == "=":
            place = (*(holders[-1] if holders else table), *_names(key))
            key = ""
        elif not place:
            key += token
        else:
            yield place, line
            if token in ("[", "{"):
                holders.append(place)
                place = (*place, 0) if token == "[" else ()
        line += token.count("\n")


def _table(heading: str, repeats: Counter[Place]) -> Place:
    """Where a [table] or [[table]] line leads. `repeats` keeps count of those with two brackets."""
    *outer, last = _names(heading.strip("[]"))
    place: Place = ()
    for name in outer:
        place = _latest((*place, name), repeats)
    if heading.startswith("[["):
        repeats[*place, last] += 1
    return _latest((*place, last), repeats)


def _latest(place: Place, repeats: Counter[Place]) -> Place:
    return (*place, repeats[place] - 1) if place in repeats else place


def _names(key: str) -> list[str]:
    """The parts of a key such as parts."Siege Lance".damage."""
    if '"' not in key and "'" not in key:
        return [name.strip() for name in key.split(".")]
    names = []
    found = tomllib.loads(f"{key} = {{}}")
    while found:
        name, found = found.popitem()
        names.append(name)
    return names
