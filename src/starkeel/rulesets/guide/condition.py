"""What a ship can still do, with its damage and its crew. What a battle needs of this compiles."""

from starkeel.kit import NEVER
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.crew import complement, divided
from starkeel.rulesets.guide.specs import Output, Ramming
from starkeel.rulesets.guide.state import Module, Ship

UNDERCREWED_POINTS = 2


def as_damaged(module: Module) -> Output:
    """What it would give with a full crew."""
    return module.fitting.outputs[module.fitting.level if module.shut_down else module.damage]


def rate(ship: Ship, module: Module) -> None:
    """Short of crew, a module works as if it had two more points of damage, though never as if
    disabled.
    """
    module.now = as_damaged(module)
    if ship.undercrewed and module.now.working and module.fitting.role != Role.CORE:
        module.now = module.fitting.outputs[
            min(module.damage + UNDERCREWED_POINTS, module.fitting.level - 1)
        ]


def review(ship: Ship) -> None:
    """Work out everything that follows from the crew and the damage. Call it after changing
    either.
    """
    ship.blow = ship.size * ship.rulings.ram_per_cent // 100
    post_crew(ship)
    take_stock(ship)


def post_crew(ship: Ship) -> None:
    """Work out how many hands the ship needs, and so how well each module works."""
    build = ship.build
    rulings = ship.rulings
    ai_crew = 0
    ai_saves = 0
    dead_core = False
    ship.sound = 0
    ship.brittle = build.unused_slots == 0 or rulings.core_per_point or rulings.dead_core_drifts
    for module in ship.modules:
        given = as_damaged(module)
        ship.sound += module.sound
        ai_crew += given.crew
        ai_saves += given.crew_saved
        ship.has_flak |= module.fitting.anti_fighter
        if module.fitting.role == Role.CORE:
            dead_core |= module.sound == 0
            ship.brittle |= (
                module.fitting.passive
                or module.fitting.attacks
                or module.cargo + module.passengers > 0
            )
    ship.min_crew, ship.skeleton_crew = complement(
        build.crew_needed, ai_crew, ai_saves, build.reflexes, rulings.rounding
    )
    abandoned = ship.crew == 0 and ship.min_crew > 0 and ai_saves == 0
    too_few = rulings.needs_skeleton and ship.crew < ship.skeleton_crew
    ship.helpless = (
        abandoned or too_few or build.interdicting or (dead_core and rulings.dead_core_drifts)
    )
    for module in ship.modules:
        rate(ship, module)


def take_stock(ship: Ship) -> None:
    """Count the guns, and add up the modules that work without being used."""
    build = ship.build
    threshold = build.threshold
    charge_time = NEVER
    sensors = 0
    stealth = 0
    halves = 0
    ship.vs_cloak = ship.attack_bonus = ship.defense_bonus = ship.damage_d6 = ship.defense_d6 = 0
    ship.fleet_defense = ship.phalanx = ship.phalanxes = ship.hangar_room = ship.ram = 0
    ship.cloak = ship.decoy_chance = ship.repair = 0
    ship.double_attack = ship.has_ram = False
    for module in ship.passives:
        now = module.now
        charge_time = min(charge_time, now.charge)
        sensors = max(sensors, now.rating)
        if now.stealth:
            halves += divided(min(stealth, now.stealth), 2, ship.rulings.rounding)
            stealth = max(stealth, now.stealth)
        threshold += now.threshold
        if now.aids:
            add_aids(ship, now)
        ship.has_ram |= now.working & module.fitting.rams
    ship.guns = 0
    for weapon in ship.weapons:
        ship.guns += weapon.now.working
    ship.threshold = threshold
    ship.charge_time = charge_time
    ship.attack_bonus += build.damage_bonus
    ship.defense_bonus += build.defense_bonus
    ship.sensors = max(1, sensors + build.analytical)
    ship.stealth = stealth + halves + build.insight
    ship.versatile = ship.has_ram or build.ramming == Ramming.ALWAYS
    ship.versatile |= ship.hangar_room + ship.cloak + ship.decoy_chance > 0
    suffer_jamming(ship)


def add_aids(ship: Ship, now: Output) -> None:
    adds = ship.rulings.modules_add_up
    ship.vs_cloak = joined(ship.vs_cloak, now.vs_cloak, adds)
    ship.attack_bonus = joined(ship.attack_bonus, now.attack_bonus, adds)
    ship.defense_bonus = joined(ship.defense_bonus, now.defense_bonus, adds)
    ship.ram = joined(ship.ram, now.ram, adds)
    ship.repair = joined(ship.repair, now.repair_hull, adds)
    ship.fleet_defense = joined(ship.fleet_defense, now.fleet_defense, ship.rulings.shields_add_up)
    ship.damage_d6 = max(ship.damage_d6, now.damage_d6)
    ship.defense_d6 = max(ship.defense_d6, now.defense_d6)
    ship.phalanx = max(ship.phalanx, now.phalanx)
    ship.cloak = max(ship.cloak, now.cloak)
    ship.decoy_chance = max(ship.decoy_chance, now.decoy)
    ship.phalanxes += now.phalanx > 0
    ship.hangar_room += now.fighters
    ship.double_attack |= now.double_attack


def suffer_jamming(ship: Ship) -> None:
    ship.sensor_rating = max(1, ship.sensors - ship.force.jammed)


def joined(one: int, other: int, adds: bool) -> int:
    return one + other if adds else max(one, other)


def hull_mark(ship: Ship, quarters: int) -> int:
    return ship.full_hull * quarters // 4


def marks_below(ship: Ship) -> int:
    """The hull marks that it is still above."""
    return (
        (ship.hull > hull_mark(ship, 1))
        + (ship.hull > hull_mark(ship, 2))
        + (ship.hull > hull_mark(ship, 3))
    )


def total(ship: Ship, figure: str) -> int:
    """The sum of one field of Output over the modules, such as "cargo" or "repair_levels"."""
    return sum(getattr(module.now, figure) for module in ship.modules)


def best(ship: Ship, figure: str) -> int:
    """The highest of one field of Output among the modules, such as "speed" or "scan_range"."""
    return max((getattr(module.now, figure) for module in ship.modules), default=0)


def crew_room(ship: Ship) -> int:
    return max(
        0, max(1, ship.build.crew_room + total(ship, "crew_room")) - total(ship, "crew_saved")
    )


def range_years(ship: Ship) -> int:
    return ship.build.years + total(ship, "years")


def aboard(ship: Ship, load: str) -> int:
    """How much "cargo", or how many "passengers", it carries."""
    return sum(getattr(module, load) for module in ship.modules)
