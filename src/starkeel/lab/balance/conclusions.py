"""What the pools show, and which supplied figures each conclusion rests on."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.balance.invulnerable import InvulnerableBuild
from starkeel.lab.balance.part_usage import PartUsage
from starkeel.lab.balance.pools import Pool
from starkeel.reports.assumptions import names_by_table

DOMINANT = 0.5  # of a mix
STALLING = 0.25  # of the battles within a mix


class Conclusion(NamedTuple):
    kind: Literal["dominates", "stalls", "untouchable", "always", "never", "no help"]
    subject: Any  # a part's name, or the index of a pool or of an invulnerable build
    supplied: Sequence[str] = ()  # rows whose figures are ours
    # The rulings under which it no longer holds. One value of a table is named "table.key".
    flips: Sequence[tuple[str, Any]] = ()


def draw_conclusions(
    pools: Sequence[Pool], usages: Sequence[PartUsage], builds: Sequence[InvulnerableBuild]
) -> list[Conclusion]:
    conclusions = []
    for index, build in enumerate(builds):
        conclusions.append(Conclusion("untouchable", index, _supplied_figures([build.design])))

    for index, pool in enumerate(pools):
        if max(pool.mix.values()) > DOMINANT:
            conclusions.append(Conclusion("dominates", index, _supplied_figures([pool.leader])))
        if pool.stalls >= STALLING:
            conclusions.append(Conclusion("stalls", index, _supplied_figures(pool.mix_designs)))

    rules = pools[0].space.rules
    supplied_parts = {row.name for row in rules.rows(rules.ruleset.sections[0]) if row.supplied}
    for usage in usages:
        if usage.popularity in ("always", "never", "no help"):
            supplied = [usage.part] if usage.part in supplied_parts else []
            conclusions.append(Conclusion(usage.popularity, usage.part, supplied))
    return conclusions


def _supplied_figures(designs: Sequence[Design]) -> list[str]:
    names = set()
    for design in designs:
        for assumption in design.evaluation.rests_on:
            if assumption.kind == "supplied figure":
                names.add(assumption.name)
    return names_by_table(designs[0].rules, sorted(names))
