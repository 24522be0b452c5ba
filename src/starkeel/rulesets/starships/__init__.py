"""Starships: ships built by the ton, and a d20 for each of the crew at a station.

`design` builds a ship, and `battle` holds the state and the rules of combat. In each of the
`rounds`, a player's `orders` and then `tactics` choose what the crew do, and the rules resolve it.
`text` puts it into words, `seats` lets a player work each station, and
`downtime` is what happens between battles.
"""

from starkeel.kit import Ruleset
from starkeel.rulesets.starships import catalog
from starkeel.rulesets.starships.battle.setup.launch import launch
from starkeel.rulesets.starships.battle.setup.muster import muster
from starkeel.rulesets.starships.battle.setup.placement import condition, placement
from starkeel.rulesets.starships.battle.setup.standing_orders import STANDING_ORDERS
from starkeel.rulesets.starships.battle.shots import shots
from starkeel.rulesets.starships.belief import believe
from starkeel.rulesets.starships.design.crew import pieces
from starkeel.rulesets.starships.design.fields import design_fields, part_options
from starkeel.rulesets.starships.design.legality import evaluate
from starkeel.rulesets.starships.orders.edits import edit_form, recount
from starkeel.rulesets.starships.orders.form import order_form
from starkeel.rulesets.starships.orders.give_orders import give_orders
from starkeel.rulesets.starships.rounds import begin, can_hurt, play_round
from starkeel.rulesets.starships.tactics.plan_options import plan_options
from starkeel.rulesets.starships.text.board import marker, order_aids
from starkeel.rulesets.starships.text.hidden_info import presume
from starkeel.rulesets.starships.text.sheet import public_sheet, sheet
from starkeel.rulesets.starships.text.short_story import recap
from starkeel.rulesets.starships.text.story import narrate
from starkeel.rulesets.starships.text.view import observe

RULESET = Ruleset(
    package=__name__,
    title="Starships",
    summary="d20 house rules: a crew at stations, range bands, dogfights and strafing runs.",
    credit="From tyrfing.org.",
    version=3,
    demo=("freighter", "fighter"),
    sections=(
        catalog.Part,
        catalog.Size,
        catalog.Maneuverability,
        catalog.Range,
        catalog.SpeedClass,
        catalog.EvasionLevel,
        catalog.ShieldRestoration,
        catalog.CrewQuality,
        catalog.ActionRow,
    ),
    budget="cost",
    evaluate=evaluate,
    design_fields=design_fields,
    part_options=part_options,
    sheet=sheet,
    public_sheet=public_sheet,
    standing_orders=STANDING_ORDERS,
    plan_options=plan_options,
    placement=placement,
    pieces=pieces,
    launch=launch,
    muster=muster,
    begin=begin,
    play_round=play_round,
    can_hurt=can_hurt,
    shots=shots,
    shield="shields",
    observe=observe,
    marker=marker,
    order_aids=order_aids,
    presume=presume,
    believe=believe,
    narrate=narrate,
    recap=recap,
    order_form=order_form,
    give_orders=give_orders,
    edit_form=edit_form,
    recount=recount,
    crew=".seats",
    condition=condition,
    downtime=".downtime.activities",
)
