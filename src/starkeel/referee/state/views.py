"""What each viewer knew after an entry of the log. It is written down then, and reports are made
from it alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.dice import Roll
from starkeel.engine.fight import Narrator, ShipView, StoryLine, ships_in_view
from starkeel.storage.log import Entry


class View(NamedTuple):
    lines: Sequence[StoryLine]
    marks: Sequence[ShipView]


def view_papers(narrator: Narrator) -> dict[str, Any]:
    return {
        f"view {viewer}": {
            "lines": [line._asdict() for line in narrator.lines[viewer]],
            "marks": [mark._asdict() for mark in ships_in_view(scene)],
        }
        for viewer, scene in narrator.scenes.items()
    }


def view_of(entry: Entry, viewer: int) -> View:
    paper = entry.attachments[f"view {viewer}"]
    lines = [
        StoryLine(**{**line, "rolls": [Roll(*roll) for roll in line["rolls"]]})
        for line in paper["lines"]
    ]
    return View(lines, [_mark(mark) for mark in paper["marks"]])


def _mark(data: Mapping[str, Any]) -> ShipView:
    return ShipView(**{**data, "position": data["position"] and tuple(data["position"])})
