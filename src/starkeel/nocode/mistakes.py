"""Finding all of a game's mistakes at once, so that its author can mend them in one sitting."""

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence

from starkeel import kit
from starkeel.nocode.checking import clashes
from starkeel.nocode.field_kinds import Rows
from starkeel.nocode.fields import game_fields

MOST_TOLD = 20


def mistakes_in(raw: kit.Values) -> list[kit.Unusable]:
    """The keys that cannot be read or, once they all can, the clashes between keys."""
    game = kit.Group("game", fields=game_fields(raw))
    return mistakes_in_table(game, raw) or _first_few(clashes(raw, game.read(raw)))


def mistakes_in_table(table: kit.Group, raw: kit.Values) -> list[kit.Unusable]:
    return _first_few(_in_value(table, raw))


def _first_few(mistakes: Iterator[kit.Unusable]) -> list[kit.Unusable]:
    """One more than is told, to show that there are more."""
    return list(itertools.islice(mistakes, MOST_TOLD + 1))


def _in_value(field: kit.Field, value: object) -> Iterator[kit.Unusable]:
    """The mistake at which reading stops, and then any others inside the value."""
    try:
        field.read(value)
    except kit.Unusable as first:
        first_path = first.path
        yield first
        if isinstance(field, kit.Group) and isinstance(value, Mapping):
            yield from (each for each in _key_by_key(field, value) if each.path != first_path)


def _key_by_key(table: kit.Group, raw: kit.Values) -> Iterator[kit.Unusable]:
    by_name = {kit.fold(field.key): field for field in table.fields}
    optional = [dataclasses.replace(field, default=None) for field in table.fields]
    for key, value in raw.items():
        field = by_name.get(kit.fold(key))
        if isinstance(field, Rows) and isinstance(value, list):
            for index, row in enumerate(value[: field.most]):
                yield from _under((key, index), _in_value(field.each, row))
        elif isinstance(field, kit.Group):
            yield from _under((key,), _in_value(field, value))
        else:
            try:
                dataclasses.replace(table, fields=optional).read({key: value})
            except kit.Unusable as error:
                yield error


def _under(path: Sequence[str | int], errors: Iterator[kit.Unusable]) -> Iterator[kit.Unusable]:
    for error in errors:
        error.path = (*path, *error.path)
        yield error


def as_one(errors: Sequence[kit.Unusable]) -> kit.Unusable:
    """The first mistake, with a paragraph for each of the others. Each must know its place."""
    first, *others = errors
    lines = []
    for error in others[: MOST_TOLD - 1]:
        is_nearby = error.line and error.file == first.file
        lines.append(f"Line {error.line}: {error.message}" if is_nearby else error.problem)
    if len(errors) > MOST_TOLD:
        lines.append("There are more, after these.")
    first.message = "\n\n".join([first.message, *lines])
    return first
