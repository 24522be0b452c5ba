"""Second Sphere: mecha, fighters and warships, with weapons built to order and a d20 for
everything.
"""

from starkeel.kit import Ruleset
from starkeel.kit.plane import line_up
from starkeel.rulesets.sphere import (
    catalog,
    combat,
    design,
    edits,
    legality,
    muster,
    orders,
    presuming,
    sheet,
    story,
    view,
)

RULESET = Ruleset(
    package=__name__,
    title="Second Sphere",
    summary="Mecha, fighters and warships, with weapons built to order; d20 combat on a plane.",
    credit="From the Sphere wiki at swiki.fancruft.com.",
    version=2,
    demo=("hoplite", "seraph"),
    sections=(catalog.Part, catalog.Hull, catalog.Format, catalog.Upgrade, catalog.Mission),
    budget="cost",
    evaluate=legality.evaluate,
    design_fields=design.design_fields,
    part_options=design.part_options,
    sheet=sheet.sheet,
    standing_orders=muster.STANDING_ORDERS,
    placement=muster.placement,
    pieces=muster.pieces,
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
)
