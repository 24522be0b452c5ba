"""Copying a rule system into a folder of the author's own."""

import re
import shutil
from pathlib import Path

from starkeel.core.errors import Remedy, Unusable
from starkeel.core.ruleset import Ruleset, ruleset_in
from starkeel.core.text.words import fold, match_name
from starkeel.files import codes
from starkeel.files.no_code import (
    FILE_NAME,
    RULES_CODE,
    file_of,
    no_code_text,
    read_no_code,
    with_id,
)
from starkeel.files.saving import make_folder, write_file
from starkeel.files.toml.source import read_text
from starkeel.nocode.games import EXAMPLE_GAMES, STARTER
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.rulesets import folder_id, is_no_code, ruleset, ruleset_names


def scaffold(folder: Path, original: Ruleset | None = None) -> None:
    """A working copy of a rule system, or of the starter, whose id is the folder's name."""
    original = original or ruleset_in(f"{__package__}.starter")
    name = folder_id(folder)
    try:
        if folder.exists() and any(folder.iterdir()):
            raise Unusable(f"{folder} already has files in it, and is left as it is")
        for file in original.folder.rglob("*"):
            if file.is_file() and "__pycache__" not in file.parts:
                copy = folder / file.relative_to(original.folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                depth = len(file.relative_to(original.folder).parts)
                if file.suffix in (".py", ".toml"):
                    copy.write_text(
                        _renamed(file, original, name, depth), encoding="utf-8", newline="\n"
                    )
                else:
                    shutil.copyfile(file, copy)
    except OSError as error:
        raise Unusable(f"cannot write {folder}: {error.strerror}") from None


def scaffold_no_code(folder: Path, start: str = "") -> None:
    """A folder with one file: the starter, or a copy of the game that `start` gives."""
    name = folder_id(folder)
    if folder.is_file() or (folder.exists() and any(folder.iterdir())):
        raise Unusable(f"{folder} already has files in it, and is left as it is")
    text = with_id(_no_code_text(start or STARTER), name)
    make_folder(folder)
    write_file(folder / FILE_NAME, text, overwrite=False)


def gives_no_code(start: str) -> bool:
    """Does this name a game without code, or is it the file or the share code of one?"""
    if fold(start) in map(fold, ruleset_names()):
        return is_no_code(ruleset(start))
    return _is_code(start) or fold(start) in EXAMPLE_GAMES or _is_path(start)


def _is_code(start: str) -> bool:
    return codes.holds_code(start, RULES_CODE) or codes.holds_code(start)


def _is_path(start: str) -> bool:
    return bool(start) and (bool(Path(start).suffix) or Path(start).is_dir())


def _no_code_text(start: str) -> str:
    """The text of a game. A file is copied with its remarks."""
    if _is_code(start):
        return no_code_text(read_no_code(start, "the code").data)
    if fold(start) in map(fold, ruleset_names()):
        system = ruleset(start)
        if not isinstance(system, NoCodeRuleset):
            raise Unusable(
                f"the {system.id} rules are written in Python, so a copy has code too.",
                remedy=Remedy("To copy them", {"no_code": False}),
            )
        return no_code_text(system.data)
    if fold(start) in EXAMPLE_GAMES or not _is_path(start):
        return read_text(EXAMPLE_GAMES[match_name(start, EXAMPLE_GAMES, "example game")])
    return read_text(file_of(Path(start)))


def _renamed(file: Path, original: Ruleset, name: str, depth: int) -> str:
    text = read_text(file).replace("\r\n", "\n")
    if file.suffix == ".py":
        return re.sub(rf"\bfrom {re.escape(original.package)}\b\.?", "from " + "." * depth, text)
    return re.sub(
        rf'(ruleset = "|design = "){re.escape(original.id)}(?=[":])', rf"\g<1>{name}", text
    )
