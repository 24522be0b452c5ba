"""The rule systems, loaded only when asked for: the built-in ones, installed ones, and folders that
the user names.

A name from a design, a code or a game only ever picks among these. It is never taken for a path or
a module.
"""

import functools
import re
from pathlib import Path

from starkeel.core.errors import Remedy, Unusable
from starkeel.core.ruleset import Ruleset, ruleset_in
from starkeel.core.text.words import fold, match_name

FIRST = "proposed"  # the simplest, for the demo and for examples in messages
ENTRY_POINTS = "starkeel.rulesets"

_BUILT_IN = {
    file.parent.name: f"{__name__}.{file.parent.name}"
    for file in Path(__file__).parent.glob("*/__init__.py")
}
_from_folders: dict[str, str] = {}


def _packages() -> dict[str, str]:
    return _installed() | _at_hand()


@functools.cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {
        point.module.rpartition(".")[2]: point.module for point in entry_points(group=ENTRY_POINTS)
    }


def _at_hand() -> dict[str, str]:
    return _BUILT_IN | _from_folders


def ruleset_names() -> list[str]:
    return sorted(_packages())


def ruleset(name: str) -> Ruleset:
    """The rule system with this id."""
    # Listing packages takes time
    packages = _at_hand() if fold(name) in map(fold, _at_hand()) else _packages()
    try:
        return ruleset_in(packages[match_name(name, sorted(packages), "rule system")])
    except Unusable as error:
        if "Did you mean" not in error.message:
            error.remedy = Remedy("For one in a folder", {"ruleset_folder": None})
        raise


def with_campaigns() -> list[Ruleset]:
    """The rule systems that have a campaign on a map."""
    return [system for system in map(ruleset, ruleset_names()) if system.campaign]


def from_folders() -> list[Ruleset]:
    return [ruleset_in(package) for package in _from_folders.values()]


def is_from_folder(system: Ruleset) -> bool:
    return system.id in _from_folders


def folder_id(folder: Path) -> str:
    """The id of the rule system in a folder is the folder's name."""
    name = folder.resolve().name
    if not re.fullmatch(r"[A-Za-z][\w-]+", name):
        raise Unusable(
            f'"{name}" cannot be a rule system\'s id: use two or more letters, digits, - and _'
        )
    if fold(name) in map(fold, _BUILT_IN):
        raise Unusable(f"{name} is a built-in rule system: give the folder another name")
    return name


def from_folder(path: Path) -> Ruleset:
    """Run the code in a folder, and know its rule system from now on. Whatever the code raises is
    passed on.
    """
    found = ruleset_in(f"{__name__}.{folder_id(path)}", path)
    if found.folder != path:
        raise Unusable(f"{found.id} is already loaded, from {found.folder}")
    make_known(found)
    return found


def make_known(system: Ruleset) -> None:
    """Let designs name a rule system that this process has already loaded."""
    _from_folders[system.id] = system.package
