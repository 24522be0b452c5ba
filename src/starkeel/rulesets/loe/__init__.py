"""LOE Rebuild of Shipping: hulls with slots, and a d10 each for attack, evasion and armor."""

from starkeel.kit import Ruleset, nothing_hidden
from starkeel.rulesets.loe import belief, catalog
from starkeel.rulesets.loe.battle import edits, muster, odds, orders, placement, plans, rounds
from starkeel.rulesets.loe.design import fields, legality
from starkeel.rulesets.loe.text import board, sheet, story, view

RULESET = Ruleset(
    package=__name__,
    title="LOE Rebuild of Shipping",
    summary="Slots and saves; typed armor, stealth and carriers on a plane.",
    credit="From the Sphere wiki at swiki.fancruft.com (2009).",
    version=2,
    demo=("resolute", "corsair"),
    sections=(catalog.Part, catalog.Hull, catalog.Weight),
    budget="slots_used",
    evaluate=legality.evaluate,
    design_fields=fields.design_fields,
    part_options=fields.part_options,
    sheet=sheet.sheet,
    standing_orders=plans.STANDING_ORDERS,
    plan_options=plans.plan_options,
    placement=placement.placement,
    pieces=muster.count_pieces,
    launch=muster.launch,
    muster=muster.muster,
    begin=rounds.begin,
    play_round=rounds.play_round,
    can_hurt=rounds.can_hurt,
    shots=odds.shots,
    observe=view.observe,
    order_aids=board.order_aids,
    presume=nothing_hidden,
    believe=belief.believe,
    narrate=story.narrate,
    recap=story.recap,
    order_form=orders.order_form,
    give_orders=orders.give_orders,
    edit_form=edits.edit_form,
    condition=placement.condition,
)
