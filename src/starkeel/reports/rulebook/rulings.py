"""The tables of a rule system's rulings."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.text.document import Block, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, describe_value, join_words
from starkeel.reports.rulebook.values import HOUSE_MARK, capitalize_first

HEADINGS = {
    "reading": "Readings: the source is ambiguous",
    "supplied": "Supplied: the source is silent",
}


class RulingInForce(NamedTuple):
    ruling: Ruling
    value: Any


def rulings_in_force(rules: Rules) -> list[RulingInForce]:
    return [RulingInForce(ruling, rules.ruling(name)) for name, ruling in rules.rulings.items()]


def rulings_tables(rules: Rules, *, in_words: bool = False) -> Document:
    """Names and values are as a file spells them, or `in_words` as a form shows them."""
    has_house_rules = "rulings" in rules.house
    return rulings_document(rulings_in_force(rules), has_house_rules, in_words=in_words)


def rulings_document(
    rulings: Sequence[RulingInForce], has_house_rules: bool, *, in_words: bool = False
) -> Document:
    make_row = _row_in_words if in_words else _row
    headers = ["Ruling", "In force" if has_house_rules else "Default", "Alternatives", "Reason"]
    blocks: list[Block] = []
    for standing, heading in HEADINGS.items():
        rows = [make_row(ruling, value) for ruling, value in rulings if ruling.standing == standing]
        if rows:
            blocks += [Heading(heading, 3), Grid(headers, rows)]
    if has_house_rules:
        blocks.append(Paragraph(f"{HOUSE_MARK} Set by house rules.", "quiet"))
    return blocks


def _row(ruling: Ruling, value: Any) -> list[str]:
    in_force = _setting(value)
    if value != ruling.default:
        in_force += HOUSE_MARK
    return [ruling.name, in_force, _alternatives(ruling, value), ruling.reason]


def _setting(value: Any) -> str:
    """The value as a house-rules file would spell it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {describe_value(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return describe_value(value)


def _alternatives(ruling: Ruling, value: Any) -> str:
    options = [ruling.default, *ruling.alternatives]
    others = [_setting(option) for option in options if option != value]
    if ruling.bounds:
        low, high = ruling.bounds
        others.append(f"{low:,} to {high:,}")
    return join_words(others, "or") or "–"


def _row_in_words(ruling: Ruling, value: Any) -> list[str]:
    name, in_force, alternatives, _ = _row(ruling, value)
    return [
        capitalize_first(as_words(name)),
        _setting_in_words(in_force),
        _setting_in_words(alternatives),
        reason_in_words(ruling),
    ]


def reason_in_words(ruling: Ruling) -> str:
    """A reason may name an alternative as a file spells it, with underscores."""
    return ruling.reason.replace("_", " ")


def _setting_in_words(setting: str) -> str:
    setting = re.sub(r"\btrue\b", "yes", setting)
    setting = re.sub(r"\bfalse\b", "no", setting)
    return setting.replace("_", " ")
