"""The folder that the web app keeps its files in. Nothing outside it is read or written."""

import functools
import hashlib
import itertools
import os
import posixpath
import re
import stat
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Text, Values, read_field, typed_key
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import linked_groups
from starkeel.core.text.words import fold, quoted
from starkeel.files.loading import Loader
from starkeel.files.saving import check_loadable, write_file
from starkeel.files.source import read_source, read_text
from starkeel.rulesets import ruleset, ruleset_names

DESIGN = "design"
FLEET = "fleet"
HOUSE = "house_rules"
UNKNOWN = ""
MOST_FOLDERS = 200
MOST_FILES = 2_000
NAME_BYTES = 255


class File(NamedTuple):
    """A file as it was when listed. It differs once the file changes, so it can be the key of a
    cache.
    """

    path: Path
    name: str  # from the workspace's folder
    changed: int = 0
    size: int = 0


class LibraryItem(NamedTuple):
    """A file or built-in example. Its `kind` is DESIGN, FLEET, HOUSE, UNKNOWN or the key of a
    linked table.
    """

    reference: str
    name: str
    kind: str
    system: Ruleset | None

    @property
    def is_example(self) -> bool:
        return ":" in self.reference


def classify(data: Values) -> tuple[str, Ruleset | None]:
    """What a file's keys show it to be. House rules and linked tables need not name their rule
    system.
    """
    named = read_field(Text("ruleset", default=""), data)
    systems = [ruleset(name) for name in ([named] if named else ruleset_names())]
    keys = {fold(key) for key in data} - {"ruleset", "name", "notes"}
    if named and "ships" in keys:
        return FLEET, systems[0]
    for system in systems:
        tables = ["rulings", *(kind.section for kind in system.sections)]
        if named and any(
            isinstance(data.get(typed_key(data, key) or key), Mapping) for key in tables
        ):
            return HOUSE, system
        for key, known in _linked_keys(system).items():
            if keys and keys <= known:
                return key, system
    return (DESIGN, systems[0]) if named else (UNKNOWN, None)


@functools.cache
def _linked_keys(system: Ruleset) -> dict[str, set[str]]:
    return {
        key: {fold(inner.key) for inner in group.fields}
        for key, group in linked_groups(Rules.as_written(system)).items()
    }


@functools.lru_cache(maxsize=2 * MOST_FILES)
def _item(file: File) -> LibraryItem:
    try:
        data = read_source(file.path).data
        return LibraryItem(
            file.name, read_field(Text("name", default=""), data) or file.path.stem, *classify(data)
        )
    except Unusable:
        return LibraryItem(file.name, file.path.stem, UNKNOWN, None)


def examples(system: Ruleset) -> list[LibraryItem]:
    return [_item(File(path, f"{system.id}:{name}")) for name, path in system.examples.items()]


def stamp(text: str) -> str:
    """What a form remembers of the file that it was filled from."""
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def file_name(title: str, suffix: str) -> str:
    """A name that every operating system accepts."""
    stem = "-".join(re.findall(r"\w+", title.removesuffix(suffix).lower()))[:60] or "unnamed"
    return stem + ("-" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else "") + suffix


def _named(names: list[str], suffix: str) -> list[str]:
    return sorted(
        name for name in names if name.lower().endswith(suffix) and not name.startswith(".")
    )


