"""What a player can tell a ship, and each of its crew, to do for one round."""

from collections.abc import Sequence

from starkeel.kit import (
    Choice,
    Field,
    Flag,
    Group,
    Scene,
    Several,
    Unusable,
    Values,
    Whole,
    as_words,
    enum_member,
    join_words,
    number_duplicates,
    under_key,
)
from starkeel.rulesets.starships.actions import ACTIONS_AT, Action, Maneuver, Station
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.obedience import maneuvers_open_to
from starkeel.rulesets.starships.placement import SYSTEMS
from starkeel.rulesets.starships.state import (
    STEADY,
    UNSAID,
    Instructions,
    Member,
    Mount,
    Orders,
    Ship,
    Step,
)

WAIT = "wait"
ROUND = "a standard and a move action, two moves, or one full action"
STEPS = ("", "second_", "third_")  # the third is for a move that the commander has given
LURES = ["toward friends", "nowhere", "away from friends"]
FRONT = {Action.FIRE_FORWARD, Action.STRAFE}
FIRING = FRONT | {Action.ATTACK, Action.LINKED_ATTACK}
HELPING = {Action.ISSUE_ORDER, Action.COORDINATE_CREW, Action.AID, Action.RESEARCH}
# The actions that each detail is for; given alone, it means the first that this person has
SERVES = {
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


def actions_of(ship: Ship, person: Member) -> list[Action]:
    """Those of the person's stations that this ship has the means for. A second pilot can only
    fire.
    """
    flies = person is ship.pilot and ship.build.top_speed > 0
    means = {
        Action.FIRE_FORWARD: ship.front,
        Action.STRAFE: flies and ship.front,
        Action.DOGFIGHT: flies and ship.build.pursuable,
        Action.JUMP: person is ship.pilot and ship.build.drives,
        Action.ATTACK: ship.mounts,
        Action.LINKED_ATTACK: any(mount.weapon.linked > 1 for mount in ship.mounts),
        Action.RELOAD: any(mount.weapon.reloads for mount in ship.mounts),
        **dict.fromkeys((*HELPING, Action.COORDINATE_ATTACK, Action.MOTIVATE), len(ship.crew) > 1),
        **dict.fromkeys((Action.CALCULATE_TRIP, Action.LOAD_TRIP), ship.build.drives),
        **dict.fromkeys(
            (Action.ANGLE_SHIELDS, Action.RESTORE_SHIELDS, Action.DIVERT_TO_SHIELDS),
            ship.build.full_shields,
        ),
    }
    held = {
        action
        for station, actions in ACTIONS_AT.items()
        if station in person.stations
        for action in actions
    }
    return [action for action in sorted(held) if means.get(action, flies or action > Action.STRAFE)]


def named_mounts(ship: Ship) -> dict[str, Mount]:
    names = [f"{m.weapon.notes[0]} {m.weapon.part}" for m in ship.mounts]
    return dict(zip(number_duplicates(names), ship.mounts, strict=True))


def stations_held(person: Member) -> str:
    held = [as_words(str(station.name)) for station in person.stations]
    return "every station" if len(held) == len(Station) else join_words(held)


def order_form(scene: Scene, ship: Ship) -> Sequence[Field]:
    target = scene.enemies("target", "the enemy to steer by and fire at", ship)
    weapons = list(named_mounts(ship))
    details = detail_fields(scene, ship, target)
    form: list[Field] = [
        target,
        Flag("retreat", "run from every enemy, and jump if it can", default=None),
    ]
    for person in ship.crew:
        actions = actions_of(ship, person)
        names = [*(as_words(action.name) for action in actions), WAIT]
        fields: list[Field] = []
        helps = ["what to do first", "what to do next", "if the commander gives an extra move"]
        for step, help in list(zip(STEPS, helps, strict=True))[: 2 + (len(ship.crew) > 1)]:
            fields.append(Choice(f"{step}action", help, options=names, default=None))
            fields.append(
                Choice(f"{step}target", "of that action", options=target.options, default=None)
            )
            if {*FIRING, Action.RELOAD} & set(actions):
                fields.append(
                    Choice(f"{step}weapon", "for that action", options=weapons, default=None)
                )
        fields += [field for field in details if set(SERVES[field.key]) & set(actions)]
        form.append(Group(person.name, stations_held(person), fields=fields, default=None))
    return form


def detail_fields(scene: Scene, ship: Ship, enemy: Choice) -> list[Field]:
    rulings = scene.battle.rulings
    crew = [person.name for person in ship.crew]
    friend = scene.choice(
        "friend",
        "to fly with or guide",
        lambda s: s.team == ship.team and s.fighting and s is not ship,
    )
    most = max((mount.weapon.linked for mount in ship.mounts), default=1)

    def choice(key: str, help: str, options: Sequence[str]) -> Choice:
        return Choice(key, help, options=options, default=None)

    when_they_apply: list[Field] = []
    if ship.is_pursuing:
        when_they_apply.append(Flag("follow", "if the rival flies recklessly", default=None))
    elif ship.rival is not None:
        when_they_apply.append(
            Whole("dc", "of flying recklessly", low=1, high=100, usual=range(10, 31), default=None)
        )
        when_they_apply.append(choice("lure", "where evading takes the pursuer", LURES))
    if most > 1:
        linked = Whole(
            "linked", "how many of a fire-linked set to fire", low=1, high=most, default=None
        )
        when_they_apply.append(linked)
    return [
        choice(
            "speed",
            f"now {ship.speed.name}",
            [speed.name for speed in rulings.speeds[: ship.build.top_speed + 1]],
        ),
        choice(
            "evade", "the pilot then cannot attack", [evasion.name for evasion in rulings.evasions]
        ),
        Several("close_on", "enemies to close on; other ranges are held", each=enemy, default=None),
        Several("back_off", "enemies to back off from", each=enemy, default=None),
        Flag("hold", "hold every range", default=None),
        choice(
            "maneuver", "in a dogfight", [as_words(each.name) for each in maneuvers_open_to(ship)]
        ),
        *when_they_apply,
        choice("scan_for", "what a scan of a target adds to", ["attack", "damage"]),
        *([friend] if friend.options else []),
        choice("mate", "whom to help, order, or move in the turn order", crew),
        choice("swap_with", "whose turn the mate takes; else the mate goes first", crew),
        choice("system", "to jury-rig, or take power from", SYSTEMS),
        choice("route_to", "the system to give the freed power", SYSTEMS),
    ]


def give_orders(scene: Scene, ship: Ship, values: Values) -> None:
    instructions = {}
    for person in ship.crew:
        given = {
            key: value
            for key, value in (values[person.name] or {}).items()
            if value not in (None, ())
        }
        with under_key(person.name):
            instructions[person] = instruct(scene, ship, person, given) if given else None
    helm = values[ship.pilot.name] or {}
    closer, farther = (
        tuple(map(scene.named, helm.get(key) or ())) for key in ("close_on", "back_off")
    )
    if set(closer) & set(farther) or (helm.get("hold") and (closer or farther)):
        raise Unusable("give each enemy only one of close_on, back_off and hold", ship.pilot.name)
    ship.orders = None
    for person, orders in instructions.items():
        person.orders = orders
    if values["target"] or values["retreat"] is not None or any(instructions.values()):
        ship.orders = Orders(
            target=scene.named(values["target"] or helm.get("target")),
            retreat=UNSAID if values["retreat"] is None else int(values["retreat"]),
            charts=bool(closer or farther or helm.get("hold")),
            close_on=closer,
            back_off=farther,
        )


def instruct(scene: Scene, ship: Ship, person: Member, given: Values) -> Instructions:
    rulings = scene.battle.rulings
    crew = {each.name: each for each in ship.crew}

    def place(key: str, names: Sequence[str], first: int = 0) -> int:
        return names.index(given[key]) + first if key in given else UNSAID

    orders = Instructions(
        steps=steps_of(scene, ship, person, given),
        waits=WAIT in (given.get(f"{step}action") for step in STEPS),
        target=scene.named(given.get("target")),
        friend=scene.named(given.get("friend")),
        mate=crew.get(given.get("mate", "")),
        swap_with=crew.get(given.get("swap_with", "")),
        system=enum_member(System, given.get("system", "none")),
        route_to=enum_member(System, given.get("route_to", "none")),
        for_damage=given.get("scan_for") == "damage",
        weapons=given.get("linked", 0),
        speed=place("speed", [speed.name for speed in rulings.speeds]),
        evade=place("evade", [evasion.name for evasion in rulings.evasions]),
        maneuver=place("maneuver", [as_words(each.name) for each in Maneuver]),
        dare=given.get("dc", UNSAID),
        follow=int(given.get("follow", UNSAID)),
        lure=place("lure", LURES, -1),
    )
    check_steps(scene, ship, person, orders)
    return orders


def steps_of(scene: Scene, ship: Ship, person: Member, given: Values) -> tuple[Step, ...]:
    """The actions that were named, and then those that the details imply."""
    steps = []
    mounts = named_mounts(ship)
    open_to = actions_of(ship, person)
    for step in STEPS:
        name = given.get(f"{step}action")
        mount = mounts.get(given.get(f"{step}weapon", ""))
        target = scene.named(given.get(f"{step}target"))
        if name is None and mount is not None:
            gunner = Action.LINKED_ATTACK if mount.weapon.linked > 1 else Action.ATTACK
            action = (
                Action.FIRE_FORWARD
                if mount.weapon.front and Action.FIRE_FORWARD in open_to
                else gunner
            )
            if action not in open_to:
                raise Unusable(
                    f"{person.name} is not a gunner: say what to do with that weapon",
                    f"{step}weapon",
                )
            steps.append(Step(action, target, mount))
        elif name not in (None, WAIT):
            steps.append(Step(enum_member(Action, str(name)), target, mount))
        elif step and target is not None:
            raise Unusable(f"{step}target needs a {step}action", f"{step}target")
    for key, serves in SERVES.items():
        if (
            key in given
            and (key != "hold" or given[key])
            and not any(step.action in serves for step in steps)
        ):
            broken = key == "system" and ship.damaged >> enum_member(System, given[key]) & 1
            steps.append(
                Step(
                    Action.JURY_RIG if broken else next(a for a in serves if a in open_to),
                    None,
                    None,
                )
            )
    return tuple(steps)


def check_steps(scene: Scene, ship: Ship, person: Member, orders: Instructions) -> None:
    actions = [step.action for step in orders.steps]
    tasks = [scene.battle.task(action) for action in actions]
    commanded = any(Station.COMMANDER in each.stations for each in ship.crew if each is not person)
    if sum(task.major for task in tasks) > 1 or sum(task.halves for task in tasks) > 2 + commanded:
        wanted = join_words(f'"{as_words(action.name)}"' for action in actions)
        raise Unusable(f"{person.name} has no time for {wanted}: a round is {ROUND}")
    if orders.evade > STEADY and FIRING & set(actions):
        raise Unusable("a pilot who evades cannot attack", "evade")
    if any(
        step.action in FRONT and step.mount and not step.mount.weapon.front for step in orders.steps
    ):
        raise Unusable("a pilot fires only front weapons")
    if orders.mate is person and set(actions) & HELPING - {Action.COORDINATE_CREW}:
        raise Unusable(f"{person.name} can only help another", "mate")
