"""The command for one fleet's trips, life support and repairs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.commands.logbook import entry_for
from starkeel.commands.results import CommandResult
from starkeel.core.campaign.downtime import Activity
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document, Heading, Paragraph
from starkeel.engine.downtime import DowntimeResult, carry_out_activity, choose_ships, downtime_of
from starkeel.files.inputs import TableSource, loader_for
from starkeel.files.loading import Loader, only_one
from starkeel.files.logbook import add_entry, logbook_of
from starkeel.files.posts.reading import file_in
from starkeel.files.saving import with_placement, write_file
from starkeel.files.toml.source import read_text
from starkeel.files.toml.writing import inline
from starkeel.referee.dice.real_dice import dice_between_battles
from starkeel.reports.downtime import DowntimeReport, StatusReport, activities_report


@dataclass(frozen=True)
class FleetStatus(CommandResult):
    """How the ships stand, and what they can do."""

    fleet: Fleet
    ships: StatusReport
    activities: Sequence[Activity]
    notices: Sequence[str]  # on lines of the file that were passed over

    def data(self) -> dict[str, Any]:
        return {"ships": self.ships.data()}

    def document(self) -> Document:
        title = Heading(self.fleet.name, 1)
        return [title, *self.ships.document(), *activities_report(self.activities)]


@dataclass(frozen=True)
class TimeSpent(CommandResult):
    """What an activity did or, in a preview, what it would do."""

    result: DowntimeResult
    file: str
    preview: bool
    saved: bool
    notices: Sequence[str]
    real_dice: Sequence[int] = ()

    @property
    def fleet(self) -> Fleet:
        return self.result.fleet

    @property
    def dangers(self) -> Sequence[str]:
        return self.result.forecast.dangers

    def data(self) -> dict[str, Any]:
        return DowntimeReport.of(self.result).data() | {
            "saved": self.saved,
            "real_dice": list(self.real_dice),
        }

    def document(self) -> Document:
        if self.saved:
            note = f"Saved {self.file}."
        elif self.preview:
            note = f"A preview: {self.file} is unchanged."
        else:
            note = f"{self.file} is unchanged."
        if self.result.activity.rolls and not self.preview:
            note += " The dice are in its logbook."
        if self.real_dice:
            note = f"Real dice: {' '.join(map(str, self.real_dice))}. {note}"
        return [*DowntimeReport.of(self.result).document(), Paragraph(note, "quiet")]


class FleetFile:
    """A fleet's file as it was when it was read. `label` is what messages call it."""

    def __init__(self, path: Path, loader: Loader, label: str = "") -> None:
        self.path = path
        self.label = label or str(path)
        self.text = read_text(path)
        self.fleet = self._read_fleet(loader)
        self.notices = loader.notices
        self.rules = downtime_of(self.fleet)
        for berth in self.fleet.berths:
            self.rules.status(berth)  # this refuses a ship whose state is impossible

    def _read_fleet(self, loader: Loader) -> Fleet:
        sources = loader.sources_in(self.text, self.label, self.path.parent)
        side = only_one([loader.read(source) for source in sources])
        if not isinstance(side, Fleet):
            raise Unusable(
                f"{self.label} is a design. "
                "A ship's state is kept in a fleet file beside it, such as:\n"
                f"ruleset = {inline(side.rules.ruleset.id)}\n"
                f"ships = [{inline(self.path.name)}]"
            )
        # This refuses a share code, which cannot be changed in place.
        file_in(self.text, self.label, self.path.parent)
        return side

    def status(self, ships: Sequence[str] = ()) -> FleetStatus:
        report = StatusReport.of(self.rules, choose_ships(self.fleet, ships))
        return FleetStatus(self.fleet, report, self.rules.activities, self.notices)

    def spend_time(
        self,
        activity: str,
        settings: Values,
        *,
        ships: Sequence[str] = (),
        preview: bool = False,
        risk_lives: bool = False,
        seed: int | None = None,
        dice: Sequence[int] | None = None,
    ) -> TimeSpent:
        if seed is not None and dice is not None:
            raise Unusable("real dice need no seed: give one or the other")
        typed = None
        if dice is not None and not preview:
            typed = dice_between_battles(dice)
        result = carry_out_activity(
            self.fleet,
            activity,
            settings,
            ships=ships,
            seed=seed,
            preview=preview,
            risk_lives=risk_lives,
            real_dice=typed,
        )
        if typed:
            typed.check_enough()
            typed.check_all_used()
        faces = typed.faces if typed else ()
        saved = not preview and result.fleet != self.fleet
        text = with_placement(self.text, self.fleet, result.fleet) if saved else self.text
        if result.activity.rolls and not preview:
            add_entry(logbook_of(self.path), entry_for(self.fleet, settings, faces, result))
        if saved:
            write_file(self.path, text)
        return TimeSpent(result, self.label, preview, saved, self.notices, faces)


def downtime(
    file: str | os.PathLike[str],
    activity: str = "",
    settings: Values | None = None,
    *,
    ships: str | Sequence[str] = (),
    preview: bool = False,
    risk_lives: bool = False,
    seed: int | None = None,
    dice: Sequence[int] | None = None,
    house_rules: TableSource = None,
    empire: TableSource = None,
) -> FleetStatus | TimeSpent:
    """Carry out an activity, and change the fleet's file in place. With none, show the ships.

    `dice` are real ones, and too few of them raise `DiceWanted`, which names the next.
    """
    fleet_file = FleetFile(Path(file), loader_for(house_rules, empire))
    names = [ships] if isinstance(ships, str) else ships
    if not activity:
        return fleet_file.status(names)
    return fleet_file.spend_time(
        activity,
        settings or {},
        ships=names,
        preview=preview,
        risk_lives=risk_lives,
        seed=seed,
        dice=dice,
    )
