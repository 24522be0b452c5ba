"""One attack: whether a weapon bears, to hit, and damage."""

from starkeel.kit import LooksChanged, Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import Skill, System
from starkeel.rulesets.starships.damage import strike, suffer
from starkeel.rulesets.starships.events import Acted, Attacked, AttackTerms, Blow
from starkeel.rulesets.starships.figures import Band, Ground
from starkeel.rulesets.starships.state import Battle, Member, Mount, Ship

POINT_DEFENSE_GAP = 5  # sizes


def band_for(battle: Battle, ship: Ship, target: Ship) -> Band:
    bands = target.build.bands if battle.rulings.range_by_target else ship.build.bands
    return bands[ship.ranges[target.number]]


def defense_of(battle: Battle, ship: Ship) -> int:
    scans = battle.in_force(battle.effects.defensive_scan, ship.guarded_until) + ship.cloak
    return (
        battle.rulings.base_defense
        + ship.build.size_modifier
        + ship.speed.defense
        + ship.evasion.dodge
        + scans
    )


def bearing(battle: Battle, ship: Ship, mount: Mount, target: Ship) -> int:
    """How many of the mount's weapons can fire at the target now."""
    weapon = mount.weapon
    band = band_for(battle, ship, target)
    if mount.fired == battle.round or not band.fires or target.build.ground == Ground.COVERED:
        return 0
    if weapon.front and (ship.running or (ship.rival is target and not ship.has_shot)):
        return 0
    if weapon.point_defense:
        return mount.loaded
    if ship.size - target.size >= POINT_DEFENSE_GAP and target.strafed is not None:
        return 0
    return (
        min(mount.loaded, ship.build.limited_weapons - ship.limited_shots)
        if band.limited
        else mount.loaded
    )


def scan_bonus(battle: Battle, ship: Ship, target: Ship, for_damage: bool) -> int:
    if ship.scanned is target and ship.scan_for_damage == for_damage:
        return battle.in_force(battle.effects.scan_target, ship.scan_until)
    return 0


def coordination(battle: Battle, ship: Ship, target: Ship) -> int:
    """From a friend's signals, and from firing at the target of its wing's leader."""
    if ship.jammed_until >= battle.round:
        return 0
    bonus = battle.in_force(battle.effects.coordinate_ships, ship.guided_until)
    if ship.is_wingman and battle.ships[ship.flight].foe is target:
        bonus += battle.effects.keep_formation
    return bonus


def attack_terms(
    battle: Battle, ship: Ship, member: Member, mount: Mount, weapons: int, target: Ship
) -> AttackTerms:
    weapon = mount.weapon
    return AttackTerms(
        member.skills[Skill.GUNNERY],
        member.aid,
        weapon.fire_control,
        ship.build.size_modifier,
        band_for(battle, ship, target).modifier,
        ship.build.maneuverability,
        ship.speed.control,
        -battle.effects.linked_attack * (weapons - 1),
        ship.evasion.attack,
        ship.trim[System.WEAPONS],
        scan_bonus(battle, ship, target, False),
        coordination(battle, ship, target),
        ship.edge if weapon.front and ship.rival is target else 0,
        battle.effects.strafe if ship.inside_shields else 0,
        battle.rulings.surprise if mount.concealed else 0,
    )


def needed(defense: int, bonus: int) -> int:
    """The least die that hits. A natural 20 always does, and a natural 1 never."""
    return max(2, min(20, defense - bonus))


def roll_damage(
    table: Table, battle: Battle, ship: Ship, mount: Mount, weapons: int, target: Ship
) -> int:
    """Fire-linked weapons hit as one."""
    dice = mount.weapon.damage
    rolled = table.roll(dice.count * weapons, dice.sides) + dice.plus * weapons
    return max(0, rolled) * mount.weapon.multiplier + scan_bonus(battle, ship, target, True)


def shoot(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: Member,
    mount: Mount,
    weapons: int,
    target: Ship,
    terms: AttackTerms,
) -> int:
    """Return the damage that reaches the hull. A gunner takes the commander's roll if it would
    hit.
    """
    defense = defense_of(battle, target)
    bonus = sum(terms)
    blow = Blow(0, 0, 0, 0)
    called = ship.called is target and ship.called_die >= needed(
        defense, bonus - terms.gunner + ship.called_skill
    )
    hit = called or table.reaches(20, needed(defense, bonus))
    if hit:
        inside = ship.inside_shields
        angled = target.angled is ship and target.shields > 0 and not inside
        deflected = (
            battle.in_force(battle.effects.angle_shields, target.angle_until) if angled else 0
        )
        blow = strike(
            target, roll_damage(table, battle, ship, mount, weapons, target), deflected, inside
        )
    table.tell(Attacked(ship, member, mount, weapons, target, terms, defense, called, hit, blow))
    return blow.hull


def uncloak(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.cloak:
        ship.cloak = 0
        table.tell(LooksChanged(ship))


def discharge(
    table: Table, battle: Battle, ship: Ship, member: Member, mount: Mount, weapons: int
) -> None:
    """What any attack uses up or gives away."""
    battle.attacks += 1
    member.aid = 0
    mount.fired = battle.round
    mount.concealed = False
    if member is ship.pilot:
        ship.pilot_fired = battle.round
    if mount.weapon.reloads:
        mount.loaded -= weapons
    uncloak(table, battle, ship)


def attack(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: Member,
    mount: Mount,
    weapons: int,
    target: Ship,
) -> None:
    terms = attack_terms(battle, ship, member, mount, weapons, target)
    if band_for(battle, ship, target).limited and not mount.weapon.point_defense:
        ship.limited_shots += weapons
    discharge(table, battle, ship, member, mount, weapons)
    lost = shoot(table, battle, ship, member, mount, weapons, target, terms)
    suffer(table, battle, target, lost, mount.weapon.ion)


def needs_reloading(mount: Mount) -> bool:
    return mount.spare > 0 and mount.loaded < mount.weapon.linked


def reload(table: Table, battle: Battle, ship: Ship, member: Member, mount: Mount) -> None:
    member.spend(battle.task(Action.RELOAD))
    mount.loaded += 1
    mount.spare -= 1
    table.tell(Acted(ship, member, Action.RELOAD, ship, mount.spare))
