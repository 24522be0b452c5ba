"""What `balance` found, as JSON."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.ships.design import Design
from starkeel.files.saving import design_data, share_code
from starkeel.lab.balance.invulnerable import Untouchable
from starkeel.lab.balance.pools import Arena, mean_share
from starkeel.lab.balance.report import rests_on, statement, verdict
from starkeel.lab.balance.study import Balance, Retrial
from starkeel.lab.optimize.report import run_data
from starkeel.reports.assumptions import assumptions_data
from starkeel.reports.ships.sheets import number_data


def _design_data(arena: Arena, design: Design) -> dict[str, Any]:
    size = {"price": number_data(design.price), "ships": arena.purse.copies(design.price)}
    return size | {"design": design_data(design), "code": share_code(design)}


def _arena_data(arena: Arena) -> dict[str, Any]:
    places = arena.ranking
    escort = arena.purse.escort
    return {
        "title": arena.title,
        "budget": number_data(arena.space.budget),
        "fleet_budget": number_data(arena.purse.stake) if arena.purse.most > 1 else None,
        "escorts": escort and _design_data(arena, escort) | {"ships": arena.purse.escorts},
        "settled": arena.settled,
        "edge": arena.edge,
        "stalls": arena.stalls,
        "pool": [
            _design_data(arena, arena.designs[at]) | {"mix": arena.mix.get(at, 0)} for at in places
        ],
        "points": [[arena.points(own, foe) for foe in places] for own in places],
    }


def _retrial_data(retrial: Retrial) -> dict[str, Any]:
    return {
        "house_rules": retrial.rules.house,
        "changes": [
            {
                "part": each.part,
                "columns": each.columns,
                "factor": float(each.factor),
                "result": verdict(retrial, each),
            }
            for each in retrial.changes
        ],
        "shares": {
            part: mean_share(retrial.arenas, part) for part in retrial.arenas[0].space.parts
        },
        "arenas": list(map(_arena_data, retrial.arenas)),
    }


def _builds_data(builds: Sequence[Untouchable] | None) -> list[dict[str, Any]] | None:
    if builds is None:
        return None
    return [
        {"part": b.part or None, "design": design_data(b.design), "code": share_code(b.design)}
        for b in builds
    ]


def balance_data(result: Balance) -> dict[str, Any]:
    compared = result.compared and _retrial_data(result.compared)
    return {
        "ruleset": result.space.rules.ruleset.id,
        "budget": number_data(result.space.budget),
        "findings": [
            each._asdict()
            | {
                "text": statement(result, each),
                "flips": [{name: value} for name, value in each.flips],
            }
            for each in result.conclusions
        ],
        "parts": [each._asdict() for each in result.usages],
        "untouchable": _builds_data(result.untouchables),
        "arenas": list(map(_arena_data, result.arenas)),
        "suggested": result.suggested and _retrial_data(result.suggested),
        "compared": compared
        and compared | {"untouchable": _builds_data(result.compared_untouchables)},
        "out_of_time": result.out_of_time,
        "rests_on": assumptions_data(rests_on(result)),
    } | run_data(result.work, result.seed, result.steps, result.interrupted)
