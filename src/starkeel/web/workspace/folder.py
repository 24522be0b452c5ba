"""The folder that the web app keeps its files in. Nothing outside it is read or written."""

import itertools
import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.words import quoted
from starkeel.files.saving import check_loadable, write_file
from starkeel.files.toml.source import read_text
from starkeel.tasks import Lock
from starkeel.web.stale_pages import check_fresh, stamp

GAME = ".game"  # the suffix of a battle's file
CAMPAIGN = ".campaign"
MOST_FOLDERS = 200
MOST_FILES = 2_000
NAME_BYTES = 255
LAST_BACKUP = ".starkeel-last-backup"  # an empty file, which is as old as that is


class FileVersion(NamedTuple):
    """A file as it was when listed. A change makes another, so it can be the key of a cache."""

    path: Path
    name: str  # from the workspace's folder
    changed: int = 0
    size: int = 0


def file_name(title: str, suffix: str) -> str:
    """A name that every operating system accepts."""
    words = re.findall(r"\w+", title.removesuffix(suffix).lower())
    stem = "-".join(words)[:60] or "unnamed"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these for devices
        stem += "-"
    return stem + suffix


def _visible_names(names: list[str], suffix: str) -> list[str]:
    return sorted(
        name for name in names if name.lower().endswith(suffix) and not name.startswith(".")
    )


@dataclass(frozen=True)
class Workspace:
    root: Path  # resolved
    # Held while a file is made, changed or moved
    writing: Any = field(default_factory=Lock)

    def path(self, name: str, suffix: str = ".toml") -> Path:
        """The path of a file that a request names."""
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

    def files(self, suffix: str) -> list[FileVersion]:
        return list(itertools.islice(self._files(suffix), MOST_FILES))

    @property
    def is_overfull(self) -> bool:
        """Does it hold more than is listed?"""
        folders = list(itertools.islice(self._folders(), MOST_FOLDERS + 1))
        file_count = sum(len(_visible_names(names, ".toml")) for _, names in folders)
        return len(folders) > MOST_FOLDERS or file_count > MOST_FILES

    def _folders(self) -> Iterator[tuple[Path, list[str]]]:
        for place, folders, names in os.walk(self.root):
            folders[:] = [
                name for name in _visible_names(folders, "") if self._holds(Path(place, name))
            ]
            yield Path(place), names

    def _files(self, suffix: str) -> Iterator[FileVersion]:
        for folder, names in itertools.islice(self._folders(), MOST_FOLDERS):
            prefix = "" if folder == self.root else f"{self.name_of(folder)}/"
            for name in _visible_names(names, suffix):
                path = folder / name
                found = self._status(path)
                if found:
                    yield FileVersion(path, prefix + name, found.st_mtime_ns, found.st_size)

    def _status(self, path: Path) -> os.stat_result | None:
        """The status of a plain file, or of the one in the workspace that a link leads to."""
        try:
            found = path.lstat()
            if stat.S_ISLNK(found.st_mode) and self._holds(path):
                found = path.stat()
        except OSError:  # it has just gone
            return None
        return found if stat.S_ISREG(found.st_mode) else None

    def latest_files(self, suffix: str) -> list[FileVersion]:
        return sorted(self.files(suffix), key=lambda file: file.changed, reverse=True)

    def note_backup(self) -> None:
        write_file(self.root / LAST_BACKUP, "")

    def games_since_backup(self) -> list[FileVersion]:
        """The battles and campaigns that have changed since then."""
        marker = self._status(self.root / LAST_BACKUP)
        since = marker.st_mtime_ns if marker else 0
        games = [*self.files(GAME), *self.files(CAMPAIGN)]
        return [game for game in games if game.changed > since]

    def new_path(self, title: str, suffix: str) -> Path:
        """A free place for a file with this title."""
        return self.unused(self.path(file_name(title, suffix), suffix))

    def unused(self, path: Path) -> Path:
        """The path, with a number after its name if that is taken."""
        numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
        return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))

    def create(self, path: Path, text: str) -> Path:
        with self.writing:
            free = self.unused(path)
            write_file(free, check_loadable(text), overwrite=False)
        return free

    def replace(self, path: Path, text: str, expected: str) -> None:
        """Write over a file, unless it has changed since its stamp was taken."""
        with self.writing:
            self.check_unchanged(path, expected)
            write_file(path, check_loadable(text))

    def check_unchanged(self, path: Path, expected: str) -> None:
        """Refuse unless the file still has the stamp that it had when it was opened."""
        name = self.name_of(path)
        if not path.exists():
            raise Refused(
                f"{name} has been renamed or deleted since you opened it. "
                "Save a copy to keep your changes."
            )
        message = (
            f"{name} has changed since you opened it, perhaps in another tab. "
            "Save a copy to keep both."
        )
        check_fresh(expected, stamp(read_text(path)), message)
