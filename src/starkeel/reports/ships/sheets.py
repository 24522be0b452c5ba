"""The verdict on a design, and its record sheet."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from starkeel.core.battle.state import Unit
from starkeel.core.evaluation import Evaluation, Stat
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
    text = format_value(stat.value)
    if stat.room is not None:
        text += f" of {format_value(stat.room)}"
    if stat.unit in ("", "%"):
        return text + stat.unit
    return f"{text} {stat.unit}"


def explanation(stat: Stat) -> str:
    """Such as "3 Strength + 6 Stubborn + 14 levels"."""
    terms = []
    for amount, source in stat.terms:
        sign = "-" if amount < 0 else "+"
        if source[:1].isdigit():  # or two numbers would stand side by side
            source = f"for {source}"
        terms.append(f"{sign} {format_value(abs(amount))} {source}")
    total = " ".join(terms).removeprefix("+ ")
    return "; ".join(filter(None, [total, stat.note]))


def verdict(design: Design) -> str:
    """Such as "illegal (2 faults, 1 warning)"."""
    evaluation = design.evaluation
    faults = len(evaluation.errors)
    warnings = len(evaluation.findings) - faults
    remarks = []
    if faults:
        remarks.append(count_of(faults, "fault"))
    if warnings:
        remarks.append(count_of(warnings, "warning"))
    if evaluation.caveat:
        remarks.append(evaluation.caveat)
    word = "illegal" if faults else "legal"
    return f"{word} ({', '.join(remarks)})" if remarks else word


def budget_label(design: Design) -> str:
    key = design.rules.ruleset.budget
    return label(key, design.evaluation.stats[key])


def price(design: Design) -> str:
    return f"{budget_label(design).lower()} {format_value(design.price)}"


def number_data(value: Any) -> Any:
    """A value as JSON can hold it."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value if isinstance(value, int | str) else str(value)


@dataclass(frozen=True)
class CheckReport:
    """Whether a design is legal, and what is wrong with it."""

    name: str
    ruleset: str
    verdict: str
    price: str
    evaluation: Evaluation

    @classmethod
    def of(cls, design: Design) -> Self:
        return cls(
            name=design.name,
            ruleset=design.rules.ruleset.id,
            verdict=verdict(design),
            price=price(design),
            evaluation=design.evaluation,
        )

    def data(self) -> dict[str, Any]:
        evaluation = self.evaluation
        findings = [
            {"severity": finding.severity, "code": finding.code, "message": finding.message}
            for finding in evaluation.findings
        ]
        return {
            "name": self.name,
            "ruleset": self.ruleset,
            "legal": evaluation.legal,
            "verdict": self.verdict,
            "stats": {key: number_data(stat.value) for key, stat in evaluation.stats.items()},
            "findings": findings,
            **evaluation.listings,
            "rests_on": assumptions_data(evaluation.rests_on),
        }

    def document(self) -> Document:
        return self.findings_under(f"{self.name} is {self.verdict}: {self.price}.")

    def findings_under(self, headline: str) -> Document:
        """The headline in the colour of the verdict, and then the faults and the warnings."""
        faults = [finding.message for finding in self.evaluation.errors]
        warnings = [
            f"Warning: {finding.message}"
            for finding in self.evaluation.findings
            if finding.severity == "warning"
        ]
        tone: Tone = "bad" if faults else "good"
        return [Paragraph(headline, tone), Bullets(faults, "bad"), Bullets(warnings, "warning")]


def check_data(design: Design) -> dict[str, Any]:
    return CheckReport.of(design).data()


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
    check = CheckReport.of(design).data()
    return {**check, "terms": terms, "design": written, "code": share_code(design)}


