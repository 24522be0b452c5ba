"""One attack: whether a weapon bears, the roll to hit, and damage."""

from starkeel.kit import LooksChanged, Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import (
    Acted,
    Attacked,
    AttackTerms,
    CheckDue,
    Damage,
    DiceDue,
)
from starkeel.rulesets.starships.battle.figures import Band
from starkeel.rulesets.starships.battle.rules.damage import (
    resolve_hull_damage,
    show_hit,
    take_damage,
)
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import POINT_DEFENSE_GAP, Skill, System


def band_between(battle: Battle, ship: Ship, target: Ship) -> Band:
    bands = target.build.bands if battle.rulings.range_by_target else ship.build.bands
    return bands[ship.range_to(target)]


def defense_of(battle: Battle, ship: Ship) -> int:
    return (
        battle.rulings.base_defense
        + ship.build.size_modifier
        + ship.speed.defense
        + ship.evasion.dodge
        + battle.in_force(battle.effects.defensive_scan, ship.defensive_scan_until)
        + ship.cloak
    )


def is_ready(battle: Battle, mount: Mount) -> bool:
    """Is it loaded, and yet to fire in this round?"""
    return mount.loaded > 0 and mount.fired != battle.round


def weapons_bearing(battle: Battle, ship: Ship, mount: Mount, target: Ship) -> int:
    """How many of the mount's weapons can fire at the target now."""
    band = band_between(battle, ship, target)
    if mount.fired == battle.round or not band.fires or target.is_under_cover:
        return 0

    # Front weapons cannot fire while it runs, or at a rival without a shot.
    if mount.weapon.front and (ship.running or (ship.rival is target and not ship.has_shot)):
        return 0

    # Only point defense can hit a far smaller strafer, or fire freely where fire is limited.
    if mount.weapon.point_defense:
        return mount.loaded
    if ship.size - target.size >= POINT_DEFENSE_GAP and target.strafed is not None:
        return 0
    if band.limited:
        return min(mount.loaded, ship.build.limited_weapons - ship.limited_shots)
    return mount.loaded


def scan_bonus(battle: Battle, ship: Ship, target: Ship, for_damage: bool) -> int:
    if ship.scanned is target and ship.scan_for_damage == for_damage:
        return battle.in_force(battle.effects.scan_target, ship.scan_until)
    return 0


def coordination_bonus(battle: Battle, ship: Ship, target: Ship) -> int:
    """The bonus from a friend's signals, and from firing at the target of its wing's leader."""
    if ship.jammed_until >= battle.round:
        return 0
    bonus = battle.in_force(battle.effects.coordinate_ships, ship.guided_until)
    if ship.is_wingman and battle.leader_of(ship).foe is target:
        bonus += battle.effects.keep_formation
    return bonus


def attack_terms(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, weapons: int, target: Ship
) -> AttackTerms:
    weapon = mount.weapon
    return AttackTerms(
        gunner=member.skills[Skill.GUNNERY],
        aid=member.aid,
        fire_control=weapon.fire_control,
        size=ship.build.size_modifier,
        range=band_between(battle, ship, target).modifier,
        maneuverability=ship.build.maneuverability,
        control=ship.speed.control,
        linked=-battle.effects.linked_attack * (weapons - 1),
        evasion=ship.evasion.attack,
        weapons=ship.system_modifiers[System.WEAPONS],
        scan=scan_bonus(battle, ship, target, False),
        coordination=coordination_bonus(battle, ship, target),
        pursuit=ship.pursuit_bonus if weapon.front and ship.rival is target else 0,
        strafing=battle.effects.strafe if ship.inside_shields else 0,
        surprise=battle.rulings.surprise if mount.concealed else 0,
    )


def die_needed(defense: int, bonus: int) -> int:
    """The least die that hits. A natural 20 always does, and a natural 1 never."""
    return max(2, min(20, defense - bonus))


def roll_damage(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    mount: Mount,
    weapons: int,
    target: Ship,
) -> int:
    """Fire-linked weapons hit as one."""
    dice = mount.weapon.damage
    table.announce(DiceDue(ship, member, Action.ATTACK, dice.count * weapons, dice.sides))
    rolled = table.roll(dice.count * weapons, dice.sides) + dice.plus * weapons
    return max(0, rolled) * mount.weapon.multiplier + scan_bonus(battle, ship, target, True)


