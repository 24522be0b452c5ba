"""`starkeel backup` and `starkeel restore`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.output import OUTPUT, Output
from starkeel.commands import backups

Workspace = Annotated[Path, Parameter(help="The folder of designs and games.")]


def backup(
    workspace: Workspace,
    file: Annotated[Path, Parameter(help="The zip file to make.")],
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    output.show(backups.backup(workspace, file))


def restore(
    file: Annotated[Path, Parameter(help="A backup, from the command line or the web app.")],
    workspace: Workspace,
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    output.show(backups.restore(file, workspace))
