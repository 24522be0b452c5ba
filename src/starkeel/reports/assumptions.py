"""The line under a result that says which rulings and house rules it rests on."""

from collections.abc import Iterable, Sequence

from starkeel.core.assumptions import Assumption
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Document, Paragraph
from starkeel.core.text.words import as_words, join_first, quoted

# How each kind of assumption is introduced, and how many of that kind are named.
KINDS = {
    "house rule": ("house rules for", 4),
    "supplied figure": ("supplied figures for", 3),
    "supplied": ("the supplied rules", 3),
    "reading": ("the readings", 2),
}
MOST_ROWS_NAMED = 2


def assumptions_note(rules: Rules, rests_on: Iterable[Assumption]) -> Document:
    positions = {name: position for position, name in enumerate(rules.rulings)}
    in_order = sorted(rests_on, key=lambda each: (positions.get(each.name, -1), each.name))
    clauses = []
    for kind in KINDS:
        names = [assumption.name for assumption in in_order if assumption.kind == kind]
        if names:
            clauses.append(_clause(rules, kind, names))
    if not clauses:
        return []
    return [Paragraph(f"Rests on {'; '.join(clauses)}. See the rulebook.", "quiet")]


def _clause(rules: Rules, kind: str, names: Sequence[str]) -> str:
    phrase, most = KINDS[kind]
    if kind == "supplied figure":
        names = names_by_table(rules, names)
    else:
        names = [quoted(as_words(name)) if name in rules.rulings else name for name in names]
    if len(names) == 1:
        phrase = phrase.removesuffix("s")
    return f"{phrase} {join_first(names, most)}"


def names_by_table(rules: Rules, names: Sequence[str]) -> list[str]:
    """Put the parts first, and name many rows of any other table by that table."""
    parts = list(names)
    others = []
    for row_type in rules.ruleset.sections[1:]:
        rows = [name for name in parts if name in rules.book["catalog"][row_type.section]]
        parts = [name for name in parts if name not in rows]
        if len(rows) <= MOST_ROWS_NAMED:
            others += rows
        else:
            others.append(f"the table of {as_words(row_type.section)}")
    return parts + others


def assumptions_data(rests_on: Iterable[Assumption]) -> list[dict[str, str]]:
    return [assumption._asdict() for assumption in sorted(rests_on)]
