"""The line under a result that says what it rests on."""

from collections.abc import Iterable, Sequence

from starkeel.core.assumptions import Assumption
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Document, Paragraph
from starkeel.core.text.words import as_words, join_first, quoted

KINDS = {
    "house rule": ("house rules for", 4),
    "supplied figure": ("supplied figures for", 3),
    "supplied": ("the supplied rules", 3),
    "reading": ("the readings", 2),
}
ROWS_NAMED = 2


def assumptions_note(rules: Rules, rests_on: Iterable[Assumption]) -> Document:
    order = {name: place for place, name in enumerate(rules.rulings)}
    found = sorted(rests_on, key=lambda reliance: (order.get(reliance.name, -1), reliance.name))
    clauses = []
    for kind, (phrase, most) in KINDS.items():
        if names := [reliance.name for reliance in found if reliance.kind == kind]:
            if kind == "supplied figure":
                names = names_by_table(rules, names)
            else:
                names = [
                    quoted(as_words(name)) if name in rules.rulings else name for name in names
                ]
            singular = len(names) == 1
            clauses.append(
                f"{phrase.removesuffix('s') if singular else phrase} {join_first(names, most)}"
            )
    if not clauses:
        return []
    return [Paragraph(f"Rests on {'; '.join(clauses)}. See the rulebook.", "quiet")]


def names_by_table(rules: Rules, names: Sequence[str]) -> list[str]:
    """Parts come first. Many rows of any other table are named by that table."""
    shown = list(names)
    tables = []
    for kind in rules.ruleset.sections[1:]:
        rows = [name for name in shown if name in rules.book["catalog"][kind.section]]
        shown = [name for name in shown if name not in rows]
        tables += rows if len(rows) <= ROWS_NAMED else [f"the table of {as_words(kind.section)}"]
    return shown + tables


def assumptions_data(rests_on: Iterable[Assumption]) -> list[dict[str, str]]:
    return [reliance._asdict() for reliance in sorted(rests_on)]
