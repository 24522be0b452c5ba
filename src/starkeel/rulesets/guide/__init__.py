"""Shipbuilder's Guide: a Core's slots filled with levelled modules, and opposed rolls of many
dice.
"""

from starkeel.kit import Ruleset
from starkeel.rulesets.guide import (
    catalog,
    combat,
    design,
    edits,
    empire,
    forces,
    legality,
    muster,
    orders,
    placement,
    presuming,
    sheet,
    story,
    view,
)
from starkeel.rulesets.guide.initiative import roll_initiative

RULESET = Ruleset(
    package=__name__,
    title="Shipbuilder's Guide",
    summary="Cores, slots and modules for a forum 4X game; sensors, fighters and damage by the module.",
    credit='Posted by "Fabric of the Universe" on RPoL (2011).',
    version=2,
    demo=("kestrel", "corsair"),
    sections=(catalog.Part, catalog.WeaponType, catalog.DefenseType, catalog.Conversion),
    budget="cost",
    evaluate=legality.evaluate,
    design_fields=design.design_fields,
    part_options=design.part_options,
    can_build=empire.can_build,
    sheet=sheet.sheet,
    public_sheet=sheet.public_sheet,
    standing_orders=muster.STANDING_ORDERS,
    placement=placement.placement,
    pieces=muster.pieces,
    launch=muster.launch,
    muster=muster.muster,
    begin=roll_initiative,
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
    campaign=".campaign",
    recount=forces.recount,
)
