"""The workspace's games without code, which are rule systems for as long as their files are there.

Any file that is marked as one counts. Only its data is read: no code in a workspace is ever run.
"""

import functools
import itertools
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starkeel import rulesets
from starkeel.core.errors import Unusable
from starkeel.core.text.words import fold
from starkeel.files.no_code import FILE_NAME, is_no_code, read_no_code
from starkeel.files.toml.source import read_source, read_text
from starkeel.nocode.ruleset import NoCodeRuleset
from starkeel.tasks import Lock
from starkeel.web.cache import Cache
from starkeel.web.workspace.folder import MOST_FILES, FileVersion, Workspace, file_name

LONGEST_ID = 40
_files = Cache(2 * MOST_FILES)


class RulesFile(NamedTuple):
    """A file of rules. It has a `system`, or else a `problem`."""

    name: str
    system: NoCodeRuleset | None
    problem: Unusable | None = None


@dataclass
class SavedRules:
    workspace: Workspace
    files: list[RulesFile] = field(default_factory=list)  # replaced, never changed
    _refreshing: Any = field(default_factory=Lock)

    @property
    def systems(self) -> list[NoCodeRuleset]:
        return [file.system for file in self.files if file.system]

    def file_of(self, system_id: str) -> str:
        """The name of the file that holds a rule system, if one does."""
        named = (file.name for file in self.files if file.system and file.system.id == system_id)
        return next(named, "")

    def system_in(self, name: str) -> NoCodeRuleset | None:
        return next((file.system for file in self.files if file.name == name), None)

    def refresh(self) -> None:
        """Make the known rule systems agree with the files, whoever has changed those."""
        with self._refreshing:
            found = []
            for version in sorted(self.workspace.files(".toml"), key=self._seniority):
                if file := _files.recall(version, functools.partial(_read, version)):
                    found.append(file)
            self._adopt(self._without_clashes(found) if found else [])

    def close(self) -> None:
        with self._refreshing:
            self._adopt([])

    def _seniority(self, file: FileVersion) -> tuple[bool, int]:
        """A copy that somebody made of a file does not take its id from it."""
        return self.system_in(file.name) is None, len(file.name)

    def _without_clashes(self, files: list[RulesFile]) -> list[RulesFile]:
        """A game that was named when Starkeel started may be one of these files, and gives way."""
        taken = set(map(fold, rulesets.ruleset_names()))
        taken -= {fold(system.id) for system in rulesets.without_code()}
        checked = []
        for file in files:
            if file.system is None:
                checked.append(file)
            elif fold(file.system.id) in taken:
                problem = Unusable(
                    f"other rules already have the id {file.system.id}. "
                    "Open these and save them, to give them one of their own."
                )
                checked.append(RulesFile(file.name, None, problem))
            else:
                taken.add(fold(file.system.id))
                checked.append(file)
        return sorted(checked, key=lambda file: file.name)

    def _adopt(self, files: list[RulesFile]) -> None:
        before = self.systems
        self.files = files
        ids = {system.id for system in self.systems}
        for system in before:
            if system.id not in ids:
                rulesets.forget(system.id)
        for system in self.systems:
            if system not in before:
                rulesets.make_known(system)


def _read(file: FileVersion) -> RulesFile | None:
    try:
        if not is_no_code(read_source(file.path).data):
            return None
    except Unusable:  # it is listed with the other files, and its page says what is wrong
        return None
    try:
        has_own_folder = file.name.endswith(f"/{FILE_NAME}")
        name = rulesets.folder_id(file.path.parent) if has_own_folder else ""
        return RulesFile(file.name, read_no_code(read_text(file.path), file.name, name))
    except Unusable as error:
        return RulesFile(file.name, None, error)


def id_from(title: str) -> str:
    stem = file_name(title, "")[:LONGEST_ID].strip("-")
    is_fit = len(stem) > 1 and stem[0].isascii() and stem[0].isalpha()
    return stem if is_fit else f"game-{stem}"


def unused_id(wanted: str, taken: Collection[str]) -> str:
    folded = set(map(fold, taken))
    numbered = (f"{wanted}-{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wanted], numbered) if fold(name) not in folded)
