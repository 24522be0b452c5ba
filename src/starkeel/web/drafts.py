"""What an editor's form holds, and saving that in the workspace."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.files.amending import amend
from starkeel.files.saving import write_anew
from starkeel.files.toml.source import read_text
from starkeel.web.stale_pages import stamp
from starkeel.web.workspace.folder import Workspace, file_name


@dataclass
class Draft:
    """What is being edited, and the file that it came from as it then was."""

    typed: Values
    file: str = ""
    stamp: str = ""
    saved: bool = False
    refusal: StarkeelError | None = None

    def is_outdated(self, workspace: Workspace) -> bool:
        """Does its file now hold something other than what was opened?"""
        path = workspace.path(self.file)
        return path.exists() and stamp(read_text(path)) != self.stamp

    def confirm_saved(self, workspace: Workspace) -> None:
        """The form is as it was saved, but the file may not be."""
        if not self.file:
            raise Refused("this has not been saved yet")
        workspace.check_unchanged(workspace.path(self.file), self.stamp)
        self.saved = True

    def revised_text(
        self, workspace: Workspace, data: Values, data_in: Callable[[str], Values]
    ) -> str:
        """Its file's text, brought up to date. It is blank if there is no such file to go by."""
        if not self.file or not workspace.path(self.file).exists() or self.is_outdated(workspace):
            return ""
        return revise(read_text(workspace.path(self.file)), data, data_in)

    def save(self, workspace: Workspace, text: str) -> None:
        workspace.replace(workspace.path(self.file), text, self.stamp)
        self.stamp = stamp(text)
        self.saved = True

    def save_as(self, workspace: Workspace, title: str, text: str) -> None:
        """Make a new file, beside the old one if there is one."""
        beside = workspace.path(self.file or "new.toml")
        path = workspace.create(beside.with_name(file_name(title, ".toml")), text)
        self.file = workspace.name_of(path)
        self.stamp = stamp(text)
        self.saved = True


def revise(old: str, data: Values, data_in: Callable[[str], Values]) -> str:
    """The old text, changed only where it differs, so long as that reads back as this data."""
    with contextlib.suppress(Unusable):  # as when a file that it names has gone
        text = amend(old, data_in(old), data)
        if data_in(text) == data:
            return text
    return write_anew(old, data)
