"""What `balance` found, as JSON."""

import math
from statistics import fmean
from typing import Any

from starkeel.core.assumptions import Assumption
from starkeel.core.text.words import as_words, count_of, format_value, join_words
from starkeel.lab.balance.evidence import FULL_STEPS, Evidence
from starkeel.lab.balance.findings import BalanceFinding, Conclusions, Showcase, judge, standing
from starkeel.lab.balance.names import BuildNames, shown_indexes
from starkeel.lab.balance.prices import PriceChange, changed_figures
from starkeel.lab.balance.searching.builds import Build
from starkeel.lab.balance.searching.pools import assumptions_of
from starkeel.lab.balance.study import STEPS_FOR_PRICES, Balance
from starkeel.lab.balance.suggestions import PriceTest
from starkeel.lab.search.carriers import is_carried
from starkeel.lab.search.reporting import build_data, describe_build, work_data
from starkeel.lab.search.space import Space
from starkeel.reports.assumptions import assumptions_data, names_by_table
from starkeel.reports.ships.sheets import number_data

SETTLED_EDGE = 0.6
EFFORT_A_MINUTE = 2 * 60 * 1_000_000  # on two cores


def balance_data(result: Balance) -> dict[str, Any]:
    evidence = result.evidence
    verdict = result.verdict
    names = BuildNames(result)
    assumptions: set[Assumption] = set()
    for pool in evidence.pools:
        assumptions |= assumptions_of(pool.mix_builds)

    suggested = None
    if result.suggested:
        suggested = _test_data(result.suggested) | {"file": result.house_rules}
    compared = None
    if result.compared:
        compared = _rules_data(result.compared, judge(result.compared), names)
        compared["house_rules"] = result.compared.rules.house
    rejected = [test for test in result.price_tests if test is not result.suggested]
    return {
        "ruleset": evidence.rules.ruleset.id,
        "title": evidence.rules.ruleset.title,
        "budget": number_data(result.space.budget),
        **_rules_data(evidence, verdict, names),
        "longer_run": _longer_run(result, verdict),
        "suggested": suggested,
        "rejected": [_test_data(test) for test in rejected],
        "compared": compared,
        "out_of_time": result.out_of_time,
        "still_to_try": _still_to_try(result),
        "rests_on": assumptions_data(assumptions),
        **work_data(result.work, result.seed, result.steps, result.interrupted),
    }


def _rules_data(evidence: Evidence, verdict: Conclusions, names: BuildNames) -> dict[str, Any]:
    """What was learned of one set of rules."""
    lacks_tries = any(doubt.reason == "too few tries" for doubt in verdict.doubts)
    parts = sorted(evidence.parts, key=lambda part: -evidence.share(part))
    untouchable = None
    if evidence.invulnerable is not None:
        space = evidence.pools[evidence.main].arena.space
        untouchable = []
        for stack in evidence.invulnerable:
            untouchable.append({"part": stack.part, **build_data(space, stack.design)})
    return {
        "settled": evidence.is_full and not lacks_tries,
        "findings": [_finding_data(evidence, each, names) for each in verdict.findings],
        "not_yet_known": [doubt._asdict() for doubt in verdict.doubts],
        "parts": [_part_data(evidence, verdict, part) for part in parts],
        "untouchable": untouchable,
        **_variety_data(evidence),
        "arenas": [_arena_data(evidence, index, names) for index in range(len(evidence.pools))],
    }


def _variety_data(evidence: Evidence) -> dict[str, Any]:
    return {
        "shares": {part: evidence.share(part) for part in evidence.parts},
        "bought": evidence.bought,
        "variety": evidence.variety,
        "stalls": evidence.stalls(),
    }


def _longer_run(result: Balance, verdict: Conclusions) -> dict[str, Any] | None:
    """The run that would say more, if any would."""
    can_learn = not all(doubt.needs_other_rules for doubt in verdict.doubts)
    if result.evidence.is_full and not can_learn:
        return None
    steps = 2 * result.steps if result.evidence.is_full else FULL_STEPS
    minutes = None
    if result.steps:
        steps_worked = result.steps + (STEPS_FOR_PRICES if result.price_tests else 0)
        effort = result.work.effort * (steps + STEPS_FOR_PRICES) / steps_worked
        minutes = math.ceil(effort / EFFORT_A_MINUTE)
    return {"steps": steps, "minutes": minutes}


def _still_to_try(result: Balance) -> list[str]:
    finished = {
        "each part for free": bool(result.evidence.trials) or not result.evidence.parts,
        "builds that nothing can hurt": result.evidence.invulnerable is not None,
        "other rulings": result.rulings_tried,
        "other prices": result.suggestions_tried or result.compared is not None,
    }
    return [stage for stage, is_finished in finished.items() if not is_finished]


def _part_data(evidence: Evidence, verdict: Conclusions, part: str) -> dict[str, Any]:
    trial = evidence.trials.get(part)
    return {
        "part": part,
        "share": evidence.share(part),
        "share_by_search": [survey.share(part) for survey in evidence.surveys],
        "standing": standing(evidence, verdict, part),
        "gain": trial.gain if trial else None,
    }