@dataclass(frozen=True)
class Workspace:
    root: Path  # resolved
    # Held while a file is made, changed or moved
    writing: Any = field(default_factory=threading.Lock)

    def path(self, name: str, suffix: str = ".toml") -> Path:
        """A file that a request names."""
        if (
            any(part.startswith(".") for part in Path(name).parts)
            or Path(name).suffix.lower() != suffix
        ):
            raise Unusable(f"{quoted(name)} is not a {suffix} file in the workspace")
        return self.inside(name)

    def inside(self, name: str) -> Path:
        limits.at_most(NAME_BYTES, len(name.encode()), "bytes in a file's name")
        if re.search(r"[\0:\\]", name) or not self._holds(self.root / name):
            raise Unusable(f"{quoted(name)} is outside the workspace")
        return self.root / name

    def _holds(self, path: Path) -> bool:
        return path.is_relative_to(self.root) and Path(os.path.realpath(path)).is_relative_to(
            self.root
        )

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def files(self, suffix: str) -> list[File]:
        return list(itertools.islice(self._files(suffix), MOST_FILES))

    @property
    def is_overfull(self) -> bool:
        """Does it hold more than is listed?"""
        folders = list(itertools.islice(self._folders(), MOST_FOLDERS + 1))
        return (
            len(folders) > MOST_FOLDERS
            or sum(len(_named(names, ".toml")) for _, names in folders) > MOST_FILES
        )

    def _folders(self) -> Iterator[tuple[Path, list[str]]]:
        for place, folders, names in os.walk(self.root):
            folders[:] = [name for name in _named(folders, "") if self._holds(Path(place, name))]
            yield Path(place), names

    def _files(self, suffix: str) -> Iterator[File]:
        for folder, names in itertools.islice(self._folders(), MOST_FOLDERS):
            prefix = "" if folder == self.root else f"{self.name_of(folder)}/"
            for name in _named(names, suffix):
                if found := self._status(path := folder / name):
                    yield File(path, prefix + name, found.st_mtime_ns, found.st_size)

    def _status(self, path: Path) -> os.stat_result | None:
        """Of a plain file, or of the one in the workspace that a link leads to."""
        try:
            found = path.lstat()
            if stat.S_ISLNK(found.st_mode) and self._holds(path):
                found = path.stat()
        except OSError:  # it has just gone
            return None
        return found if stat.S_ISREG(found.st_mode) else None

    def items(self) -> list[LibraryItem]:
        return [_item(file) for file in self.files(".toml")]

    def unused(self, path: Path) -> Path:
        """The path, with a number after its name if that is taken."""
        numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
        return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))

    def create(self, path: Path, text: str) -> Path:
        with self.writing:
            write_file(free := self.unused(path), check_loadable(text), overwrite=False)
        return free

    def replace(self, path: Path, text: str, expected: str) -> None:
        """Write over a file, unless it has changed since its stamp was taken."""
        with self.writing:
            if not path.exists():
                raise Refused(
                    f"{self.name_of(path)} has been renamed or deleted since you opened it. "
                    "Save a copy to keep your changes."
                )
            if stamp(read_text(path)) != expected:
                raise Refused(
                    f"{self.name_of(path)} has changed since you opened it, perhaps in another tab. "
                    "Save a copy to keep both."
                )
            write_file(path, check_loadable(text))


@dataclass(frozen=True)
class Library:
    """What one form may name: the examples, and files from `folder`. A guest has no folder, and so
    no files.
    """

    workspace: Workspace
    folder: Path | None

    def loader(self, house_rules: str | None = None, **linked: str) -> Loader:
        files = {key: self.file(name) for key, name in linked.items() if name}
        return Loader(
            self.file(house_rules) if house_rules else None, files, within=self.workspace.root
        )

    def file(self, name: str) -> Path:
        if self.folder is None:
            raise Unusable("the workspace's files are the referee's")
        return self.folder / name

    def rules(self, system: Ruleset, house: object) -> Rules:
        """Under the house rules in a file or a table, if any."""
        if isinstance(house, Mapping):
            return Rules(system, house)
        return self.loader(str(house or "")).rules(system.id)

    def items(self, system: Ruleset, *kinds: str) -> list[LibraryItem]:
        """The files of these kinds, by their paths from the folder, and then the examples."""
        files = [item for item in self._files if item.system is system and item.kind in kinds]
        if self.folder and self.folder != self.workspace.root:
            start = self.workspace.name_of(self.folder)
            files = [
                item._replace(reference=posixpath.relpath(item.reference, start)) for item in files
            ]
        return files + [
            item for item in examples(system) if item.kind in kinds and item.kind in (DESIGN, FLEET)
        ]

    @functools.cached_property
    def _files(self) -> list[LibraryItem]:
        return self.workspace.items() if self.folder else []

    def offers(self, system: Ruleset, *kinds: str) -> dict[str, str]:
        return {
            item.reference: f"{item.name} ({'example' if item.is_example else item.reference})"
            for item in self.items(system, *kinds)
        }
