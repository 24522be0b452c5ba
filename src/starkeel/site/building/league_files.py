"""Gathering a league's house rules and scenarios, with every file that they name."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from starkeel.core.errors import Unusable
from starkeel.core.fields import typed_key
from starkeel.files.inputs import load_any
from starkeel.files.loading import Loader, ruleset_of
from starkeel.files.posts.reading import file_in
from starkeel.files.scenarios import only_scenario
from starkeel.files.toml.source import read_source, read_text
from starkeel.site.building.program import Files

SUFFIXES = (".toml", ".txt")


def league_files(house_rules: Sequence[Path], scenarios: Sequence[Path]) -> Files:
    """They keep their places beside one another. Any that would not open is refused now."""
    for path in [*house_rules, *scenarios]:
        if path.suffix.lower() != ".toml":
            raise Unusable(f"{path} must be a .toml file, to be listed on the site")
    for path in house_rules:
        _check_house_rules(path)
    for path in scenarios:
        only_scenario(load_any(Loader(), path))

    found: list[Path] = []
    for path in [*house_rules, *scenarios]:
        _gather(path, found)
    if not found:
        return {}
    top = Path(os.path.commonpath([path.parent for path in found]))
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in found}


def _check_house_rules(path: Path) -> None:
    source = read_source(path)
    with source.located():
        if not typed_key(source.data, "ruleset"):
            raise Unusable("house rules for a site must have a ruleset line")
        system = ruleset_of(source.data)
    Loader(path).rules(system.id)


def _gather(path: Path, found: list[Path]) -> None:
    path = Path(os.path.normpath(path.absolute()))
    if path in found:
        return
    found.append(path)
    try:
        data = file_in(read_text(path), str(path), path.parent).data
    except Unusable:  # a post or a typed list, which names no files
        return
    for text in _texts_in(data):
        name = text.replace("\\", "/")
        if name.lower().endswith(SUFFIXES) and os.path.isfile(path.parent / name):  # noqa: PTH113
            if Path(name).is_absolute():
                raise Unusable(f"{path} names {text}: give its path from that file's own folder")
            _gather(path.parent / name, found)


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in([inner for key, inner in value.items() if key.lower() != "notes"])
    elif isinstance(value, list):
        for inner in value:
            yield from _texts_in(inner)
