"""A whole workspace as one zip file, and putting its files back without losing any."""

import contextlib
import io
import itertools
import os
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.words import quoted
from starkeel.files.saving import write_file

MOST_FILES = 10_000
LABEL = "starkeel-backup.txt"
LABEL_TEXT = (
    "This is a backup of a Starkeel workspace. To restore it, give the whole zip file to the page\n"
    "called Backup. It holds every side's secrets, so keep it to yourself.\n"
)
# Of hidden files, only Starkeel's own travel: those that were deleted, and the links to games.
OWN_HIDDEN = re.compile(r"\.deleted|\.starkeel-(links|cookies)\.json")
CLUTTER = re.compile(r"__pycache__|__MACOSX|.*\.(game|campaign)-journal")
WORK_SUFFIXES = (".toml", ".game", ".campaign")
SQLITE_START = b"SQLite format 3\0"
WAIT_SECONDS = 10  # for another command to finish writing a game
SIGNS_OF_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass
class Contents:
    """The files of a backup by their names, and the names of any that it leaves out."""

    files: dict[str, bytes] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)  # each with the older file's new name
    left_out: list[str] = field(default_factory=list)


def read_folder(folder: Path) -> Contents:
    contents = Contents()
    size = 0
    for path in _paths_in(folder):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not path.is_file() or not _is_portable(name):
            contents.left_out.append(name)
        elif not _is_backup(path):
            size += path.stat().st_size
            _check_limits(len(contents.files) + 1, size)
            contents.files[name] = read_whole(path)
    return contents


def read_whole(path: Path) -> bytes:
    """A game is read between two of its changes, and never in the middle of one."""
    try:
        content = path.read_bytes()
        if content.startswith(SQLITE_START):
            with contextlib.closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as db:
                db.execute("BEGIN")
                db.execute("SELECT count(*) FROM sqlite_master")  # which takes the lock
                return db.serialize()
    except (OSError, sqlite3.OperationalError) as error:
        raise Unusable(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    except sqlite3.DatabaseError:  # a damaged game is kept as it is
        return path.read_bytes()
    return content


def zip_of(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(LABEL, LABEL_TEXT)
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read_zip(raw: bytes, label: str) -> Contents:
    """A backup, or a workspace that somebody has zipped by hand."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            labels = {name for name in entries if name.split("/")[-1] == LABEL}
            names = [name for name in entries if name not in labels and not name.endswith("/")]
            _check_limits(len(names), sum(entries[name].file_size for name in names))
            files = {name: _unpack(archive, entries[name]) for name in names}
    except SIGNS_OF_DAMAGE:
        raise Unusable(f"{label} is not a Starkeel backup, or is damaged") from None

    if not labels and not any(name.lower().endswith(WORK_SUFFIXES) for name in files):
        raise Unusable(f"{label} is not a Starkeel backup: it holds no design, battle or campaign")
    # A backup that was unzipped and zipped again has gained a folder.
    top = min(sorted(labels), key=len, default=LABEL).removesuffix(LABEL)

    contents = Contents()
    for full_name, content in files.items():
        name = full_name.removeprefix(top)
        if not _is_portable(name):
            contents.left_out.append(name)
        elif all(map(_is_wanted, name.split("/"))):
            contents.files[name] = content
    return contents


def put_back(contents: Contents, folder: Path) -> Changes:
    """Where the folder has another version of a file, that one is kept under a new name."""
    for name in contents.files:
        _check_place(folder, name)
    changes = Changes(left_out=contents.left_out)
    for name, content in contents.files.items():
        path = folder / name
        if not path.exists():
            changes.added.append(name)
        elif name.startswith(".") or (present := read_whole(path)) == content:
            changes.unchanged.append(name)  # so a link that was revoked stays revoked
            continue
        else:
            spare = _spare_name(path)
            write_file(spare, present, overwrite=False)
            changes.replaced[name] = spare.relative_to(folder).as_posix()
        with contextlib.suppress(OSError):  # the next line says what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content)
    return changes


def _paths_in(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_wanted, folders))
        links = [name for name in folders if Path(place, name).is_symlink()]
        for name in sorted(filter(_is_wanted, [*names, *links])):
            yield Path(place, name)


def _is_wanted(part: str) -> bool:
    if part.startswith("."):
        return bool(OWN_HIDDEN.fullmatch(part))
    return not CLUTTER.fullmatch(part)


def _is_portable(name: str) -> bool:
    """Does it lead to a place inside the workspace, on every system?"""
    parts = name.split("/")
    if re.search(r"[\x00-\x1f:\\\ud800-\udfff]", name):
        return False
    return all(part not in ("", ".", "..") and len(part.encode()) <= 255 for part in parts)


def _is_backup(path: Path) -> bool:
    """Backups that are kept in the workspace would otherwise double it each time."""
    if path.suffix.lower() != ".zip" or not zipfile.is_zipfile(path):
        return path.name == LABEL
    with zipfile.ZipFile(path) as archive:
        return LABEL in archive.namelist()


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Never more is unpacked than the entry claims to hold."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _check_limits(count: int, size: int) -> None:
    limits.at_most(MOST_FILES, count, "files in a backup")
    limits.at_most(limits.BACKUP_BYTES, size, "bytes in a backup's files")


def _check_place(folder: Path, name: str) -> None:
    path = folder / name
    is_inside = path.resolve().is_relative_to(folder.resolve())
    if not is_inside or path.is_dir() or any(parent.is_file() for parent in path.parents):
        raise Unusable(f"nothing was restored, since something is in the way of {quoted(name)}")


def _spare_name(path: Path) -> Path:
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (path.with_stem(f"{path.stem}-before-restore{ending}") for ending in endings)
    return next(name for name in names if not os.path.lexists(name))
