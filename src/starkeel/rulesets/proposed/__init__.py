"""Proposed Rules: ships bought by the metre, and a d6 against hit rating less maneuverability."""

from starkeel.kit import Ruleset
from starkeel.kit.plane import line_up
from starkeel.rulesets.proposed import (
    catalog,
    combat,
    design,
    edits,
    legality,
    muster,
    orders,
    placement,
    presuming,
    sheet,
    story,
    view,
)

RULESET = Ruleset(
    package=__name__,
    title="Proposed Rules",
    summary="Points and metres; shields, aimed shots and carriers on a plane.",
    credit="From a post on the Blockland forums.",
    version=2,
    demo=("picket", "raider"),
    sections=(catalog.Part, catalog.Hull),
    budget="points",
    evaluate=legality.evaluate,
    design_fields=design.design_fields,
    part_options=design.part_options,
    sheet=sheet.sheet,
    public_sheet=sheet.public_sheet,
    standing_orders=muster.STANDING_ORDERS,
    placement=placement.placement,
    launch=muster.launch,
    muster=muster.muster,
    begin=line_up,
    play_round=combat.play_round,
    can_hurt=combat.can_hurt,
    shots=muster.shots,
    observe=view.observe,
    presume=presuming.presume,
    narrate=story.narrate,
    order_form=orders.order_form,
    give_orders=orders.give_orders,
    edit_form=edits.edit_form,
    condition=placement.condition,
)