def _finding_data(evidence: Evidence, finding: BalanceFinding, names: BuildNames) -> dict[str, Any]:
    example = finding.example
    return {
        "kind": finding.kind,
        "subject": finding.subject,
        "text": _describe_finding(evidence, finding),
        "example": _example_data(evidence, example, names) if example else None,
        "supplied": _supplied_figures(evidence, finding),
        "flips": [{name: value} for name, value in finding.flips],
    }


def _describe_finding(evidence: Evidence, finding: BalanceFinding) -> str:
    subject = finding.subject
    budget = format_value(evidence.pools[evidence.main].arena.space.budget)
    match finding.kind:
        case "untouchable":
            return (
                f"Untouchable: nothing found at {budget} can hurt a build that piles up {subject}."
            )
        case "always":
            share = evidence.share(subject)
            return f"{subject} is nearly always bought: {share:.0%} of the best builds have it."
        case "hull":
            share = fmean(survey.hull_share(subject) for survey in evidence.surveys)
            return f"The {subject} leaves no choice of hull: {share:.0%} of the best builds use it."
        case "dominates":
            return f"One kind of build rules the duels at {budget}: nothing found beats it."
        case "stalls":
            share = evidence.stalls(evidence.main)
            return (
                f"Fights stall: a build can leave {share:.0%} of its duels at {budget} unfinished."
            )
        case "never":
            return f"{subject} is hardly ever worth buying."


def _supplied_figures(evidence: Evidence, finding: BalanceFinding) -> list[str]:
    """The rows that a finding rests on whose figures are ours."""
    rules = evidence.rules
    if finding.kind in ("always", "never"):
        rows = rules.rows(rules.ruleset.sections[0])
        is_supplied = any(row.supplied for row in rows if row.name == finding.subject)
        return [finding.subject] if is_supplied else []
    names = set()
    for design in finding.example.build.designs if finding.example else ():
        for assumption in design.evaluation.rests_on:
            if assumption.kind == "supplied figure":
                names.add(assumption.name)
    return names_by_table(rules, sorted(names))


def _example_data(evidence: Evidence, example: Showcase, names: BuildNames) -> dict[str, Any]:
    arena = evidence.pools[example.arena].arena
    data = _build_data(arena.space, example.build, names)
    return {
        **data,
        "arena": arena.title,
        "points": example.points,
        "stalling_parts": list(example.stalling_parts),
    }


def _arena_data(evidence: Evidence, index: int, names: BuildNames) -> dict[str, Any]:
    pool = evidence.pools[index]
    space = pool.arena.space
    edges = []
    for survey in evidence.surveys:
        edges += [reading.edge for reading in survey.readings(index)]
    shown = shown_indexes(pool)
    members = []
    for own in shown:
        members.append({**_build_data(space, pool.builds[own], names), "mix": pool.mix.get(own, 0)})
    return {
        "title": pool.arena.title,
        "budget": number_data(space.budget),
        "fleet_budget": number_data(pool.arena.budget) if pool.arena.limits else None,
        "searched": evidence.steps > 0,
        "settled": evidence.is_full and fmean(edges) <= SETTLED_EDGE,
        "edge": fmean(edges),
        "stalls": evidence.stalls(index),
        "shares": {part: evidence.share(part, index) for part in space.parts},
        "pool": members,
        "points": pool.points_table(shown),
    }


def _build_data(space: Space, build: Build, names: BuildNames) -> dict[str, Any]:
    """A build, with the keys of its first design at the top."""
    classes = []
    for design, ships, *_ in names.named(build).classes:
        classes.append({"name": design.name, "ships": ships, **build_data(space, design)})
    return {
        **classes[0],
        "name": names.title(build),
        "ships": build.ships,
        "classes": classes,
        "fleet": _describe_fleet(space, build),
    }


def _describe_fleet(space: Space, build: Build) -> str:
    if build.ships == 1:
        return describe_build(space, build.designs[0])
    clauses = []
    for design, ships, *_ in build.classes:
        clauses.append(f"{count_of(ships, 'ship')} of ({describe_build(space, design)})")
    text = " and ".join(clauses)
    if carried := [berth for berth in build.fleet.berths if is_carried(berth)]:
        text += f", with {len(carried)} carried aboard"
    return text


def _test_data(test: PriceTest) -> dict[str, Any]:
    changes = [
        {
            "part": change.part,
            "columns": change.columns,
            "factor": float(change.factor),
            "measure": change.measure,
            "text": _describe_change(test.before, change),
            "before": test.before.share(change.part),
            "after": test.after.share(change.part),
        }
        for change in test.changes
    ]
    return {
        "house_rules": test.after.rules.house,
        "changes": changes,
        "outcome": test.outcome,
        "usurpers": test.usurpers,
        "hardly_bought": test.hardly_bought,
        **_variety_data(test.after),
    }


def _describe_change(before: Evidence, change: PriceChange) -> str:
    figures = changed_figures(before.rules, change)
    if any(figure.level for figure in figures):
        columns = join_words(map(as_words, change.columns))
        return f"{columns} × {format_value(change.factor)} at each level"
    return ", ".join(
        f"{as_words(figure.column)} {format_value(figure.old)} → {format_value(figure.new)}"
        for figure in figures
    )
