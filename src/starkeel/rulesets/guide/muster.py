"""From designs to the ships of a battle."""

import dataclasses
import functools
from collections.abc import Sequence

from starkeel.kit import (
    NEVER,
    RETREAT_AT,
    TARGET,
    Berth,
    Design,
    Priority,
    Rules,
    Shot,
    Whole,
    choice_of,
    enum_member,
    limits,
)
from starkeel.rulesets.guide import rolls, tactics
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.condition import range_years
from starkeel.rulesets.guide.design import SLOTS, Fitted, fitted, in_role, rounding
from starkeel.rulesets.guide.empire import type_table
from starkeel.rulesets.guide.fittings import craft, fittings
from starkeel.rulesets.guide.forces import count_forces
from starkeel.rulesets.guide.placement import place
from starkeel.rulesets.guide.sensors import SEES_SIZE, can_see
from starkeel.rulesets.guide.specs import Build, Engage, Ramming, Rulings
from starkeel.rulesets.guide.state import Battle, Fighter, Force, Module, Ship
from starkeel.rulesets.guide.stats import (
    crew_needed,
    distinct_sims,
    summed,
    total,
    traits,
    working_modules,
)
from starkeel.rulesets.guide.targeting import best_weapon

STANDING_ORDERS = (
    TARGET,
    RETREAT_AT,
    dataclasses.replace(
        choice_of(
            Engage, "engage", "what weapons and fighters go for, given the choice", Engage.EITHER
        ),
        options=["either", "ships", "fighters"],
    ),
    choice_of(Ramming, "ram", "when to ram; with a ram, only where it pays", Ramming.WITH_A_RAM),
    Whole(
        "cloak_at",
        "cloak with this per cent of the hull left",
        high=100,
        usual=range(0, 81, 20),
        default=None,
    ),
    choice_of(Slot, "sacrifice", "the kind of system to disable first when the Core is damaged"),
)
DEAREST_LAST = (
    Slot.CARGO,
    Slot.SENSOR,
    Slot.MISC,
    Slot.FTL,
    Slot.DEFENSE,
    Slot.WEAPON,
    Slot.LIFE_SUPPORT,
)
MOST_WAYS = 100_000  # for the two rolls of one attack to fall, in exact odds


def pieces(design: Design) -> int:
    return sum(line.copies for line in fitted(design) if line.part.role != Role.SIM)


def launch(berth: Berth) -> Ship:
    design = berth.design
    rules = berth.design.rules
    given = berth.placement
    parts = fitted(design)
    stats = design.evaluation
    modules = tuple(Module(each, each.outputs[0], each.level) for each in fittings(rules, parts))
    wing = [(craft(rules, line), line.copies) for line in in_role(parts, Role.FIGHTER)]
    hull = given["built_hull"] or max(1, stats["hull"])
    ship = Ship(
        hull=hull,
        full_hull=hull,
        size=stats["size"],
        build=build_of(berth, parts, hull),
        rulings=rulings_of(rules, parts, stats["max_crew"] < stats["skeleton_crew"]),
        modules=modules,
        weapons=tuple(module for module in modules if module.fitting.attacks),
        defenses=tuple(module for module in modules if module.fitting.defends),
        passives=tuple(module for module in modules if module.fitting.passive),
        bio_sensors=tuple(module for module in modules if module.now.finds_life),
        spares=spares(modules, berth.orders["sacrifice"]),
        fighters=tuple(Fighter(kind, kind.hull) for kind, count in wing for _ in range(count)),
        crew=stats["max_crew"] if given["crew"] is None else given["crew"],
        supply=0,
    )
    place(ship, berth.name, given)
    ship.supply = range_years(ship) if given["supply"] is None else given["supply"]
    return ship


def spares(modules: Sequence[Module], first: str | None) -> tuple[Module, ...]:
    """What a battle needs least goes first, and life support last."""
    chosen = enum_member(Slot, first) if first else None

    def dearness(module: Module) -> tuple[bool, bool, bool, int, int]:
        fitting = module.fitting
        idle = module.now.halts > 0 or module.now.far_rating > module.now.rating
        return (
            fitting.slot != chosen,
            not idle,
            fitting.role == Role.AI,
            DEAREST_LAST.index(fitting.slot),
            fitting.level,
        )

    return tuple(
        sorted((module for module in modules if module.fitting.role != Role.CORE), key=dearness)
    )


def build_of(berth: Berth, parts: Sequence[Fitted], hull: int) -> Build:
    design = berth.design
    orders = berth.orders
    stats = design.evaluation.stats
    own = design["empire"]["traits"]
    quick = any(line.part.charge is not None for line in parts)
    retreat_at = (
        tactics.RETREAT_AT * quick if orders["retreat_at"] is None else orders["retreat_at"]
    )
    cloak_at = tactics.CLOAK_AT if orders["cloak_at"] is None else orders["cloak_at"]
    gauges = [stats[f"{slot}_slots"] for slot in SLOTS]
    endurance = summed(traits(design, "hardiness", "philosophical"))
    return Build(
        species=design["empire"]["species"],
        sims=tuple(line.name for line in distinct_sims(parts)),
        reflexes=own["reflexes"],
        analytical=own["analytical"],
        insight=own["insight"],
        damage_bonus=stats["damage_bonus"].value,
        defense_bonus=stats["defense_bonus"].value,
        threshold=stats["damage_threshold"].value
        - total(working_modules(design, parts), "threshold"),
        crew_needed=summed(crew_needed(design, [line for line in parts if line.part.is_module])),
        crew_room=endurance,
        years=1 + endurance,
        unused_slots=sum(max(0, gauge.room - gauge.value) for gauge in gauges),
        priority=enum_member(Priority, orders["target"]),
        engage=enum_member(Engage, orders["engage"]),
        ramming=enum_member(Ramming, orders["ram"]),
        retreat_hull=hull * retreat_at // 100,
        cloak_hull=hull * cloak_at // 100,
        interdicting=berth.placement["interdicting"],
    )


