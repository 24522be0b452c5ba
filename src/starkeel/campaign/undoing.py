"""Taking back years, battles and edits, and offering the edits that went with them."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.campaign.records.reapplying import apply_again, describe_entry
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.core.errors import Refused, StarkeelError
from starkeel.storage.log import Entry, Log

FORGOTTEN = "edits forgotten"  # a note: edits dropped before this entry are no longer offered


class DroppedEdit(NamedTuple):
    """An edit that was undone on the way to a year or a battle."""

    entry: Entry
    before: Entry  # the entry whose world it changed
    undo: Entry  # the entry that had it dropped


class RedoneEdits(NamedTuple):
    applied: list[str]
    failed: list[str]  # each with the cause


def entries_to_undo(log: Log, *, year: bool) -> list[Entry]:
    """The last step; or, with `year`, the last year and all that has been done since."""
    steps = log.in_force()[1:]
    if not steps:
        raise Refused("there is nothing to take back")
    if not year:
        return steps[-1:]
    turns = log.in_force("turn")
    if not turns:
        raise Refused("no year has been played")
    first = next(turn for turn in turns if turn["year"] == turns[-1]["year"])
    return [entry for entry in steps if entry.number >= first.number]


def describe_undo(log: Log, *, year: bool) -> str:
    """What an undo would take back, such as "year 3"."""
    first = entries_to_undo(log, year=year)[0]
    return f"year {first['year']}" if year else str(first["text"])


def undo(file: CampaignFile, *, year: bool) -> Entry:
    """Take back the last step or year, and return the entry that says so."""
    first = entries_to_undo(file.log, year=year)[0]
    text = f"the undoing of {describe_undo(file.log, year=year)}"
    with file.saving():
        return file.log.undo(first, year=first["year"], text=text)


def edits_on_offer(file: CampaignFile) -> list[DroppedEdit]:
    """The dropped edits that have been neither made again nor forgotten."""
    forgotten_before = file.notes.get(FORGOTTEN, 0)
    return [edit for edit in _dropped_edits(file.log) if edit.undo.number >= forgotten_before]


def forget_edits(file: CampaignFile) -> None:
    file.keep_notes({FORGOTTEN: len(file.log.entries)})


def _dropped_edits(log: Log) -> list[DroppedEdit]:
    in_force: list[Entry] = []
    dropped: list[DroppedEdit] = []
    just_undone: list[DroppedEdit] = []  # dropped, if a year or a battle is undone next
    for entry in log:
        if entry.kind == "undo":
            while in_force[-1].number >= entry["from"]:
                undone = in_force.pop()
                if undone.kind == "edit":
                    just_undone.insert(0, DroppedEdit(undone, in_force[-1], entry))
                else:
                    dropped = just_undone + dropped
                    just_undone = []
        else:
            in_force.append(entry)
            just_undone = []
            made_again = [
                edit for edit in dropped if describe_entry(edit.entry) == describe_entry(entry)
            ]
            if made_again:
                dropped.remove(made_again[0])
    return dropped


def redo(file: CampaignFile, edits: Sequence[DroppedEdit]) -> RedoneEdits:
    """Apply each of the edits again, as a step of its own."""
    applied = []
    failed = []
    for entry, before, _ in edits:
        world = file.world()
        try:
            apply_again(world, file.world_after(before), file.world_after(entry), entry["reason"])
        except StarkeelError as error:
            failed.append(f"{entry['text']}: {error.problem}")
        else:
            file.save_step("edit", entry["text"], world, {"reason": entry["reason"]})
            applied.append(describe_entry(entry))
    return RedoneEdits(applied, failed)
