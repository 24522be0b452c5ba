"""The crew's actions at their stations, in words."""

from starkeel.kit import Scene, as_words, join_words
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.battle.events import Acted, Worked
from starkeel.rulesets.starships.battle.rules.stations import TRIP_SUCCESSES, trip_successes
from starkeel.rulesets.starships.battle.ship import Ship, Trip
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.text.phrases import (
    actor,
    describe_dice,
    describe_roll,
    label_terms,
)
from starkeel.rulesets.starships.text.view import scanned_facts

ACTIONS_WITH_A_CHECK = {  # what is tried, and what comes of a success
    Action.ISSUE_ORDER: ("issues an order to {mate}", "an extra move"),
    Action.AID: ("aids {mate}", "+{effect} on the next roll"),
    Action.RESEARCH: ("searches the database for {mate}", "+{effect} on the next roll"),
    Action.SCAN_TARGET: ("scans {target}", "+{effect} to {scan}"),
    Action.DEFENSIVE_SCAN: ("makes a defensive scan", "+{effect} Defense"),
    Action.ANGLE_SHIELDS: ("angles the shields at {target}", "{effect} off its hits"),
    Action.RESTORE_SHIELDS: ("restores the shields", "+{detail}{dice}, to {shields:,}"),
    Action.COORDINATE_SHIPS: ("coordinates with {target}", "+{effect} on its attacks"),
    Action.JAM: ("jams {target}", "it cannot coordinate"),
    Action.COUNTERMEASURES: (
        "runs countermeasures against {target}",
        "jamming and its locks are cleared",
    ),
    Action.INTERCEPT: (
        "intercepts {target}",
        "+{effect} on Pilot checks against it, which {plans}",
    ),
    Action.CALCULATE_TRIP: ("calculates a trip", "{successes} successes"),
    Action.LOAD_TRIP: ("loads the trip", "the drive is ready"),
    Action.JURY_RIG: ("jury-rigs the {system}", "mended"),
    Action.FIX_HULL: ("fixes the hull", "+{detail}{dice}, to {hull:,}"),
    Action.REDUCE_POWER: ("reduces power to the {system}", "it is free to route"),
    Action.ROUTE_POWER: ("routes power to the {system}", "+{effect} on their rolls"),
    Action.DIVERT_TO_SHIELDS: ("diverts energy to the shields", "up to +{effect}"),
    Action.DIVERT_TO_ENGINES: ("diverts energy to the engines", "+{effect} on Pilot checks"),
}
ACTIONS_WITHOUT_A_CHECK = {
    Action.FLY_CASUALLY: "flies casually",
    Action.KEEP_FORMATION: "keeps formation",
    Action.BREAK_FORMATION: "breaks formation",
    Action.ENTER_FORMATION: "joins the wing of {target}",
    Action.FLY: "goes to {speed} speed",
    Action.JUMP: "activates the hyperdrive",
    Action.DOGFIGHT: "chooses a maneuver against {target}: {maneuver}",
    Action.RELOAD: "reloads, leaving {detail} spare",
    Action.COORDINATE_CREW: "changes the turn order, for next round: {order}",
    Action.COORDINATE_ATTACK: (
        "coordinates the attack on {target}: d20 {die} for the gunners to use"
    ),
    Action.MOTIVATE: "motivates the crew: +{effect} on Command checks",
}


def tell_action(event: Acted, scene: Scene) -> str:
    done = ACTIONS_WITHOUT_A_CHECK[event.action].format_map(fill_blanks(event, scene))
    return f"{actor(scene, event.ship, event.member)} {done}."


def tell_skill_check(event: Worked, scene: Scene) -> str:
    tried, success = ACTIONS_WITH_A_CHECK[event.action]
    blanks = fill_blanks(event, scene)
    skill = as_words(scene.battle.actions[event.action].skill.name)
    terms = label_terms(event.check.terms, skill=skill, system="power or damage")
    roll = f"{describe_roll(event.check.die, terms, event.check.situation)} against DC {event.dc}"
    result = success.format_map(blanks) if event.check.total >= event.dc else "fails"
    return f"{actor(scene, event.ship, event.member)} {tried.format_map(blanks)}: {roll}, {result}."


def fill_blanks(event: Worked | Acted, scene: Scene) -> dict[str, object]:
    """The words for the blanks in this action's sentence."""
    ship = event.ship
    blanks: dict[str, object] = {
        "target": scene.name(event.target),
        "effect": scene.battle.actions[event.action].effect,
        "detail": event.detail,
        "hull": ship.hull,
        "shields": ship.shields,
        "speed": ship.speed.name,
        "die": ship.commander_die,
    }
    match event.action:
        case Action.ISSUE_ORDER | Action.AID | Action.RESEARCH:
            blanks["mate"] = ship.crew[event.detail].name
        case Action.JURY_RIG | Action.REDUCE_POWER | Action.ROUTE_POWER:
            blanks["system"] = as_words(System(event.detail).name)
        case Action.RESTORE_SHIELDS | Action.FIX_HULL:
            blanks["dice"] = describe_dice(scene.rolls[1:])
        case Action.DOGFIGHT:
            blanks["maneuver"] = describe_maneuver(ship)
        case Action.COORDINATE_CREW:
            order = sorted(ship.turns, key=lambda member: -member.initiative)
            blanks["order"] = join_words(member.name for member in order)
        case Action.CALCULATE_TRIP:
            blanks["successes"] = f"{trip_successes(ship) + 1} of {TRIP_SUCCESSES}"
        case Action.INTERCEPT:
            blanks["plans"] = describe_plans(scene, event.target)
        case Action.SCAN_TARGET:
            blanks["scan"] = describe_scan(event.target, for_damage=bool(event.detail))
    return blanks


def describe_maneuver(ship: Ship) -> str:
    name = as_words(ship.maneuver.name)
    if ship.maneuver == Maneuver.FLY_RECKLESSLY:
        return f"{name} at DC {ship.reckless_dc}"
    return name


def describe_plans(scene: Scene, ship: Ship) -> str:
    plans = "is retreating"
    if ship.foe and not ship.retreating:
        plans = f"is after {scene.name(ship.foe)}"
    if ship.trip == Trip.LOADED:
        plans += " and has a trip loaded"
    return plans


def describe_scan(target: Ship, for_damage: bool) -> str:
    facts = scanned_facts(target)
    del facts["weapons"]
    found = ", ".join(f"{fact} {value}" for fact, value in facts.items())
    return f"{'damage' if for_damage else 'attack'} ({found})"
