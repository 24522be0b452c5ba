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
from starkeel.files.loading import Loader, ruleset_of
from starkeel.files.no_code import is_no_code
from starkeel.files.toml.source import read_source
from starkeel.nocode import CARRIED
from starkeel.rulesets import is_known, ruleset, ruleset_names, without_code
from starkeel.web.cache import Cache
from starkeel.web.workspace.folder import MOST_FILES, FileVersion, Workspace

DESIGN = "design"
FLEET = "fleet"
SCENARIO = "scenario"
HOUSE = "house_rules"
RULES = "rule_system"  # a game without code
UNKNOWN = ""
_items = Cache(2 * MOST_FILES)


class LibraryItem(NamedTuple):
    """A file or a built-in example."""

    reference: str
    name: str
    kind: str  # DESIGN, FLEET, SCENARIO, HOUSE, RULES, UNKNOWN or the key of a linked table
    system: Ruleset | None

    @property
    def is_example(self) -> bool:
        return ":" in self.reference


def classify(data: Values) -> tuple[str, Ruleset | None]:
    """The kind of file, and the rule system, that some data's keys show."""
    named = read_field(Text("ruleset", default=""), data)
    keys = {fold(key) for key in data} - {"ruleset", CARRIED, "name", "notes"}

    # Only a linked table can be recognized without the name of its rule system.
    if not named:
        for system in map(ruleset, ruleset_names()):
            if kind := _linked_kind(system, keys):
                return kind, system
        return UNKNOWN, None

    system = ruleset_of(data)
    if "sides" in keys:
        return SCENARIO, system
    if "ships" in keys:
        return FLEET, system
    house_keys = ["rulings", *(row_type.section for row_type in system.sections)]
    if any(isinstance(value_of(data, key), Mapping) for key in house_keys):
        return HOUSE, system
    return _linked_kind(system, keys) or DESIGN, system


def value_of(data: Values, key: str) -> object:
    """What a file gives for a key, however the key is spelt there."""
    return data.get(typed_key(data, key) or key)


def _linked_kind(system: Ruleset, keys: set[str]) -> str:
    """The key of the linked table that has all of these keys, if there is one."""
    for kind, group in linked_groups(Rules.as_written(system)).items():
        if keys and keys <= {fold(field.key) for field in group.fields}:
            return kind
    return UNKNOWN


def _item(file: FileVersion) -> LibraryItem:
    """What a file is for can change with the games that are known."""
    return _items.recall((file, *without_code()), lambda: _read_item(file))


def _read_item(file: FileVersion) -> LibraryItem:
    try:
        data = read_source(file.path).data
        if is_no_code(data):
            title = read_field(Text("title", default=""), data) or file.path.stem
            return LibraryItem(file.name, title, RULES, None)
        name = read_field(Text("name", default=""), data) or file.path.stem
        kind, system = classify(data)
    except Unusable:  # it is listed all the same, and its page says what is wrong
        return LibraryItem(file.name, file.path.stem, UNKNOWN, None)
    return LibraryItem(file.name, name, kind, system)


def examples(system: Ruleset) -> list[LibraryItem]:
    """A game that is only carried has none, since nothing could name them."""
    if not is_known(system):
        return []
    items = []
    for name, example in {**system.examples, **system.scenarios}.items():
        reference = f"{system.id}:{name}"
        if isinstance(example, Path):
            items.append(_item(FileVersion(example, reference)))
        else:
            items.append(LibraryItem(reference, example["name"], DESIGN, system))
    return items


@dataclass(frozen=True)
class Library:
    """What one form may name: the examples, and files from `folder`, which a guest lacks."""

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
        """The system's rules, under the house rules in a file or a table, if any."""
        if isinstance(house, Mapping):
            return Rules(system, house)
        if not is_known(system):  # its id may be that of another game
            return Rules.as_written(system)
        return self.loader(str(house or "")).rules(system.id)

    def items(self, system: Ruleset, *kinds: str) -> list[LibraryItem]:
        """The files of these kinds, by their paths from the folder, and then the examples."""
        files = [item for item in self.files if item.system is system and item.kind in kinds]
        if self.folder and self.folder != self.workspace.root:
            start = self.workspace.name_of(self.folder)
            files = [
                item._replace(reference=posixpath.relpath(item.reference, start)) for item in files
            ]
        example_kinds = {DESIGN, FLEET, SCENARIO}.intersection(kinds)
        return files + [item for item in examples(system) if item.kind in example_kinds]

    @functools.cached_property
    def files(self) -> list[LibraryItem]:
        if self.folder is None:
            return []
        return [_item(file) for file in self.workspace.files(".toml")]

    def options(self, system: Ruleset, *kinds: str) -> dict[str, str]:
        """A label for each reference, for a list to pick from."""
        labels = {}
        for item in self.items(system, *kinds):
            origin = "example" if item.is_example else item.reference
            labels[item.reference] = f"{item.name} ({origin})"
        return labels
