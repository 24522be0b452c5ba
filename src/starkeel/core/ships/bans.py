"""The fault of carrying a part or a hull that house rules have banned."""

from collections.abc import Iterator, Mapping
from typing import Any

from starkeel.core.assumptions import Assumption, note_assumption
from starkeel.core.evaluation import Evaluation
from starkeel.core.fields import Values
from starkeel.core.rulebook.rules import Rules

FREE_TEXT = ("name", "notes", "orders")  # keys of a design that name no row of the catalogue


def banned_names(rules: Rules) -> list[str]:
    """The rows of every section that the house rules ban."""
    names = []
    for kind in rules.ruleset.sections:
        rows = rules.house.get(kind.section, {})
        names += [name for name, changes in rows.items() if changes.get("banned")]
    return names


def find_banned(
    rules: Rules, values: Values, evaluation: Evaluation, consulted: set[Assumption]
) -> None:
    """Add a fault for each banned row that a design has.

    A design has the rows that its `values` name, those that its stats name, such as a size class,
    and the hull that was `consulted` to work the stats out.
    """
    banned = banned_names(rules)
    if not banned:
        return
    carried = set(_names_in(values))
    carried.update(stat.value for stat in evaluation.stats.values() if isinstance(stat.value, str))
    hulls = rules.house.get("hulls", ())
    carried.update(name for name in hulls if Assumption("house rule", name) in consulted)
    for name in banned:
        if name in carried:
            note_assumption("house rule", name)
            evaluation.error("banned", f"{name} is banned by the house rules.", "Do without it.")


def _names_in(value: Any) -> Iterator[str]:
    if hasattr(value, "_asdict"):  # a line of a list of parts
        value = value._asdict()
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if key not in FREE_TEXT:
                yield from _names_in(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _names_in(item)
