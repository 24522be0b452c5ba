"""What a hit does to the hull, the modules and what is in them."""

from starkeel.kit import LooksChanged, SightChanged, Table
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.condition import (
    as_damaged,
    hull_mark,
    marks_below,
    post_crew,
    rate,
    take_stock,
)
from starkeel.rulesets.guide.events import (
    CrewShort,
    LostInHangar,
    MarksPassed,
    ModuleHit,
    ShutDown,
    Spilled,
    Uncloaked,
)
from starkeel.rulesets.guide.forces import leave, link_defenses, lose_fighter, sees_as_well
from starkeel.rulesets.guide.state import Battle, Module, Ship


def take_hit(table: Table, battle: Battle, ship: Ship, damage: int) -> None:
    """Each full damage threshold puts a point on a random module, and each hull mark one on the
    Core.
    """
    ship.hull = max(0, ship.hull - damage)
    if ship.hull == 0:
        leave(table, battle, ship, True)
        return
    threshold = max(1, ship.threshold)
    points = ship.rulings.points_a_hit
    while damage >= threshold and points and ship.sound:
        damage = damage - threshold
        points = points - 1
        damage_module(table, battle, ship, random_module(table, ship))
    if ship.hull <= hull_mark(ship, ship.marks_left):
        pass_marks(table, ship, ship.modules[0])
    if ship.shaken:
        reassess(table, battle, ship)


def pass_marks(table: Table, ship: Ship, core: Module) -> None:
    left = marks_below(ship)
    points = min(core.sound, ship.marks_left - left)
    ship.marks_left = left
    core.sound -= points
    ship.sound -= points
    if points:
        table.tell(MarksPassed(ship, core, points))
    if ship.brittle and points:
        weaken(table, ship, core)
        spare_core(table, ship)
    else:
        rate(ship, core)


def random_module(table: Table, ship: Ship) -> Module:
    """One die, with a face for each undamaged level."""
    face = table.face(ship.sound)
    place = 0
    for module in ship.modules:
        face -= module.sound
        place += face > 0
    return ship.modules[place]


def damage_module(table: Table, battle: Battle, ship: Ship, module: Module) -> None:
    module.sound -= 1
    ship.sound -= 1
    table.tell(ModuleHit(ship, module))
    fitting = module.fitting
    if fitting.fighters_lost:
        wreck_fighters(table, battle, ship, fitting.fighters_lost)
    weaken(table, ship, module)
    if ship.brittle and fitting.role == Role.CORE:
        spare_core(table, ship)


def spare_core(table: Table, ship: Ship) -> None:
    system = owed_to_core(ship)
    while system is not None:
        system.shut_down = True
        table.tell(ShutDown(ship, system))
        weaken(table, ship, system)
        system = owed_to_core(ship)


def owed_to_core(ship: Ship) -> Module | None:
    """A system that a damaged Core must now disable. One that is disabled already, or an unused
    slot, does instead.
    """
    core = ship.modules[0]
    choice = None
    owed = (
        core.damage if ship.rulings.core_per_point else min(1, core.damage)
    ) - ship.build.unused_slots
    for module in ship.spares:
        if not module.now.working:
            owed -= 1
        elif choice is None or (ship.orders is not None and ship.orders.sacrifice is module):
            choice = module
    return choice if owed > 0 else None


def weaken(table: Table, ship: Ship, module: Module) -> None:
    """Rate a module that has just got worse. What follows for the ship's figures waits for the end
    of the hit.
    """
    before = module.now
    role = module.fitting.role
    rate(ship, module)
    ship.shaken |= before.stock != module.now.stock
    if module.cargo or module.passengers:
        spill(table, ship, module)
    if role == Role.AI or (ship.rulings.dead_core_drifts and role == Role.CORE):
        crewed = ship.undercrewed, ship.helpless
        post_crew(ship)
        ship.shaken = True
        if crewed != (ship.undercrewed, ship.helpless):
            table.tell(CrewShort(ship))


def reassess(table: Table, battle: Battle, ship: Ship) -> None:
    """Bring the ship and its fleet into line with its modules."""
    shield = ship.fleet_defense
    phalanxes = ship.phalanxes
    cover = (ship.stealth, ship.cloak)
    sensors = ship.sensors
    vs_cloak = ship.vs_cloak
    take_stock(ship)
    ship.shaken = False
    ship.force.phalanxes += ship.phalanxes - phalanxes
    if shield != ship.fleet_defense:
        link_defenses(battle, ship.team)
    if ship.cloaked and not ship.cloak:
        ship.cloaked = False
        table.tell(Uncloaked(ship))
    if not sees_as_well(battle, ship, sensors, vs_cloak):
        table.tell(SightChanged(battle.round))
    elif cover != (ship.stealth, ship.cloak):
        table.tell(LooksChanged(ship))


def wreck_fighters(table: Table, battle: Battle, ship: Ship, count: int) -> None:
    for fighter in ship.fighters:
        if count and fighter.hull and not fighter.deployed:
            count -= 1
            table.tell(LostInHangar(ship, fighter))
            lose_fighter(table, battle, ship, fighter)


def spill(table: Table, ship: Ship, module: Module) -> None:
    """What no longer fits is lost, and the rest has an even chance."""
    room = as_damaged(module)
    passengers = module.passengers
    cargo = module.cargo
    module.passengers = survivors(table, ship, min(passengers, room.passengers))
    module.cargo = survivors(table, ship, min(cargo, room.cargo))
    table.tell(Spilled(ship, module, passengers - module.passengers, cargo - module.cargo))


def survivors(table: Table, ship: Ship, count: int) -> int:
    if count and ship.rulings.whole_load:
        return count if table.reaches(2, 2) else 0
    return table.roll(count, 2) - count
