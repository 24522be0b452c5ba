"""The order form: what a player can tell a ship, and each of its crew, to do for one round."""

from collections.abc import Sequence
from typing import Any

from starkeel.kit import (
    Choice,
    Field,
    Flag,
    Group,
    Scene,
    Several,
    Whole,
    as_words,
    join_words,
    number_duplicates,
)
from starkeel.rulesets.starships.actions import ACTIONS_AT, Action, Maneuver, Station
from starkeel.rulesets.starships.battle.scales import CLOSER, FARTHER, HOLD
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship
from starkeel.rulesets.starships.catalog import SYSTEM_NAMES

WAIT = "wait"
STEPS = {  # the prefix of each step's keys, and its help
    "": "what to do first",
    "second_": "what to do next",
    "third_": "if the commander gives an extra move",
}
LURES = {"toward friends": CLOSER, "nowhere": HOLD, "away from friends": FARTHER}
FRONT_ACTIONS = {Action.FIRE_FORWARD, Action.STRAFE}
FIRING_ACTIONS = FRONT_ACTIONS | {Action.ATTACK, Action.LINKED_ATTACK}
HELPING_ACTIONS = {Action.ISSUE_ORDER, Action.AID, Action.RESEARCH}

# The actions that each detail is for. Given alone, it means the first that this person can take.
ACTIONS_FOR_DETAIL = {
    "speed": [Action.FLY],
    "close_on": [Action.FLY],
    "back_off": [Action.FLY],
    "hold": [Action.FLY],
    "maneuver": [Action.DOGFIGHT],
    "dc": [Action.DOGFIGHT],
    "follow": [Action.DOGFIGHT],
    "lure": [Action.DOGFIGHT],
    "evade": [Action.FLY, Action.DOGFIGHT],
    "linked": [Action.FIRE_FORWARD, Action.LINKED_ATTACK, Action.STRAFE],
    "scan_for": [Action.SCAN_TARGET],
    "friend": [Action.ENTER_FORMATION, Action.COORDINATE_SHIPS],
    "swap_with": [Action.COORDINATE_CREW],
    "mate": [Action.AID, Action.RESEARCH, Action.ISSUE_ORDER, Action.COORDINATE_CREW],
    "system": [Action.REDUCE_POWER, Action.JURY_RIG],
    "route_to": [Action.ROUTE_POWER],
}


def actions_open_to(ship: Ship, member: CrewMember) -> list[Action]:
    """The actions of a person's stations that this ship has the means for."""
    actions: set[Action] = set()
    for station in member.stations:
        actions.update(ACTIONS_AT[station])
    return [action for action in sorted(actions) if has_means(ship, member, action)]


def has_means(ship: Ship, member: CrewMember, action: Action) -> bool:
    flies = member is ship.pilot and ship.can_move  # a second pilot can only fire
    match action:
        case Action.FIRE_FORWARD:
            return bool(ship.front_mounts)
        case Action.STRAFE:
            return flies and bool(ship.front_mounts)
        case Action.DOGFIGHT:
            return flies and ship.build.pursuable
        case Action.JUMP:
            return member is ship.pilot and ship.build.drives > 0
        case Action.ATTACK:
            return bool(ship.mounts)
        case Action.LINKED_ATTACK:
            return any(mount.weapon.linked > 1 for mount in ship.mounts)
        case Action.RELOAD:
            return any(mount.weapon.reloads for mount in ship.mounts)
        case Action.CALCULATE_TRIP | Action.LOAD_TRIP:
            return ship.build.drives > 0
        case Action.ANGLE_SHIELDS | Action.RESTORE_SHIELDS | Action.DIVERT_TO_SHIELDS:
            return ship.build.full_shields > 0
    if action in ACTIONS_AT[Station.COMMANDER] or action == Action.RESEARCH:
        return len(ship.crew) > 1
    if action in ACTIONS_AT[Station.PILOT]:
        return flies
    return True


def maneuvers_open_to(ship: Ship) -> list[Maneuver]:
    if ship.is_pursuing:
        return [maneuver for maneuver in Maneuver if maneuver >= Maneuver.LEAD_PURSUIT]
    maneuvers = [Maneuver.GO_OFFENSIVE, Maneuver.GO_DEFENSIVE]
    if ship.rival is not None:
        maneuvers += [Maneuver.FORCE_OVERSHOOT, Maneuver.FLY_RECKLESSLY]
    return maneuvers


