"""What a hit does to the hull, the modules and what is in them."""

from starkeel.core.battle import SightChanged
from starkeel.core.dice import Table
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.condition import as_damaged, hull_mark, marks_below, rate, review, take_stock
from starkeel.rulesets.guide.events import CrewShort, LostInHangar, MarksPassed, ModuleHit, ShutDown, Spilled, Uncloaked
from starkeel.rulesets.guide.forces import leave, link_defenses, lose_fighter, sees_as_well
from starkeel.rulesets.guide.state import NONE, Battle, Module, Ship


def take_hit(table: Table, battle: Battle, ship: Ship, damage: int) -> None:
    """Each full damage threshold puts a point on a random module, and each hull mark one on the Core."""
    ship.hull = max(0, ship.hull - damage)
    if ship.hull == 0:
        leave(table, battle, ship, True)
        return
    threshold, points = max(1, ship.threshold), ship.rulings.points_a_hit
    while damage >= threshold and points and ship.sound:
        damage, points = damage - threshold, points - 1
        damage_module(table, battle, ship, random_module(table, ship))
    if ship.hull <= hull_mark(ship, ship.marks_left):
        pass_marks(table, battle, ship, ship.modules[0])


def pass_marks(table: Table, battle: Battle, ship: Ship, core: Module) -> None:
    left = marks_below(ship)
    points, ship.marks_left = min(core.sound, ship.marks_left - left), left
    core.sound -= points
    ship.sound -= points
    rate(ship, core)
    if points:
        table.tell(MarksPassed(ship, core, points))
    if ship.brittle and points:
        weaken(table, battle, ship, core)
        spare_core(table, battle, ship)


def random_module(table: Table, ship: Ship) -> Module:
    """One die, with a face for each undamaged level."""
    face, place = table.face(ship.sound), 0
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
    weaken(table, battle, ship, module)
    if ship.brittle and fitting.role == Role.CORE:
        spare_core(table, battle, ship)


def spare_core(table: Table, battle: Battle, ship: Ship) -> None:
    while True:
        place = owed_to_core(ship)
        if place == NONE:
            return
        ship.spares[place].shut_down = True
        table.tell(ShutDown(ship, ship.spares[place]))
        weaken(table, battle, ship, ship.spares[place])


def owed_to_core(ship: Ship) -> int:
    """The place among its spares of a system that a damaged Core must now disable.

    A system that is disabled already, or an unused slot, does instead.
    """
    owed = ship.modules[0].damage if ship.rulings.core_per_point else min(1, ship.modules[0].damage)
    owed, choice = owed - ship.build.unused_slots, NONE
    for place in range(len(ship.spares) if owed > 0 else 0):
        module = ship.spares[place]
        if not module.now.working:
            owed -= 1
        elif choice == NONE or (ship.orders is not None and ship.orders.sacrifice is module):
            choice = place
    return choice if owed > 0 else NONE


def weaken(table: Table, battle: Battle, ship: Ship, module: Module) -> None:
    """Bring the ship and its fleet into line with a module that has just got worse."""
    worked = module.now.working
    rate(ship, module)
    ship.guns -= module.fitting.attacks & (worked != module.now.working)
    if module.cargo or module.passengers:
        spill(table, ship, module)
    if module.fitting.passive or (ship.rulings.dead_core_drifts and module.fitting.role == Role.CORE):
        reassess(table, battle, ship, module)


def reassess(table: Table, battle: Battle, ship: Ship, module: Module) -> None:
    shield, phalanxes, cover = ship.fleet_defense, ship.phalanxes, (ship.stealth, ship.cloak)
    sensors, vs_cloak = ship.sensors, ship.vs_cloak
    if module.fitting.role == Role.MODULE:
        take_stock(ship)
    else:
        crewed = ship.undercrewed, ship.helpless
        review(ship)
        if crewed != (ship.undercrewed, ship.helpless):
            table.tell(CrewShort(ship))
    ship.force.phalanxes += ship.phalanxes - phalanxes
    if shield != ship.fleet_defense:
        link_defenses(battle, ship.team)
    if ship.cloaked and not ship.cloak:
        ship.cloaked = False
        table.tell(Uncloaked(ship))
    if cover != (ship.stealth, ship.cloak) or not sees_as_well(battle, ship.team, sensors, vs_cloak):
        table.tell(SightChanged(battle.round))


def wreck_fighters(table: Table, battle: Battle, ship: Ship, count: int) -> None:
    for fighter in ship.fighters:
        if count and fighter.hull and not fighter.deployed:
            count -= 1
            table.tell(LostInHangar(ship, fighter))
            lose_fighter(table, battle, ship, fighter)


def spill(table: Table, ship: Ship, module: Module) -> None:
    """What no longer fits is lost, and the rest has an even chance."""
    room, passengers, cargo = as_damaged(module), module.passengers, module.cargo
    module.passengers = survivors(table, ship, min(passengers, room.passengers))
    module.cargo = survivors(table, ship, min(cargo, room.cargo))
    table.tell(Spilled(ship, module, passengers - module.passengers, cargo - module.cargo))


def survivors(table: Table, ship: Ship, count: int) -> int:
    if count and ship.rulings.whole_load:
        return count if table.reaches(2, 2) else 0
    return table.roll(count, 2) - count
