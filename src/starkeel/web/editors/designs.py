"""Editing a design."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Field, Group, Several, Values, Whole, typed_key
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import (
    Design,
    PartLineField,
    design_fields,
    linked_groups,
    part_options,
)
from starkeel.core.text.words import format_value
from starkeel.files.loading import only_design
from starkeel.files.saving import design_data
from starkeel.reports import rulebook
from starkeel.reports.part_search import search_words
from starkeel.reports.ships import sheets
from starkeel.web.editors.base import TRYING_SECONDS, CatalogItem, Editor
from starkeel.web.forms.fields import Linked, first_values
from starkeel.web.forms.reading import change
from starkeel.web.workspace.library import HOUSE


class DesignEditor(Editor):
    catalogue = "parts"

    def fields(self, typed: Values) -> Sequence[Field]:
        rules = self.rules(typed)
        linked = {
            key: Linked(
                key,
                g.help,
                fields=g.fields,
                default=g.default,
                options=self.library.options(self.system, key),
            )
            for key, g in linked_groups(rules).items()
        }
        fields = [linked.get(field.key, field) for field in design_fields(rules)]
        return sorted([*fields, *self.house_field(typed)], key=_place)

    def read(self, typed: Values) -> Design:
        return only_design(self.load(typed))

    def data(self, typed: Values) -> dict[str, Any]:
        design = self.read(typed)
        named = {
            key: typed.get(typed_key(typed, key) or key)
            for key in (HOUSE, *linked_groups(design.rules))
        }
        return design_data(design) | {
            key: file for key, file in named.items() if isinstance(file, str)
        }

    def check(self, thing: Design) -> object:
        return thing.evaluation

    def blank(self) -> dict[str, Any]:
        return first_values(design_fields(Rules.as_written(self.system)))

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        rules = self.rules(typed)
        kind = self.system.sections[0]
        design = None
        with contextlib.suppress(Unusable):
            design = self.read(typed)
        line = PartLineField("parts", rules=rules)
        deadline = time.thread_time() + TRYING_SECONDS
        offers = []
        for name in rules.names(kind):
            row = rules.row(kind, name)
            new = {"part": name, **first_values(part_options(rules, name))}
            offer = CatalogItem(
                row.group or row.section,
                name,
                rulebook.row_summary(rules, row),
                change("more", ("parts",), new),
                search_words(rules, row),
                _variants(part_options(rules, name), new),
            )
            if design and time.thread_time() < deadline:
                with contextlib.suppress(Unusable):
                    fitted = design.but(parts=(*design["parts"], line.read(new)))
                    offer = offer._replace(
                        effects=list(_effects(design, fitted)), faults=_new_faults(design, fitted)
                    )
            offers.append(offer)
        return offers


def _variants(options: Sequence[Field], new: Values) -> list[tuple[str, str]]:
    """A way to add a part for each of the names that it must choose from, such as a weapon's
    types.
    """
    for option in options:
        if isinstance(option, Choice) and isinstance(new.get(option.key), str):
            return [
                (str(each), change("more", ("parts",), {**new, option.key: each}))
                for each in option.options
            ]
    return []


def _place(field: Field) -> tuple[bool, bool]:
    """Single boxes come first, then lists and groups, and the notes last."""
    is_list = isinstance(field, Several) and not isinstance(field.each, Whole)
    return field.key == "notes", is_list or isinstance(field, Group)


def _effects(before: Design, after: Design) -> Iterator[str]:
    for key, stat in after.evaluation.stats.items():
        old = before.evaluation.stats.get(key)
        if old is None:
            continue
        label = sheets.label(key, stat)
        for what, was, now in (
            (label, old.value, stat.value),
            (f"{label}: room", old.room, stat.room),
        ):
            if was != now and isinstance(was, int | Fraction) and isinstance(now, int | Fraction):
                yield f"{what} {'+' if now > was else '−'}{format_value(abs(now - was))}"


def _new_faults(before: Design, after: Design) -> list[str]:
    known = {finding.code for finding in before.evaluation.errors}
    return [finding.problem for finding in after.evaluation.errors if finding.code not in known]
