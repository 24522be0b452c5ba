"""The stats of a new, fully crewed ship, each with its terms."""

from collections.abc import Sequence

from starkeel.core.design import Design
from starkeel.core.evaluation import Evaluation, Term
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.crew import complement, divided
from starkeel.rulesets.guide.design import Fitted, copies, has_several_minds, in_role, rounding, working_as

UPKEEP_PER_SIZE = 5
CREW_PER_UPKEEP = 10


def terms(parts: Sequence[Fitted], figure: str, sign: int = 1) -> list[Term]:
    return [
        (sign * amount * line.copies, f"for {line.counted}") for line in parts if (amount := getattr(line.part, figure))
    ]


def total(parts: Sequence[Fitted], figure: str) -> int:
    return sum(getattr(line.part, figure) * line.copies for line in parts)


def best(parts: Sequence[Fitted], figure: str) -> list[Term]:
    return sorted(((getattr(line.part, figure), f"for {line.title}") for line in parts), key=lambda term: -term[0])[:1]


def traits(design: Design, *names: str, sign: int = 1) -> list[Term]:
    return [(sign * design["empire"]["traits"][name], name.capitalize()) for name in names]


def summed(some: Sequence[Term]) -> int:
    return int(sum(amount for amount, _ in some))


def distinct_sims(parts: Sequence[Fitted]) -> list[Fitted]:
    return list({line.part.level: line._replace(copies=1) for line in in_role(parts, Role.SIM)}.values())


def working_modules(design: Design, parts: Sequence[Fitted]) -> list[Fitted]:
    """The modules as they work: of several AI Cores, each at half its level."""
    modules = [line for line in parts if line.part.is_module]
    if not has_several_minds(parts):
        return modules
    halves = [
        line._replace(part=part)
        for line in in_role(parts, Role.AI)
        if (part := working_as(design.rules, line.part, line.part.level, halved=True))
    ]
    return [line for line in modules if line.part.role != Role.AI] + halves


def crew_needed(design: Design, parts: Sequence[Fitted]) -> list[Term]:
    """The minimum crew before any AI."""
    found = terms([line for line in parts if line.part.role != Role.AI], "crew")
    return _at_least_one([*found, *traits(design, "focus", "unity", sign=-1)])


def _at_least_one(some: list[Term]) -> list[Term]:
    return [*some, (max(0, 1 - summed(some)), "to reach the least, 1")]


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    modules, sims = working_modules(design, parts), distinct_sims(parts)
    levels = total([line for line in parts if line.part.is_module], "level"), "levels of modules"
    stats.add("cost", terms(parts, "cost"))
    stats.add("size", [levels, (len(sims), "SIM" if len(sims) == 1 else "SIMs")])
    stats.add("hull", [*traits(design, "strength", "stubborn"), levels, *terms([*sims, *modules], "hull")])
    manufacturing = (design["empire"]["tech"] or {}).get("manufacturing", 0), "manufacturing"
    stats.add("damage_threshold", [*traits(design, "hardiness"), manufacturing, *terms([*sims, *modules], "threshold")])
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
    if copies(fighters) or total(modules, "fighters"):
        stats.add("fighters", [(line.copies, line.title) for line in fighters], room=total(modules, "fighters"))


def _add_crew(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    minds, need = in_role(modules, Role.AI), crew_needed(design, modules)
    ai_crew = total(minds, "crew") if minds and design.rules.chose("ai_crew", "both") else 0
    saved, reflexes = total(modules, "crew_saved"), design["empire"]["traits"]["reflexes"]
    minimum, skeleton = complement(summed(need), ai_crew, saved, reflexes, rounding(design.rules))
    stats.add("min_crew", [*need, (minimum - summed(need), "for AI")], note="automated" * (minimum == 0))
    room = _at_least_one([*terms(modules, "crew_room"), *traits(design, "hardiness", "philosophical")])
    stats.add("max_crew", [*room, *terms(modules, "crew_saved", -1)], floor=0)
    note = f"1/{max(2, reflexes)} of a need of {max(0, summed(need) + ai_crew):,}"
    if minds:
        note += f", less {saved:,} for AI, and at most half the minimum" + "; it returns home by itself" * (
            skeleton == 0
        )
    stats.set("skeleton_crew", skeleton, note=note)


def _add_upkeep(design: Design, stats: Evaluation) -> None:
    rules, greedy = design.rules, design["empire"]["traits"]["greedy"]
    rate = max(rules.ruling("upkeep_floor", matters=UPKEEP_PER_SIZE - greedy < 2), UPKEEP_PER_SIZE - greedy)
    size, crew, share = stats["size"], stats["max_crew"], CREW_PER_UPKEEP + greedy
    wages = divided(crew, share, rounding(rules)), f"{crew:,} crew at {share} to the EP"
    stats.add("upkeep", [(rate * size, f"{size:,} size at {rate} each"), wages], unit="EP")


def _add_sensors(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    near = [line for line in modules if not line.part.far_only]
    stats.add("sensor_rating", [*best(near, "rating"), *traits(design, "analytical")], floor=1)
    systems = sorted((line for line in modules if line.part.stealth), key=lambda line: -line.part.stealth)
    halves = [
        (
            divided(line.part.stealth, 2, rounding(design.rules)) * (line.copies - (not place)),
            f"for half of {line.title}",
        )
        for place, line in enumerate(systems)
    ]
    stats.add("stealth_rating", [*best(systems, "stealth"), *halves, *traits(design, "insight")])
    stats.add("scan_range", best(modules, "scan_range"), unit="ly")


def _add_bonuses(design: Design, modules: Sequence[Fitted], stats: Evaluation) -> None:
    weapons = [line.part for line in modules if line.part.slot == Slot.WEAPON]
    armed = any(part.attack for part in weapons) or (weapons and design.rules.chose("weapon_systems", "any"))
    defended = any(line.part.slot == Slot.DEFENSE for line in modules)
    stats.add("damage_bonus", traits(design, "insight", "aggressive") if armed else [], note="no weapon" * (not armed))
    defense = traits(design, "reflexes", "stubborn") if defended else []
    stats.add("defense_bonus", defense, note="no defense" * (not defended))