def mounts_by_name(ship: Ship) -> dict[str, Mount]:
    """Each mount under a name such as "turret Laser Cannon 2"."""
    names = [f"{mount.weapon.notes[0]} {mount.weapon.part}" for mount in ship.mounts]
    return dict(zip(number_duplicates(names), ship.mounts, strict=True))


def describe_stations(member: CrewMember) -> str:
    names = [as_words(str(station.name)) for station in member.stations]
    return "every station" if len(names) == len(Station) else join_words(names)


def optional_choice(key: str, help: str, options: Sequence[Any]) -> Choice:
    return Choice(key, help, options=options, default=None)


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    target = scene.enemies("target", "the enemy to steer by and fire at", ship)
    retreat = Flag("retreat", "run from every enemy, and jump if it can", default=None)
    weapons = list(mounts_by_name(ship))
    details = [*flying_details(scene, ship, target), *station_details(scene, ship)]

    form: list[Field] = [target, retreat]
    for member in ship.crew:
        actions = actions_open_to(ship, member)
        fields = step_fields(ship, actions, target.options, weapons)
        for detail in details:
            if any(action in actions for action in ACTIONS_FOR_DETAIL[detail.key]):
                fields.append(detail)
        form.append(Group(member.name, describe_stations(member), fields=fields, default=None))
    return form


def step_fields(
    ship: Ship, actions: Sequence[Action], enemies: Sequence[Any], weapons: Sequence[str]
) -> list[Field]:
    """An action, its target and its weapon, for each step of one person's turn."""
    names = [as_words(action.name) for action in actions] + [WAIT]
    uses_weapons = Action.RELOAD in actions or not FIRING_ACTIONS.isdisjoint(actions)
    fields: list[Field] = []
    for step, help in STEPS.items():
        if step == "third_" and len(ship.crew) == 1:
            continue
        fields.append(optional_choice(f"{step}action", help, names))
        fields.append(optional_choice(f"{step}target", "of that action", enemies))
        if uses_weapons:
            fields.append(optional_choice(f"{step}weapon", "for that action", weapons))
    return fields


def flying_details(scene: Scene, ship: Ship, enemy: Choice) -> list[Field]:
    rulings = scene.battle.rulings
    speeds = [speed.name for speed in rulings.speeds[: ship.build.top_speed + 1]]
    evasions = [evasion.name for evasion in rulings.evasions]
    maneuvers = [as_words(maneuver.name) for maneuver in maneuvers_open_to(ship)]
    fields: list[Field] = [
        optional_choice("speed", f"now {ship.speed.name}", speeds),
        optional_choice("evade", "the pilot then cannot attack", evasions),
        Several("close_on", "enemies to close on; other ranges are held", each=enemy, default=None),
        Several("back_off", "enemies to back off from", each=enemy, default=None),
        Flag("hold", "hold every range", default=None),
        optional_choice("maneuver", "in a dogfight", maneuvers),
    ]
    if ship.is_pursuing:
        fields.append(Flag("follow", "if the rival flies recklessly", default=None))
    elif ship.rival is not None:
        fields += [
            Whole("dc", "of flying recklessly", low=1, high=100, usual=range(10, 31), default=None),
            optional_choice("lure", "where evading takes the pursuer", list(LURES)),
        ]
    return fields


def friend_choice(scene: Scene, ship: Ship) -> Choice:
    def is_in_team(other: Ship) -> bool:
        return other.team == ship.team and other.fighting

    team = scene.memo.recall(("team", ship.team), scene.choice, "friend", "", is_in_team)
    others = list(team.options)
    if scene.sees(ship) and ship.fighting:
        others.remove(scene.name(ship))
    return optional_choice("friend", "to fly with or guide", others)


def station_details(scene: Scene, ship: Ship) -> list[Field]:
    fields: list[Field] = []
    largest_set = max((mount.weapon.linked for mount in ship.mounts), default=1)
    if largest_set > 1:
        help = "how many of a fire-linked set to fire"
        fields.append(Whole("linked", help, low=1, high=largest_set, default=None))

    fields.append(
        optional_choice("scan_for", "what a scan of a target adds to", ["attack", "damage"])
    )
    friend = friend_choice(scene, ship)
    if friend.options:
        fields.append(friend)

    crew = [member.name for member in ship.crew]
    fields += [
        optional_choice("mate", "whom to help, order, or move in the turn order", crew),
        optional_choice("swap_with", "whose turn the mate takes; else the mate goes first", crew),
        optional_choice("system", "to jury-rig, or take power from", SYSTEM_NAMES),
        optional_choice("route_to", "the system to give the freed power", SYSTEM_NAMES),
    ]
    return fields
