"""The command for one fleet's trips, life support and repairs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starkeel.commands.results import CommandResult
from starkeel.core.campaign.downtime import Activity
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document, Heading, Paragraph
from starkeel.engine.downtime import DowntimeResult, carry_out_activity, choose_ships, downtime_of
from starkeel.files.loading import Loader, only_one
from starkeel.files.posts import file_in
from starkeel.files.saving import with_placement, write_file
from starkeel.files.sides import TableSource, loader_for
from starkeel.files.source import read_text
from starkeel.files.writing import inline
from starkeel.reports.downtime import DowntimeReport, StatusReport, activities_report


@dataclass(frozen=True)
class FleetStatus(CommandResult):
    """How the ships stand, and what they can do."""

    fleet: Fleet
    status: StatusReport
    activities: Sequence[Activity]
    notices: Sequence[str]  # on lines of the file that were passed over

    def data(self) -> dict[str, Any]:
        return {"ships": self.status.data()}

    def document(self) -> Document:
        title = Heading(self.fleet.name, 1)
        return [title, *self.status.document(), *activities_report(self.activities)]


@dataclass(frozen=True)
class TimeSpent(CommandResult):
    """What an activity did or, in a preview, what it would do."""

    result: DowntimeResult
    file: str
    preview: bool
    saved: bool
    notices: Sequence[str]

    @property
    def fleet(self) -> Fleet:
        return self.result.fleet

    def data(self) -> dict[str, Any]:
        return DowntimeReport.of(self.result).data() | {"saved": self.saved}

    def document(self) -> Document:
        if self.saved:
            note = f"Saved {self.file}."
        elif self.preview:
            note = f"A preview: {self.file} is unchanged."
        else:
            note = f"{self.file} is unchanged."
        return [*DowntimeReport.of(self.result).document(), Paragraph(note, "quiet")]


def downtime(
    file: str | os.PathLike[str],
    activity: str = "",
    settings: Values | None = None,
    *,
    ships: str | Sequence[str] = (),
    preview: bool = False,
    risk_lives: bool = False,
    seed: int | None = None,
    house_rules: TableSource = None,
    empire: TableSource = None,
    within: Path | None = None,
) -> FleetStatus | TimeSpent:
    """Carry out an activity, and change the fleet's file in place. With none, show the ships.

    With `within`, no file outside that folder is read.
    """
    path = Path(file)
    label = path.relative_to(within).as_posix() if within else str(path)
    names = [ships] if isinstance(ships, str) else ships
    loader = loader_for(house_rules, empire)
    loader.within = within
    text = read_text(path)
    fleet = _read_fleet(loader, text, label, path)

    # A ship whose state is impossible is refused before anything is done.
    rules = downtime_of(fleet)
    for berth in fleet.berths:
        rules.status(berth)

    if not activity:
        status = StatusReport.of(rules, choose_ships(fleet, names))
        return FleetStatus(fleet, status, rules.activities, loader.notices)

    result = carry_out_activity(
        fleet,
        activity,
        settings or {},
        ships=names,
        seed=seed,
        preview=preview,
        risk_lives=risk_lives,
    )
    saved = not preview and result.fleet != fleet
    if saved:
        write_file(path, with_placement(text, fleet, result.fleet))
    return TimeSpent(result, label, preview, saved, loader.notices)


def _read_fleet(loader: Loader, text: str, label: str, path: Path) -> Fleet:
    sources = loader.sources_in(text, label, path.parent)
    side = only_one([loader.read(source) for source in sources])
    if not isinstance(side, Fleet):
        raise Unusable(
            f"{label} is a design. A ship's state is kept in a fleet file beside it, such as:\n"
            f"ruleset = {inline(side.rules.ruleset.id)}\n"
            f"ships = [{inline(path.name)}]"
        )
    file_in(text, label, path.parent)  # this refuses a share code, which cannot be changed in place
    return side
