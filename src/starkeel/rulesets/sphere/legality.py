"""What makes a design illegal or unwise, and how to mend it."""

from collections import Counter
from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, as_words, fold, join_words, quoted
from starkeel.rulesets.sphere.catalog import Hull, Part, Role, Upgrade
from starkeel.rulesets.sphere.design import Fitted, fitted, hull_of, loadouts, own_figures
from starkeel.rulesets.sphere.idle_parts import check_boosters, check_power_plants, check_upgrades
from starkeel.rulesets.sphere.stats import add_prices, paid_for, performance, sets, weapon_data


def evaluate(design: Design) -> Evaluation:
    """The stats are those of the usual loadout, and every loadout must be legal."""
    verdict = Evaluation()
    fits = {name: fitted(design, name) for name in loadouts(design)}
    checked = {name: check_loadout(design, parts) for name, parts in fits.items()}
    usual = next(iter(fits))
    verdict.set("hull", design["hull"])
    if usual:
        verdict.set("loadout", usual)
    add_prices(design, paid_for(design, fits[usual]), verdict)
    verdict.stats |= checked[usual].stats
    verdict.listings["weapons"] = weapon_data(fits[usual])
    check_hull(design, hull_of(design), verdict)
    check_lines(design, verdict)
    check_upgrades(design, verdict)
    check_power_plants(list(fits.values()), verdict)
    if design["loadout"] and fold(design["loadout"]) != fold(usual):
        remedy = f"Name {join_words(map(quoted, fits), 'or')}." if usual else "Leave loadout out."
        verdict.error(
            "unknown-loadout",
            f"No part is in a loadout called {quoted(design['loadout'])}.",
            remedy,
        )
    for name, each in checked.items():
        for finding in each.findings:
            if not all(finding in other.findings for other in checked.values()):
                finding = finding._replace(problem=f"Loadout {quoted(name)}: {finding.problem}")
            if finding not in verdict.findings:
                verdict.findings.append(finding)
    return verdict


def may_grow_to(design: Design, hull: Hull, growth: int) -> bool:
    level: int | None = design["construction_level"]
    return level is None or growth <= level + hull.extra_growth


def check_hull(design: Design, hull: Hull, verdict: Evaluation) -> None:
    growth = design["growth"]
    level = design["construction_level"]
    if hull.ship and growth:
        verdict.error(
            "ship-growth",
            f"Growth is for vehicles, and the {hull.name} is a ship.",
            "Leave growth out.",
        )
    elif not may_grow_to(design, hull, growth):
        most = level + hull.extra_growth
        problem = f"Growth is {growth:,}, and construction level {level:,} allows the {hull.name} {most:,}."
        verdict.error("too-much-growth", problem, f"Lower growth to {most:,}.")
    if own := join_words(map(as_words, own_figures(design))):
        verdict.caveat = f"with its own {own}"
        if not hull.ship:
            problem = f"Only ships may set their own figures, and the {hull.name} is a vehicle."
            verdict.error(
                "vehicle-stats", problem, "Leave stats out, or change the chassis in house rules."
            )


def check_lines(design: Design, verdict: Evaluation) -> None:
    for entry in design.parts:
        if entry.options["loadout"] and entry.options["carry"] == "internal":
            problem = f"{entry.part} is internal, and only external gear can be swapped."
            verdict.error("internal-loadout", problem, 'Give it carry = "external", or no loadout.')
        for name, count in Counter[str](entry.options.get("upgrades", ())).items():
            if count > 1:
                verdict.error(
                    "repeated-upgrade", f"{entry.part} has {name} {count} times.", "List it once."
                )
            needless = (
                design.rules.row(Upgrade, name).shots and design.rules.row(Part, entry.part).shots
            )
            if needless and not design.rules.ruling("limited_missiles"):
                verdict.error(
                    "already-limited", f"{entry.part} has few shots as it is.", f"Remove {name}."
                )


def check_loadout(design: Design, parts: Sequence[Fitted]) -> Evaluation:
    verdict = performance(design, parts)
    hull = hull_of(design)
    check_space(design, hull, verdict)
    check_power(design, parts, verdict)
    check_sets(design, parts, verdict)
    check_boosters(parts, verdict)
    for line in parts:
        if line.part.role == Role.SHIP_GUN and not hull.ship:
            verdict.error(
                "ships-only",
                f"{line.title} is for ships, and the {hull.name} is a vehicle.",
                "Remove it.",
            )
        if line.part.role in (Role.ARMOR, Role.THRUSTER) and hull.ship:
            problem = f"Only vehicles take {line.title}, and the {hull.name} is a ship."
            verdict.error(
                "vehicles-only", problem, "Remove it; a ship can set its own figures in stats."
            )
    return verdict


def check_space(design: Design, hull: Hull, verdict: Evaluation) -> None:
    for carry, factor in ("internal", hull.space_growth), ("external", hull.external_growth):
        used = verdict[f"{carry}_used"]
        room = verdict[f"{carry}_space"]
        if used > room:
            more = -((room - used) // factor) if factor else 0
            grow = (
                f", or add {more:,} growth"
                if more and may_grow_to(design, hull, design["growth"] + more)
                else ""
            )
            problem = f"The {carry} parts take {used:,} space, and there is {room:,}."
            verdict.error(
                f"{carry}-space", problem, f"Move or remove {used - room:,} space of them{grow}."
            )


def check_power(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    plants = sets(parts, Role.POWER_PLANT)
    short = verdict["power_used"] - verdict["power_output"]
    if len(plants) > 1 and not design.rules.ruling("mixed_power"):
        verdict.error(
            "mixed-power", f"It has {join_words(plant.name for plant in plants)}.", "Keep one kind."
        )
    if short > 0:
        plant = next((plant for plant in plants if plant.output), None)
        more = f"{-(-short // plant.output):,} × {plant.name}" if plant else "a power plant"
        problem = f"The parts use {verdict['power_used']:,} power, and the output is {verdict['power_output']:,}."
        verdict.error("power", problem, f"Add {more}, or use {short:,} less.")


def check_sets(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    rules = design.rules
    armors = sets(parts, Role.ARMOR)
    if len(armors) > 1:
        verdict.error(
            "mixed-armor",
            f"It has {join_words(armor.name for armor in armors)}.",
            "Keep one type of armor.",
        )
    for part, count in (armors + sets(parts, Role.THRUSTER)).items():
        limit = rules.ruling("stack_limit")
        if limit != "none" and count > limit:
            problem = f"{count:,} × {part.name}: the limit is {limit:,}."
            verdict.error("stack-limit", problem, f"Remove {count - limit:,}.")
    for name, places in Counter(line.part.name for line in parts if not line.weapon).items():
        if places > 1 and not rules.ruling("split_sets"):
            problem = f"The set of {name} is partly internal and partly external."
            verdict.error("split-set", problem, "Carry all of it in one way.")
