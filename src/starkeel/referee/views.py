"""What each viewer knew after an entry of the log. It is written down then, and reports are made from it alone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.dice import Roll
from starkeel.engine.fight import Line, Mark, Narrator, marks
from starkeel.referee.log import Entry


class View(NamedTuple):
    lines: Sequence[Line]
    marks: Sequence[Mark]


def view_papers(narrator: Narrator) -> dict[str, Any]:
    return {
        f"view {viewer}": {
            "lines": [line._asdict() for line in narrator.lines[viewer]],
            "marks": [mark._asdict() for mark in marks(scene)],
        }
        for viewer, scene in narrator.scenes.items()
    }


def view_of(entry: Entry, viewer: int) -> View:
    paper = entry.papers[f"view {viewer}"]
    lines = [Line(**{**line, "rolls": [Roll(*roll) for roll in line["rolls"]]}) for line in paper["lines"]]
    return View(lines, [_mark(mark) for mark in paper["marks"]])


def _mark(data: Mapping[str, Any]) -> Mark:
    return Mark(**{**data, "position": data["position"] and tuple(data["position"])})
