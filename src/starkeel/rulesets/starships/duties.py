"""What each of the crew does with the actions that orders have left. One at several stations takes
them in turn.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships import stations
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.damage import SYSTEMS
from starkeel.rulesets.starships.gunnery import attack, band_for, bearing, needs_reloading, reload
from starkeel.rulesets.starships.state import HOLD, Battle, Member, Mount, Ship, Trip
from starkeel.rulesets.starships.tactics import fire_ahead, take_the_helm, weapons_to_fire

COMPUTERS = int(Station.SENSORS | Station.SHIELDS | Station.COMMUNICATIONS | Station.NAVIGATION)


def do_duty(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    at = member.stations
    if (
        member.reloads
        and not ship.retreating
        and (member.orders is None or member.orders.target is None)
    ):
        keep_loaded(table, battle, ship, member)
    if member is ship.pilot and not ship.steered:
        take_the_helm(table, battle, ship)
    if at & Station.NAVIGATION and ship.build.drives and wants_a_trip(ship, member):
        navigate(table, battle, ship, member)
    foe = ship.foe
    orders = member.orders
    if orders is not None and orders.target is not None and orders.target.fighting:
        foe = orders.target
    # From here on, the ship itself means no foe
    target = ship if foe is None or not foe.fighting else foe.itself
    if target is not ship and not (member is ship.pilot and ship.evading):
        if at & Station.PILOT:
            fire_ahead(table, battle, ship, member, target)
        if at & Station.GUNNER and member.can(Action.ATTACK) and ship.fighting:
            man_guns(table, battle, ship, member, target)
    if member.halves == 0 or not ship.fighting:
        return
    if at & Station.SHIELDS and ship.build.full_shields:
        tend_shields(table, battle, ship, member, target)
    if at & Station.ENGINEER:
        tend_systems(table, battle, ship, member)
    if at & Station.COMMANDER and len(ship.crew) > 1:
        command(table, battle, ship, member, target)
    if at & Station.SENSORS:
        scan(table, battle, ship, member, target)
        if ship.guarded_until < battle.lasting and member.can(Action.DEFENSIVE_SCAN):
            stations.defensive_scan(table, battle, ship, member)
    if at & Station.COMMUNICATIONS and target is not ship and member.halves:
        communicate(table, battle, ship, member, target)
    if at & COMPUTERS and target is not ship:
        help_out(table, battle, ship, member, Action.RESEARCH)


def keep_loaded(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    """A gunner reloads at once. A pilot does so only with nothing left to fire."""
    empty = None
    armed = False
    for mount in member.mounts:
        armed = armed or mount.loaded > 0
        empty = mount if needs_reloading(mount) else empty
    if empty is not None and member.can(Action.RELOAD) and not (member is ship.pilot and armed):
        reload(table, battle, ship, member, empty)


def man_guns(table: Table, battle: Battle, ship: Ship, member: Member, foe: Ship) -> None:
    """Fire the first weapon that bears, with a scan first if there is time."""
    for mount in member.mounts:
        target, bear = target_for(battle, ship, mount, foe)
        weapons = weapons_to_fire(battle, ship, member, mount, bear, target)
        if weapons > 0:
            weapons = weapons if member.can(Action.LINKED_ATTACK) else 1
            member.spend(battle.task(Action.LINKED_ATTACK if weapons > 1 else Action.ATTACK))
            if member.stations == Station.GUNNER and target is foe and not member.aid:
                scan(table, battle, ship, member, target)
            attack(table, battle, ship, member, mount, weapons, target)
            return


def target_for(battle: Battle, ship: Ship, mount: Mount, foe: Ship) -> tuple[Ship, int]:
    """The foe, or any other enemy if the mount cannot fire at that one; and how many of its weapons
    bear.
    """
    bear = bearing(battle, ship, mount, foe) if foe.fighting else 0
    if bear <= 0 and mount.loaded > 0 and mount.fired != battle.round:
        for enemy in battle.enemies[ship.team].ships:
            bear = bearing(battle, ship, mount, enemy)
            if bear > 0:
                return enemy, bear
    return foe, bear


def scan(table: Table, battle: Battle, ship: Ship, member: Member, foe: Ship) -> None:
    fresh = ship.scanned is foe and ship.scan_until >= battle.round
    if (
        foe is not ship
        and not fresh
        and stations.can_sense(ship, foe)
        and member.can(Action.SCAN_TARGET)
    ):
        stations.scan_target(table, battle, ship, member, foe, False)


def tend_shields(table: Table, battle: Battle, ship: Ship, member: Member, foe: Ship) -> None:
    angled = ship.angled is foe and ship.angle_until >= battle.round
    if foe is not ship and ship.shields > 0 and not angled and member.can(Action.ANGLE_SHIELDS):
        stations.angle_shields(table, battle, ship, member, foe)
    for _ in range(member.halves):
        if ship.shields < ship.build.full_shields and member.can(Action.RESTORE_SHIELDS):
            stations.restore_shields(table, battle, ship, member)


def tend_systems(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    """Mend what is broken; else give the weapons the power that communications can spare; else
    divert some.
    """
    if ship.damaged and member.can(Action.JURY_RIG):
        stations.jury_rig(table, battle, ship, member, worst_damage(ship))
    if ship.repairs > 0 and ship.hull < ship.full_hull and member.can(Action.FIX_HULL):
        stations.fix_hull(table, battle, ship, member)
    for _ in range(member.halves):
        action = Action.REDUCE_POWER if ship.reduced == System.NONE else Action.ROUTE_POWER
        if ship.boosted == System.NONE and ship.mounts and member.can(action):
            system = System.COMMUNICATIONS if action == Action.REDUCE_POWER else System.WEAPONS
            stations.shift_power(table, battle, ship, member, action, system)
    action = (
        Action.DIVERT_TO_SHIELDS
        if ship.shields < ship.build.full_shields
        else Action.DIVERT_TO_ENGINES
    )
    if (action == Action.DIVERT_TO_SHIELDS or is_flying_hard(ship)) and member.can(action):
        stations.divert(table, battle, ship, member, action)


def is_flying_hard(ship: Ship) -> bool:
    return ship.course != HOLD or ship.running or ship.rival is not None


def worst_damage(ship: Ship) -> int:
    """The damaged system to mend first: the drive, if it is wanted, or else in the order of the
    die.
    """
    if ship.trip != Trip.NONE and ship.hull <= ship.doctrine.jump_hull and ship.damaged >> SYSTEMS:
        return SYSTEMS
    system = 1
    while system < SYSTEMS and not ship.damaged >> system & 1:
        system += 1
    return system


def command(table: Table, battle: Battle, ship: Ship, member: Member, foe: Ship) -> None:
    """Get ahead of the gunners, and call their shots; else urge on and aid whoever fires."""
    calls = foe is not ship and len(ship.mounts) > 1 and band_for(battle, ship, foe).fires
    if ship.turns[0] is not member and len(ship.mounts) > 1:
        if member.can(Action.COORDINATE_CREW) and not ship.reordered:
            stations.coordinate_crew(table, battle, ship, member, member, member)
    elif calls and member.can(Action.COORDINATE_ATTACK):
        stations.coordinate_attack(table, battle, ship, member, foe)
    if foe is not ship:
        help_out(table, battle, ship, member, Action.AID)
    if (
        ship.motivated_until < battle.round
        and battle.rulings.effect_rounds
        and member.can(Action.MOTIVATE)
    ):
        stations.motivate(table, battle, ship, member)
    help_out(table, battle, ship, member, Action.ISSUE_ORDER)


def help_out(table: Table, battle: Battle, ship: Ship, member: Member, action: Action) -> None:
    """Aid goes to the first who fires and has none, and an extra move to the first who restores
    shields or scans.
    """
    if member.can(action):
        ordering = action == Action.ISSUE_ORDER
        for mate in ship.operators if ordering else ship.shooters:
            if mate is not member and (mate.extra if ordering else mate.aid) == 0:
                stations.assist(table, battle, ship, member, action, mate)
                return


def wants_a_trip(ship: Ship, member: Member) -> bool:
    """A navigator with other work starts on the trip only when the ship may soon need it."""
    worried = ship.hull <= 2 * ship.doctrine.jump_hull and member is not ship.pilot
    return ship.retreating or worried or member.stations == Station.NAVIGATION


def navigate(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    if ship.trip == Trip.NONE and member.can(Action.CALCULATE_TRIP):
        stations.calculate_trip(table, battle, ship, member)
    if ship.trip == Trip.CALCULATED and member.can(Action.LOAD_TRIP):
        stations.load_trip(table, battle, ship, member)


def communicate(table: Table, battle: Battle, ship: Ship, member: Member, foe: Ship) -> None:
    """Clear the air; else guide a friend; else jam a foe that has friends; else listen in, or spoil
    its scans.
    """
    friend = ship.consort
    action = Action.COUNTERMEASURES
    other = foe
    if ship.jammed_until < battle.round:
        if friend is not None and friend.fighting and friend.guided_until < battle.round:
            action = Action.COORDINATE_SHIPS
            other = friend.itself
        elif foe.consort is not None and foe.jammed_until < battle.round:
            action = Action.JAM
        elif is_flying_hard(ship) and ship.intercept_until < battle.round:
            action = Action.INTERCEPT
    if (other is not foe or stations.can_sense(ship, foe)) and member.can(action):
        stations.signal(table, battle, ship, member, action, other)
