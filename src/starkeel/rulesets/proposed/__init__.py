"""Proposed Rules: ships bought by the metre, and a d6 against hit rating less maneuverability."""

from starkeel.kit import Ruleset
from starkeel.kit.plane import line_up
from starkeel.rulesets.proposed import belief, catalog, hidden_info
from starkeel.rulesets.proposed.battle import edits, muster, odds, orders, placement, plans, rounds
from starkeel.rulesets.proposed.design import fields, legality
from starkeel.rulesets.proposed.text import board, sheet, story, view

RULESET = Ruleset(
    package=__name__,
    title="Proposed Rules",
    summary="Points and metres; shields, aimed shots and carriers on a plane.",
    credit="From a post on the Blockland forums.",
    version=3,
    demo=("picket", "raider"),
    sections=(catalog.Part, catalog.Hull),
    budget="points",
    evaluate=legality.evaluate,
    design_fields=fields.design_fields,
    part_options=fields.part_options,
    sheet=sheet.sheet,
    public_sheet=sheet.public_sheet,
    standing_orders=orders.STANDING_ORDERS,
    plan_options=plans.plan_options,
    placement=placement.placement,
    launch=muster.launch,
    muster=muster.muster,
    begin=line_up,
    play_round=rounds.play_round,
    can_hurt=rounds.can_hurt,
    shots=odds.shots,
    observe=view.observe,
    marker=board.marker,
    order_aids=board.order_aids,
    presume=hidden_info.presume,
    believe=belief.believe,
    narrate=story.narrate,
    recap=story.recap,
    order_form=orders.order_form,
    give_orders=orders.give_orders,
    edit_form=edits.edit_form,
    condition=placement.condition,
)
