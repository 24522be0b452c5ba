"""What a sensible captain and pilot would do, from what they can see and their standing orders."""

from starkeel.kit import Table
from starkeel.rulesets.starships import piloting
from starkeel.rulesets.starships.actions import Action, Maneuver, Station
from starkeel.rulesets.starships.checks import pilot_bonus
from starkeel.rulesets.starships.dogfight import can_engage, choose_maneuver
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.gunnery import (
    POINT_DEFENSE_GAP,
    attack_terms,
    band_for,
    bearing,
    defense_of,
    needed,
)
from starkeel.rulesets.starships.state import (
    ATTACK_SPEED,
    CLOSER,
    EXTREME,
    FARTHER,
    HOLD,
    MILD,
    POINT_BLANK,
    STATIONARY,
    STEADY,
    UNSAID,
    Battle,
    Member,
    Mount,
    Ship,
    Trip,
)

JUMP_AT = 25  # per cent of the hull
EVEN_CHANCE = 11  # the die that is needed
LONG_CHANCE = 16
SAFE_DIE = 3
DAREDEVIL = 14  # the Pilot bonus from which reckless flying pays


def weapons_to_fire(
    battle: Battle, ship: Ship, member: Member, mount: Mount, bear: int, target: Ship
) -> int:
    """All of a fire-linked set that bear, unless one alone would do more. Ammunition is saved while
    still closing.
    """
    if mount.weapon.reloads and ship.course == CLOSER:
        return 0
    if bear <= 1:
        return bear
    defense = defense_of(battle, target)
    bonus = sum(attack_terms(battle, ship, member, mount, 1, target))
    linked = needed(defense, bonus - battle.effects.linked_attack * (bear - 1))
    dented = mount.weapon.most > 2 * target.build.reduction
    return 1 if dented and bear * (21 - linked) < 21 - needed(defense, bonus) else bear


def best_evasion(battle: Battle, ship: Ship) -> int:
    """The standing order; else the hardest level that the pilot makes at least half of the time."""
    if ship.doctrine.evade != UNSAID:
        return ship.doctrine.evade
    level = MILD
    reach = pilot_bonus(battle, ship) + EVEN_CHANCE
    while level < EXTREME and battle.rulings.evasions[level + 1].dc <= reach:
        level += 1
    return level


def best_maneuver(battle: Battle, ship: Ship, rival: Ship) -> Maneuver:
    """Each pilot answers what the other did last."""
    if ship.is_pursuing:
        if ship.retreating:
            return Maneuver.BREAK_OFF
        if rival.last_maneuver == Maneuver.FORCE_OVERSHOOT:
            return Maneuver.LAG_PURSUIT
        return (
            Maneuver.MAINTAIN_PURSUIT
            if ship.pursuit == Maneuver.LEAD_PURSUIT
            else Maneuver.LEAD_PURSUIT
        )
    if rival.pursuit == Maneuver.LEAD_PURSUIT:
        return Maneuver.FORCE_OVERSHOOT
    if rival.pursuit == Maneuver.MAINTAIN_PURSUIT and pilot_bonus(battle, ship) >= DAREDEVIL:
        return Maneuver.FLY_RECKLESSLY
    return Maneuver.GO_DEFENSIVE if ship.retreating or not ship.front else Maneuver.GO_OFFENSIVE


def safe_dare(battle: Battle, ship: Ship) -> int:
    return max(1, pilot_bonus(battle, ship) + SAFE_DIE)


def wants_to_strafe(battle: Battle, ship: Ship, foe: Ship) -> bool:
    """To get under shields, on a fair chance; on a slim one, if the run also leaves only point
    defense to fear.
    """
    if not piloting.can_strafe(ship, foe):
        return False
    if foe.build.ground == Ground.COVERED or ship.doctrine.strafe != UNSAID:
        return foe.build.ground == Ground.COVERED or ship.doctrine.strafe > 0
    die = piloting.strafing_dc(battle, ship, foe) - pilot_bonus(battle, ship)
    dared = LONG_CHANCE if foe.size - ship.size >= POINT_DEFENSE_GAP else EVEN_CHANCE
    return foe.shields > 0 and foe.build.ground == Ground.NO and die <= dared


def best_course(ship: Ship, foe: Ship) -> int:
    keep = POINT_BLANK if foe.build.ground == Ground.COVERED else ship.doctrine.range
    band = ship.ranges[foe.number]
    return CLOSER if band > keep else FARTHER if band < keep else HOLD


