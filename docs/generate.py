"""Rewrite the tables in the manual that are made from data: `make docs`."""

import re
import sys
from pathlib import Path

import starkeel
from starkeel.commands import COMMANDS
from starkeel.core import limits
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Document, Grid
from starkeel.core.text.words import format_value
from starkeel.files.posts import messages
from starkeel.reports import rulebook
from starkeel.reports.formats import render

DOCS = Path(__file__).parent
LIMITS = {
    "Bytes in a file, or in a code once expanded": limits.FILE_BYTES,
    "Characters in a name": limits.NAME_LENGTH,
    "Characters in the path of a file": limits.PATH_LENGTH,
    "Characters in notes": limits.TEXT_LENGTH,
    "Lines in a list of parts or ships": limits.LINES,
    "Lines in a post": messages.MOST_LINES,
    "Lines in a typed list": limits.LINES,
    "Files, share codes or typed lists in a post": limits.POSTED,
    "The count of one part": limits.COUNT,
    "Dice in a figure, and sides on each": limits.DICE,
    "Sides in a battle": limits.SIDES,
    "Ships in a battle": limits.SHIPS,
    "Parts in a battle": limits.PIECES,
    "Shots in a volley, for exact odds": limits.VOLLEY,
    "Totals that a volley can do, for exact odds": limits.TOTALS,
    "Battles in a simulation": limits.BATTLES,
}


def tables(kind: str, name: str) -> Document:
    match kind:
        case "limits":
            return [
                Grid(
                    ["What", "At most"],
                    [[what, format_value(most)] for what, most in LIMITS.items()],
                )
            ]
        case "commands":
            return [
                Grid(
                    ["Command", "Does"],
                    [[c[0], c[2]] for group in COMMANDS.values() for c in group],
                )
            ]
        case "examples":
            return [rulebook.examples_table(Rules.as_written(starkeel.ruleset(name)))]
        case "rulings":
            return rulebook.rulings_tables(Rules.as_written(starkeel.ruleset(name)))
    assert kind == "parts", kind
    return rulebook.parts_report(rulebook.catalog_rows(Rules.as_written(starkeel.ruleset(name))))


def regenerated(page: Path) -> str:
    def fill(found: re.Match[str]) -> str:
        text = render(tables(found[1], page.stem), "markdown")
        if found[1] == "parts":  # its two levels of heading go below the page's own
            text = re.sub("^##", "###", text, flags=re.MULTILINE)
        return f"<!-- generated: {found[1]} -->\n{text}<!-- end -->"

    return re.sub(
        r"<!-- generated: (\w+) -->.*?<!-- end -->",
        fill,
        page.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]) if sys.argv[1:] else DOCS.rglob("*.md"):
        page.write_text(regenerated(page), encoding="utf-8")
