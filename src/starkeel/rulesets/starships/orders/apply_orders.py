"""Carrying out a player's orders for one person. Tactics choose whatever they leave unsaid."""

from dataclasses import dataclass

from starkeel.kit import Refereed, Table, TargetLost
from starkeel.rulesets.starships.actions import ACTIONS_AT, Action, Maneuver, Station
from starkeel.rulesets.starships.battle.events import Acted, Unable
from starkeel.rulesets.starships.battle.rules import dogfight, gunnery, piloting, stations, strafing
from starkeel.rulesets.starships.battle.scales import CLOSER, HOLD, NOT_GIVEN, STEADY
from starkeel.rulesets.starships.battle.ship import (
    CrewMember,
    CrewOrders,
    Mount,
    OrderedAction,
    Ship,
    Trip,
)
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.orders.form import maneuvers_open_to
from starkeel.rulesets.starships.tactics import courses, duties, flight_plan, guns, helm

WEAPON_ACTIONS = (Action.FIRE_FORWARD, Action.ATTACK, Action.LINKED_ATTACK, Action.RELOAD)


class Impossible(Exception):
    """An ordered action cannot be taken. The message says why."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Impossible(reason)


def given_or(choice: int, usual: int) -> int:
    return usual if choice == NOT_GIVEN else choice


@Refereed
def apply_orders(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    orders = member.orders
    assert orders is not None
    for step in orders.steps:
        if not ship.fighting:
            break
        try:
            ActionTaker(table, battle, ship, member, orders, step).take()
        except Impossible as reason:
            table.tell(Unable(ship, member, step.action, str(reason)))
    if orders.waits:
        member.halves_left = 0


@dataclass
class ActionTaker:
    """Fills in the details of one ordered action, and hands it to its rule."""

    table: Table
    battle: Battle
    ship: Ship
    member: CrewMember
    orders: CrewOrders
    step: OrderedAction

    @property
    def context(self) -> tuple[Table, Battle, Ship, CrewMember]:
        """The first arguments of every station's rule."""
        return self.table, self.battle, self.ship, self.member

    def take(self) -> None:
        action = self.step.action
        require(self.battle.has_time(self.member, action), "no time is left for it")
        if action in WEAPON_ACTIONS:
            self.work_weapon(action)
        elif action in ACTIONS_AT[Station.PILOT]:
            self.steer(action)
            self.ship.flown_by_orders = action != Action.BREAK_FORMATION
        elif action in ACTIONS_AT[Station.COMMANDER] or action == Action.RESEARCH:
            self.command(action)
        elif action in ACTIONS_AT[Station.ENGINEER]:
            self.work_engines(action)
        else:
            self.work_computer(action)

    # Whom and what the action is for

    def enemy(self) -> Ship:
        ordered_target = self.step.target or self.orders.target
        if ordered_target is not None and not ordered_target.fighting:
            self.table.tell(TargetLost(self.ship))
        for target in (ordered_target, self.ship.foe, *self.battle.turns):
            if target is not None and self.ship.is_against(target):
                return target
        raise Impossible("no enemy is left")

    def enemy_in_sensor_range(self) -> Ship:
        target = self.enemy()
        require(stations.can_sense(self.ship, target), "the target is past primary sensor range")
        return target

    def friend(self, usual: Ship | None) -> Ship:
        friend = self.orders.friend or usual
        if friend is None or not friend.fighting:
            raise Impossible("no such friend is in the battle")
        return friend

    def mate(self, usual: tuple[CrewMember, ...]) -> CrewMember:
        for mate in (self.orders.mate, *usual, *self.ship.crew):
            if mate is not None and mate is not self.member:
                return mate
        raise Impossible("nobody else is at a station")

    def mounts(self, usual: tuple[Mount, ...]) -> tuple[Mount, ...]:
        return usual if self.step.mount is None else (self.step.mount,)

    def evasion(self, usual: int) -> int:
        if self.ship.pilot_fired == self.battle.round:
            return STEADY
        return given_or(self.orders.evade, usual)

    # Weapons

    def work_weapon(self, action: Action) -> None:
        if action == Action.FIRE_FORWARD:
            mounts = self.mounts(self.ship.front_mounts)
        else:
            mounts = self.mounts(self.member.mounts + self.ship.mounts)
        if action == Action.RELOAD:
            empty = [mount for mount in mounts if gunnery.needs_reloading(mount)]
            require(empty, "there is nothing to reload")
            gunnery.reload(*self.context, empty[0])
        else:
            self.fire(action, mounts)

    def fire(self, action: Action, mounts: tuple[Mount, ...]) -> None:
        battle = self.battle
        ship = self.ship
        is_evading = self.member is ship.pilot and ship.evading
        require(not is_evading, "a pilot who evades cannot attack")
        target = self.enemy()

        # Take the first mount that bears. A linked attack prefers one with several weapons.
        bearings = {mount: gunnery.weapons_bearing(battle, ship, mount, target) for mount in mounts}
        ready = [mount for mount in mounts if bearings[mount]]
        require(ready, "the weapon cannot fire at that target now")
        if action == Action.LINKED_ATTACK:
            ready = [mount for mount in ready if bearings[mount] > 1] or ready
        mount = ready[0]
        bearing = bearings[mount]

        weapons = self.orders.weapons
        if action == Action.ATTACK:
            weapons = 1
        elif action == Action.FIRE_FORWARD and not weapons:
            weapons = guns.weapons_to_fire(battle, ship, self.member, mount, bearing, target)
        weapons = min(bearing, weapons or bearing)

        if action == Action.FIRE_FORWARD:
            piloting.fire_forward(*self.context, mount, weapons, target)
        else:
            battle.spend_time(self.member, action)
            gunnery.attack(*self.context, mount, weapons, target)

    # The pilot

    def steer(self, action: Action) -> None:
        table = self.table
        battle = self.battle
        ship = self.ship
        if action in (Action.KEEP_FORMATION, Action.BREAK_FORMATION):
            require(ship.is_wingman, "it is in no wing")
        elif action != Action.JUMP:
            require(not ship.is_wingman, "it must break formation first")

        match action:
            case Action.FLY_CASUALLY | Action.KEEP_FORMATION:
                battle.spend_time(self.member, action)
                table.tell(Acted(ship, self.member, action, ship, 0))
            case Action.BREAK_FORMATION:
                piloting.break_formation(table, battle, ship)
            case Action.ENTER_FORMATION:
                leader = self.friend(ship.wing_partner or ship.friend_to_guide)
                can_join = piloting.can_join(battle, ship, leader)
                require(can_join, "the two are not free, as fast, and at the same ranges")
                piloting.enter_formation(table, battle, ship, leader)
            case Action.JUMP:
                require(piloting.can_jump(ship), "no trip is loaded in a working drive")
                piloting.jump(table, battle, ship)
            case Action.FLY:
                self.fly()
            case Action.DOGFIGHT:
                self.maneuver()
            case Action.RAM:
                target = self.enemy()
                require(piloting.can_ram(ship, target), "it must be under way, at point blank")
                piloting.ram(table, battle, ship, target)
            case Action.STRAFE:
                self.strafe()

    def fly(self) -> None:
        ship = self.ship
        ship.on_ordered_courses = ship.orders is not None and ship.orders.sets_courses
        course = HOLD
        if ship.foe is not None and not ship.on_ordered_courses:
            flight_plan.keep_plan_fresh(self.battle, ship, ship.foe)
            course = courses.best_course(self.battle, ship, ship.foe)
        speed = given_or(self.orders.speed, ship.speed.rank)
        running = ship.retreating and not ship.on_ordered_courses
        piloting.fly(self.table, self.battle, ship, speed, self.evasion(STEADY), course, running)

    def maneuver(self) -> None:
        battle = self.battle
        ship = self.ship
        orders = self.orders
        other = ship.rival or self.enemy()
        usual = helm.best_maneuver(battle, ship, other) if ship.rival else Maneuver.GO_OFFENSIVE
        maneuver = Maneuver(given_or(orders.maneuver, usual))
        require(maneuver in maneuvers_open_to(ship), "that dogfight is over")
        if ship.rival is None and maneuver == Maneuver.GO_OFFENSIVE:
            can_engage = dogfight.can_engage(ship, other)
            require(can_engage, "the target is not free to dogfight at point blank")

        ship.reckless_dc = given_or(orders.reckless_dc, helm.safe_reckless_dc(battle, ship))
        ship.follow = orders.follow
        ship.lure = given_or(orders.lure, CLOSER)
        ship.evades_on_losing = orders.evade != STEADY
        level = self.evasion(helm.best_evasion(battle, ship))
        dogfight.declare_maneuver(self.table, battle, ship, maneuver, other, level)

    def strafe(self) -> None:
        target = self.enemy()
        can_strafe = strafing.can_strafe(self.ship, target)
        require(can_strafe, "the target must be 3 sizes larger or aground, at point blank")
        mounts = self.mounts(self.ship.front_mounts)
        ready = [mount for mount in mounts if gunnery.is_ready(self.battle, mount)]
        require(ready, "no front weapon is ready")
        mount = ready[0]
        weapons = min(mount.loaded, self.orders.weapons or mount.loaded)
        strafing.strafe(self.table, self.battle, self.ship, mount, weapons, target)

    # The other stations

    def command(self, action: Action) -> None:
        match action:
            case Action.COORDINATE_CREW:
                mate = self.orders.mate or self.member
                stations.coordinate_crew(*self.context, mate, self.orders.swap_with or mate)
            case Action.COORDINATE_ATTACK:
                stations.coordinate_attack(*self.context, self.enemy())
            case Action.MOTIVATE:
                stations.motivate(*self.context)
            case Action.ISSUE_ORDER:
                stations.assist(*self.context, action, self.mate(self.ship.operators))
            case Action.AID | Action.RESEARCH:
                stations.assist(*self.context, action, self.mate(self.ship.shooters))

    def work_computer(self, action: Action) -> None:
        ship = self.ship
        match action:
            case Action.SCAN_TARGET:
                target = self.enemy_in_sensor_range()
                stations.scan_target(*self.context, target, self.orders.for_damage)
            case Action.DEFENSIVE_SCAN:
                stations.defensive_scan(*self.context)
            case Action.ANGLE_SHIELDS:
                stations.angle_shields(*self.context, self.enemy())
            case Action.RESTORE_SHIELDS:
                stations.restore_shields(*self.context)
            case Action.CALCULATE_TRIP:
                require(ship.trip == Trip.NONE, "the trip is calculated")
                stations.calculate_trip(*self.context)
            case Action.LOAD_TRIP:
                require(ship.trip == Trip.CALCULATED, "no trip is waiting to be loaded")
                stations.load_trip(*self.context)
            case Action.COORDINATE_SHIPS:
                require(ship.jammed_until < self.battle.round, "the ship is jammed")
                stations.signal(*self.context, action, self.friend(ship.friend_to_guide))
            case Action.JAM | Action.COUNTERMEASURES | Action.INTERCEPT:
                stations.signal(*self.context, action, self.enemy_in_sensor_range())

    def work_engines(self, action: Action) -> None:
        ship = self.ship
        orders = self.orders
        match action:
            case Action.JURY_RIG:
                system = int(orders.system or duties.system_to_mend(ship))
                require(ship.is_damaged(system), "there is no such damage")
                stations.jury_rig(*self.context, system)
            case Action.FIX_HULL:
                require(stations.can_fix_hull(ship), "no more of the hull can be fixed")
                stations.fix_hull(*self.context)
            case Action.REDUCE_POWER:
                stations.shift_power(*self.context, action, orders.system or System.COMMUNICATIONS)
            case Action.ROUTE_POWER:
                require(ship.reduced, "no power has been freed")
                stations.shift_power(*self.context, action, orders.route_to or System.WEAPONS)
            case Action.DIVERT_TO_SHIELDS | Action.DIVERT_TO_ENGINES:
                stations.divert(*self.context, action)
