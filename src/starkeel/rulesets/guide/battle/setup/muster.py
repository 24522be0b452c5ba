"""From designs to the ships of a battle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.kit import (
    NEVER,
    Answer,
    Berth,
    Design,
    Identity,
    Rules,
    column_total,
    count_copies,
    enum_member,
    memoized,
)
from starkeel.rulesets.guide.battle.condition import range_years
from starkeel.rulesets.guide.battle.forces import count_forces
from starkeel.rulesets.guide.battle.sensors import SEES_SIZE
from starkeel.rulesets.guide.battle.setup.modules import craft, fittings
from starkeel.rulesets.guide.battle.setup.placement import place
from starkeel.rulesets.guide.battle.setup.rulings import rulings_of
from starkeel.rulesets.guide.battle.setup.standing_orders import (
    chosen_weapons,
    cloak_hull,
    escape_hull,
    spares,
)
from starkeel.rulesets.guide.battle.specs import Build, Engage, Fitting, Ramming, Rulings
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Force, Module, Ship
from starkeel.rulesets.guide.catalog import SLOTS, Role
from starkeel.rulesets.guide.design.parts import fitted_parts, in_role
from starkeel.rulesets.guide.design.stats import (
    crew_needed,
    distinct_sims,
    sum_terms,
    traits,
    working_modules,
)


@memoized
def pieces(design: Design) -> int:
    """Count the modules and fighters that a battle has to keep track of."""
    return count_copies(line for line in fitted_parts(design) if line.part.role != Role.SIM)


class Outfit(NamedTuple):
    """What all the ships of one design share."""

    fittings: list[Fitting]
    rulings: Rulings
    figures: dict[str, Any]  # the fields of a Build that no order changes


@memoized
def outfit_of(design: Design) -> Outfit:
    parts = fitted_parts(design)
    stats = design.evaluation.stats
    scores = design["empire"]["traits"]
    slot_stats = [stats[f"{slot}_slots"] for slot in SLOTS]
    lines = [line for line in parts if line.part.is_module]
    threshold_from_modules = column_total(working_modules(design, parts), "threshold")
    endurance = sum_terms(traits(design, "hardiness", "philosophical"))
    figures = {
        "species": design["empire"]["species"],
        "sims": tuple(line.name for line in distinct_sims(parts)),
        "reflexes": scores["reflexes"],
        "analytical": scores["analytical"],
        "insight": scores["insight"],
        "damage_bonus": stats["damage_bonus"].value,
        "defense_bonus": stats["defense_bonus"].value,
        "threshold": stats["damage_threshold"].value - threshold_from_modules,
        "crew_needed": sum_terms(crew_needed(design, lines)),
        "crew_room": endurance,
        "years": 1 + endurance,
        "unused_slots": sum(max(0, stat.room - stat.value) for stat in slot_stats),
    }
    is_crewless = stats["max_crew"].value < stats["skeleton_crew"].value
    rulings = rulings_of(design.rules, parts, crewless=is_crewless)
    return Outfit(fittings(design.rules, parts), rulings, figures)


def launch(berth: Berth) -> Ship:
    """Make the ship for one line of a fleet."""
    design = berth.design
    rules = design.rules
    given = berth.placement
    parts = fitted_parts(design)
    stats = design.evaluation
    outfit = outfit_of(design)
    modules = tuple(Module(each, each.outputs[0], each.level) for each in outfit.fittings)
    fighters: list[Fighter] = []
    for line in in_role(parts, Role.FIGHTER):
        kind = craft(rules, line)
        fighters.extend(Fighter(kind, kind.hull) for _ in range(line.copies))
    hull = given["built_hull"] or max(1, stats["hull"])
    ship = Ship(
        hull=hull,
        full_hull=hull,
        size=stats["size"],
        identity=Identity.of(berth),
        build=build_of(berth, outfit, modules, hull),
        rulings=outfit.rulings,
        modules=modules,
        weapons=tuple(module for module in modules if module.fitting.attacks),
        defenses=tuple(module for module in modules if module.fitting.defends),
        passives=tuple(module for module in modules if module.fitting.passive),
        bio_sensors=tuple(module for module in modules if module.output.finds_life),
        spares=spares(berth.orders, modules),
        fighters=tuple(fighters),
        crew=stats["max_crew"] if given["crew"] is None else given["crew"],
        supply=0,
    )
    place(ship, berth.name, given)
    ship.supply = range_years(ship) if given["supply"] is None else given["supply"]
    return ship


def build_of(berth: Berth, outfit: Outfit, modules: Sequence[Module], hull: int) -> Build:
    orders = berth.orders
    return Build.read(
        orders,
        hull,
        **outfit.figures,
        engage=enum_member(Engage, orders["engage"] or "either"),
        fighters_at=enum_member(Engage, orders["fighters_at"] or "either"),
        ramming=enum_member(Ramming, orders["ram"] or "when it pays"),
        deploy=Answer.of(orders["deploy"]),
        decoy=Answer.of(orders["decoy"]),
        cloak_hull=cloak_hull(orders, hull),
        has_cloak_order=orders["cloak_at"] is not None,
        escape_hull=escape_hull(fitted_parts(berth.design), hull),
        chosen_weapons=chosen_weapons(orders, modules),
        interdicting=berth.placement["interdicting"],
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    """Make the battle in which these ships meet."""
    teams = 1 + max(ship.team for ship in ships)
    forces = tuple(Force() for _ in range(teams))
    fighters: list[Fighter] = []
    for number, ship in enumerate(ships):
        ship.force = forces[ship.team]
        fighters.extend(ship.fighters)
        for fighter in ship.fighters:
            fighter.carrier = number
    order = sorted(ships, key=lambda ship: (-ship.initiative, ship.rank))
    battle = Battle(ships=ships, order=order, forces=forces, fighter_targets=fighters)
    count_forces(battle)
    spring_surprise(rules, battle)
    return battle


def spring_surprise(rules: Rules, battle: Battle) -> None:
    """A fleet on which no enemy has a net sensor rating above 0 surprises the others.

    If that is true of every fleet, none is surprised.
    """
    ships = [ship for ship in battle.ships if ship.fighting]
    teams = {ship.team for ship in ships}
    unseen = set()
    for team in teams:
        keenest = max((ship.sensor_rating for ship in ships if ship.team != team), default=NEVER)
        least_stealth = min(ship.stealth for ship in ships if ship.team == team)
        if keenest - least_stealth <= SEES_SIZE:
            unseen.add(team)
    if unseen and unseen != teams and rules.ruling("surprise"):
        for team in teams - unseen:
            battle.forces[team].surprised = True