def take_the_helm(table: Table, battle: Battle, ship: Ship) -> None:
    """The pilot's standard or full action, if anything calls for it."""
    pilot = ship.pilot
    foe = ship.foe
    rival = ship.rival
    partner = ship.partner
    if piloting.can_jump(ship) and (ship.retreating or ship.hull <= ship.doctrine.jump_hull):
        if pilot.can(Action.JUMP):
            piloting.jump(table, battle, ship)
        return
    if ship.is_wingman and pilot.can(Action.BREAK_FORMATION):
        parts = ship.retreating or battle.ships[ship.flight].retreating
        if parts or (
            foe is not None and ship.ranges[foe.number] <= POINT_BLANK and foe.rival is None
        ):
            piloting.break_formation(table, battle, ship)
    if ship.is_wingman or ship.build.top_speed == STATIONARY or not pilot.can(Action.FLY):
        return
    joins = battle.round == 1 and pilot.can(Action.ENTER_FORMATION)
    if rival is not None and pilot.can(Action.DOGFIGHT):
        other = rival.itself
        ship.dare = safe_dare(battle, ship)
        ship.lure = CLOSER
        choose_maneuver(
            table,
            battle,
            ship,
            best_maneuver(battle, ship, other),
            other,
            evasion_after(battle, ship),
        )
    elif ship.retreating or foe is None:
        if not is_plotting_alone(ship):
            piloting.fly(
                table, battle, ship, ship.build.top_speed, evasion_after(battle, ship), HOLD, True
            )
    elif partner is not None and joins and piloting.can_join(battle, ship, partner):
        piloting.enter_formation(table, battle, ship, partner.itself)
    else:
        press(table, battle, ship, foe.itself)


def is_plotting_alone(ship: Ship) -> bool:
    """A pilot who is also the navigator cannot fly and calculate at once."""
    return (
        ship.pilot.stations & Station.NAVIGATION != 0
        and ship.build.drives > 0
        and ship.trip == Trip.NONE
    )


def evasion_after(battle: Battle, ship: Ship) -> int:
    """A pilot who has attacked this round cannot evade."""
    return STEADY if ship.pilot_fired == battle.round else best_evasion(battle, ship)


def press(table: Table, battle: Battle, ship: Ship, foe: Ship) -> None:
    """Ram, strafe or dogfight if it is the time to; else make for the best range."""
    pilot = ship.pilot
    course = best_course(ship, foe)
    if ship.ranges[foe.number] <= POINT_BLANK and foe.fighting:
        if ship.doctrine.rams and pilot.can(Action.RAM) and piloting.can_ram(ship, foe):
            piloting.ram(table, battle, ship, foe)
            return
        if pilot.can(Action.STRAFE) and wants_to_strafe(battle, ship, foe):
            for mount in ship.front:
                if mount.loaded > 0 and mount.fired != battle.round:
                    piloting.strafe(table, battle, ship, mount, mount.loaded, foe)
                    return
        if course == HOLD and ship.front and pilot.can(Action.DOGFIGHT) and can_engage(ship, foe):
            choose_maneuver(table, battle, ship, Maneuver.GO_OFFENSIVE, foe, STEADY)
            return
    approach(table, battle, ship, foe, course)


def approach(table: Table, battle: Battle, ship: Ship, foe: Ship, course: int) -> None:
    """Flat out and evading while no weapon reaches. A pilot with a turret to fire leaves the
    controls alone.
    """
    reaches = band_for(battle, ship, foe).fires
    if len(ship.pilot.mounts) > len(ship.front) and reaches and foe.build.ground != Ground.COVERED:
        return
    hurried = not reaches or ship.doctrine.rams or ship.ranges[foe.number] > ship.doctrine.range + 1
    speed = ship.build.top_speed if hurried else min(ship.build.top_speed, ATTACK_SPEED)
    level = evasion_after(battle, ship) if ship.doctrine.evade != UNSAID or not reaches else STEADY
    if course != HOLD or speed != ship.speed.rank or level != STEADY:
        piloting.fly(table, battle, ship, speed, level, course, False)


def fire_ahead(table: Table, battle: Battle, ship: Ship, member: Member, target: Ship) -> None:
    for mount in ship.front:
        if not member.can(Action.FIRE_FORWARD) or not target.fighting:
            return
        weapons = weapons_to_fire(
            battle, ship, member, mount, bearing(battle, ship, mount, target), target
        )
        if weapons > 0:
            piloting.fire_forward(table, battle, ship, member, mount, weapons, target)
