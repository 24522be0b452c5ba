"""Editing a fleet."""

import contextlib
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, cast

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Field,
    Several,
    Values,
    read_field,
    read_table,
    typed_key,
    write_table,
)
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import check_fleet
from starkeel.files.fleet_fields import fleet_fields, ship_fields
from starkeel.files.loading import HEADING
from starkeel.nocode import CARRIED
from starkeel.reports.ships import sheets
from starkeel.web.editors.base import TRYING_SECONDS, CatalogItem, Editor
from starkeel.web.forms.fields import LineField
from starkeel.web.forms.reading import change
from starkeel.web.processor_time import working_seconds
from starkeel.web.workspace.library import DESIGN, HOUSE


@dataclasses.dataclass
class FleetEditor(Editor):
    catalogue = "designs"
    _designs: dict[str, Design] = dataclasses.field(default_factory=dict)
    _fields: dict[int, Sequence[Field]] = dataclasses.field(default_factory=dict)

    def fields(self, typed: Values) -> Sequence[Field]:
        line = LineField(
            "ships", head="design", describe=functools.partial(self._line, typed), in_view=2
        )
        ships = Several("ships", each=line, default=())
        fields = [ships if field.key == "ships" else field for field in fleet_fields(self.system)]
        *own, notes = fields
        return [*own, *self.house_field(typed), notes]

    def read(self, typed: Values) -> Fleet:
        return cast(Fleet, self.load({typed_key(typed, "ships") or "ships": [], **typed}))

    def data(self, typed: Values) -> dict[str, Any]:
        self.read(typed)
        return self.heading | self.form_data(typed)

    def form_data(self, data: Values) -> dict[str, Any]:
        """A fleet opens even if its designs have gone or disagree, so that the form can mend it."""
        fields = [*HEADING, *fleet_fields(self.system)]
        typed = write_table(fields, read_table(fields, data) | {"ruleset": None, CARRIED: None})
        return typed | {"ships": [self._line_for_form(typed, line) for line in typed["ships"]]}

    def check(self, subject: Fleet) -> None:
        check_fleet(subject)

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        offers = []
        deadline = working_seconds() + TRYING_SECONDS
        for item in self.library.items(self.system, DESIGN):
            adding = change("more", ("ships",), {"design": item.reference})
            group = "examples" if item.is_example else "yours"
            offer = CatalogItem(
                group, item.name, item.reference, adding, f"{group} {item.name} {item.reference}"
            )
            with contextlib.suppress(Unusable):
                if item.is_example or working_seconds() < deadline:
                    design = self._design(typed, item.reference)
                    about = design["notes"] if item.is_example else item.reference
                    faults = [finding.problem for finding in design.evaluation.errors]
                    words = f"{offer.words} {about[: limits.NAME_LENGTH]}"
                    offer = offer._replace(
                        about=about, words=words, effects=[sheets.price(design)], faults=faults
                    )
                offers.append(offer)
        return offers

    def _design(self, typed: Values, reference: object) -> Design:
        """A design as the fleet would have it, under the fleet's house rules."""
        house = {HOUSE: typed[HOUSE]} if HOUSE in typed else {}
        key = repr((house, reference))
        if key not in self._designs:
            (self._designs[key],) = self.read({**house, "ships": [{"design": reference}]}).designs
        return self._designs[key]

    def _line(self, typed: Values, reference: object) -> tuple[str, Sequence[Field]]:
        design = self._design(typed, reference)
        if id(design) not in self._fields:
            self._fields[id(design)] = ship_fields(design)
        return design.name, self._fields[id(design)]

    def _line_for_form(self, typed: Values, line: Any) -> dict[str, Any]:
        table = {"design": line} if isinstance(line, str) else line
        if not isinstance(table, Mapping):
            raise Unusable(
                'a ship is a table, such as { design = "picket.toml", count = 2 }', "ships"
            )
        try:
            _, fields = self._line(typed, read_field(Field("design"), table))
            return write_table(fields, read_table(fields, table))
        except Unusable:  # the form shows the line as it was typed, and `read` says what is wrong
            return dict(table)
