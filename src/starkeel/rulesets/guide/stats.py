"""The stats of a new, fully crewed ship, each with its terms."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from starkeel.kit import Design, Evaluation, Term
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.crew import complement, divided
from starkeel.rulesets.guide.design import Fitted, has_several_minds, in_role, rounding, working_as
from starkeel.rulesets.guide.empire import manufacturing_needed

AMOUNT = itemgetter(0)  # of a term
UPKEEP_PER_SIZE = 5
CREW_PER_UPKEEP = 10


def terms(parts: Sequence[Fitted], figure: str) -> list[Term]:
    return [line.terms[figure] for line in parts if figure in line.terms]


def total(parts: Sequence[Fitted], figure: str) -> int:
    return summed(terms(parts, figure))


def best(parts: Sequence[Fitted], figure: str) -> list[Term]:
    found = [
        (line.part.figures[figure], f"for {line.title}") for line in parts if figure in line.terms
    ]
    return [max(found, key=AMOUNT)] if found else []


def traits(design: Design, *names: str) -> list[Term]:
    scores = design["empire"]["traits"]
    return [(scores[name], name.capitalize()) for name in names]


def less(some: Sequence[Term]) -> list[Term]:
    return [(-amount, cause) for amount, cause in some]


def summed(some: Sequence[Term]) -> int:
    return int(sum(map(AMOUNT, some)))


def distinct_sims(parts: Sequence[Fitted]) -> list[Fitted]:
    by_level = {line.part.level: line for line in in_role(parts, Role.SIM)}
    return [replace(line, copies=1) if line.copies > 1 else line for line in by_level.values()]


def working_modules(design: Design, parts: Sequence[Fitted]) -> list[Fitted]:
    """The modules as they work: of several AI Cores, each at half its level."""
    modules = [line for line in parts if line.part.is_module]
    if not has_several_minds(parts):
        return modules
    halves = [
        replace(line, part=part)
        for line in in_role(parts, Role.AI)
        if (part := working_as(design.rules, line.part, line.part.level, halved=True))
    ]
    return [line for line in modules if line.part.role != Role.AI] + halves


def crew_needed(design: Design, parts: Sequence[Fitted]) -> list[Term]:
    """The minimum crew before any AI."""
    found = terms([line for line in parts if line.part.role != Role.AI], "crew")
    return _at_least_one([*found, *less(traits(design, "focus", "unity"))])


def _at_least_one(some: list[Term]) -> list[Term]:
    return [*some, (max(0, 1 - summed(some)), "to reach the least, 1")]


def manufacturing(design: Design, parts: Sequence[Fitted]) -> Term:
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


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    modules = working_modules(design, parts)
    sims = distinct_sims(parts)
    levels = (
        sum(line.part.level * line.copies for line in parts if line.part.is_module),
        "levels of modules",
    )
    stats.add("cost", terms(parts, "cost"))
    stats.add("size", [levels, (len(sims), "SIM" if len(sims) == 1 else "SIMs")])
    stats.add(
        "hull", [*traits(design, "strength", "stubborn"), levels, *terms([*sims, *modules], "hull")]
    )
    toughness = [*traits(design, "hardiness"), manufacturing(design, parts)]
    stats.add("damage_threshold", [*toughness, *terms([*sims, *modules], "threshold")])
    _add_crew(design, modules, stats)
    years = [(1, "base"), *traits(design, "hardiness", "philosophical"), *terms(modules, "years")]
    stats.add("range_years", years, label="Range in years")
    stats.add("speed", best(modules, "speed"), unit="c")
    _add_upkeep(design, stats)
    _add_sensors(design, modules, stats)
    _add_bonuses(design, modules, stats)
    stats.add("passengers", terms(modules, "passengers"))
    stats.add("cargo", terms(modules, "cargo"))
    fighters = in_role(parts, Role.FIGHTER)
    hangars = total(modules, "fighters")
    if fighters or hangars:
        stats.add("fighters", [(line.copies, line.title) for line in fighters], room=hangars)


def _add_crew(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    minds = in_role(modules, Role.AI)
    need = crew_needed(design, modules)
    ai_crew = total(minds, "crew") if minds and design.rules.chose("ai_crew", "both") else 0
    saved = total(modules, "crew_saved")
    reflexes = design["empire"]["traits"]["reflexes"]
    minimum, skeleton = complement(summed(need), ai_crew, saved, reflexes, rounding(design.rules))
    stats.add(
        "min_crew",
        [*need, (minimum - summed(need), "for AI")],
        note="automated" if minimum == 0 else "",
    )
    room = _at_least_one(
        [*terms(modules, "crew_room"), *traits(design, "hardiness", "philosophical")]
    )
    stats.add("max_crew", [*room, *less(terms(modules, "crew_saved"))], floor=0)
    note = f"1/{max(2, reflexes)} of a need of {max(0, summed(need) + ai_crew):,}"
    if minds:
        note += f", less {saved:,} for AI, and at most half the minimum"
    if minds and not skeleton:
        note += "; it returns home by itself"
    stats.set("skeleton_crew", skeleton, note=note)


def _add_upkeep(design: Design, stats: Evaluation) -> None:
    rules = design.rules
    greedy = design["empire"]["traits"]["greedy"]
    rate = max(
        rules.ruling("upkeep_floor", matters=UPKEEP_PER_SIZE - greedy < 2), UPKEEP_PER_SIZE - greedy
    )
    size = stats["size"]
    crew = stats["max_crew"]
    share = CREW_PER_UPKEEP + greedy
    wages = divided(crew, share, rounding(rules)), f"{crew:,} crew at {share} to the EP"
    stats.add("upkeep", [(rate * size, f"{size:,} size at {rate} each"), wages], unit="EP")


def _add_sensors(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    near = [line for line in modules if not line.part.far_only]
    stats.add("sensor_rating", [*best(near, "rating"), *traits(design, "analytical")], floor=1)
    systems = sorted(
        (line for line in modules if line.part.stealth), key=lambda line: -line.part.stealth
    )
    stealth = best(systems, "stealth")
    for line in systems:
        half = divided(line.part.stealth, 2, rounding(design.rules))
        others = line.copies - (line is systems[0])
        stealth.append((half * others, f"for half of {line.title}"))
    stats.add("stealth_rating", [*stealth, *traits(design, "insight")])
    stats.add("scan_range", best(modules, "scan_range"), unit="ly")


def _add_bonuses(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    weapons = [line.part for line in modules if line.part.slot == Slot.WEAPON]
    armed = any(part.attack for part in weapons) or (
        weapons and design.rules.chose("weapon_systems", "any")
    )
    defended = any(line.part.slot == Slot.DEFENSE for line in modules)
    stats.add(
        "damage_bonus",
        traits(design, "insight", "aggressive") if armed else [],
        note="" if armed else "no weapon",
    )
    defense = traits(design, "reflexes", "stubborn") if defended else []
    stats.add("defense_bonus", defense, note="" if defended else "no defense")
