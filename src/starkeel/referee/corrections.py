"""Saving edits and undos, and applying again the edits that an undo dropped."""

from starkeel.core import limits
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Text, Values
from starkeel.core.text.words import join_words
from starkeel.referee.edits.apply import blaming_edits
from starkeel.referee.game_file import GameFile
from starkeel.referee.history import GameHistory
from starkeel.storage.log import Entry, Log
from starkeel.storage.secret import Secret

NOTE = Text("the note", longest=limits.TEXT_LENGTH)


def save_edit(file: GameFile, edit: Values, note: str) -> str:
    """Make an edit, and say what it did."""
    with file.saving_step():
        return _log_edit(file.history, edit, NOTE.read(note))


def undo(file: GameFile, *, step: bool, keep_edits: bool) -> str:
    """Take back a round or a single step, and say which it was."""
    if step and keep_edits:
        raise Unusable("edits are kept when a whole round is taken back, not a single step")
    history = file.history
    kept = _edits_since_the_last_round(file.log) if keep_edits else []
    with file.saving_step():
        undone = history.undo(step=step)
        for entry in kept:
            try:
                _log_again(history, entry)
            except StarkeelError as error:
                failure = _describe_failure(entry, error)
                raise Refused(f"nothing was taken back. {failure}") from None
    if kept:
        return f"round {history.round + 1}, keeping the edits after it"
    return str(undone["text"])


def undo_drops(file: GameFile, *, keep_edits: bool) -> list[str]:
    """What else would go if the last round were taken back."""
    edits = [] if keep_edits else _edits_since_the_last_round(file.log)
    drops = [f"The edit “{entry['text']}”" for entry in edits]
    played = file.history.round
    sent = zip(file.history.setup.sides, file.orders, strict=True)
    senders = [name for name, orders in sent if orders is not None]
    if senders and played:
        drops.append(
            f"The orders of {join_words(senders)} for round {played + 1}. "
            f"They come back only if round {played} goes the same way again."
        )
    return drops


def dropped_edits(history: GameHistory) -> list[Entry]:
    """The edits that went with an undone round, and have not been applied again.

    They are on offer until the game has passed their place. If several rounds were taken back,
    the edits of the earliest come first, and alone.
    """
    dropped: list[Entry] = []
    in_force: list[Entry] = []
    applied_again = set()
    for entry in history.log:
        if entry.kind == "edit":
            in_force.append(entry)
            applied_again.add(entry["edit"].get("again"))
        elif entry.kind == "undo":
            if not entry["step"]:
                dropped += [edit for edit in in_force if edit.number >= entry["from"]]
            in_force = [edit for edit in in_force if edit.number < entry["from"]]

    waiting = [edit for edit in dropped if edit.number not in applied_again]
    offered = [edit for edit in waiting if edit["round"] >= history.round]
    earliest = min((edit["round"] for edit in offered), default=0)
    return [edit for edit in offered if edit["round"] == earliest]


def redo_edits(file: GameFile) -> list[str]:
    """Apply the dropped edits again. Returns a line for each, with any that failed last."""
    dropped = dropped_edits(file.history)
    if not dropped:
        raise Refused("there is no dropped edit to apply again")
    done = []
    failed = []
    for entry in dropped:
        try:
            with file.saving_step():
                text = _log_again(file.history, entry)
            done.append(text)
        except StarkeelError as error:
            failed.append(_describe_failure(entry, error))
    if not done:
        raise Refused(" ".join(failed))
    return done + failed


def _edits_since_the_last_round(log: Log) -> list[Entry]:
    rounds = log.in_force("round")
    if not rounds:
        return []
    return [entry for entry in log.in_force("edit") if entry.number > rounds[-1].number]


def _log_edit(history: GameHistory, edit: Values, note: str) -> str:
    with blaming_edits():
        entry = history.edit(edit, note)

        # Rehearse the next round with other dice, to see that the rules can still play it.
        if not history.over:
            rehearsal = GameHistory(Log(Secret(), history.log.entries), history.setup)
            rehearsal.play([{} for _ in history.setup.sides], "", None, 0)
    return str(entry["text"])


def _log_again(history: GameHistory, entry: Entry) -> str:
    return _log_edit(history, {**entry["edit"], "again": entry.number}, entry["note"])


def _describe_failure(edit: Entry, error: StarkeelError) -> str:
    return f"The edit “{edit['text']}” cannot be applied again: {error.problem.rstrip('.')}."
