"""What makes a design illegal, and how to mend it."""

import math
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import Design, Evaluation, Rules, as_words, fold, join_words, quoted
from starkeel.rulesets.sphere.catalog import Hull, Part, Role, Upgrade
from starkeel.rulesets.sphere.design.idle_parts import (
    check_boosters,
    check_power_plants,
    check_upgrades,
)
from starkeel.rulesets.sphere.design.parts import (
    FittedPart,
    count_by_part,
    fitted_parts,
    hull_of,
    loadout_names,
    own_figures,
)
from starkeel.rulesets.sphere.design.stats import (
    add_prices,
    loadout_stats,
    parts_paid_for,
    weapon_listing,
)


def evaluate(design: Design) -> Evaluation:
    """The stats are those of the usual loadout, and every loadout must be legal."""
    names = loadout_names(design)
    usual = names[0]
    loadouts = {name: fitted_parts(design, name) for name in names}
    verdicts = {name: evaluate_loadout(design, parts) for name, parts in loadouts.items()}

    # The stats.
    verdict = Evaluation()
    verdict.set("hull", design["hull"])
    if usual:
        verdict.set("loadout", usual)
    add_prices(design, parts_paid_for(design, loadouts[usual]), verdict)
    verdict.stats.update(verdicts[usual].stats)
    verdict.listings["weapons"] = weapon_listing(loadouts[usual])

    # The faults of the whole design, and then those of each loadout.
    check_hull_options(design, verdict)
    check_part_options(design, verdict)
    check_upgrades(design, verdict)
    check_power_plants(loadouts.values(), verdict)
    check_usual_loadout(design, names, verdict)
    add_loadout_findings(verdicts, verdict)
    return verdict


def add_loadout_findings(verdicts: dict[str, Evaluation], verdict: Evaluation) -> None:
    """A fault is said once if every loadout has it, and otherwise with its loadout's name."""
    for name, own in verdicts.items():
        for finding in own.findings:
            if not all(finding in other.findings for other in verdicts.values()):
                finding = finding._replace(problem=f"Loadout {quoted(name)}: {finding.problem}")
            if finding not in verdict.findings:
                verdict.findings.append(finding)


def check_usual_loadout(design: Design, names: Sequence[str], verdict: Evaluation) -> None:
    wanted = design["loadout"]
    if wanted and fold(wanted) != fold(names[0]):
        problem = f"No part is in a loadout called {quoted(wanted)}."
        remedy = (
            f"Name {join_words(map(quoted, names), 'or')}." if names[0] else "Leave loadout out."
        )
        verdict.error("unknown-loadout", problem, remedy)


def may_grow_to(design: Design, hull: Hull, growth: int) -> bool:
    level: int | None = design["construction_level"]
    return level is None or growth <= level + hull.extra_growth


def check_hull_options(design: Design, verdict: Evaluation) -> None:
    hull = hull_of(design)

    # Only a vehicle grows.
    growth = design["growth"]
    if hull.ship and growth:
        problem = f"Growth is for vehicles, and the {hull.name} is a ship."
        verdict.error("ship-growth", problem, "Leave growth out.")
    elif not may_grow_to(design, hull, growth):
        level = design["construction_level"]
        most = level + hull.extra_growth
        problem = (
            f"Growth is {growth:,}, and construction level {level:,} "
            f"allows the {hull.name} {most:,}."
        )
        verdict.error("too-much-growth", problem, f"Lower growth to {most:,}.")

    # Only a ship sets its own figures.
    figures = own_figures(design)
    if figures:
        verdict.caveat = f"with its own {join_words(map(as_words, figures))}"
        if not hull.ship:
            problem = f"Only ships may set their own figures, and the {hull.name} is a vehicle."
            remedy = "Leave stats out, or change the chassis in house rules."
            verdict.error("vehicle-stats", problem, remedy)


