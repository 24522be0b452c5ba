"""A game's own copy of the catalogue and rulings, made usable by a rule system that has changed.

The copy keeps its rows, its figures and its defaults. It gains today's new sections, columns,
rulings and alternatives, and loses the columns that the rule system no longer has.
"""

from collections.abc import Collection
from typing import Any

from starkeel.core.catalog import Row, columns
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset

NOT_FIGURES = ("group", "about", "aliases", "like", "levels", "supplied")  # the other keys of a row


def usable_book(system: Ruleset, book: Values) -> Values:
    today = system.book
    if book == today:
        return book
    catalog = dict(book["catalog"])
    for kind in system.sections:
        rows = today["catalog"][kind.section]
        catalog[kind.section] = _section(kind, catalog.get(kind.section, rows), rows)
    rulings = dict(today["rulings"])
    for name, own in book["rulings"].items():
        rulings[name] = _ruling(own, rulings.get(name, own))
    return {**book, "catalog": catalog, "rulings": rulings}


def usable_house_rules(system: Ruleset, house: Values) -> Values:
    usable = dict(house)
    for kind in system.sections:
        if kind.section in house:
            rows = house[kind.section].items()
            usable[kind.section] = {name: _row(kind, row, {}, ()) for name, row in rows}
    return usable


def differences(system: Ruleset, book: Values) -> list[str]:
    """The rows and rulings that a copy has otherwise than this Starkeel."""
    own = usable_book(system, book)
    tables = [(own["catalog"][kind.section], system.book["catalog"][kind.section]) for kind in system.sections]
    tables.append((own["rulings"], system.book["rulings"]))
    names = [name for ours, theirs in tables for name in ours | theirs if _gist(ours, name) != _gist(theirs, name)]
    return list(dict.fromkeys(names))


def _gist(table: Values, name: str) -> Values | None:
    """A row or ruling without the words about it, which change no result."""
    words = ("group", "about", "aliases", "supplied", "reason", "standing", "alternatives", "range", "tested_apart")
    if name not in table:
        return None
    return {key: value for key, value in table[name].items() if key not in words}


def _section(kind: type[Row], own: Values, today: Values) -> dict[str, Any]:
    """A column is new if no row of the copy has it."""
    tables = [table for row in own.values() for table in (row, *row.get("levels", {}).values())]
    new = set(columns(kind)).difference(*tables)
    return {name: _row(kind, row, today.get(name, {}), new) for name, row in own.items()}


def _row(kind: type[Row], own: Values, today: Values, new: Collection[str]) -> dict[str, Any]:
    """Also for one level of a row."""
    known = columns(kind)
    row = {key: value for key, value in own.items() if key in known or key in NOT_FIGURES}
    row |= {key: value for key, value in today.items() if key in new}
    if "levels" in row:
        levels = today.get("levels", {})
        row["levels"] = {level: _row(kind, each, levels.get(level, {}), new) for level, each in row["levels"].items()}

    # Say which of the figures are ours, not the author's.
    if row.get("supplied") is not True:
        kept = [key for key in row.pop("supplied", ()) if key in known]
        ours = today if today.get("supplied") is True else today.get("supplied", ())
        gained = [key for key in ours if key in new and key not in kept]
        if kept or gained or "supplied" in own:
            row["supplied"] = kept + gained
    return row


def _ruling(own: Values, today: Values) -> Values:
    """The copy's default, among all of the choices that either of them knows."""
    default = own["default"]
    ruling = {**today, **own}
    if isinstance(default, dict) and isinstance(today["default"], dict):
        ruling["default"] = today["default"] | default
    alternatives = list(own.get("alternatives", ()))
    words = [today["default"]] if isinstance(today["default"], str) else []
    for choice in (*words, *today.get("alternatives", ())):
        if choice != default and choice not in alternatives:
            alternatives.append(choice)
    if alternatives:
        ruling["alternatives"] = alternatives
    return ruling
