"""A game without code as a file, and as a share code. Reading one runs nothing."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from starkeel.core.errors import Remedy, Unusable
from starkeel.core.fields import Values, typed_key
from starkeel.files import codes
from starkeel.files.toml.line_numbers import line_of
from starkeel.files.toml.source import Source, parse, read_text
from starkeel.files.toml.writing import inline, to_toml
from starkeel.nocode import CARRIED
from starkeel.nocode.mistakes import as_one, mistakes_in
from starkeel.nocode.ruleset import NoCodeRuleset, ruleset_from
from starkeel.rulesets import check_id_is_free, folder_id

FILE_NAME = "no-code.toml"  # in a rule system's folder
RULES_CODE = "SKR1"


def is_no_code(data: Values) -> bool:
    """Is this a game's description, and not a design, a fleet or house rules?"""
    return typed_key(data, "no_code") is not None


def rules_code(system: NoCodeRuleset) -> str:
    return codes.encode(dict(system.data), RULES_CODE)


def source_of(text: str, label: str) -> Source:
    """The game in a file's text or, failing that, in a post's code. A design's code will do."""
    try:
        return parse(text, label)
    except Unusable:
        games = codes.decode_all(text, RULES_CODE)
        if not games:
            designs = codes.decode_all(text)
            games = [design[CARRIED] for design in designs if CARRIED in design]
            if designs and not games:
                raise Unusable(
                    f"{label} holds a design for rules that are written in Python"
                ) from None
        if not games:
            raise
    if any(game != games[0] for game in games) or not isinstance(games[0], dict):
        raise Unusable(f"{label} must hold the code of just one game")
    return Source(label, "", games[0])


def read_no_code(text: str, label: str, name: str = "", home: Path | None = None) -> NoCodeRuleset:
    """The rule system in a text. `name` takes the place of its id. Designs cannot name it yet."""
    source = source_of(text, label)
    data = dict(source.data)
    with source.located():
        if typed_key(data, "ruleset"):
            raise Unusable("this is for a rule system, where a game's own rules are needed")
        if name:
            data[typed_key(data, "id") or "id"] = name
    try:
        system = ruleset_from(data, home)
    except Unusable as first:
        raise as_one(located(source, mistakes_in(data) or [first])) from None
    with source.located():
        check_id_is_free(system.id)
    return system


def located(source: Source, mistakes: Sequence[Unusable]) -> Sequence[Unusable]:
    """The mistakes, with this file and their lines given to those that have none."""
    for mistake in mistakes:
        if not mistake.file:
            mistake.file = source.label
            mistake.line = line_of(source.text, mistake.path)
    return mistakes


def file_of(path: Path) -> Path:
    """The file of a game, given that or its folder."""
    if path.is_dir() and not (path / FILE_NAME).is_file():
        raise Unusable(
            f"{path} holds no game without code, as it has no {FILE_NAME}.",
            remedy=Remedy("To start one", {"no_code": True}, "ruleset new", ("FOLDER",)),
        )
    return path / FILE_NAME if path.is_dir() else path


def read_no_code_at(path: Path) -> NoCodeRuleset:
    """The game in a file, or in a folder, whose name is then its id."""
    file = file_of(path)
    name = folder_id(path) if path.is_dir() else ""
    return read_no_code(read_text(file), str(file), name, path.resolve())


def with_id(text: str, name: str) -> str:
    """The text of a game under another id, with its remarks if it is a file."""
    data = read_no_code(text, "the game", name).data
    renamed, count = re.subn(r'(?m)^id = "[\w-]*"', f"id = {inline(name)}", text, count=1)
    return renamed if count else no_code_text(data)


def no_code_text(data: Values) -> str:
    """A game as a file that is easy to edit, with a heading for each table, hull and part."""
    settings = {}
    tables = []
    for key, value in data.items():
        if isinstance(value, Mapping):
            tables.append(f"[{key}]\n{to_toml(value)}")
        elif isinstance(value, list | tuple) and all(isinstance(row, Mapping) for row in value):
            tables += [f"[[{key}]]\n{to_toml(row)}" for row in value]
        else:
            settings[key] = value
    return "\n".join([to_toml(settings), *tables])