def deflection(battle: Battle, ship: Ship, target: Ship) -> int:
    """What the target's shields take off a hit, if they are angled at this ship."""
    if target.angled is ship and target.shields > 0 and not ship.inside_shields:
        return battle.in_force(battle.effects.angle_shields, target.angle_until)
    return 0


def shoot(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    mount: Mount,
    weapons: int,
    target: Ship,
    terms: AttackTerms,
) -> Damage:
    """Roll to hit and for damage. A miss rolls none."""
    defense = defense_of(battle, target)
    bonus = sum(terms)

    # In a coordinated attack, a gunner takes the commander's roll if it would hit.
    called = False
    if ship.coordinated_target is target:
        commander_bonus = bonus - terms.gunner + ship.commander_skill
        called = ship.commander_die >= die_needed(defense, commander_bonus)
    if called and not ship.shown.was_commanded:
        ship.shown.was_commanded = True
        ship.shown.has_changed = True
    hit = called
    situation = 0
    if not called:
        situation = table.announce(CheckDue(ship, member, Action.ATTACK, target, bonus, defense))
        hit = table.reaches(20, die_needed(defense, bonus + situation))

    damage = Damage(0, 0, 0, 0)
    if hit:
        rolled = roll_damage(table, battle, ship, member, mount, weapons, target)
        damage = take_damage(target, rolled, deflection(battle, ship, target), ship.inside_shields)
    table.tell(
        Attacked(
            ship, member, mount, weapons, target, terms, defense, called, hit, damage, situation
        )
    )
    return damage


def uncloak(table: Table, ship: Ship) -> None:
    if ship.cloak:
        ship.cloak = 0
        table.tell(LooksChanged(ship))


def show_attack(battle: Battle, ship: Ship, target: Ship) -> None:
    ship.shown.has_attacked = True
    ship.shown.last_target = target
    target.shown.last_attacker = ship
    target.shown.attacked_in = battle.round


def discharge(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, mount: Mount, weapons: int
) -> None:
    """Any attack uses up aid and ammunition, and gives away what was hidden."""
    battle.attacks += 1
    member.aid = 0
    if mount.fired == 0 or mount.weapon.reloads:
        ship.shown.has_changed = True
    mount.fired = battle.round
    if member is ship.pilot:
        ship.pilot_fired = battle.round
    if mount.weapon.reloads:
        mount.loaded -= weapons
    mount.concealed = False
    uncloak(table, ship)


def attack(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    mount: Mount,
    weapons: int,
    target: Ship,
) -> None:
    terms = attack_terms(battle, ship, member, mount, weapons, target)
    if band_between(battle, ship, target).limited and not mount.weapon.point_defense:
        ship.limited_shots += weapons
    discharge(table, battle, ship, member, mount, weapons)
    show_attack(battle, ship, target)
    damage = shoot(table, battle, ship, member, mount, weapons, target, terms)
    if damage.rolled > 0:
        shields_held = target.shown.shields_held
        show_hit(battle, target, damage)
        if ship.inside_shields:
            target.shown.shields_held = shields_held  # this hit says nothing of them
    resolve_hull_damage(table, battle, target, damage.hull, mount.weapon.ion)


def needs_reloading(mount: Mount) -> bool:
    return mount.spare > 0 and mount.loaded < mount.weapon.linked


def reload(table: Table, battle: Battle, ship: Ship, member: CrewMember, mount: Mount) -> None:
    battle.spend_time(member, Action.RELOAD)
    mount.loaded += 1
    mount.spare -= 1
    table.tell(Acted(ship, member, Action.RELOAD, ship, mount.spare))


def can_get_through(ship: Ship, enemy: Ship, armor: int) -> bool:
    """Has it a weapon that could get through this much armor on the enemy, or orders to ram?"""
    for mount in ship.mounts:
        weapon = mount.weapon
        max_damage = weapon.max_damage * min(weapon.linked, mount.loaded + mount.spare)
        reaches = not enemy.is_under_cover or (weapon.front and ship.can_move)
        if reaches and max_damage > armor:
            return True
    return ship.standing_orders.rams and ship.can_move and not enemy.is_on_ground
