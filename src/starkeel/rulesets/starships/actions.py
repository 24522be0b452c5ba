"""The stations, and what can be done at each. The catalogue holds each action's figures."""

from enum import IntEnum, IntFlag


class Station(IntFlag):
    PILOT = 1
    GUNNER = 2
    COMMANDER = 4
    SENSORS = 8
    SHIELDS = 16
    COMMUNICATIONS = 32
    NAVIGATION = 64
    ENGINEER = 128


class Action(IntEnum):
    FLY_CASUALLY = 0
    KEEP_FORMATION = 1
    FIRE_FORWARD = 2
    BREAK_FORMATION = 3
    JUMP = 4
    FLY = 5
    DOGFIGHT = 6
    ENTER_FORMATION = 7
    RAM = 8
    STRAFE = 9
    ATTACK = 10
    LINKED_ATTACK = 11
    RELOAD = 12
    ISSUE_ORDER = 13
    COORDINATE_CREW = 14
    AID = 15
    COORDINATE_ATTACK = 16
    MOTIVATE = 17
    SCAN_TARGET = 18
    DEFENSIVE_SCAN = 19
    RESEARCH = 20
    ANGLE_SHIELDS = 21
    RESTORE_SHIELDS = 22
    COORDINATE_SHIPS = 23
    JAM = 24
    COUNTERMEASURES = 25
    INTERCEPT = 26
    CALCULATE_TRIP = 27
    LOAD_TRIP = 28
    JURY_RIG = 29
    FIX_HULL = 30
    REDUCE_POWER = 31
    ROUTE_POWER = 32
    DIVERT_TO_SHIELDS = 33
    DIVERT_TO_ENGINES = 34


class Maneuver(IntEnum):
    """What a pilot does in a dogfight."""

    # A defender's
    OTHER_ACTION = 0
    GO_OFFENSIVE = 1
    GO_DEFENSIVE = 2
    FORCE_OVERSHOOT = 3
    FLY_RECKLESSLY = 4

    # A pursuer's
    LEAD_PURSUIT = 5
    MAINTAIN_PURSUIT = 6
    LAG_PURSUIT = 7
    BREAK_OFF = 8


def _actions_between(first: Action, last: Action) -> list[Action]:
    return [action for action in Action if first <= action <= last]


ACTIONS_AT = {
    Station.PILOT: _actions_between(Action.FLY_CASUALLY, Action.STRAFE),
    Station.GUNNER: [Action.SCAN_TARGET, *_actions_between(Action.ATTACK, Action.RELOAD)],
    Station.COMMANDER: _actions_between(Action.ISSUE_ORDER, Action.MOTIVATE),
    Station.SENSORS: _actions_between(Action.SCAN_TARGET, Action.RESEARCH),
    Station.SHIELDS: [Action.ANGLE_SHIELDS, Action.RESTORE_SHIELDS, Action.RESEARCH],
    Station.COMMUNICATIONS: [
        *_actions_between(Action.COORDINATE_SHIPS, Action.INTERCEPT),
        Action.RESEARCH,
    ],
    Station.NAVIGATION: [Action.CALCULATE_TRIP, Action.LOAD_TRIP, Action.RESEARCH],
    Station.ENGINEER: [*_actions_between(Action.JURY_RIG, Action.DIVERT_TO_ENGINES), Action.RELOAD],
}
