"""What a hit does to the hull, the modules and what is in them."""

from starkeel.kit import LooksChanged, SightChanged, Status, Table
from starkeel.rulesets.guide.battle.condition import (
    damaged_output,
    hull_mark,
    marks_below,
    update_crew,
    update_figures,
    update_output,
)
from starkeel.rulesets.guide.battle.events import (
    CrewShort,
    LostInHangar,
    MarksPassed,
    ModuleHit,
    ShutDown,
    Spilled,
    Uncloaked,
)
from starkeel.rulesets.guide.battle.forces import (
    count_fleet_defenses,
    leave_battle,
    lose_fighter,
    team_sees_as_well,
    update_best_sensors,
)
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship
from starkeel.rulesets.guide.catalog import Role


def take_hit(table: Table, battle: Battle, ship: Ship, damage: int) -> None:
    # Damage comes off the hull
    ship.hull = max(0, ship.hull - damage)
    if ship.hull == 0:
        leave_battle(table, battle, ship, Status.DESTROYED)
        return

    # Each full damage threshold puts a point on a random module
    threshold = max(1, ship.threshold)
    points = 0
    while damage >= threshold and points < ship.rulings.points_a_hit and ship.sound_levels:
        damage -= threshold
        points += 1
        damage_module(table, battle, ship, random_module(table, ship))

    # Each hull mark that is passed puts a point on the Core
    if ship.hull <= hull_mark(ship, ship.marks_left):
        pass_hull_marks(table, ship)

    if ship.figures_stale:
        update_after_hit(table, battle, ship)


def random_module(table: Table, ship: Ship) -> Module:
    """Roll one die, with a face for each undamaged level."""
    face = table.face(ship.sound_levels)
    for module in ship.modules:
        face -= module.sound
        if face <= 0:
            return module
    return ship.modules[0]


def damage_module(table: Table, battle: Battle, ship: Ship, module: Module) -> None:
    module.sound -= 1
    ship.sound_levels -= 1
    table.tell(ModuleHit(ship, module))
    if module.fitting.fighters_lost:
        wreck_fighters(table, battle, ship, module.fitting.fighters_lost)
    weaken(table, ship, module)
    if module.fitting.role == Role.CORE:
        shut_down_for_core(table, ship)


def pass_hull_marks(table: Table, ship: Ship) -> None:
    core = ship.modules[0]
    marks_left = marks_below(ship)
    points = min(core.sound, ship.marks_left - marks_left)
    ship.marks_left = marks_left
    if points:
        core.sound -= points
        ship.sound_levels -= points
        table.tell(MarksPassed(ship, core, points))
        weaken(table, ship, core)
        shut_down_for_core(table, ship)


def shut_down_for_core(table: Table, ship: Ship) -> None:
    """Disable as many systems as the damage to the Core calls for."""
    system = owed_to_core(ship)
    while system is not None:
        system.shut_down = True
        table.tell(ShutDown(ship, system))
        weaken(table, ship, system)
        system = owed_to_core(ship)


def owed_to_core(ship: Ship) -> Module | None:
    """The next system that a damaged Core must disable, if any.

    An unused slot does instead, and so does a system that is disabled already.
    """
    core = ship.modules[0]
    owed = core.damage if ship.rulings.core_per_point else min(1, core.damage)
    owed -= ship.build.unused_slots
    if owed <= 0:
        return None
    choice = None
    for module in ship.spares:
        if not module.output.working:
            owed -= 1
        elif choice is None or (ship.orders is not None and ship.orders.sacrifice is module):
            choice = module
    return choice if owed > 0 else None


def weaken(table: Table, ship: Ship, module: Module) -> None:
    """A module has just got worse. The ship's figures change only when the hit is over."""
    before = module.output
    update_output(ship, module)
    if before.figures_id != module.output.figures_id:
        ship.figures_stale = True
    if module.cargo or module.passengers:
        spill(table, ship, module)

    # A damaged AI needs more hands, and a dead Core may leave the ship adrift
    role = module.fitting.role
    if role == Role.AI or (ship.rulings.dead_core_drifts and role == Role.CORE):
        was_undercrewed = ship.undercrewed
        was_helpless = ship.helpless
        update_crew(ship)
        ship.figures_stale = True
        if ship.undercrewed != was_undercrewed or ship.helpless != was_helpless:
            table.tell(CrewShort(ship))


def update_after_hit(table: Table, battle: Battle, ship: Ship) -> None:
    """Bring the ship and its fleet into line with its modules."""
    old_fleet_defense = ship.fleet_defense
    old_phalanxes = ship.phalanxes
    old_stealth = ship.stealth
    old_cloak = ship.cloak
    old_sensors = ship.sensors
    old_vs_cloak = ship.vs_cloak
    update_figures(ship)
    ship.figures_stale = False

    # What it gives its fleet
    ship.force.phalanxes += ship.phalanxes - old_phalanxes
    if ship.fleet_defense != old_fleet_defense:
        count_fleet_defenses(battle, ship.team)

    # What it sees, and how it is seen
    if ship.sensors != old_sensors:
        update_best_sensors(battle, ship, old_sensors)
    if ship.cloaked and not ship.cloak:
        ship.cloaked = False
        table.tell(Uncloaked(ship))
    if not team_sees_as_well(battle, ship, old_sensors, old_vs_cloak):
        table.tell(SightChanged(battle.round))
    elif ship.stealth != old_stealth or ship.cloak != old_cloak:
        table.tell(LooksChanged(ship))


def wreck_fighters(table: Table, battle: Battle, ship: Ship, count: int) -> None:
    """Damage to a hangar destroys this many of the fighters aboard."""
    for fighter in ship.fighters:
        if count and fighter.hull and not fighter.deployed:
            count -= 1
            table.tell(LostInHangar(ship, fighter))
            lose_fighter(table, battle, ship, fighter)


def spill(table: Table, ship: Ship, module: Module) -> None:
    """What no longer fits a damaged hold is lost, and the rest has an even chance."""
    room = damaged_output(module)
    passengers = module.passengers
    cargo = module.cargo
    module.passengers = survivors(table, ship, min(passengers, room.passengers))
    module.cargo = survivors(table, ship, min(cargo, room.cargo))
    table.tell(Spilled(ship, module, passengers - module.passengers, cargo - module.cargo))


def survivors(table: Table, ship: Ship, count: int) -> int:
    """Roll a d2 for each unit, or one for the whole load. On a 2 it survives."""
    if count and ship.rulings.whole_load:
        return count if table.reaches(2, 2) else 0
    return table.roll(count, 2) - count
