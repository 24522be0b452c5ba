"""Carrying out a player's orders for one person. What they leave unsaid, and any action left over,
goes to tactics.
"""

from dataclasses import dataclass

from starkeel.kit import Refereed, Table, TargetLost
from starkeel.rulesets.starships import dogfight, gunnery, piloting, stations, tactics
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.duties import worst_damage
from starkeel.rulesets.starships.events import Acted, Unable
from starkeel.rulesets.starships.state import (
    CLOSER,
    HOLD,
    STEADY,
    UNSAID,
    Battle,
    Instructions,
    Member,
    Mount,
    Ship,
    Step,
    Trip,
)


class Impossible(Exception):
    """Why an ordered action cannot be taken."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Impossible(reason)


def said(choice: int, usual: int) -> int:
    return usual if choice == UNSAID else choice


@Refereed
def obey(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    orders = member.orders
    assert orders is not None
    for step in orders.steps:
        try:
            if ship.fighting:
                Turn(table, battle, ship, member, orders, step).take()
        except Impossible as reason:
            table.tell(Unable(ship, member, step.action, str(reason)))
    if orders.waits:
        member.halves = member.time_for = 0


@dataclass
class Turn:
    """One ordered action."""

    table: Table
    battle: Battle
    ship: Ship
    member: Member
    orders: Instructions
    step: Step

    def take(self) -> None:
        action = self.step.action
        require(self.member.can(action), "no time is left for it")
        if action in (Action.FIRE_FORWARD, Action.ATTACK, Action.LINKED_ATTACK, Action.RELOAD):
            self.work_weapon(action)
        elif action <= Action.STRAFE:
            self.steer(action)
            self.ship.steered = action != Action.BREAK_FORMATION
        elif action <= Action.MOTIVATE or action == Action.RESEARCH:
            self.command(action)
        elif action <= Action.LOAD_TRIP:
            self.compute(action)
        else:
            self.engineer(action)

    def enemy(self) -> Ship:
        given = self.step.target or self.orders.target
        if given is not None and not given.fighting:
            self.table.tell(TargetLost(self.ship))
        for target in given, self.ship.foe, *self.battle.turns:
            if target is not None and target.fighting and target.team != self.ship.team:
                return target
        raise Impossible("no enemy is left")

    def friend(self, usual: Ship | None) -> Ship:
        friend = self.orders.friend or usual
        if friend is None or not friend.fighting:
            raise Impossible("no such friend is in the battle")
        return friend

    def mate(self, usual: tuple[Member, ...]) -> Member:
        for mate in self.orders.mate, *usual, *self.ship.crew:
            if mate is not None and mate is not self.member:
                return mate
        raise Impossible("nobody else is at a station")

    def mounts(self, usual: tuple[Mount, ...]) -> tuple[Mount, ...]:
        return usual if self.step.mount is None else (self.step.mount,)

    def work_weapon(self, action: Action) -> None:
        table = self.table
        battle = self.battle
        ship = self.ship
        member = self.member
        mounts = self.mounts(
            ship.front if action == Action.FIRE_FORWARD else member.mounts + ship.mounts
        )
        if action == Action.RELOAD:
            empty = [mount for mount in mounts if gunnery.needs_reloading(mount)]
            require(empty, "there is nothing to reload")
            return gunnery.reload(table, battle, ship, member, empty[0])
        require(member is not ship.pilot or not ship.evading, "a pilot who evades cannot attack")
        target = self.enemy()
        ready = [
            (mount, bear)
            for mount in mounts
            if (bear := gunnery.bearing(battle, ship, mount, target))
        ]
        require(ready, "the weapon cannot fire at that target now")
        mount, bear = max(ready, key=lambda pair: action == Action.LINKED_ATTACK and pair[1] > 1)
        if action == Action.FIRE_FORWARD:
            weapons = (
                self.orders.weapons
                or tactics.weapons_to_fire(battle, ship, member, mount, bear, target)
                or bear
            )
            return piloting.fire_forward(
                table, battle, ship, member, mount, min(bear, weapons), target
            )
        member.spend(battle.task(action))
        weapons = 1 if action == Action.ATTACK else min(bear, self.orders.weapons or bear)
        return gunnery.attack(table, battle, ship, member, mount, weapons, target)

    def steer(self, action: Action) -> None:
        table = self.table
        battle = self.battle
        ship = self.ship
        in_wing = action in (Action.KEEP_FORMATION, Action.BREAK_FORMATION)
        require(ship.is_wingman or not in_wing, "it is in no wing")
        require(
            not ship.is_wingman or in_wing or action == Action.JUMP, "it must break formation first"
        )
        match action:
            case Action.FLY_CASUALLY | Action.KEEP_FORMATION:
                self.member.spend(battle.task(action))
                table.tell(Acted(ship, self.member, action, ship, 0))
            case Action.BREAK_FORMATION:
                piloting.break_formation(table, battle, ship)
            case Action.ENTER_FORMATION:
                leader = self.friend(ship.partner or ship.consort)
                require(
                    piloting.can_join(battle, ship, leader),
                    "the two are not free, as fast, and at the same ranges",
                )
                piloting.enter_formation(table, battle, ship, leader)
            case Action.JUMP:
                require(piloting.can_jump(ship), "no trip is loaded in a working drive")
                piloting.jump(table, battle, ship)
            case Action.FLY:
                self.fly()
            case Action.DOGFIGHT:
                self.maneuver()
            case Action.RAM:
                require(
                    piloting.can_ram(ship, target := self.enemy()),
                    "it must be under way, at point blank",
                )
                piloting.ram(table, battle, ship, target)
            case _:
                target = self.enemy()
                require(
                    piloting.can_strafe(ship, target),
                    "the target must be 3 sizes larger or aground, at point blank",
                )
                ready = [
                    mount
                    for mount in self.mounts(ship.front)
                    if mount.loaded and mount.fired != battle.round
                ]
                require(ready, "no front weapon is ready")
                weapons = min(ready[0].loaded, self.orders.weapons or ready[0].loaded)
                piloting.strafe(table, battle, ship, ready[0], weapons, target)

    def evasion(self, usual: int) -> int:
        return (
            STEADY if self.ship.pilot_fired == self.battle.round else said(self.orders.evade, usual)
        )

    def fly(self) -> None:
        ship = self.ship
        ship.charted = ship.orders is not None and ship.orders.charts
        course = HOLD if ship.foe is None or ship.charted else tactics.best_course(ship, ship.foe)
        speed = said(self.orders.speed, ship.speed.rank)
        running = ship.retreating and not ship.charted
        piloting.fly(self.table, self.battle, ship, speed, self.evasion(STEADY), course, running)

    def maneuver(self) -> None:
        battle = self.battle
        ship = self.ship
        orders = self.orders
        other = ship.rival or self.enemy()
        usual = tactics.best_maneuver(battle, ship, other) if ship.rival else Maneuver.GO_OFFENSIVE
        maneuver = Maneuver(said(orders.maneuver, usual))
        require(maneuver in maneuvers_open_to(ship), "that dogfight is over")
        engages = ship.rival is None and maneuver == Maneuver.GO_OFFENSIVE
        require(
            not engages or dogfight.can_engage(ship, other),
            "the target is not free to dogfight at point blank",
        )
        ship.dare = said(orders.dare, tactics.safe_dare(battle, ship))
        ship.follow = orders.follow
        ship.lure = said(orders.lure, CLOSER)
        ship.recovers = orders.evade != STEADY
        level = self.evasion(tactics.best_evasion(battle, ship))
        dogfight.choose_maneuver(self.table, battle, ship, maneuver, other, level)

    def command(self, action: Action) -> None:
        who = self.table, self.battle, self.ship, self.member
        match action:
            case Action.COORDINATE_CREW:
                mate = self.orders.mate or self.member
                stations.coordinate_crew(*who, mate, self.orders.swap_with or mate)
            case Action.COORDINATE_ATTACK:
                stations.coordinate_attack(*who, self.enemy())
            case Action.MOTIVATE:
                stations.motivate(*who)
            case _:
                usual = self.ship.operators if action == Action.ISSUE_ORDER else self.ship.shooters
                stations.assist(*who, action, self.mate(usual))

    def compute(self, action: Action) -> None:
        ship = self.ship
        who = (self.table, self.battle, self.ship, self.member)
        match action:
            case Action.DEFENSIVE_SCAN:
                stations.defensive_scan(*who)
            case Action.ANGLE_SHIELDS:
                stations.angle_shields(*who, self.enemy())
            case Action.RESTORE_SHIELDS:
                stations.restore_shields(*who)
            case Action.CALCULATE_TRIP:
                require(ship.trip == Trip.NONE, "the trip is calculated")
                stations.calculate_trip(*who)
            case Action.LOAD_TRIP:
                require(ship.trip == Trip.CALCULATED, "no trip is waiting to be loaded")
                stations.load_trip(*who)
            case Action.COORDINATE_SHIPS:
                require(ship.jammed_until < self.battle.round, "the ship is jammed")
                stations.signal(*who, action, self.friend(ship.consort))
            case _:
                target = self.enemy()
                require(stations.can_sense(ship, target), "the target is past primary sensor range")
                if action == Action.SCAN_TARGET:
                    stations.scan_target(*who, target, self.orders.for_damage)
                else:
                    stations.signal(*who, action, target)

    def engineer(self, action: Action) -> None:
        ship = self.ship
        orders = self.orders
        who = (self.table, self.battle, self.ship, self.member)
        match action:
            case Action.JURY_RIG:
                system = int(orders.system or worst_damage(ship))
                require(ship.damaged >> system & 1, "there is no such damage")
                stations.jury_rig(*who, system)
            case Action.FIX_HULL:
                require(
                    ship.repairs and ship.hull < ship.full_hull, "no more of the hull can be fixed"
                )
                stations.fix_hull(*who)
            case Action.REDUCE_POWER:
                stations.shift_power(*who, action, orders.system or System.COMMUNICATIONS)
            case Action.ROUTE_POWER:
                require(ship.reduced, "no power has been freed")
                stations.shift_power(*who, action, orders.route_to or System.WEAPONS)
            case _:
                stations.divert(*who, action)


def maneuvers_open_to(ship: Ship) -> list[Maneuver]:
    if ship.is_pursuing:
        return [each for each in Maneuver if each >= Maneuver.LEAD_PURSUIT]
    last = Maneuver.FLY_RECKLESSLY if ship.rival else Maneuver.GO_DEFENSIVE
    return [each for each in Maneuver if Maneuver.GO_OFFENSIVE <= each <= last]
