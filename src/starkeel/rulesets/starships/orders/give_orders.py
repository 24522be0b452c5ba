"""Checking a filled-in order form, and handing the orders to the ship and its crew."""

from collections.abc import Sequence

from starkeel.kit import Scene, Unusable, Values, as_words, enum_member, join_words, under_key
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, STEADY
from starkeel.rulesets.starships.battle.ship import (
    HALVES,
    CrewMember,
    CrewOrders,
    Mount,
    OrderedAction,
    Ship,
    ShipOrders,
)
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.orders.form import (
    ACTIONS_FOR_DETAIL,
    FIRING_ACTIONS,
    FRONT_ACTIONS,
    HELPING_ACTIONS,
    LURES,
    STEPS,
    WAIT,
    actions_open_to,
    mounts_by_name,
)

ESCAPE_ACTIONS = {Action.CALCULATE_TRIP, Action.LOAD_TRIP}
SIGNAL_ACTIONS = {Action.ANGLE_SHIELDS, Action.JAM, Action.COUNTERMEASURES, Action.INTERCEPT}
TIME_IN_A_ROUND = "a standard and a move action, two moves, or one full action"


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    # Read everything first, so that orders which are refused change nothing.
    crew_orders = {}
    for member in ship.crew:
        filled_in = values[member.name] or {}
        given = {key: value for key, value in filled_in.items() if value not in (None, ())}
        if given:
            with under_key(member.name):
                crew_orders[member] = read_crew_orders(scene, ship, member, given)
    ship_orders = read_ship_orders(scene, ship, values, list(crew_orders.values()))

    for member in ship.crew:
        member.orders = crew_orders.get(member)
    has_orders = values["target"] or values["retreat"] is not None or crew_orders
    ship.orders = ship_orders if has_orders else None


def read_ship_orders(
    scene: Scene, ship: Ship, values: Values, crew_orders: Sequence[CrewOrders]
) -> ShipOrders:
    pilot = values[ship.pilot.name] or {}
    close_on = tuple(scene.named(name) for name in pilot.get("close_on") or ())
    back_off = tuple(scene.named(name) for name in pilot.get("back_off") or ())
    changes_range = bool(close_on or back_off)
    holds = bool(pilot.get("hold"))
    if set(close_on) & set(back_off) or (holds and changes_range):
        raise Unusable("give each enemy only one of close_on, back_off and hold", ship.pilot.name)

    # With no target for the ship, the rest of the crew work toward that of the first who has one.
    target = scene.named(values["target"] or pilot.get("target"))
    for orders in crew_orders:
        if not any(step.action in SIGNAL_ACTIONS for step in orders.steps):
            target = target or orders.target

    actions = {step.action for orders in crew_orders for step in orders.steps}
    return ShipOrders(
        target=target,
        retreat=NOT_GIVEN if values["retreat"] is None else int(values["retreat"]),
        sets_courses=changes_range or holds,
        close_on=close_on,
        back_off=back_off,
        plots_escape=not actions.isdisjoint(ESCAPE_ACTIONS),
        fires=not actions.isdisjoint(FIRING_ACTIONS),
    )


def read_crew_orders(scene: Scene, ship: Ship, member: CrewMember, given: Values) -> CrewOrders:
    def position(key: str, names: Sequence[str]) -> int:
        return names.index(given[key]) if key in given else NOT_GIVEN

    rulings = scene.battle.rulings
    crew = {each.name: each for each in ship.crew}
    steps = named_steps(scene, ship, member, given)
    add_implied_steps(ship, member, given, steps)
    orders = CrewOrders(
        steps=tuple(steps),
        waits=any(given.get(f"{step}action") == WAIT for step in STEPS),
        target=scene.named(given.get("target")),
        friend=scene.named(given.get("friend")),
        mate=crew.get(given.get("mate", "")),
        swap_with=crew.get(given.get("swap_with", "")),
        system=enum_member(System, given.get("system", "none")),
        route_to=enum_member(System, given.get("route_to", "none")),
        for_damage=given.get("scan_for") == "damage",
        weapons=given.get("linked", 0),
        speed=position("speed", [speed.name for speed in rulings.speeds]),
        evade=position("evade", [evasion.name for evasion in rulings.evasions]),
        maneuver=position("maneuver", [as_words(maneuver.name) for maneuver in Maneuver]),
        reckless_dc=given.get("dc", NOT_GIVEN),
        follow=int(given.get("follow", NOT_GIVEN)),
        lure=LURES[given["lure"]] if "lure" in given else NOT_GIVEN,
    )
    check_steps(scene.battle, ship, member, orders)
    return orders


def named_steps(scene: Scene, ship: Ship, member: CrewMember, given: Values) -> list[OrderedAction]:
    """The actions that the orders name. A weapon that is named alone is to be fired."""
    steps = []
    mounts = mounts_by_name(ship)
    for step in STEPS:
        name = given.get(f"{step}action")
        mount = mounts.get(given.get(f"{step}weapon", ""))
        target = scene.named(given.get(f"{step}target"))
        if name is None and mount is not None:
            open_actions = actions_open_to(ship, member)
            action = action_to_fire(mount, open_actions)
            if action not in open_actions:
                problem = f"{member.name} is not a gunner: say what to do with that weapon"
                raise Unusable(problem, f"{step}weapon")
            steps.append(OrderedAction(action, target, mount))
        elif name is not None and name != WAIT:
            steps.append(OrderedAction(enum_member(Action, name), target, mount))
        elif step and target is not None:
            raise Unusable(f"{step}target needs a {step}action", f"{step}target")
    return steps


def action_to_fire(mount: Mount, open_actions: Sequence[Action]) -> Action:
    if mount.weapon.front and Action.FIRE_FORWARD in open_actions:
        return Action.FIRE_FORWARD
    return Action.LINKED_ATTACK if mount.weapon.linked > 1 else Action.ATTACK


def add_implied_steps(
    ship: Ship, member: CrewMember, given: Values, steps: list[OrderedAction]
) -> None:
    """Add an action for each detail, such as a speed, that none of the steps would use."""
    for key, actions in ACTIONS_FOR_DETAIL.items():
        if key not in given or (key == "hold" and not given[key]):
            continue
        if any(step.action in actions for step in steps):
            continue
        if key == "system" and ship.is_damaged(enum_member(System, given[key])):
            action = Action.JURY_RIG
        else:
            open_actions = actions_open_to(ship, member)
            action = next(each for each in actions if each in open_actions)
        steps.append(OrderedAction(action, None, None))


def check_steps(battle: Battle, ship: Ship, member: CrewMember, orders: CrewOrders) -> None:
    actions = [step.action for step in orders.steps]

    # They must fit in a turn, to which a commander might add a move.
    halves = HALVES
    if any(commander is not member for commander in ship.commanders):
        halves += 1
    figures = [battle.actions[action] for action in actions]
    majors = [each for each in figures if each.major]
    if len(majors) > 1 or sum(each.halves for each in figures) > halves:
        wanted = join_words(f'"{as_words(action.name)}"' for action in actions)
        raise Unusable(f"{member.name} has no time for {wanted}: a round is {TIME_IN_A_ROUND}")

    if orders.evade > STEADY and FIRING_ACTIONS.intersection(actions):
        raise Unusable("a pilot who evades cannot attack", "evade")
    for step in orders.steps:
        if step.action in FRONT_ACTIONS and step.mount and not step.mount.weapon.front:
            raise Unusable("a pilot fires only front weapons")
    if orders.mate is member and HELPING_ACTIONS.intersection(actions):
        raise Unusable(f"{member.name} can only help another", "mate")
