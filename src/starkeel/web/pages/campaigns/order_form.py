"""An empire's map and orders, for its player or the referee.

The form keeps every line, and marks those that no longer hold. Nothing in it comes from beyond
what the empire knows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.orders import forms
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.reports import contents, documents
from starkeel.campaign.reports.star_map import StarMap
from starkeel.campaign.state.knowledge import known_world
from starkeel.core.campaign.world import World
from starkeel.core.errors import StarkeelError, Unusable, under_key
from starkeel.core.fields import Field, Group, Text, Values, read_field
from starkeel.storage.order_intake import UnseenOrders, fingerprint
from starkeel.web.cache import Cache
from starkeel.web.forms.controls import Control, control_id
from starkeel.web.forms.fields import Drawer
from starkeel.web.forms.layout import lay_out, mark_error
from starkeel.web.handling.context import RequestContext
from starkeel.web.offline.empire_page import map_variables
from starkeel.web.pages.campaigns.edits import design_code, design_picker
from starkeel.web.stale_pages import check_fresh
from starkeel.web.wording import message_text, without_path

PASTED = replace(forms.CLASSES, key="share_codes", help="of other designs to build")
PLOT = Group("plot", fields=[Text("fleet"), forms.COURSE], default=None)  # a tap on the map
MOST_FAULTS = 50  # that are looked for in a posted form, as each takes another trial
_forecasts = Cache(256)


class EmpireForm:
    """The form as a request leaves it. `due` is the year that it was opened for."""

    def __init__(self, context: RequestContext, campaign: Campaign, empire: str, due: int) -> None:
        self.context = context
        self.campaign = campaign
        self.world = campaign.world()
        self.empire = empire
        self.due = due
        self.error: StarkeelError | None = None
        self.is_given = False
        self.stored = campaign.given(self.world).get(empire)
        self.typed: Values = {}  # what the controls hold
        self.entered: Values = {}  # the same, as orders
        self.seen = ""  # the fingerprint of the stored orders that its user knows of
        self._show_stored()

        # "Send mine instead" says which other orders its page showed.
        self.action, _, overruled = context.text("do").partition(" ")
        if context.is_post and self.action != "keep":
            self.typed = _with_plot(context.typed)
            self.seen = context.text("seen")
        self._act(overruled)
        self._review()

    def start_afresh(self, why: StarkeelError) -> None:
        """Drop what was entered for another year."""
        self.due = self.world.year
        self.error = why
        self._show_stored()
        self._review()

    def _show_stored(self) -> None:
        """Put the orders that wait in place of all that was entered."""
        self.typed = dict(self.stored or {})
        self.entered = self.typed
        self.seen = fingerprint(self.stored)

    def _review(self) -> None:
        most_faults = MOST_FAULTS if self.context.is_post else None
        self.valid, self.faults = review_orders(self.world, self.empire, self.entered, most_faults)

    def _act(self, overruled: str) -> None:
        self.entered = {}
        try:
            self.entered = _with_share_codes(self.context, self.world, self.typed)
            too_late = f"this form was for an earlier year, and year {self.world.year} is due"
            check_fresh(self.due, self.world.year, too_late)
            if self.action == "give":
                self.campaign.give(self.empire, self.entered, seen=overruled or self.seen)
                self.is_given = True
                self.stored = self.campaign.given(self.world)[self.empire]
                self._show_stored()
        except UnseenOrders as others:
            self.stored = others.stored  # The page shows them, as when they arrive before a send.
        except StarkeelError as refusal:
            self.error = without_path(refusal, self.campaign.store, "campaign")

    def variables(self, report: Values, news: str) -> dict[str, Any]:
        """What `campaigns/order_form.html` draws. `report` is the latest, and `news` the page's."""
        is_saved = self._is_saved()
        seen = fingerprint(self.stored) if is_saved else self.seen
        is_contested = self.stored is not None and seen != fingerprint(self.stored)
        faults = self._faults_to_mark()
        forecast = self._forecast()
        is_drawn = self.context.is_quick and self.context.has_seen(news)
        return {
            "controls": [] if self.world.moved else self._controls(faults),
            "faults": faults,
            "error": self.error,
            "due": self.due,
            "seen": seen,
            "stored": fingerprint(self.stored),
            "is_saved": is_saved,
            "unseen": documents.order_lines(self.stored or {}) if is_contested else None,
            "outlook": documents.outlook(forecast),
            **map_variables(StarMap(report, forecast), is_drawn=is_drawn),
        }

    def _is_saved(self) -> bool:
        """Does the form hold just the orders that wait?"""
        if self.stored is None or self.faults or self.error:
            return False
        if self.entered == self.stored:
            return True
        try:
            return self.campaign.understand(self.empire, self.entered) == self.stored
        except StarkeelError:
            return False

    def _faults_to_mark(self) -> list[Unusable]:
        """While the form is being filled in, only the faults of the stored orders are marked."""
        if not self.context.is_post or self.action == "give" or not self.faults:
            return self.faults
        stored_faults = review_orders(self.world, self.empire, self.stored or {}).faults
        stale = {fault.message for fault in stored_faults}
        return [fault for fault in self.faults if fault.message in stale]

    def _forecast(self) -> Values:
        """Of the lines that hold. Typing a request changes nothing in it."""
        orders = {key: value for key, value in self.valid.items() if key != forms.REQUESTS.key}
        key = (self.campaign.version(), self.empire, fingerprint(orders))
        return _forecasts.recall(
            key, lambda: contents.forecast_data(self.world, self.empire, orders)
        )

    def _controls(self, faults: Sequence[Unusable]) -> list[Control]:
        """Each fault is at the control that its path leads to, and the groups on the way open."""
        opened = set(self.context.text("opened").split())
        for fault in faults:
            for depth in range(len(fault.path)):
                opened.add(control_id(fault.path[: depth + 1]))
        controls = lay_out(self._fields(), self.typed, opened=opened)
        for fault in faults:
            mark_error(controls, fault.path, message_text(fault))
        return controls

    def _fields(self) -> list[Field]:
        known = known_world(self.world, self.empire)
        fields: list[Field] = []
        rare: list[Field] = []
        for field in forms.order_fields(known, known.empires[self.empire], self.valid):
            if field is forms.CLASSES:
                picker = design_picker(self.context, known, "class")
                rare += [replace(forms.CLASSES, help="designs to build", each=picker), PASTED]
            elif field.key == "clear_queue":
                rare.append(field)
            elif isinstance(field, forms.OrdersByName):
                fields.append(_with_the_departed(field, known, self.typed.get(field.key)))
            else:
                fields.append(field)
        return [*fields, Drawer("more", "new designs, and emptying the queue", fields=rare)]


