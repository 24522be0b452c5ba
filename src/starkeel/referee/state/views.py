"""What each viewer knew after an entry of the log.

A view is written down when the entry is made, and reports are made from views alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.dice import Roll
from starkeel.engine.deeds import Deed
from starkeel.engine.fight import Narrator, ShipView, StoryLine, ships_in_view
from starkeel.storage.log import Entry


class View(NamedTuple):
    lines: Sequence[StoryLine]
    ships: Sequence[ShipView]


def view_attachments(narrator: Narrator) -> dict[str, Any]:
    """Every viewer's view, as it is stored."""
    attachments = {}
    for viewer, scene in narrator.scenes.items():
        attachments[f"view {viewer}"] = {
            "lines": [line._asdict() for line in narrator.lines[viewer]],
            "marks": [ship._asdict() for ship in ships_in_view(scene)],
        }
    return attachments


def view_of(entry: Entry, viewer: int) -> View:
    """It is empty for an entry of an export that could not be played again."""
    stored = entry.attachments.get(f"view {viewer}", {"lines": [], "marks": []})
    lines = [_line_from_data(line) for line in stored["lines"]]
    ships = [ship_from_data(ship) for ship in stored["marks"]]
    return View(lines, ships)


def sides_in_view(entry: Entry, viewer: int) -> set[int | None]:
    """The sides of the ships in that view, with None for any that are not identified."""
    stored = entry.attachments.get(f"view {viewer}", {"marks": []})
    return {ship["side"] for ship in stored["marks"]}


def ship_from_data(data: Mapping[str, Any]) -> ShipView:
    position = tuple(data["position"]) if data["position"] else None
    return ShipView(**{**data, "position": position})


def _line_from_data(data: Mapping[str, Any]) -> StoryLine:
    rolls = [Roll(*roll) for roll in data["rolls"]]
    deed = Deed.from_data(data["deed"]) if data.get("deed") else None  # format 1 has none
    return StoryLine(**{**data, "rolls": rolls, "deed": deed})
