"""Second Sphere: mecha, fighters and warships, with weapons built to order and a d20 for
everything.
"""

from starkeel.kit import Ruleset
from starkeel.rulesets.sphere import belief, catalog, hidden_info
from starkeel.rulesets.sphere.battle import edits, muster, odds, orders, placement, plans, rounds
from starkeel.rulesets.sphere.design import fields, legality
from starkeel.rulesets.sphere.text import board, sheet, story, view

RULESET = Ruleset(
    package=__name__,
    title="Second Sphere",
    summary="Mecha, fighters and warships, with weapons built to order; d20 combat on a plane.",
    credit="From the Sphere wiki at swiki.fancruft.com.",
    version=3,
    demo=("hoplite", "seraph"),
    sections=(catalog.Part, catalog.Hull, catalog.Format, catalog.Upgrade, catalog.Mission),
    budget="cost",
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
    presume=hidden_info.presume,
    believe=belief.believe,
    narrate=story.narrate,
    recap=story.recap,
    order_form=orders.order_form,
    give_orders=orders.give_orders,
    edit_form=edits.edit_form,
)