def rulings_of(rules: Rules, parts: Sequence[Fitted], crewless: bool) -> Rulings:
    """A result rests only on the rulings and types that its ships' parts bring into play."""
    figures = {figure for line in parts for figure in line.part.figures}
    for line in parts:
        if line.type:
            rules.row(type_table(line.part), line.type)
    for name, matters in (
        ("damage_effects", True),
        ("unlisted_damage", True),
        ("drive_charge", "speed" in figures),
    ):
        rules.ruling(name, matters=matters)
    rules.ruling("stranded_fighters", matters="fighters" in figures)
    fighters = rules.ruling("fighter_matchups", matters="fighters" in figures)
    stacks = not figures.isdisjoint(("ram", "repair_hull", "vs_cloak", "attack_bonus"))
    rulings = Rulings(
        rounding=rounding(rules),
        rolls_each_round=rules.chose("initiative", "each_round"),
        all_or_nothing=rules.chose("opposed_rolls", "all_or_nothing"),
        matchup_dice=rules.ruling("matchup_dice"),
        points_a_hit={"each_threshold": NEVER, "once_a_hit": 1, "none": 0}[
            rules.ruling("module_damage")
        ],
        hull_marks=rules.ruling("hull_marks"),
        core_per_point=rules.chose("core_damage", "per_point"),
        dead_core_drifts=rules.chose("disabled_core", "adrift"),
        whole_load=rules.chose(
            "cargo_loss", "whole_load", matters="cargo" in figures or "passengers" in figures
        ),
        needs_skeleton=rules.chose(
            "below_skeleton", "helpless", matters=crewless or "crew_saved" in figures
        ),
        facts_add_up=rules.chose("sensor_facts", "cumulative", matters=False),
        top_keeps_bonus=rules.chose("top_sensors", "keeps_bonus", matters="rating" in figures),
        unseen_dice=rules.ruling("unseen_attackers", matters="stealth" in figures),
        cloak_is_net=rules.chose("cloak_rating", "net", matters="cloak" in figures),
        coordination_screens=rules.chose(
            "fighter_defense", "with_coordination", matters="fighters" in figures
        ),
        fighters_strong=fighters != "none",
        fighters_weak=fighters == "both",
        aa_halves_roll=rules.chose(
            "aa_against_ships", "half_roll", matters="anti_fighter" in figures
        ),
        shields_add_up=rules.chose("fleet_shields", "sum", matters="fleet_defense" in figures),
        modules_add_up=rules.chose("stacking", "add", matters=stacks),
        ram_per_cent=rules.ruling("ram_damage", matters="ram" in figures),
    )
    shared: Rulings = rules.memo.setdefault("rulings", rulings)
    return shared


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    forces = tuple(Force() for _ in range(1 + max(ship.team for ship in ships)))
    order = sorted(ships, key=lambda ship: (-ship.initiative, ship.rank))
    marks = [fighter for ship in ships for fighter in ship.fighters]
    battle = Battle(ships=ships, order=order, forces=forces, marks=marks)
    for number, ship in enumerate(ships):
        ship.force = forces[ship.team]
        for fighter in ship.fighters:
            fighter.carrier = number
    count_forces(battle)
    spring_surprise(rules, battle)
    return battle


def spring_surprise(rules: Rules, battle: Battle) -> None:
    """A fleet on which no enemy has a net sensor rating above 0 acts first, unless that is true of
    every fleet.
    """
    unseen = set()
    ships = [ship for ship in battle.ships if ship.fighting]
    teams = {ship.team for ship in ships}
    for team in teams:
        keenest = max((ship.sensor_rating for ship in ships if ship.team != team), default=NEVER)
        if keenest - min(ship.stealth for ship in ships if ship.team == team) <= SEES_SIZE:
            unseen.add(team)
    if unseen and unseen != teams and rules.ruling("surprise"):
        for team in teams - unseen:
            battle.forces[team].surprised = True


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """Every kind of attack. The volley is one attack action, so the weapons left out of it fire 0
    times.
    """
    first = best_weapon(ship, target, 0, None)
    second = best_weapon(ship, target, 0, first) if ship.double_attack else None
    found: dict[str, Shot] = {}

    def add(name: str, fire: functools.partial[int], times: int) -> None:
        shot = Shot(
            name, fire if can_see(ship, target) and not ship.helpless else lambda table: 0, times
        )
        found[name] = (
            found[name]._replace(times=found[name].times + times) if name in found else shot
        )

    for weapon in (weapon for weapon in ship.weapons if weapon.now.working):
        offense, guard = rolls.throws(ship, weapon, target)
        ways = (1 + rolls.highest(offense) - rolls.lowest(offense)) * (
            1 + rolls.highest(guard) - rolls.lowest(guard)
        )
        limits.at_most(MOST_WAYS, ways, "ways for one attack to fall")
        fire = functools.partial(
            rolls.opposed, ship=ship, weapon=weapon, target=target, offense=offense, guard=guard
        )
        add(weapon.name, fire, int(weapon in (first, second)))
    for fighter in (fighter for fighter in ship.fighters if fighter.hull > 0):
        add(
            fighter.craft.title,
            functools.partial(rolls.fighter_damage, ship=ship, fighter=fighter, target=target),
            1,
        )
    for module in ship.modules:
        if module.fitting.rams and module.now.working and ship.mobile:
            add(
                module.fitting.part,
                functools.partial(rolls.ram_damage, ship=ship, target=target),
                int(not found),
            )
    return list(found.values())
