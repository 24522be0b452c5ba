"""The command that checks a fleet's logbook, and what goes into an entry of it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.commands.results import CommandResult
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Values, read_table, write_table
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Bullets, Document, Heading, Paragraph
from starkeel.core.text.words import count_of
from starkeel.engine.downtime import DowntimeResult, carry_out_activity
from starkeel.files.loading import Loader, only_one
from starkeel.files.logbook import logbook_of, read_entries
from starkeel.referee.dice.real_dice import dice_between_battles
from starkeel.reports.ships.condition import placement_data
from starkeel.reports.ships.fleets import fleet_code


class LogEntry(NamedTuple):
    activity: str
    settings: Values
    seed: int | None  # None if the dice were real
    dice: Sequence[int]
    lines: Sequence[str]
    digest: str


@dataclass(frozen=True)
class Logbook(CommandResult):
    """The entries, each of which has been played again with the same result."""

    entries: Sequence[LogEntry]

    def data(self) -> dict[str, Any]:
        return {"entries": [entry._asdict() for entry in self.entries]}

    def document(self) -> Document:
        blocks: list[Block] = [Heading("Logbook", 1)]
        if not self.entries:
            return [*blocks, Paragraph("No dice have been rolled for this fleet between battles.")]
        count = count_of(len(self.entries), "entry", "entries")
        blocks.append(Paragraph(f"Verified {count}: each result follows from its dice.", "good"))
        for number, entry in enumerate(self.entries, 1):
            dice = "real dice" if entry.seed is None else f"seed {entry.seed}"
            settings = [f"{key} {value}".capitalize() for key, value in entry.settings.items()]
            blocks.append(Heading(f"{number}. {entry.activity.capitalize()}, {dice}"))
            blocks.append(Bullets(entry.lines))
            blocks.append(Paragraph(". ".join([*settings, f"Digest {entry.digest}"]), "quiet"))
        return blocks


def entry_for(
    before: Fleet, settings: Values, faces: Sequence[int], result: DowntimeResult
) -> dict[str, Any]:
    """All that it takes to play an activity again. It has its own copy of the ships."""
    assert result.outcome
    took_part = {berth.name for berth in result.outcome.berths}
    berths = [berth for berth in before.berths if berth.name in took_part]
    code = fleet_code(replace(before, berths=berths))
    if code is None:
        raise Unusable("these ships are too many for one entry of the logbook: choose fewer")
    fields = result.activity.fields
    return {
        "activity": result.activity.name,
        "settings": write_table(fields, read_table(fields, settings)),
        "seed": result.seed,
        "dice": list(faces),
        **_outcome_data(result),
        "before": code,
    }


def logbook(file: str | os.PathLike[str]) -> Logbook:
    """Every trip and repair of a fleet for which dice were rolled. `file` is its, or its logbook.

    Each is played again, and raises Refused if it does not come out as it was logged.
    """
    if not Path(file).is_file():
        raise Unusable(f"there is no file {file}")
    entries = []
    for number, (entry, digest) in enumerate(read_entries(logbook_of(Path(file))), 1):
        try:
            is_same = _replays(entry)
        except (StarkeelError, AttributeError, LookupError, TypeError):
            is_same = False
        if not is_same:
            raise Refused(f"entry {number} of the logbook does not follow from its dice")
        facts = (entry[key] for key in ("activity", "settings", "seed", "dice", "lines"))
        entries.append(LogEntry._make([*facts, digest]))
    return Logbook(entries)


def _replays(entry: Values) -> bool:
    fleet = only_one(Loader().pasted(entry["before"]))
    if not isinstance(fleet, Fleet):
        return False
    typed = dice_between_battles(entry["dice"]) if entry["seed"] is None else None
    result = carry_out_activity(
        fleet,
        entry["activity"],
        entry["settings"],
        seed=entry["seed"],
        risk_lives=True,
        real_dice=typed,
    )
    if typed:
        typed.check_enough()
        typed.check_all_used()
    return all(entry[key] == value for key, value in _outcome_data(result).items())


def _outcome_data(result: DowntimeResult) -> dict[str, Any]:
    assert result.outcome
    return {
        "lines": [*result.forecast.lines, *result.outcome.lines],
        "after": [placement_data(berth) for berth in result.outcome.berths],
    }
