"""Skiffs: a small game to grow into your own. This file tells Starkeel where everything is."""

from starkeel import kit

from . import combat, design

RULESET = kit.Ruleset(
    package=__name__,
    title="Skiffs",
    summary="Small ships, a few guns, and a d6 to hit.",
    demo=("cutter", "brawler"),  # two of the examples
    sections=(design.Part,),
    budget="cost",
    design_fields=design.fields,
    evaluate=design.evaluate,
    standing_orders=kit.MELEE_ORDERS,
    launch=combat.launch_with_orders,
    muster=combat.muster,
    play_round=combat.play_round,
    shots=combat.shots,
    narrate=combat.narrate,
    order_form=kit.target_form,
    give_orders=kit.give_target,
)
