"""What a ship's hull and parts add up to, and when it is legal."""

import math

from starkeel import kit
from starkeel.nocode.catalog import SHIP_FIGURES, Hull, Part
from starkeel.nocode.game import components_of, game_of, hull_of, parts_of


def design_fields(rules: kit.Rules) -> list[kit.Field]:
    return [rules.choice(Hull, "hull", "what it is built on")]


def cost_on(hull: Hull, part: Part) -> int:
    return part.cost + math.ceil(part.cost_per_size * hull.size)


def use_on(hull: Hull, part: Part, budget: str) -> int:
    """How much of a budget one part takes up on this hull. A share is rounded up."""
    by_size = part.uses_per_size.get(budget, 0) * hull.size
    share = math.ceil(part.uses_percent.get(budget, 0) * hull.gives.get(budget, 0) / 100)
    return part.uses.get(budget, 0) + by_size + share


@kit.memoized
def figures_in_use(rules: kit.Rules) -> list[str]:
    """The figures that some hull or part of this game has. Sheets leave the others out."""
    rows = [*rules.rows(Hull), *rules.rows(Part)]
    return [key for key in SHIP_FIGURES if any(getattr(row, key) for row in rows)]


def evaluate(design: kit.Design) -> kit.Evaluation:
    stats = kit.Evaluation()
    _add_cost(stats, design)
    _add_budgets(stats, design)
    _add_figures(stats, design)
    _add_own_stats(stats, design)
    _check_parts(stats, design)
    _warn_of_idle_parts(stats, design)
    return stats


def _add_cost(stats: kit.Evaluation, design: kit.Design) -> None:
    hull = hull_of(design)
    currency = game_of(design.rules)["currency"]
    terms = [fitted.term(cost_on(hull, fitted.part)) for fitted in parts_of(design)]
    cost = stats.add("cost", [(hull.cost, hull.name), *terms], unit=currency, room=hull.max_cost)
    if hull.max_cost is not None and cost > hull.max_cost:
        stats.error(
            "over-cost",
            f"It costs {cost:,} {currency}, and the limit for {hull.name} is {hull.max_cost:,}.",
            "Remove some parts, or choose another hull.",
        )


def _add_budgets(stats: kit.Evaluation, design: kit.Design) -> None:
    hull = hull_of(design)
    for budget in game_of(design.rules)["budgets"]:
        name = budget["name"]
        room = sum(each.part.gives.get(name, 0) * each.copies for each in components_of(design))
        terms = [fitted.term(use_on(hull, fitted.part, name)) for fitted in parts_of(design)]
        used = stats.add(name, terms, room=room, label=_label(name))
        if used > room:
            givers = [part.name for part in design.rules.rows(Part) if part.gives.get(name)]
            more = f"add {kit.join_words(givers[:3], 'or')}" if givers else "choose another hull"
            stats.error(
                f"over-{name}",
                f"The parts use {used:,} {name}, and the ship has {room:,}.",
                f"Remove some, or {more}.",
            )


def _add_figures(stats: kit.Evaluation, design: kit.Design) -> None:
    components = components_of(design)
    stats.add("hull", kit.column_terms(components, "hull"))
    for key in figures_in_use(design.rules):
        stats.add(key, kit.column_terms(components, key), floor=0 if key == "speed" else None)
    for damage_type in game_of(design.rules)["damage_types"]:
        name = damage_type["name"]
        terms = [each.term(each.part.resists.get(name, 0)) for each in components]
        if any(amount for amount, _ in terms):
            stats.add(f"armor against {name}", terms, label=f"Extra armor against {name}")
    stats.add("weapons", [each.term(1) for each in components if each.part.damage])


def _add_own_stats(stats: kit.Evaluation, design: kit.Design) -> None:
    for stat in game_of(design.rules)["stats"]:
        name = stat["name"]
        terms = [each.term(each.part.stats.get(name, 0)) for each in components_of(design)]
        total = stats.add(name, terms, label=_label(name))
        if stat["least"] is not None and total < stat["least"]:
            stats.error(
                f"too-little-{name}",
                f"It has {total:,} {name}, and every ship needs {stat['least']:,}.",
                f"Add parts that give {name}.",
            )


def _label(name: str) -> str:
    return name[:1].upper() + name[1:]


def _check_parts(stats: kit.Evaluation, design: kit.Design) -> None:
    """Limits and prerequisites."""
    hull = hull_of(design)
    parts = parts_of(design)
    # A part or hull that a house rule makes `like` another counts as that one too
    carried = {each.part.name for each in parts} | {each.part.like for each in parts}
    for fitted in parts:
        part = fitted.part
        if part.limit is not None and fitted.copies > part.limit:
            stats.error(
                "over-limit",
                f"It has {fitted.label}, and the limit is {part.limit:,}.",
                f"Remove {fitted.copies - part.limit:,}.",
            )
        if part.only_on and hull.name not in part.only_on and hull.like not in part.only_on:
            stats.error(
                "wrong-hull",
                f"{part.name} fits only {kit.join_words(part.only_on, 'or')}.",
                "Remove it, or change the hull.",
            )
        for needed in part.needs:
            if needed not in carried:
                stats.error("missing-part", f"{part.name} needs {needed}.", "Add one.")
        for excluded in part.excludes:
            if excluded in carried:
                pair = kit.join_words(sorted([part.name, excluded]))
                stats.error("excluded-part", f"{pair} cannot share a ship.", "Remove one of them.")
        for name, least in part.needs_stats.items():
            if stats[name] < least:
                stats.error(
                    "missing-stat",
                    f"{part.name} needs {least:,} {name}, and the ship has {stats[name]:,}.",
                    f"Remove it, or add parts that give {name}.",
                )


def _warn_of_idle_parts(stats: kit.Evaluation, design: kit.Design) -> None:
    if not kit.column_total(components_of(design), "shields"):
        for fitted in parts_of(design):
            if fitted.part.recharge:
                stats.warn(
                    "idle-part",
                    f"{fitted.part.name} has no shields to recharge.",
                    "Add a part that gives shields.",
                )
