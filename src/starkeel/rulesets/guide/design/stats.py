"""The stats of a new, fully crewed ship, each with its terms."""

from collections.abc import Sequence
from dataclasses import replace

from starkeel.kit import Design, Evaluation, Term, column_total
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.design.crew import crew_sizes, divide
from starkeel.rulesets.guide.design.empire import manufacturing_needed
from starkeel.rulesets.guide.design.parts import (
    FittedPart,
    has_several_ais,
    in_role,
    part_terms,
    rounding,
    row_at_level,
    stealth_systems,
)

UPKEEP_PER_SIZE = 5
CREW_PER_UPKEEP = 10


def add_stats(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    modules = working_modules(design, parts)
    stats.add("cost", part_terms(parts, "cost"))
    _add_size_and_hull(design, parts, modules, stats)
    _add_crew(design, modules, stats)
    years = [
        (1, "base"),
        *traits(design, "hardiness", "philosophical"),
        *part_terms(modules, "years"),
    ]
    stats.add("range_years", years, label="Range in years")
    stats.add("speed", best_term(modules, "speed"), unit="c")
    _add_upkeep(design, stats)
    _add_sensors(design, modules, stats)
    _add_bonuses(design, modules, stats)
    stats.add("passengers", part_terms(modules, "passengers"))
    stats.add("cargo", part_terms(modules, "cargo"))
    fighters = in_role(parts, Role.FIGHTER)
    hangar_room = column_total(modules, "fighters")
    if fighters or hangar_room:
        stats.add("fighters", [(line.copies, line.title) for line in fighters], room=hangar_room)


def _add_size_and_hull(
    design: Design, parts: Sequence[FittedPart], modules: Sequence[FittedPart], stats: Evaluation
) -> None:
    sims = distinct_sims(parts)
    level_count = sum(line.part.level * line.copies for line in parts if line.part.is_module)
    levels = (level_count, "levels of modules")
    stats.add("size", [levels, (len(sims), "SIM" if len(sims) == 1 else "SIMs")])

    hull = part_terms([*sims, *modules], "hull")
    stats.add("hull", [*traits(design, "strength", "stubborn"), levels, *hull])

    toughness = [*traits(design, "hardiness"), manufacturing(design, parts)]
    stats.add("damage_threshold", [*toughness, *part_terms([*sims, *modules], "threshold")])


def _add_crew(design: Design, modules: Sequence[FittedPart], stats: Evaluation) -> None:
    ais = in_role(modules, Role.AI)
    need_terms = crew_needed(design, modules)
    need = sum_terms(need_terms)
    ai_crew = column_total(ais, "crew") if ais and design.rules.chose("ai_crew", "both") else 0
    saved = column_total(modules, "crew_saved")
    reflexes = design["empire"]["traits"]["reflexes"]
    minimum, skeleton = crew_sizes(need, ai_crew, saved, reflexes, rounding(design.rules))

    # Minimum crew
    note = "automated" if minimum == 0 else ""
    stats.add("min_crew", [*need_terms, (minimum - need, "for AI")], note=note)

    # Maximum crew
    room = [*part_terms(modules, "crew_room"), *traits(design, "hardiness", "philosophical")]
    taken_by_ai = negate(part_terms(modules, "crew_saved"))
    stats.add("max_crew", [*_at_least_one(room), *taken_by_ai], floor=0)

    # Skeleton crew
    note = f"1/{max(2, reflexes)} of a need of {max(0, need + ai_crew):,}"
    if ais:
        note += f", less {saved:,} for AI, and at most half the minimum"
    if ais and not skeleton:
        note += "; it returns home by itself"
    stats.set("skeleton_crew", skeleton, note=note)


def _add_upkeep(design: Design, stats: Evaluation) -> None:
    rules = design.rules
    greedy = design["empire"]["traits"]["greedy"]

    size = stats["size"]
    rate = UPKEEP_PER_SIZE - greedy
    rate = max(rate, rules.ruling("upkeep_floor", matters=rate < 2))
    for_size = (rate * size, f"{size:,} size at {rate} each")

    crew = stats["max_crew"]
    crew_per_ep = CREW_PER_UPKEEP + greedy
    wages = divide(crew, crew_per_ep, rounding(rules))
    for_crew = (wages, f"{crew:,} crew at {crew_per_ep} to the EP")
    stats.add("upkeep", [for_size, for_crew], unit="EP")


def _add_sensors(design: Design, modules: Sequence[FittedPart], stats: Evaluation) -> None:
    near = [line for line in modules if not line.part.far_only]
    stats.add("sensor_rating", [*best_term(near, "rating"), *traits(design, "analytical")], floor=1)

    # The best Stealth System counts in full, and each other by half
    systems = stealth_systems(modules)
    stealth = best_term(systems, "stealth")
    for line in systems:
        half = divide(line.part.stealth, 2, rounding(design.rules))
        others = line.copies - 1 if line is systems[0] else line.copies
        stealth.append((half * others, f"for half of {line.title}"))
    stats.add("stealth_rating", [*stealth, *traits(design, "insight")])
    stats.add("scan_range", best_term(modules, "scan_range"), unit="ly")


def _add_bonuses(design: Design, modules: Sequence[FittedPart], stats: Evaluation) -> None:
    weapons = [line.part for line in modules if line.part.slot == Slot.WEAPON]
    has_gun = any(part.attack for part in weapons)
    if has_gun or (weapons and design.rules.chose("weapon_systems", "any")):
        stats.add("damage_bonus", traits(design, "insight", "aggressive"))
    else:
        stats.add("damage_bonus", [], note="no weapon")

    if any(line.part.slot == Slot.DEFENSE for line in modules):
        stats.add("defense_bonus", traits(design, "reflexes", "stubborn"))
    else:
        stats.add("defense_bonus", [], note="no defense")


def distinct_sims(parts: Sequence[FittedPart]) -> list[FittedPart]:
    """Only one SIM of each level counts."""
    by_level = {line.part.level: line for line in in_role(parts, Role.SIM)}
    return [line if line.copies == 1 else replace(line, copies=1) for line in by_level.values()]


def working_modules(design: Design, parts: Sequence[FittedPart]) -> list[FittedPart]:
    """The modules as they work. Of several AI Cores, each works at half its level."""
    modules = [line for line in parts if line.part.is_module]
    if not has_several_ais(parts):
        return modules
    working = [line for line in modules if line.part.role != Role.AI]
    for line in in_role(parts, Role.AI):
        half = row_at_level(design.rules, line.part, line.part.level, halved=True)
        if half is not None:
            working.append(replace(line, part=half))
    return working


def crew_needed(design: Design, parts: Sequence[FittedPart]) -> list[Term]:
    """The minimum crew before any AI."""
    for_parts = part_terms([line for line in parts if line.part.role != Role.AI], "crew")
    return _at_least_one([*for_parts, *negate(traits(design, "focus", "unity"))])


def manufacturing(design: Design, parts: Sequence[FittedPart]) -> Term:
    """The empire's level; or, if its tech is not given, the least that could build these parts."""
    rules = design.rules
    tech = design["empire"]["tech"]
    if tech is not None:
        return tech["manufacturing"], "manufacturing"
    needs = [
        manufacturing_needed(rules, line.part.name, line.part.level, line.type) for line in parts
    ]
    least = max(needs, default=0)
    if rules.chose("unstated_tech", "zero", matters=least > 0):
        return 0, "manufacturing"
    return least, "manufacturing, the least that could build it"


def best_term(parts: Sequence[FittedPart], column: str) -> list[Term]:
    """The term of the one part that is best in this column, if any has a figure there."""
    candidates = [line for line in parts if getattr(line.part, column)]
    if not candidates:
        return []
    best = max(candidates, key=lambda line: getattr(line.part, column))
    return [(getattr(best.part, column), f"for {best.title}")]


def traits(design: Design, *names: str) -> list[Term]:
    """A term for each of these traits of the design's empire."""
    scores = design["empire"]["traits"]
    return [(scores[name], name.capitalize()) for name in names]


def negate(terms: Sequence[Term]) -> list[Term]:
    return [(-amount, cause) for amount, cause in terms]


def sum_terms(terms: Sequence[Term]) -> int:
    return int(sum(amount for amount, _ in terms))


def _at_least_one(terms: list[Term]) -> list[Term]:
    return [*terms, (max(0, 1 - sum_terms(terms)), "to reach the least, 1")]
