"""Verdicts and record sheets."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from starkeel.core.battle.state import Unit
from starkeel.core.evaluation import Stat
from starkeel.core.ships.design import Design, design_fields
from starkeel.core.text.document import (
    Block,
    Bullets,
    Code,
    Document,
    Grid,
    Heading,
    Paragraph,
    Tone,
)
from starkeel.core.text.words import as_words, count_of, format_value
from starkeel.files.saving import share_code
from starkeel.reports.assumptions import assumptions_data, assumptions_note

ABREAST = 5  # designs in one comparison


def label(key: str, stat: Stat) -> str:
    return stat.label or as_words(key).capitalize()


def format_stat(stat: Stat) -> str:
    """Such as "70 of 120 m"."""
    room = "" if stat.room is None else f" of {format_value(stat.room)}"
    return format_value(stat.value) + room + (" " if stat.unit not in ("", "%") else "") + stat.unit


def explanation(stat: Stat) -> str:
    """Such as "3 Strength + 6 Stubborn + 14 levels"."""
    terms = " ".join(
        f"{'-' if amount < 0 else '+'} {format_value(abs(amount))} {'for ' if why[:1].isdigit() else ''}{why}"
        for amount, why in stat.terms
    )
    return "; ".join(filter(None, [terms.removeprefix("+ "), stat.note]))


def verdict(design: Design) -> str:
    """Such as "illegal: 2 faults, 1 warning"."""
    evaluation = design.evaluation
    errors = len(evaluation.errors)
    counts = (errors, "fault"), (len(evaluation.findings) - errors, "warning")
    remarks = ", ".join(
        filter(None, [*(count_of(n, noun) for n, noun in counts if n), evaluation.caveat])
    )
    return ("illegal" if errors else "legal") + (f" ({remarks})" if remarks else "")


def budget_label(design: Design) -> str:
    key = design.rules.ruleset.budget
    return label(key, design.evaluation.stats[key])


def price(design: Design) -> str:
    return f"{budget_label(design).lower()} {format_value(design.price)}"


def findings(design: Design) -> Document:
    errors = [finding.message for finding in design.evaluation.errors]
    warnings = [
        f"Warning: {f.message}" for f in design.evaluation.findings if f.severity == "warning"
    ]
    return [Bullets(errors, "bad"), Bullets(warnings, "warning")]


def check_report(design: Design) -> Document:
    tone: Tone = "good" if design.evaluation.legal else "bad"
    return [
        Paragraph(f"{design.name} is {verdict(design)}: {price(design)}.", tone),
        *findings(design),
    ]


def number_data(value: Any) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value if isinstance(value, int | str) else str(value)


def check_data(design: Design) -> dict[str, Any]:
    evaluation = design.evaluation
    return {
        "name": design.name,
        "ruleset": design.rules.ruleset.id,
        "legal": evaluation.legal,
        "verdict": verdict(design),
        "stats": {key: number_data(stat.value) for key, stat in evaluation.stats.items()},
        "findings": [
            {"severity": f.severity, "code": f.code, "message": f.message}
            for f in evaluation.findings
        ],
        **evaluation.listings,
        "rests_on": assumptions_data(evaluation.rests_on),
    }


def sheet_data(design: Design, *, public: bool = False) -> dict[str, Any]:
    public_sheet = design.rules.ruleset.public_sheet
    if public and public_sheet:
        blocks = [
            {"block": type(block).__name__.lower(), **block._asdict()}
            for block in public_sheet(design)
        ]
        return {"name": design.name, "ruleset": design.rules.ruleset.id, "sheet": blocks}
    terms = {
        key: [{"amount": number_data(amount), "for": why} for amount, why in stat.terms]
        for key, stat in design.evaluation.stats.items()
    }
    written = {key: value for key, value in design.write().items() if key != "orders"}
    return check_data(design) | {"terms": terms, "design": written, "code": share_code(design)}


def sheet(
    design: Design, *, explain: bool = False, public: bool = False, ship: Unit | None = None
) -> Document:
    """The record sheet of a design, or of a ship of that design as it now is."""
    ruleset = design.rules.ruleset
    stats = design.evaluation.stats
    title = Heading(ship.name if ship else design.name, 1)
    if public and ruleset.public_sheet:
        return [
            title,
            Paragraph(f"{ruleset.title}: what anyone can see", "quiet"),
            *ruleset.public_sheet(design),
        ]
    rows = [
        [label(key, stat), format_stat(stat), *([explanation(stat)] if explain else [])]
        for key, stat in stats.items()
    ]
    own = ruleset.sheet(design, ship) if ruleset.sheet else [parts_list(design)]
    return [
        title,
        Paragraph(
            f"{ruleset.title}: {verdict(design)}", "good" if design.evaluation.legal else "bad"
        ),
        *findings(design),
        Paragraph(design["notes"]),
        Grid(["Stat", "Value", "Made of"], rows) if explain else Grid([], _two_abreast(rows)),
        *(block for block in own if not isinstance(block, Grid) or block.rows),
        *assumptions_note(design.rules, design.evaluation.rests_on),
        Code(share_code(design)),
    ]


def _two_abreast(rows: list[list[str]]) -> list[list[str]]:
    half = (len(rows) + 1) // 2
    return [
        left + right for left, right in zip(rows[:half], [*rows[half:], ["", ""]], strict=False)
    ]


def count_parts(design: Design) -> dict[str, int]:
    """How many there are of each part, by its name and the options chosen for it."""
    (lines,) = (field for field in design_fields(design.rules) if field.key == "parts")
    found = {}
    for entry, written in zip(design.parts, lines.write(design.parts), strict=True):
        options = [_option(key, value) for key, value in written.items() if key in entry.options]
        found[entry.part + (f" ({', '.join(options)})" if options else "")] = entry.count
    return found


def _option(key: str, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return (
        value
        if isinstance(value, str)
        else as_words(key) + ("" if value is True else f" {format_value(value)}")
    )


def parts_list(design: Design) -> Grid:
    return Grid(
        ["Part", "Count"],
        [[name, format_value(count)] for name, count in count_parts(design).items()],
    )


def comparison(designs: Sequence[Design]) -> Document:
    """Several designs side by side."""
    names = [design.name for design in designs]
    stats = [design.evaluation.stats for design in designs]
    fits = [count_parts(design) for design in designs]
    labels = {key: label(key, stat) for each in stats for key, stat in each.items()}
    rows = [
        [text, *(format_stat(each[key]) if key in each else "–" for each in stats)]
        for key, text in labels.items()
    ]
    every_part = dict.fromkeys(name for fit in fits for name in fit)
    blocks: list[Block] = [
        Heading(" · ".join(names), 1),
        Grid(["", *names], [["Verdict", *map(verdict, designs)], *rows]),
        Grid(
            ["Part", *names],
            [[part, *(format_value(fit.get(part, "–")) for fit in fits)] for part in every_part],
        ),
        Bullets(
            [
                f"{design.name}: {f.message}"
                for design in designs
                for f in design.evaluation.findings
            ],
            "warning",
        ),
        *assumptions_note(
            designs[0].rules, {each for design in designs for each in design.evaluation.rests_on}
        ),
    ]
    for design in designs:
        blocks += [Heading(design.name, 3), Code(share_code(design))]
    return blocks


def without_codes(document: Document) -> Document:
    """Sheets with no share codes, and no headings that stood over nothing else."""
    blocks: list[Block] = []
    for block in document:
        if not isinstance(block, Code):
            blocks.append(block)
        elif isinstance(blocks[-1], Heading):
            blocks.pop()
    return blocks


def sheets(designs: Sequence[Design], *, explain: bool = False, public: bool = False) -> Document:
    """Side by side, a few at a time, where they are under the same rules."""
    abreast = 1 if explain or public else ABREAST
    blocks: list[Block] = []
    for _, run in itertools.groupby(designs, lambda design: design.rules):
        alike = list(run)
        for start in range(0, len(alike), abreast):
            few = alike[start : start + abreast]
            blocks += (
                comparison(few) if len(few) > 1 else sheet(few[0], explain=explain, public=public)
            )
    return blocks
