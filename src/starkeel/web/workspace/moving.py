"""Renaming and deleting the workspace's files, and putting deleted ones back.

A deleted file is only moved, to `.deleted/<when>/<its name>`. Players' links go wherever their
game goes, and work again when it is back. So does a fleet's logbook.
"""

import contextlib
import hashlib
import os
import re
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from starkeel.core.errors import Refused, Unusable
from starkeel.files.logbook import logbook_of
from starkeel.files.saving import make_folder, write_file
from starkeel.files.toml.source import read_text
from starkeel.web.stale_pages import check_fresh
from starkeel.web.workspace.folder import CAMPAIGN, GAME, Workspace, file_name
from starkeel.web.workspace.player_links import PlayerLinks
from starkeel.web.workspace.references import files_naming, with_new_name

SUFFIXES = (".toml", GAME, CAMPAIGN)
DELETED = ".deleted"


class Usage(NamedTuple):
    """What depends on a file. The `stamp` changes when this does, or the file."""

    named_by: list[str]
    mentioned_by: list[str]  # files that cannot be read
    links: int
    stamp: str


class DeletedFile(NamedTuple):
    id: str  # the time of its deletion, in nanoseconds
    name: str
    path: Path

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(int(self.id) / 1e9).astimezone()


@dataclass(frozen=True)
class FileMover:
    workspace: Workspace
    links: PlayerLinks

    def usage(self, name: str) -> Usage:
        path = self._existing(name)
        named_by, mentioned_by = files_naming(self.workspace, path)
        links = sum(link.file == name for link in self.links.all()) if _is_game(path) else 0
        try:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
        except OSError as error:
            raise Unusable(f"cannot read {name}: {error.strerror}") from None
        digest.update(repr((named_by, mentioned_by, links)).encode())
        return Usage(named_by, mentioned_by, links, digest.hexdigest())

    def rename(self, name: str, title: str, stamp: str) -> str:
        """Give a file another name in its folder, also in the files that name it. Returns that
        name.
        """
        with self.workspace.writing:
            old = self._existing(name)
            usage = self._usage_as_seen(name, stamp)
            new = self._new_path(old, title)
            if new.name == old.name:
                return name

            # Work out every change before making any.
            changes = []
            for user in map(self.workspace.path, usage.named_by):
                text = read_text(user)
                changes.append(
                    (user, user.read_bytes(), with_new_name(text, user.parent, old, new.name))
                )

            # If one of them fails, take back the others.
            with contextlib.ExitStack() as undo:
                self._move(old, new)
                undo.callback(self._move, new, old)
                for user, before, after in changes:
                    write_file(user, after)
                    undo.callback(write_file, user, before)
                undo.pop_all()
            return self.workspace.name_of(new)

    def delete(self, name: str, stamp: str) -> str:
        """Returns the id by which it can be put back."""
        with self.workspace.writing:
            path = self._existing(name)
            self._usage_as_seen(name, stamp)
            latest = max((int(each.id) for each in self.deleted()), default=0)
            id = str(max(time.time_ns(), latest + 1))  # some clocks tick slowly
            self._move(path, self.workspace.inside(DELETED) / id / self.workspace.name_of(path))
            return id

    def deleted(self) -> list[DeletedFile]:
        """The latest first."""
        found = []
        for folder in self.workspace.inside(DELETED).glob("*"):
            if re.fullmatch(r"[0-9]{1,19}", folder.name) and not folder.is_symlink():
                paths = [Path(place, name) for place, _, names in os.walk(folder) for name in names]
                for path in paths:
                    if path.suffix.lower() in SUFFIXES and not path.name.startswith("."):
                        found.append(
                            DeletedFile(folder.name, path.relative_to(folder).as_posix(), path)
                        )
        return sorted(found, key=lambda each: int(each.id), reverse=True)

    def restore(self, id: str) -> tuple[str, bool]:
        """Put a deleted file back. Returns its name, and whether its old one had been taken."""
        with self.workspace.writing:
            file = next((each for each in self.deleted() if each.id == id), None)
            if file is None:
                raise Refused(
                    "that file is no longer among the deleted ones: it may be back already"
                )
            old = self.workspace.path(file.name, file.path.suffix.lower())
            free = self.workspace.unused(old)
            self._move(file.path, free)
            with contextlib.suppress(OSError):  # its folder holds something else, and so stays
                os.removedirs(file.path.parent)
            return self.workspace.name_of(free), free != old

    def _existing(self, name: str) -> Path:
        suffix = Path(name).suffix.lower()
        path = self.workspace.path(name, suffix if suffix in SUFFIXES else ".toml")
        if not path.is_file() or self.workspace.name_of(path) != name:
            raise Unusable(
                f"there is no {name} in the workspace. It may have been renamed or deleted."
            )
        return path

    def _usage_as_seen(self, name: str, stamp: str) -> Usage:
        usage = self.usage(name)
        message = (
            f"{name}, or what uses it, has changed since you opened this page, "
            "so nothing was done. This is how it stands."
        )
        check_fresh(stamp, usage.stamp, message)
        return usage

    def _new_path(self, old: Path, title: str) -> Path:
        stem = title.strip().removesuffix(old.suffix)
        if stem == old.stem:
            return old
        if not re.search(r"\w", stem):
            raise Unusable("a name needs at least one letter or digit")
        suffix = old.suffix.lower()
        new = self.workspace.path(
            self.workspace.name_of(old.with_name(file_name(stem, suffix))), suffix
        )
        # Many computers take names that differ only in letter case for the same.
        for other in old.parent.iterdir():
            if other.name != old.name and other.name.casefold() == new.name.casefold():
                raise Refused(f"there is already a file called {other.name}. Choose another name.")
        return new

    def _move(self, old: Path, new: Path) -> None:
        # A database that is parted from its journal may lose the change that was under way.
        if os.path.lexists(f"{old}-journal"):
            raise Refused(f"a change to {old.name} is not finished. Open it, and then try again.")
        make_folder(new.parent)
        with contextlib.ExitStack() as undo:
            _rename(old, new)
            undo.callback(_rename, new, old)
            if _is_game(old):
                self.links.follow(self.workspace.name_of(old), self.workspace.name_of(new))
            elif logbook_of(old).is_file():
                _rename(logbook_of(old), logbook_of(new))
            undo.pop_all()


def _is_game(path: Path) -> bool:
    return path.suffix.lower() in (GAME, CAMPAIGN)


def _rename(old: Path, new: Path) -> None:
    try:
        old.rename(new)
    except OSError as error:
        raise Unusable(f"cannot move {old.name}: {error.strerror}") from None
