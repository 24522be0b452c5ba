"""What a ship can still do, with its damage and its crew."""

from starkeel.kit import NEVER
from starkeel.rulesets.guide.battle.specs import Output
from starkeel.rulesets.guide.battle.state import Module, Ship
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.design.crew import crew_sizes, divide

UNDERCREWED_POINTS = 2


def damaged_output(module: Module) -> Output:
    """What the module would give with a full crew."""
    points = module.fitting.level if module.shut_down else module.damage
    return module.fitting.outputs[points]


def update_output(ship: Ship, module: Module) -> None:
    """Short of crew, a module works as if it had two more points of damage, but still works."""
    module.output = damaged_output(module)
    if ship.undercrewed and module.output.working and module.fitting.role != Role.CORE:
        points = min(module.damage + UNDERCREWED_POINTS, module.fitting.level - 1)
        module.output = module.fitting.outputs[points]


def update_ship(ship: Ship) -> None:
    """Work out all that follows from the crew and the damage. Call this after changing either."""
    ship.blow = ship.size * ship.rulings.ram_per_cent // 100
    ship.sound_levels = sum(module.sound for module in ship.modules)
    update_crew(ship)
    update_figures(ship)


def update_crew(ship: Ship) -> None:
    """Work out how many hands the ship needs, and so how well each module works."""
    build = ship.build
    rulings = ship.rulings

    # An AI stands in for some of the crew
    ai_crew = 0
    ai_saves = 0
    dead_core = False
    for module in ship.modules:
        output = damaged_output(module)
        ai_crew += output.crew
        ai_saves += output.crew_saved
        if module.fitting.role == Role.CORE and module.sound == 0:
            dead_core = True
    ship.min_crew, ship.skeleton_crew = crew_sizes(
        build.crew_needed, ai_crew, ai_saves, build.reflexes, rulings.rounding
    )

    # The ship may be unable to act at all
    abandoned = ship.crew == 0 and ship.min_crew > 0 and ai_saves == 0
    too_few = rulings.needs_skeleton and ship.crew < ship.skeleton_crew
    adrift = dead_core and rulings.dead_core_drifts
    ship.helpless = abandoned or too_few or adrift or build.interdicting

    for module in ship.modules:
        update_output(ship, module)


def update_figures(ship: Ship) -> None:
    """Add up the modules that work without being used, and count the guns."""
    clear_bonuses(ship)
    threshold = ship.build.threshold
    charge_time = NEVER
    best_sensors = 0
    best_stealth = 0
    further_stealth = 0
    for module in ship.passives:
        output = module.output
        threshold += output.threshold
        charge_time = min(charge_time, output.charge)
        best_sensors = max(best_sensors, output.rating)
        if output.stealth:  # the best system counts in full, and the others by half
            further_stealth += divide(min(best_stealth, output.stealth), 2, ship.rulings.rounding)
            best_stealth = max(best_stealth, output.stealth)
        if output.working and module.fitting.rams:
            ship.has_ram = True
        add_bonuses(ship, output)
    ship.threshold = threshold
    ship.charge_time = charge_time

    # Add the empire's traits
    ship.attack_bonus += ship.build.damage_bonus
    ship.defense_bonus += ship.build.defense_bonus
    ship.sensors = max(1, best_sensors + ship.build.analytical)
    ship.stealth = best_stealth + further_stealth + ship.build.insight
    apply_jamming(ship)

    # See what it has to fight with
    ship.guns = 0
    for weapon in ship.weapons:
        if weapon.output.working:
            ship.guns += 1


def clear_bonuses(ship: Ship) -> None:
    ship.vs_cloak = ship.attack_bonus = ship.defense_bonus = ship.damage_d6 = ship.defense_d6 = 0
    ship.fleet_defense = ship.phalanx = ship.phalanxes = ship.hangar_room = ship.ram = 0
    ship.cloak = ship.decoy_chance = ship.repair = 0
    ship.double_attack = ship.has_ram = False


def add_bonuses(ship: Ship, output: Output) -> None:
    """Add what one module gives to what the ship has from its others."""
    # These add up, or only the best counts, as the rulings say
    adds = ship.rulings.modules_add_up
    ship.vs_cloak = stack(ship.vs_cloak, output.vs_cloak, adds)
    ship.attack_bonus = stack(ship.attack_bonus, output.attack_bonus, adds)
    ship.defense_bonus = stack(ship.defense_bonus, output.defense_bonus, adds)
    ship.ram = stack(ship.ram, output.ram, adds)
    ship.repair = stack(ship.repair, output.repair_hull, adds)
    shields_add = ship.rulings.shields_add_up
    ship.fleet_defense = stack(ship.fleet_defense, output.fleet_defense, shields_add)

    # Of these, only the best counts
    ship.damage_d6 = max(ship.damage_d6, output.damage_d6)
    ship.defense_d6 = max(ship.defense_d6, output.defense_d6)
    ship.phalanx = max(ship.phalanx, output.phalanx)
    ship.cloak = max(ship.cloak, output.cloak)
    ship.decoy_chance = max(ship.decoy_chance, output.decoy)
    if output.double_attack:
        ship.double_attack = True

    # These always add up
    ship.hangar_room += output.fighters
    if output.phalanx > 0:
        ship.phalanxes += 1


def apply_jamming(ship: Ship) -> None:
    ship.sensor_rating = max(1, ship.sensors - ship.force.jammed)


def stack(one: int, other: int, adds: bool) -> int:
    return one + other if adds else max(one, other)


def hull_mark(ship: Ship, quarters: int) -> int:
    return ship.full_hull * quarters // 4


def marks_below(ship: Ship) -> int:
    """Count the hull marks, at 1/4, 1/2 and 3/4, that the ship is still above."""
    above_quarter = ship.hull > hull_mark(ship, 1)
    above_half = ship.hull > hull_mark(ship, 2)
    above_three_quarters = ship.hull > hull_mark(ship, 3)
    return above_quarter + above_half + above_three_quarters


def module_total(ship: Ship, figure: str) -> int:
    """The sum of one field of Output over the modules, such as "cargo" or "repair_levels"."""
    return sum(getattr(module.output, figure) for module in ship.modules)


def module_best(ship: Ship, figure: str) -> int:
    """The highest of one field of Output among the modules, such as "speed" or "scan_range"."""
    return max((getattr(module.output, figure) for module in ship.modules), default=0)


def crew_room(ship: Ship) -> int:
    """The most crew that it holds. An AI takes the room of those that it saves."""
    room = max(1, ship.build.crew_room + module_total(ship, "crew_room"))
    return max(0, room - module_total(ship, "crew_saved"))


def range_years(ship: Ship) -> int:
    return ship.build.years + module_total(ship, "years")


def aboard(ship: Ship, load: str) -> int:
    """How much "cargo", or how many "passengers", it carries."""
    return sum(getattr(module, load) for module in ship.modules)