def _with_plot(typed: Values) -> dict[str, Any]:
    """The form's data, with a course that was tapped on the map among its fleet's orders."""
    data = dict(typed)
    plot = read_field(PLOT, typed)
    data.pop(PLOT.key, None)
    fleets = data.get("fleets", {})
    if not plot or not isinstance(fleets, dict):
        return data
    earlier = fleets.get(plot["fleet"])
    orders = dict(earlier) if isinstance(earlier, dict) else {}
    for key in ("course", "halt", "join"):
        orders.pop(key, None)
    orders.update({"course": list(plot["course"])} if plot["course"] else {"halt": True})
    return data | {"fleets": fleets | {plot["fleet"]: orders}}


def _with_share_codes(context: RequestContext, world: World, typed: Values) -> dict[str, Any]:
    """The form's data as orders, in which a class is never the name of a file."""
    entered = {key: value for key, value in typed.items() if key != PASTED.key}
    with under_key(forms.CLASSES.key):
        picked = [
            design_code(context, world, each)
            for each in read_field(forms.CLASSES, typed) or ()
            if each
        ]
    pasted = [code for code in read_field(PASTED, typed) or () if code]
    return entered | {forms.CLASSES.key: picked + pasted}


def _with_the_departed(table: Group, world: World, typed: object) -> Group:
    """A ship or fleet that is gone keeps its place in the form for as long as it has orders."""
    if not isinstance(typed, Mapping):
        return table
    present = {field.key for field in table.fields}
    fields = forms.ship_fields(world) if table.key == "ships" else forms.fleet_fields(world)
    departed = [Group(name, fields=fields, default=None) for name in typed if name not in present]
    return replace(table, fields=[*departed, *table.fields])
