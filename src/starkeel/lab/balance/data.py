"""What `balance` found, as JSON."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.assumptions import Assumption
from starkeel.core.ships.design import Design
from starkeel.core.text.words import as_words, count_of, format_value, join_words
from starkeel.lab.balance.conclusions import Conclusion
from starkeel.lab.balance.invulnerable import InvulnerableBuild
from starkeel.lab.balance.part_usage import PartUsage
from starkeel.lab.balance.pools import Pool, is_bought, mean_share
from starkeel.lab.balance.prices import PriceChange, changed_figures
from starkeel.lab.balance.study import Balance
from starkeel.lab.balance.suggestions import Rerun
from starkeel.lab.search.judging.fleet_plan import is_carried
from starkeel.lab.search.reporting import build_data, describe_build, work_data
from starkeel.lab.search.space import Space
from starkeel.reports.assumptions import assumptions_data
from starkeel.reports.ships.sheets import number_data

NEVER_BOUGHT = {
    "never": "though of help when free",
    "no help": "and of little or no help even when free",
}


def balance_data(result: Balance) -> dict[str, Any]:
    space = result.space
    assumptions: set[Assumption] = set()
    for pool in result.pools:
        assumptions |= pool.assumptions(pool.mix_designs)
    suggested = None
    if result.suggested:
        suggested = _rerun_data(space, result.suggested)
        suggested["file"] = result.house_rules
    compared = None
    if result.compared:
        compared = _rerun_data(space, result.compared)
        compared_space = result.compared.pools[0].space
        compared["untouchable"] = _invulnerable_data(compared_space, result.compared_invulnerable)
    return {
        "ruleset": space.rules.ruleset.id,
        "title": space.rules.ruleset.title,
        "budget": number_data(space.budget),
        "findings": [_conclusion_data(result, each) for each in result.conclusions],
        "parts": [_usage_data(usage) for usage in result.usages],
        "untouchable": _invulnerable_data(space, result.invulnerable),
        **_pools_data(result.pools),
        "suggested": suggested,
        "abandoned": [{"part": c.part, "factor": float(c.factor)} for c in result.abandoned],
        "compared": compared,
        "out_of_time": result.out_of_time,
        "still_to_try": _still_to_try(result),
        "rests_on": assumptions_data(assumptions),
        **work_data(result.work, result.seed, result.steps, result.interrupted),
    }


def _still_to_try(result: Balance) -> list[str]:
    if result.rulings_tried:
        return []
    finished = {
        "each part for free": bool(result.free_trials),
        "builds that nothing can hurt": result.invulnerable is not None,
        "other prices": result.suggestions_tried or result.compared is not None,
        "other rulings": False,
    }
    return [stage for stage, is_finished in finished.items() if not is_finished]


def _usage_data(usage: PartUsage) -> dict[str, Any]:
    return {
        "part": usage.part,
        "share": usage.share,
        "standing": usage.popularity,
        "gain": usage.gain,
    }


def _conclusion_data(result: Balance, conclusion: Conclusion) -> dict[str, Any]:
    return {
        "kind": conclusion.kind,
        "subject": conclusion.subject,
        "supplied": conclusion.supplied,
        "flips": [{name: value} for name, value in conclusion.flips],
        "text": _describe_conclusion(result, conclusion),
    }


def _describe_conclusion(result: Balance, conclusion: Conclusion) -> str:
    subject = conclusion.subject
    match conclusion.kind:
        case "untouchable":
            build = (result.invulnerable or ())[subject]
            return (
                f"Untouchable: nothing found at {format_value(result.space.budget)} can hurt a "
                f"build that {_cause(build)} ({describe_build(result.space, build.design)})."
            )
        case "dominates":
            pool = result.pools[subject]
            share = max(pool.mix.values())
            so_far = "" if pool.is_settled else " so far"
            fleet = _describe_fleet(pool, pool.leader)
            return f"{pool.title}: one build is {share:.0%} of the mix{so_far} ({fleet})."
        case "stalls":
            pool = result.pools[subject]
            return f"{pool.title}: {pool.stalls:.0%} of fights between the best builds stall."
        case "always":
            so_far = "" if all(pool.is_settled for pool in result.pools) else " so far"
            share = mean_share(result.pools, subject)
            return f"{subject} is nearly always bought: {share:.0%} of the mix{so_far} has it."
    return f"{subject} is never bought, {NEVER_BOUGHT[conclusion.kind]}."


def _cause(build: InvulnerableBuild) -> str:
    return f"piles up {build.part}" if build.part else "leads its pool"


def _invulnerable_data(
    space: Space, builds: Sequence[InvulnerableBuild] | None
) -> list[dict[str, Any]] | None:
    if builds is None:
        return None
    return [
        {"part": build.part or None, "cause": _cause(build), **build_data(space, build.design)}
        for build in builds
    ]


def _pools_data(pools: Sequence[Pool]) -> dict[str, Any]:
    parts = pools[0].space.parts
    return {
        "shares": {part: mean_share(pools, part) for part in parts},
        "bought": [part for part in parts if is_bought(pools, part)],
        "arenas": [_pool_data(pool) for pool in pools],
    }


def _pool_data(pool: Pool) -> dict[str, Any]:
    plan = pool.plan
    escorts = None
    if plan.escort:
        escorts = {**build_data(pool.space, plan.escort), "ships": plan.escort_count}
    return {
        "title": pool.title,
        "budget": number_data(pool.space.budget),
        "fleet_budget": number_data(plan.budget) if plan.most_copies > 1 else None,
        "escorts": escorts,
        "searched": bool(pool.edges),
        "settled": pool.is_settled,
        "edge": pool.edge,
        "stalls": pool.stalls,
        "shares": {part: pool.share(part) for part in pool.space.parts},
        "pool": [_member_data(pool, index) for index in pool.ranking],
        "points": pool.points_table(pool.ranking),
    }


def _member_data(pool: Pool, index: int) -> dict[str, Any]:
    design = pool.designs[index]
    return {
        **build_data(pool.space, design),
        "ships": pool.plan.copies(design.price),
        "fleet": _describe_fleet(pool, design),
        "mix": pool.mix.get(index, 0),
    }


def _describe_fleet(pool: Pool, design: Design) -> str:
    text = describe_build(pool.space, design)
    copies = pool.plan.copies(design.price)
    if copies > 1:
        text = f"{copies} ships, each {text}"
    carried = [berth for berth in pool.plan.fleet(design).berths if is_carried(berth)]
    if carried:
        text += f"; carries {count_of(len(carried), 'escort')}"
    return text


def _rerun_data(space: Space, rerun: Rerun) -> dict[str, Any]:
    changes = [
        {
            "part": change.part,
            "columns": change.columns,
            "factor": float(change.factor),
            "text": _describe_change(space, change),
            "result": _describe_effect(rerun, change),
        }
        for change in rerun.changes
    ]
    return {"house_rules": rerun.rules.house, "changes": changes, **_pools_data(rerun.pools)}


def _describe_change(space: Space, change: PriceChange) -> str:
    figures = changed_figures(space.rules, change)
    if any(figure.level for figure in figures):
        columns = join_words(map(as_words, change.columns))
        return f"{columns} × {format_value(change.factor)} at each level"
    return ", ".join(
        f"{as_words(figure.column)} {format_value(figure.old)} → {format_value(figure.new)}"
        for figure in figures
    )


def _describe_effect(rerun: Rerun, change: PriceChange) -> str:
    if change.factor < 1:
        return "now worth buying" if rerun.is_enough(change) else "still not bought"
    if not is_bought(rerun.pools, change.part):
        return "no longer bought"
    return "now a choice" if rerun.is_enough(change) else "still nearly always bought"
