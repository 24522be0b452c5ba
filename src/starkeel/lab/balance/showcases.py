"""Choosing the build that shows each finding."""

from collections.abc import Sequence
from functools import partial

from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import THRESHOLDS, BalanceFinding, Showcase
from starkeel.lab.balance.searching.builds import Build, one_ship, parts_of, stripped_of
from starkeel.lab.balance.searching.challenges import Challenge, measure
from starkeel.lab.balance.searching.pools import Pool, fight_newest
from starkeel.lab.search.work import Work
from starkeel.tasks.runner import TaskRunner


def add_examples(
    runner: TaskRunner, evidence: Evidence, findings: Sequence[BalanceFinding], seed: int
) -> list[BalanceFinding]:
    examples = runner.run([partial(_example, evidence, finding, seed) for finding in findings])
    pairs = zip(findings, examples, strict=True)
    return [finding._replace(example=example) for finding, example in pairs]


def _example(evidence: Evidence, finding: BalanceFinding, seed: int) -> Showcase | None:
    part = finding.subject
    main = evidence.main
    match finding.kind:
        case "untouchable":
            designs = {build.part: build.design for build in evidence.invulnerable or ()}
            return Showcase(one_ship(designs[part]), main)
        case "always":
            return _best_carrier(evidence, part, seed)
        case "never":
            for arena in _main_first(evidence):
                if example := _best_try(evidence, Challenge(part), arena, seed):
                    return example
            return None
        case "stalls":
            return _staller(evidence, seed)
    return Showcase(evidence.pools[main].leader, main)


def _staller(evidence: Evidence, seed: int) -> Showcase:
    """The build that stalls most, and the parts without which its fights would end."""
    pool = evidence.pools[evidence.main]
    build = pool.builds[max(pool.ranking, key=pool.stalls_of)]
    parts = []
    for part in sorted(parts_of(build)):
        lighter = stripped_of(build, part)
        if pool.arena.allows(lighter) and _stalls(lighter, pool, seed) < THRESHOLDS["stalls"].each:
            parts.append(part)
    return Showcase(build, evidence.main, stalling_parts=parts)


def _stalls(build: Build, pool: Pool, seed: int) -> float:
    """The share of its battles with a pool's mix that stall."""
    results, _ = fight_newest([*pool.mix_builds, build], seed)
    return sum(
        weight * each.stalls for weight, each in zip(pool.mix.values(), results[:-1], strict=True)
    )


def _main_first(evidence: Evidence) -> list[int]:
    return sorted(range(len(evidence.pools)), key=lambda arena: arena != evidence.main)


def _best_carrier(evidence: Evidence, part: str, seed: int) -> Showcase | None:
    """The most fielded build with a part, and the points of the best that does without."""
    for arena in _main_first(evidence):
        for build in evidence.pools[arena].mix_builds:
            if part in parts_of(build):
                rival = _best_try(evidence, Challenge(part, is_banned=True), arena, seed)
                return Showcase(build, arena, rival.points if rival else None)
    return None


def _best_try(evidence: Evidence, challenge: Challenge, arena: int, seed: int) -> Showcase | None:
    """Of all the builds in hand that keep to a challenge, the one that does best."""
    pool = evidence.pools[arena]
    best = None
    for build in evidence.builds_meeting(challenge, arena):
        points = measure(build, pool.weighted_builds, seed, Work()).points
        if best is None or points > (best.points or 0):
            best = Showcase(build, arena, points)
    return best
