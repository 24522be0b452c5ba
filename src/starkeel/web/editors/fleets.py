"""Editing a fleet."""

import contextlib
import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, cast

from starkeel.core.design import COUNT, NOTES, Design
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Group, Several, Text, Values, peek, read_table, typed_key, write_table
from starkeel.core.fleet import Fleet
from starkeel.engine.matchup import check_size, launch, muster
from starkeel.files.loading import HEADING
from starkeel.reports import sheets
from starkeel.web.editors.base import Editor, Offer
from starkeel.web.forms.kinds import Line
from starkeel.web.forms.typed import change
from starkeel.web.workspace import DESIGN, HOUSE


class FleetEditor(Editor):
    catalogue = "designs"

    def fields(self, typed: Values) -> Sequence[Field]:
        line = Line("ships", head="design", describe=functools.partial(self._line, typed))
        return [
            Text("name", "what the fleet is called", default="Fleet"),
            Text("alliance", "fleets that name the same one fight together", default=""),
            Several("ships", each=line, default=()),
            self._orders("standing orders, in place of the designs’ own"),
            *self.house_field(typed),
            NOTES,
        ]

    def read(self, typed: Values) -> Fleet:
        return cast(Fleet, self.load({typed_key(typed, "ships") or "ships": [], **typed}))

    def data(self, typed: Values) -> dict[str, Any]:
        self.read(typed)
        own = [field for field in self.fields({}) if field.key not in (HOUSE, "ships")]
        fields = [*HEADING, *own, Several("ships", each=Field("ships"))]
        data = write_table(fields, read_table(fields, typed) | {"ruleset": self.system.id})
        return data | {"ships": [self._written(data, line) for line in data["ships"]]}

    def check(self, thing: Fleet) -> object:
        """A fleet of legal designs can still be impossible, with more craft than its bays hold."""
        check_size([thing])
        legal = not [design for design in thing.designs if not design.evaluation.legal]
        return legal and muster(thing.rules, [launch(berth, 0, 0) for berth in thing.berths])

    def offers(self, typed: Values) -> Sequence[Offer]:
        offers = []
        for item in self.shelf.items(self.system, DESIGN):
            with contextlib.suppress(Unusable):
                design, adding = self._design(typed, item.reference), {"design": item.reference}
                group, about = ("examples", design["notes"]) if ":" in item.reference else ("yours", item.reference)
                faults = [finding.problem for finding in design.evaluation.errors]
                offer = Offer(group, design.name, about, change("more", ("ships",), adding))
                offers.append(offer._replace(effects=[sheets.price(design)], faults=faults))
        return offers

    def _orders(self, help: str) -> Group:
        unsaid = [dataclasses.replace(each, default=None) for each in self.system.standing_orders]
        return Group("orders", help, fields=unsaid, default=read_table(unsaid, {}))

    def _design(self, typed: Values, reference: object) -> Design:
        """As the fleet would have it, under the fleet's house rules."""
        house = {HOUSE: typed[HOUSE]} if HOUSE in typed else {}
        if (key := repr((house, reference))) not in self._designs:
            (self._designs[key],) = self.read({**house, "ships": [{"design": reference}]}).designs
        return self._designs[key]

    @functools.cached_property
    def _designs(self) -> dict[str, Design]:
        return {}

    def _line(self, typed: Values, reference: object) -> tuple[str, Sequence[Field]]:
        design = self._design(typed, reference)
        orders = self._orders("for these ships alone")
        return design.name, [
            Field("design"),
            Text("name", default=""),
            *self.system.placement(design),
            COUNT,
            orders,
            NOTES,
        ]

    def _written(self, typed: Values, line: Any) -> dict[str, Any]:
        table = {"design": line} if isinstance(line, str) else line
        _, fields = self._line(typed, peek(Field("design"), table))
        return write_table(fields, read_table(fields, table))