def sheet(
    design: Design, *, explain: bool = False, public: bool = False, ship: Unit | None = None
) -> Document:
    """The record sheet of a design, or of a ship of that design as it now is."""
    ruleset = design.rules.ruleset
    title = Heading(ship.name if ship else design.name, 1)
    if public and ruleset.public_sheet:
        subtitle = Paragraph(f"{ruleset.title}: what anyone can see", "quiet")
        return [title, subtitle, *ruleset.public_sheet(design)]

    check = CheckReport.of(design)
    own_blocks = ruleset.sheet(design, ship) if ruleset.sheet else [_parts_table(design)]
    return [
        title,
        *check.findings_under(f"{ruleset.title}: {check.verdict}"),
        Paragraph(design["notes"]),
        _stats_table(check.evaluation, explain=explain),
        *(block for block in own_blocks if not isinstance(block, Grid) or block.rows),
        *assumptions_note(design.rules, check.evaluation.rests_on),
        Code(share_code(design)),
    ]


def _stats_table(evaluation: Evaluation, *, explain: bool) -> Grid:
    """Each stat with what it is made of, or else two stats to a row."""
    stats = evaluation.stats
    rows = [[label(key, stat), format_stat(stat)] for key, stat in stats.items()]
    if explain:
        for row, stat in zip(rows, stats.values(), strict=True):
            row.append(explanation(stat))
        return Grid(["Stat", "Value", "Made of"], rows)
    half = (len(rows) + 1) // 2
    pairs = itertools.zip_longest(rows[:half], rows[half:], fillvalue=["", ""])
    return Grid([], [left + right for left, right in pairs])


def count_parts(design: Design) -> dict[str, int]:
    """How many there are of each part, by its name and the options chosen for it."""
    parts_field = next(field for field in design_fields(design.rules) if field.key == "parts")
    counts = {}
    for line, written in zip(design.parts, parts_field.write(design.parts), strict=True):
        options = [_option(key, value) for key, value in written.items() if key in line.options]
        name = f"{line.part} ({', '.join(options)})" if options else line.part
        counts[name] = line.count
    return counts


def _option(key: str, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, str):
        return value
    if value is True:
        return as_words(key)
    return f"{as_words(key)} {format_value(value)}"


def _parts_table(design: Design) -> Grid:
    rows = [[name, format_value(count)] for name, count in count_parts(design).items()]
    return Grid(["Part", "Count"], rows)


def _comparison(designs: Sequence[Design]) -> Document:
    """Several designs side by side."""
    findings = []
    rests_on = set()
    codes: list[Block] = []
    for design in designs:
        findings += [f"{design.name}: {each.message}" for each in design.evaluation.findings]
        rests_on |= design.evaluation.rests_on
        codes += [Heading(design.name, 3), Code(share_code(design))]
    names = [design.name for design in designs]
    return [
        Heading(" · ".join(names), 1),
        Grid(["", *names], _compare_stats(designs)),
        Grid(["Part", *names], _compare_parts(designs)),
        Bullets(findings, "warning"),
        *assumptions_note(designs[0].rules, rests_on),
        *codes,
    ]


def _compare_stats(designs: Sequence[Design]) -> list[list[str]]:
    columns = [design.evaluation.stats for design in designs]
    labels = {}
    for stats in columns:
        labels.update({key: label(key, stat) for key, stat in stats.items()})
    rows = [["Verdict", *map(verdict, designs)]]
    for key, text in labels.items():
        cells = [format_stat(stats[key]) if key in stats else "–" for stats in columns]
        rows.append([text, *cells])
    return rows


def _compare_parts(designs: Sequence[Design]) -> list[list[str]]:
    columns = [count_parts(design) for design in designs]
    rows = []
    for part in dict.fromkeys(itertools.chain.from_iterable(columns)):
        cells = [format_value(counts.get(part, "–")) for counts in columns]
        rows.append([part, *cells])
    return rows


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
    """The sheets of some designs. A few that share their rules are set side by side."""
    abreast = 1 if explain or public else ABREAST
    blocks: list[Block] = []
    for _, group in itertools.groupby(designs, lambda design: design.rules):
        alike = list(group)
        for start in range(0, len(alike), abreast):
            few = alike[start : start + abreast]
            if len(few) > 1:
                blocks += _comparison(few)
            else:
                blocks += sheet(few[0], explain=explain, public=public)
    return blocks
