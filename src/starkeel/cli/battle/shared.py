"""The arguments and notes that several `battle` commands have."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import as_typed, note
from starkeel.cli.output import Output
from starkeel.core.text.words import count_of
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.rulesets import is_from_folder

GamePath = Annotated[Path, Parameter(help="The game's file, such as ambush.game.")]
Rolls = Annotated[bool, Parameter(help="Every roll, in place of the round's story.")]
SideName = Annotated[str | None, Parameter(help="A side, by its name or its letter.")]


def command_for(game: Game, name: str, *options: object) -> str:
    """A command on this game, as it would be typed."""
    system = game.setup.ruleset
    folder = ["--ruleset-folder", str(system.folder)] if is_from_folder(system) else []
    return as_typed("battle", name, game.store.path, *options, *folder)


def show_report(report: Report, output: Output, *, rolls: bool = False) -> None:
    pictures = output.has_pictures
    output.show_either(lambda: report.document(rolls=rolls, pictures=pictures), report.data)


def note_how_to_reopen(game: Game) -> None:
    """Call this before a change that a lock, or the end, would refuse."""
    last_step = game.history.last_kind
    if last_step in ("lock", "end"):
        note(f"To take back the {last_step}: {command_for(game, 'undo', '--step')}")


def note_dropped_edits(game: Game) -> None:
    dropped = game.dropped_edits()
    if dropped:
        edits = count_of(len(dropped), "dropped edit")
        note(f"To apply {edits} again: {command_for(game, 'redo-edits')}")
