"""Checks of the catalogue and the rulings alone. They are quick, and are made whenever a folder is
loaded.
"""

import inspect
from typing import Any

from starkeel.core.catalog import Row, columns
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Choice, Field, Flag, Several, Text, Whole, read_table
from starkeel.core.limits import COUNT, TEXT_LENGTH
from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import read_rulings
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import join_words
from starkeel.files.toml.source import read_source

RULING = (
    Choice("standing", options=["reading", "supplied"]),
    Field("default"),
    Several("alternatives", each=Field("alternatives"), default=()),
    Several("range", each=Whole("range", low=-COUNT, high=COUNT), default=()),
    Text("reason", longest=TEXT_LENGTH),
    Flag("tested_apart", default=False),
)


def check_data(ruleset: Ruleset) -> None:
    """Refuse data that cannot be read, with the file and the line."""
    if "game" in ruleset.book:  # one without code is checked as it is made
        return
    if not isinstance(ruleset.sections, tuple | list):
        raise Unusable(
            "`sections` is a tuple, and one of a single Row needs its comma: "
            "sections=(design.Part,)"
        )
    for kind in ruleset.sections:
        _check_columns(kind)
    if ruleset.sections[0].section != "parts":
        raise Unusable('the first of `sections` must be the Row whose section is "parts"')
    rulings = read_source(ruleset.folder / "rulings.toml")
    catalog = read_source(ruleset.folder / "catalog.toml")
    with rulings.located():
        for name, raw in ruleset.book["rulings"].items():
            with under_key(name):
                _check_ruling(name, raw)
    with catalog.located():
        _check_catalog(ruleset)


def _check_columns(kind: type[Row]) -> None:
    where = f"{inspect.getfile(kind)}: {kind.__name__}"
    if "__dataclass_fields__" not in vars(kind):
        raise Unusable(f"{where} needs @dataclass(frozen=True, kw_only=True) above it")
    try:
        columns(kind)
    except KeyError as error:
        raise Unusable(
            f"{where} has a column of the type {getattr(error.args[0], '__name__', error)}. "
            "A column is an int, bool, str, kit.Dice, enum or, for numbers such as 1.5, "
            "a Fraction (from fractions import Fraction)."
        ) from None


def _check_ruling(name: str, raw: Any) -> None:
    if not isinstance(raw, dict):
        raise Unusable(
            f"a ruling is a table: write [{name}], and under it its standing, default and reason"
        )
    values = read_table(RULING, raw)
    if values["range"] and (len(values["range"]) != 2 or values["range"][0] > values["range"][1]):
        raise Unusable("range is the lowest and the highest value, such as [0, 10]", "range")
    if unknown := raw.keys() - {field.key for field in RULING}:
        raise Unusable(
            f"write {join_words(sorted(unknown))} in small letters, with _ between words", *unknown
        )
    with under_key("default"):
        read_rulings({name: raw})[name].field.read(values["default"])


def _check_catalog(ruleset: Ruleset) -> None:
    kinds = {kind.section: kind for kind in ruleset.sections}
    catalog = ruleset.book["catalog"]
    for section in catalog.keys() - kinds.keys():
        raise Unusable(
            f"no Row in `sections` describes [{section}]: they describe {join_words(kinds)}",
            section,
        )
    for section, kind in kinds.items():
        if not catalog.get(section):
            raise Unusable(f"there are no {section}")
        for name, row in catalog[section].items():
            if not isinstance(row, dict):
                raise Unusable(
                    f"{name} must be in a row, under a heading such as [{section}.Name]",
                    section,
                    name,
                )
        try:
            Rules.as_written(ruleset).rows(kind)
        except Unusable as error:
            if error.message.startswith("unknown key"):
                line = f"{error.path[-1]}: int = 0"
                error.message += f" For a new column, add `{line}` to the class {kind.__name__}."
            raise
        except TypeError as error:
            raise Unusable(
                f"{error}. In the class, give each column a value for rows that leave it out: `= 0`"
            ) from None
