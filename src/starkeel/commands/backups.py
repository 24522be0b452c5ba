"""Backing up a workspace, and restoring it."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Block, Bullets, Document, Paragraph
from starkeel.core.text.words import count_of
from starkeel.files import backups
from starkeel.files.saving import write_file
from starkeel.files.toml.source import check_size

PathName = str | os.PathLike[str]
ZIP_BYTES = limits.BACKUP_BYTES + 3_000_000  # with room for the files' names


@dataclass
class Backup:
    """`content` is the zip file."""

    content: bytes
    files: list[str]
    left_out: list[str]

    def data(self) -> dict[str, Any]:
        return {"files": self.files, "left_out": self.left_out}

    def document(self) -> Document:
        summary = Paragraph(f"The backup holds {count_of(len(self.files), 'file')}.")
        return [summary, *_left_out(self.left_out)]


@dataclass
class Restored:
    changes: backups.Changes

    def data(self) -> dict[str, Any]:
        return asdict(self.changes)

    def document(self) -> Document:
        changes = self.changes
        restored = len(changes.added) + len(changes.replaced)
        summary = f"Restored {count_of(restored, 'file')}."
        if changes.unchanged:
            summary += f" The workspace already had {count_of(len(changes.unchanged), 'file')}."
        document: list[Block] = [Paragraph(summary, "good")]
        if changes.replaced:
            lines = [f"{name} is kept as {spare}" for name, spare in changes.replaced.items()]
            document.append(Paragraph("The workspace had other versions of these:", "warning"))
            document.append(Bullets(lines))
        return [*document, *_left_out(changes.left_out)]


def backup(workspace: PathName, file: PathName | None = None) -> Backup:
    """Put all of a workspace in a zip file, which is written if a new `file` is named."""
    if not Path(workspace).is_dir():
        raise Unusable(f"there is no folder called {workspace}")
    contents = backups.read_folder(Path(workspace))
    made = Backup(backups.zip_of(contents.files), list(contents.files), contents.left_out)
    if file is not None:
        write_file(Path(file), made.content, overwrite=False)
    return made


def restore(file: PathName | bytes, workspace: PathName, *, name: str = "the file") -> Restored:
    """Add a backup's files to a workspace, or add one design, battle or campaign.

    `name` is for a file that is given as bytes.
    """
    if not isinstance(file, bytes):
        name = Path(file).name
        file = _read(Path(file))
    check_size(file, name, ZIP_BYTES)
    if name.lower().endswith(backups.WORK_SUFFIXES):
        raw = backups.zip_of({Path(name).name.lstrip("."): file})
    else:
        raw = file
    return Restored(backups.put_back(backups.read_zip(raw, name), Path(workspace)))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(ZIP_BYTES + 1)
    except OSError as error:
        raise Unusable(f"cannot read {path}: {error.strerror}") from None


def _left_out(names: list[str]) -> Document:
    if not names:
        return []
    reason = "These are left out, as they are links or have names that not every system allows:"
    return [Paragraph(reason, "warning"), Bullets(names)]
