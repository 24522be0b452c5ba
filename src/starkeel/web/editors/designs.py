"""Editing a design."""

import contextlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Field, Group, Several, Values, Whole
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
from starkeel.web.processor_time import working_seconds
from starkeel.web.workspace.library import HOUSE, value_of


class DesignEditor(Editor):
    catalogue = "parts"

    def fields(self, typed: Values) -> Sequence[Field]:
        rules = self.rules(typed)
        linked = {}
        for key, group in linked_groups(rules).items():
            files = self.library.options(self.system, key)
            linked[key] = Linked(
                key, group.help, fields=group.fields, default=group.default, options=files
            )
        fields = [linked.get(field.key, field) for field in design_fields(rules)]
        return sorted([*fields, *self.house_field(typed)], key=_place_in_form)

    def read(self, typed: Values) -> Design:
        return only_design(self.load(typed))

    def data(self, typed: Values) -> dict[str, Any]:
        design = self.read(typed)
        data = design_data(design)

        # Tables that came from other files stay in those files.
        for key in (HOUSE, *linked_groups(design.rules)):
            file = value_of(typed, key)
            if isinstance(file, str):
                data[key] = file
        return data

    def check(self, subject: Design) -> object:
        return subject.evaluation

    def blank(self) -> dict[str, Any]:
        return first_values(design_fields(Rules.as_written(self.system)))

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        rules = self.rules(typed)
        part_type = self.system.sections[0]
        design = None
        with contextlib.suppress(Unusable):  # parts can be added to a form that has mistakes
            design = self.read(typed)

        deadline = working_seconds() + TRYING_SECONDS
        items = []
        for name in rules.names(part_type):
            row = rules.row(part_type, name)
            options = part_options(rules, name)
            line = {"part": name, **first_values(options)}
            item = CatalogItem(
                group=row.group or row.section,
                name=name,
                about=rulebook.row_summary(rules, row),
                change=change("more", ("parts",), line),
                words=search_words(rules, row),
                variants=_variants(options, line),
            )
            if design and working_seconds() < deadline:
                item = _with_effects(item, design, line)
            items.append(item)
        return items


def _with_effects(item: CatalogItem, design: Design, line: Values) -> CatalogItem:
    """The item, with what its line would do to the design."""
    try:
        added = PartLineField("parts", rules=design.rules).read(line)
        fitted = design.but(parts=(*design["parts"], added))
        effects = list(_effects(design, fitted))
        return item._replace(effects=effects, faults=_new_faults(design, fitted))
    except Unusable:  # the form will say why, if the part is added
        return item


def _variants(options: Sequence[Field], new: Values) -> list[tuple[str, str]]:
    """A way to add a part for each name that it must choose from, such as a weapon's types."""
    for option in options:
        if isinstance(option, Choice) and isinstance(new.get(option.key), str):
            return [
                (str(each), change("more", ("parts",), {**new, option.key: each}))
                for each in option.options
            ]
    return []


def _place_in_form(field: Field) -> tuple[bool, bool]:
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
                sign = "+" if now > was else "−"
                yield f"{what} {sign}{format_value(abs(now - was))}"


def _new_faults(before: Design, after: Design) -> list[str]:
    known = {finding.code for finding in before.evaluation.errors}
    return [finding.problem for finding in after.evaluation.errors if finding.code not in known]
