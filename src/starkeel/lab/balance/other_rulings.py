"""Whether each conclusion survives the other ways to settle a ruling.

The best of each pool fight again on the same dice, under each alternative. There is no new search.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.ships.design import Design
from starkeel.engine.matchup import Matchup
from starkeel.lab.balance.conclusions import STALLING, Conclusion
from starkeel.lab.balance.invulnerable import InvulnerableBuild, can_be_hurt
from starkeel.lab.balance.pools import CLOSE, Pool, fight_newest, mean_share
from starkeel.lab.search.changes.repair import fit_designs
from starkeel.tasks.runner import TaskRunner

FEWEST_REFOUGHT = 4  # designs of each pool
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
    runner: TaskRunner,
    conclusions: Sequence[Conclusion],
    pools: Sequence[Pool],
    builds: Sequence[InvulnerableBuild],
    seed: int,
) -> list[Conclusion]:
    """Give the conclusions again, each with the rulings under which it no longer holds."""
    rules = pools[0].space.rules
    small_pools = [_best_few(pool) for pool in pools]

    # Find the rulings that these battles meet.
    met_by_pool = [{each.name for each in pool.assumptions(pool.designs)} for pool in small_pools]
    met: set[str] = set()
    met.update(*met_by_pool)
    for build in builds:
        for attacker in build.attackers:
            met.update(each.name for each in Matchup([build.design, attacker]).rests_on)

    # Test the conclusions under the rules in force, and then under each alternative.
    baseline = runner.run([partial(_refight, pool, rules, seed) for pool in small_pools])
    test = partial(_which_hold, conclusions, builds, baseline, seed)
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
    for index, conclusion in enumerate(conclusions):
        flips = []
        for alternative, hold in zip(tried, hold_otherwise, strict=True):
            if hold_now[index] and not hold[index]:
                flips.append(alternative)
        marked.append(conclusion._replace(flips=flips))
    return marked


def _best_few(pool: Pool) -> Pool:
    count = max(FEWEST_REFOUGHT, min(len(pool.mix), MOST_REFOUGHT))
    return Pool(pool.space, pool.plan, pool.best_designs[:count])


def _refight(pool: Pool, rules: Rules, seed: int) -> Pool:
    """Fit the designs to these rules and fight them. If the leader cannot be, the pool is empty."""
    space = pool.space.under(rules)
    plan = pool.plan.under(rules)
    fitted = fit_designs(space, pool.designs, seed)
    if not fitted or fitted[0] is None:
        return Pool(space, plan)
    designs = [design for design in fitted if design]
    results = []
    for count in range(1, len(designs) + 1):
        new_results, _ = fight_newest(plan, designs[:count], seed, effort=1000)
        results.append(new_results)
    return Pool(space, plan, designs, results)


def _which_hold(
    conclusions: Sequence[Conclusion],
    builds: Sequence[InvulnerableBuild],
    baseline: Sequence[Pool],
    seed: int,
    affected: Mapping[int, Pool],
    rules: Rules,
) -> list[bool]:
    """Test each conclusion under some rules. Only the `affected` pools fight again.

    The tests are looser than those that drew the conclusions, so a near thing is not called a flip.
    """
    pools = list(baseline)
    for index, pool in affected.items():
        pools[index] = _refight(pool, rules, seed)
    fought = [pool for pool in pools if pool.designs]

    def holds(conclusion: Conclusion) -> bool:
        subject = conclusion.subject
        match conclusion.kind:
            case "dominates":
                pool = pools[subject]
                return bool(pool.designs) and pool.points_against(0, pool.mix) >= 0.5 - 2 * CLOSE
            case "stalls":
                return not pools[subject].designs or pools[subject].stalls >= STALLING / 2
            case "always":
                return not fought or mean_share(fought, subject) >= 0.5
            case "never" | "no help":
                return all(pool.share(subject) < 0.25 for pool in fought)
            case "untouchable":
                design = Design(rules, builds[subject].design.values)
                attackers = [Design(rules, each.values) for each in builds[subject].attackers]
                return design.evaluation.legal and not can_be_hurt(design, attackers, seed)

    return [holds(conclusion) for conclusion in conclusions]
