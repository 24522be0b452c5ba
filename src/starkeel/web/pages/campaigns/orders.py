"""The form for an empire's orders. It keeps every line, and marks those that no longer hold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from starlette.responses import Response

from starkeel.campaign.orders import forms
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.reports import documents
from starkeel.campaign.state.knowledge import known_world
from starkeel.campaign.state.renaming import current_name
from starkeel.core.campaign.world import World
from starkeel.core.errors import StarkeelError, Unusable, under_key
from starkeel.core.fields import Field, Group, Several, Values, read_field
from starkeel.core.text.words import match_name
from starkeel.storage.order_intake import UnseenOrders, fingerprint
from starkeel.web.forms.controls import Control
from starkeel.web.forms.layout import lay_out, mark_error
from starkeel.web.forms.reading import path_text
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.campaigns.edits import design_code, design_picker
from starkeel.web.pages.campaigns.opening import (
    YEAR_PAGE,
    open_campaign,
)
from starkeel.web.stale_pages import check_fresh
from starkeel.web.wording import message_text

router = Router()
PASTED = replace(forms.CLASSES, key="share_codes", help="of other designs to build")


@router.get_or_post("/campaign/orders")
def orders_page(
    context: RequestContext, file: str, empire: str, due: int | None = None
) -> Response:
    """`due` is the year that the form was opened for."""
    campaign = open_campaign(context, file)
    world = campaign.world()
    empire = match_name(current_name(world, empire), world.empires, "empire")
    if due is None:
        return redirect("/campaign/orders", file=file, empire=empire, due=world.year)

    stored = campaign.given(world).get(empire)
    news = f"{len(campaign.log.entries)} {fingerprint(stored)}"
    is_posted = context.is_post and context.text("do") != "keep"
    if not context.is_post and context.has_seen(news):
        return no_news()
    typed = context.typed if is_posted else dict(stored or {})
    seen = context.text("seen") if is_posted else fingerprint(stored)

    # "Send mine instead" says which other orders its page showed.
    action, _, overruled = context.text("do").partition(" ")
    error: StarkeelError | None = None
    entered: Values = {}
    try:
        entered = _with_share_codes(context, world, typed)
        too_late = f"this form was for an earlier year, and year {world.year} is due"
        check_fresh(due, world.year, too_late)
        if action == "give":
            campaign.give(empire, entered, seen=overruled or seen)
            return redirect(YEAR_PAGE, file=file, empire=empire)
    except UnseenOrders:
        pass  # The page shows them, as it does when they arrive before a send.
    except StarkeelError as refusal:
        error = refusal

    # While the form is being filled in, only the faults of the stored orders are marked.
    valid, faults = review_orders(world, empire, entered)
    if is_posted and action != "give":
        stale = {fault.message for fault in review_orders(world, empire, stored or {}).faults}
        faults = [fault for fault in faults if fault.message in stale]

    fields = _fields(context, world, empire, typed, valid)
    unseen = stored is not None and seen != fingerprint(stored)
    return context.page(
        "campaign_orders.html",
        campaign=campaign,
        file=file,
        heading=f"Orders of {empire} for year {due}",
        controls=_marked_controls(context, fields, typed, faults),
        faults=faults,
        error=error,
        seen=seen,
        news=news,
        unseen=documents.order_lines(stored or {}) if unseen else None,
        stored=fingerprint(stored),
    )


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


def _fields(
    context: RequestContext, world: World, empire: str, typed: Values, valid: Values
) -> list[Field]:
    known = known_world(world, empire)
    fields: list[Field] = []
    for field in forms.order_fields(known, known.empires[empire], valid):
        if field is forms.CLASSES:
            picker = design_picker(context, world, "class")
            fields += [Several(field.key, "designs to build", each=picker, default=None), PASTED]
        elif isinstance(field, forms.OrdersByName):
            fields.append(_with_the_departed(field, world, typed.get(field.key)))
        else:
            fields.append(field)
    return fields


def _with_the_departed(table: Group, world: World, typed: object) -> Group:
    """A ship or fleet that is gone keeps its place in the form for as long as it has orders."""
    if not isinstance(typed, Mapping):
        return table
    present = {field.key for field in table.fields}
    fields = forms.ship_fields(world) if table.key == "ships" else forms.fleet_fields(world)
    departed = [Group(name, fields=fields, default=None) for name in typed if name not in present]
    return replace(table, fields=[*departed, *table.fields])


def _marked_controls(
    context: RequestContext, fields: Sequence[Field], typed: Values, faults: Sequence[Unusable]
) -> list[Control]:
    """Each fault is at the control that its path leads to, and the groups on the way are open."""
    opened = set(context.text("opened").split())
    for fault in faults:
        opened |= {f"at-{path_text(fault.path[: depth + 1])}" for depth in range(len(fault.path))}
    controls = lay_out(fields, typed, opened=opened)
    for fault in faults:
        mark_error(controls, fault.path, message_text(fault))
    return controls
