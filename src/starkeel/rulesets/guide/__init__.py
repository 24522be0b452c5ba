"""Shipbuilder's Guide: a Core's slots filled with levelled modules, and opposed rolls of many dice.

Imports go one way: `campaign`, `text`, the files here, `tactics`, `battle`, `design`, `catalog`.
"""

from starkeel.kit import Ruleset
from starkeel.rulesets.guide import belief, catalog, hidden_info, plans, rounds, shots, stalemate
from starkeel.rulesets.guide.battle import edits, forces, initiative, orders
from starkeel.rulesets.guide.battle.setup import muster, placement, standing_orders
from starkeel.rulesets.guide.design import empire, fields, legality
from starkeel.rulesets.guide.text import board, sheet, short_story, story, view

RULESET = Ruleset(
    package=__name__,
    title="Shipbuilder's Guide",
    summary=(
        "Cores, slots and modules for a forum 4X game; sensors, fighters and damage by the module."
    ),
    credit='Posted by "Fabric of the Universe" on RPoL (2011).',
    version=3,
    demo=("kestrel", "corsair"),
    sections=(catalog.Part, catalog.WeaponType, catalog.DefenseType, catalog.Conversion),
    budget="cost",
    evaluate=legality.evaluate,
    design_fields=fields.design_fields,
    part_options=fields.part_options,
    can_build=empire.can_build,
    sheet=sheet.sheet,
    public_sheet=sheet.public_sheet,
    standing_orders=standing_orders.STANDING_ORDERS,
    plan_options=plans.plan_options,
    placement=placement.placement,
    pieces=muster.pieces,
    launch=muster.launch,
    muster=muster.muster,
    begin=initiative.roll_initiative,
    play_round=rounds.play_round,
    can_hurt=stalemate.can_hurt,
    shots=shots.shots,
    observe=view.observe,
    marker=board.marker,
    order_aids=board.order_aids,
    presume=hidden_info.presume,
    believe=belief.believe,
    narrate=story.narrate,
    recap=short_story.recap,
    order_form=orders.order_form,
    give_orders=orders.give_orders,
    edit_form=edits.edit_form,
    condition=placement.condition,
    campaign=".campaign",
    recount=forces.recount,
)
