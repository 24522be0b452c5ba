"""The rule systems, loaded only when asked for: the built-in ones, installed ones, and folders that
the user names. A game without code may also be carried by a design or by a saved game.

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
_without_code: dict[str, Ruleset] = {}  # by folded id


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
    return sorted([*_packages(), *(system.id for system in without_code())])


def ruleset(name: str) -> Ruleset:
    """The rule system with this id."""
    if fold(name) in _without_code:
        return _without_code[fold(name)]
    # Listing packages takes time
    packages = _at_hand() if fold(name) in map(fold, _at_hand()) else _packages()
    try:
        names = sorted([*packages, *(system.id for system in without_code())])
        return ruleset_in(packages[match_name(name, names, "rule system")])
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
    name = folder_id(path)
    if fold(name) in _without_code:
        raise Unusable(f"{name} is already loaded, from {ruleset(name).folder}")
    found = ruleset_in(f"{__name__}.{name}", path)
    if found.folder != path:
        raise Unusable(f"{found.id} is already loaded, from {found.folder}")
    make_known(found)
    return found


def make_known(system: Ruleset) -> None:
    """Let designs name a rule system that this process has already loaded.

    A game without code takes the place of an earlier one with its id, but of nothing else.
    """
    if not is_no_code(system):
        _from_folders[system.id] = system.package
        return
    check_id_is_free(system.id)
    if fold(system.id) in map(fold, _packages()):
        raise Unusable(f"{system.id} is the id of another rule system: give this game another")
    _without_code[fold(system.id)] = system


def forget(name: str) -> None:
    """Stop designs from naming a game without code."""
    _without_code.pop(fold(name), None)


def without_code() -> list[Ruleset]:
    """The games without code that designs can name."""
    return list(_without_code.values())


def is_no_code(system: Ruleset) -> bool:
    return "game" in system.book


def is_known(system: Ruleset) -> bool:
    """Does its id alone lead to these rules? If not, what is saved must carry them."""
    if not is_no_code(system):
        return True
    namesake = _without_code.get(fold(system.id))
    return namesake is not None and namesake.book == system.book


def is_same(one: Ruleset, other: Ruleset) -> bool:
    """Two copies of a game without code are the same if their rules are."""
    return one is other or (is_no_code(one) and one.book == other.book)


def check_id_is_free(name: str) -> None:
    if fold(name) in map(fold, _BUILT_IN):
        raise Unusable(f"{name} is a built-in rule system: give this game another id", "id")


def carried_ruleset(game: object) -> Ruleset:
    """The rule system of a game that a design or a saved game carries. It gets no name here."""
    for system in without_code():
        if system.book["game"] == game:
            return system

    from starkeel.nocode import ruleset as no_code  # most commands meet no such game

    system = no_code.carried_ruleset(game)
    check_id_is_free(system.id)
    return ruleset(system.id) if is_known(system) else system