def check_part_options(design: Design, verdict: Evaluation) -> None:
    rules = design.rules
    for line in design.parts:
        if line.options["loadout"] and line.options["carry"] == "internal":
            problem = f"{line.part} is internal, and only external gear can be swapped."
            verdict.error("internal-loadout", problem, 'Give it carry = "external", or no loadout.')
        upgrades = line.options.get("upgrades", ())
        for name in dict.fromkeys(upgrades):
            count = upgrades.count(name)
            if count > 1:
                problem = f"{line.part} has {name} {count} times."
                verdict.error("repeated-upgrade", problem, "List it once.")
            limited_twice = rules.row(Upgrade, name).shots and rules.row(Part, line.part).shots
            if limited_twice and not rules.ruling("limited_missiles"):
                problem = f"{line.part} has few shots as it is."
                verdict.error("already-limited", problem, f"Remove {name}.")


def evaluate_loadout(design: Design, parts: Sequence[FittedPart]) -> Evaluation:
    verdict = loadout_stats(design, parts)
    hull = hull_of(design)
    check_space(design, hull, verdict)
    check_power(design.rules, parts, verdict)
    check_sets(design.rules, parts, verdict)
    check_boosters(parts, verdict)
    check_roles(hull, parts, verdict)
    return verdict


def check_space(design: Design, hull: Hull, verdict: Evaluation) -> None:
    for carry, per_growth in ("internal", hull.space_growth), ("external", hull.external_growth):
        used = verdict[f"{carry}_used"]
        room = verdict[f"{carry}_space"]
        if used <= room:
            continue
        problem = f"The {carry} parts take {used:,} space, and there is {room:,}."
        remedy = f"Move or remove {used - room:,} space of them"
        if per_growth:
            more = math.ceil(Fraction(used - room, per_growth))
            if may_grow_to(design, hull, design["growth"] + more):
                remedy += f", or add {more:,} growth"
        verdict.error(f"{carry}-space", problem, f"{remedy}.")


def check_power(rules: Rules, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    plants = count_by_part(parts, Role.POWER_PLANT)
    if len(plants) > 1 and not rules.ruling("mixed_power"):
        problem = f"It has {join_words(plant.name for plant in plants)}."
        verdict.error("mixed-power", problem, "Keep one kind.")

    used = verdict["power_used"]
    output = verdict["power_output"]
    if used > output:
        short = used - output
        plant = next((plant for plant in plants if plant.output), None)
        more = "a power plant"
        if plant:
            more = f"{math.ceil(Fraction(short, plant.output)):,} × {plant.name}"
        problem = f"The parts use {used:,} power, and the output is {output:,}."
        verdict.error("power", problem, f"Add {more}, or use {short:,} less.")


def check_sets(rules: Rules, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    """Check the parts that are bought as a set, such as levels of armor."""
    armors = count_by_part(parts, Role.ARMOR)
    if len(armors) > 1:
        problem = f"It has {join_words(armor.name for armor in armors)}."
        verdict.error("mixed-armor", problem, "Keep one type of armor.")

    for part, count in (armors | count_by_part(parts, Role.THRUSTER)).items():
        limit = rules.ruling("stack_limit")
        if limit != "none" and count > limit:
            problem = f"{count:,} × {part.name}: the limit is {limit:,}."
            verdict.error("stack-limit", problem, f"Remove {count - limit:,}.")

    sets = [fitted.part.name for fitted in parts if not fitted.weapon]
    for name in sets:
        if sets.count(name) > 1 and not rules.ruling("split_sets"):
            problem = f"The set of {name} is partly internal and partly external."
            verdict.error("split-set", problem, "Carry all of it in one way.")


def check_roles(hull: Hull, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    for fitted in parts:
        if fitted.part.role == Role.SHIP_GUN and not hull.ship:
            problem = f"{fitted.title} is for ships, and the {hull.name} is a vehicle."
            verdict.error("ships-only", problem, "Remove it.")
        if fitted.part.role in (Role.ARMOR, Role.THRUSTER) and hull.ship:
            problem = f"Only vehicles take {fitted.title}, and the {hull.name} is a ship."
            remedy = "Remove it; a ship can set its own figures in stats."
            verdict.error("vehicles-only", problem, remedy)
