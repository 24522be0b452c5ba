"""The designs, fleets and rules that a form can name: the workspace's files, and the examples."""

import functools
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from starkeel.core.errors import Unusable
from starkeel.core.fields import Text, Values, read_field, typed_key
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import linked_groups
from starkeel.core.text.words import fold
from starkeel.files.loading import Loader
from starkeel.files.source import read_source
from starkeel.rulesets import ruleset, ruleset_names
from starkeel.web.cache import Cache
from starkeel.web.workspace.folder import MOST_FILES, FileVersion, Workspace

DESIGN = "design"
FLEET = "fleet"
HOUSE = "house_rules"
UNKNOWN = ""
_items = Cache(2 * MOST_FILES)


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


def _item(file: FileVersion) -> LibraryItem:
    return _items.recall(file, lambda: _read_item(file))


def _read_item(file: FileVersion) -> LibraryItem:
    try:
        data = read_source(file.path).data
        return LibraryItem(
            file.name, read_field(Text("name", default=""), data) or file.path.stem, *classify(data)
        )
    except Unusable:
        return LibraryItem(file.name, file.path.stem, UNKNOWN, None)


def examples(system: Ruleset) -> list[LibraryItem]:
    return [
        _item(FileVersion(path, f"{system.id}:{name}")) for name, path in system.examples.items()
    ]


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
        files = [item for item in self.files if item.system is system and item.kind in kinds]
        if self.folder and self.folder != self.workspace.root:
            start = self.workspace.name_of(self.folder)
            files = [
                item._replace(reference=posixpath.relpath(item.reference, start)) for item in files
            ]
        return files + [
            item for item in examples(system) if item.kind in kinds and item.kind in (DESIGN, FLEET)
        ]

    @functools.cached_property
    def files(self) -> list[LibraryItem]:
        if self.folder is None:
            return []
        return [_item(file) for file in self.workspace.files(".toml")]

    def options(self, system: Ruleset, *kinds: str) -> dict[str, str]:
        return {
            item.reference: f"{item.name} ({'example' if item.is_example else item.reference})"
            for item in self.items(system, *kinds)
        }
