"""Copying a rule system into a folder of the author's own."""

import re
import shutil
from pathlib import Path

from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset, ruleset_in
from starkeel.files.toml.source import read_text
from starkeel.rulesets import folder_id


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


def _renamed(file: Path, original: Ruleset, name: str, depth: int) -> str:
    text = read_text(file).replace("\r\n", "\n")
    if file.suffix == ".py":
        return re.sub(rf"\bfrom {re.escape(original.package)}\b\.?", "from " + "." * depth, text)
    return re.sub(
        rf'(ruleset = "|design = "){re.escape(original.id)}(?=[":])', rf"\g<1>{name}", text
    )
