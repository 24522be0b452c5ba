"""Whether each finding survives the other ways to settle a ruling.

The best of each pool fight again on the same dice, under each alternative. There is no new search.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.ships.design import Design
from starkeel.engine.matchup import Matchup
from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import BalanceFinding
from starkeel.lab.balance.invulnerable import InvulnerableBuild, can_be_hurt
from starkeel.lab.balance.searching.pools import CLOSE, Pool, assumptions_of, fight_newest
from starkeel.tasks.runner import TaskRunner

FEWEST_REFOUGHT = 4  # builds of each pool
MOST_REFOUGHT = 6
SMALL_NUMBER = 3  # tried in place of 0, or of a word such as "none"


def alternatives(ruling: Ruling, current: Any) -> Iterator[tuple[str, Any]]:
    """Give each other way to settle a ruling. A table's numbers change one at a time."""
    if isinstance(current, dict):
        for key, value in current.items():
            for other in dict.fromkeys(_half_and_double(ruling, value)):
                if other != value:
                    yield f"{ruling.name}.{key}", other
        return
    others = [ruling.default, *ruling.alternatives, *_half_and_double(ruling, current)]
    for other in dict.fromkeys(others):
        if other != current:
            yield ruling.name, other


def _half_and_double(ruling: Ruling, value: Any) -> list[int]:
    if not ruling.bounds:
        return []
    low, high = ruling.bounds
    numbers = [value // 2, 2 * value] if isinstance(value, int) and value else [SMALL_NUMBER]
    return [max(low, min(number, high)) for number in numbers]


def _with_ruling(rules: Rules, path: str, value: Any) -> Rules:
    name, _, key = path.partition(".")
    rulings = dict(rules.house.get("rulings", {}))
    rulings[name] = {**rulings.get(name, {}), key: value} if key else value
    return Rules(rules.ruleset, {**rules.house, "rulings": rulings})


def find_flips(
    runner: TaskRunner, findings: Sequence[BalanceFinding], evidence: Evidence, seed: int
) -> list[BalanceFinding]:
    """Give the findings again, each with the rulings under which it no longer holds."""
    if not findings:
        return []
    rules = evidence.rules
    small_pools = [_best_few(pool) for pool in evidence.pools]
    stacks = {build.part: build for build in evidence.invulnerable or ()}

    # Find the rulings that these battles meet.
    met_by_pool = []
    for pool in small_pools:
        met_by_pool.append({each.name for each in assumptions_of(pool.builds)})
    met: set[str] = set()
    met.update(*met_by_pool)
    for stack in stacks.values():
        for attacker in stack.attackers:
            met.update(each.name for each in Matchup([stack.design, attacker]).rests_on)

    # Test the findings under the rules in force, and then under each alternative.
    baseline = runner.run([partial(_refight, pool, rules, seed) for pool in small_pools])
    test = partial(_which_hold, findings, stacks, baseline, evidence.main, seed)
    tasks = [partial(test, {}, rules)]
    tried = []
    for name, ruling in rules.rulings.items():
        if name not in met:
            continue
        affected = {i: pool for i, pool in enumerate(small_pools) if name in met_by_pool[i]}
        for path, value in alternatives(ruling, rules.ruling(name)):
            tried.append((path, value))
            tasks.append(partial(test, affected, _with_ruling(rules, path, value)))
    hold_now, *hold_otherwise = runner.run(tasks)

    marked = []
    for index, finding in enumerate(findings):
        flips = []
        for alternative, hold in zip(tried, hold_otherwise, strict=True):
            if hold_now[index] and not hold[index]:
                flips.append(alternative)
        marked.append(finding._replace(flips=flips))
    return marked


def _best_few(pool: Pool) -> Pool:
    count = max(FEWEST_REFOUGHT, min(len(pool.mix), MOST_REFOUGHT))
    return Pool(pool.arena, pool.best_builds[:count])


def _refight(pool: Pool, rules: Rules, seed: int) -> Pool:
    """Fit the builds to these rules and fight them. If the leader cannot be, the pool is empty."""
    arena = pool.arena.under(rules)
    fitted = [arena.fit(build, seed) for build in pool.builds]
    if not fitted or fitted[0] is None:
        return Pool(arena)
    builds = [build for build in fitted if build]
    results = []
    for count in range(1, len(builds) + 1):
        new_results, _ = fight_newest(builds[:count], seed, effort=500)
        results.append(new_results)
    return Pool(arena, builds, results)


def _which_hold(
    findings: Sequence[BalanceFinding],
    stacks: Mapping[str, InvulnerableBuild],
    baseline: Sequence[Pool],
    main: int,
    seed: int,
    affected: Mapping[int, Pool],
    rules: Rules,
) -> list[bool]:
    """Test each finding under some rules. Only the `affected` pools fight again.

    The tests are looser than those that made the findings, so a near thing is not called a flip.
    """
    pools = list(baseline)
    for index, pool in affected.items():
        pools[index] = _refight(pool, rules, seed)
    duels = pools[main]
    fought = [pool for pool in pools if pool.builds]

    def holds(finding: BalanceFinding) -> bool:
        part = finding.subject
        match finding.kind:
            case "dominates":
                return bool(duels.builds) and duels.points_against(0, duels.mix) >= 0.5 - 2 * CLOSE
            case "hull":
                return not duels.builds or duels.hull_share(finding.subject) >= 0.5
            case "stalls":
                return not duels.builds or duels.stalls >= 0.125
            case "always":
                return not fought or fmean(pool.share(part) for pool in fought) >= 0.5
            case "never":
                return not fought or fmean(pool.share(part) for pool in fought) < 0.2
            case "untouchable":
                design = Design(rules, stacks[part].design.values)
                attackers = [Design(rules, each.values) for each in stacks[part].attackers]
                return design.evaluation.legal and not can_be_hurt(design, attackers, seed)

    return [holds(finding) for finding in findings]
