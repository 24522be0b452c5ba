"""A game's own copy of the catalogue and rulings, made usable by a rule system that has changed.

The copy keeps its rows, its figures and its defaults, and gains new sections, rulings and
alternatives. A new column takes its default, since today's figure for it was chosen to go with
today's others. A column that is gone is dropped, unless another says that it was `saved_as` that.
"""

from typing import Any

from starkeel.core.catalog import Row, columns
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.referee.state.snapshots import old_names

NOT_FIGURES = ("group", "about", "aliases", "like", "levels", "supplied")  # the other keys of a row

# The keys that only describe a row or a ruling.
ROW_WORDS = ("group", "about", "aliases", "supplied")
RULING_WORDS = ("reason", "standing", "alternatives", "range", "tested_apart")


def usable_book(system: Ruleset, book: Values) -> Values:
    """A stored catalogue and rulings, in the shape that today's code expects."""
    today = system.book
    if "game" in today:  # a rule system without code was made from this very copy
        return today
    if book == today:
        return book
    catalog = dict(book["catalog"])
    for kind in system.sections:
        catalog[kind.section] = _section(
            kind, catalog.get(kind.section, today["catalog"][kind.section])
        )
    rulings = dict(today["rulings"])
    for name, own in book["rulings"].items():
        rulings[name] = _ruling(own, rulings.get(name, own))
    return {**book, "catalog": catalog, "rulings": rulings}


def usable_house_rules(system: Ruleset, house: Values) -> Values:
    usable = dict(house)
    for kind in system.sections:
        if kind.section in house:
            usable[kind.section] = _section(kind, house[kind.section])
    return usable


def differences(system: Ruleset, book: Values) -> list[str]:
    """The rows and rulings in which a copy differs from this Starkeel's own."""
    own = usable_book(system, book)
    tables = [
        (own["catalog"][kind.section], system.book["catalog"][kind.section])
        for kind in system.sections
    ]
    tables.append((own["rulings"], system.book["rulings"]))
    names = []
    for ours, todays in tables:
        names += [name for name in ours | todays if _gist(ours, name) != _gist(todays, name)]
    return list(dict.fromkeys(names))


def _gist(table: Values, name: str) -> Values | None:
    """A row or ruling without the words about it, which change no result."""
    if name not in table:
        return None
    return {key: value for key, value in table[name].items() if key not in ROW_WORDS + RULING_WORDS}


def _section(kind: type[Row], rows: Values) -> dict[str, Any]:
    """The rows, with their columns under today's names."""
    names = {old: name for name, old in old_names(kind)}
    names |= {name: name for name in (*columns(kind), *NOT_FIGURES)}
    return {name: _row(row, names) for name, row in rows.items()}


def _row(saved: Values, names: dict[str, str]) -> dict[str, Any]:
    """A row, or one level of a row, with its columns under today's names."""
    row = {names[key]: value for key, value in saved.items() if key in names}
    if "levels" in row:
        row["levels"] = {level: _row(each, names) for level, each in row["levels"].items()}
    if isinstance(row.get("supplied"), list):
        row["supplied"] = [names[key] for key in row["supplied"] if key in names]
    return row


def _ruling(own: Values, today: Values) -> Values:
    """The copy's default, among all of the choices that either of them knows."""
    default = own["default"]
    ruling = {**today, **own}
    if isinstance(default, dict) and isinstance(today["default"], dict):
        ruling["default"] = today["default"] | default
    alternatives = list(own.get("alternatives", ()))
    todays_default = [today["default"]] if isinstance(today["default"], str) else []
    for choice in (*todays_default, *today.get("alternatives", ())):
        if choice != default and choice not in alternatives:
            alternatives.append(choice)
    if alternatives:
        ruling["alternatives"] = alternatives
    return ruling
