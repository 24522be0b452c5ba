"""Growing pools by best response: find what beats the mix, add it, and solve for the mix again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from starkeel.core.ships.design import Design
from starkeel.lab.balance.pools import Pool, fight_newest, is_bought
from starkeel.lab.search.changes.mutator import Scores, average_scores
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.changes.repair import FITTING_ATTEMPTS, fit_designs
from starkeel.lab.search.hill_climbing import CLIMB_EFFORT, Climb, climb
from starkeel.lab.search.judging.goals import Goal, StatGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

POOL_SIZE = 24
BEST_KEPT = 8  # designs that serve as templates, or are carried over to other house rules
EXPLORING_STEPS = 3  # that a climber from a fresh start is given
PRUNING_SLACK = 0.01  # points that a design may lose by shedding parts that do not earn their place
WORTH_ADDING = 0.4  # the least value against the mix


@dataclass
class PoolGrower:
    runner: TaskRunner
    seed: int
    work: Work = field(default_factory=Work)

    def start(self, pools: Sequence[Pool]) -> list[Pool]:
        """Make new pools from the examples, or from the best of old pools, once they are fitted.

        A pool in which nothing fits is left empty.
        """
        tasks = [partial(_first_designs, pool, subseed(self.seed, pool.title)) for pool in pools]
        first_designs = self.runner.run(tasks)
        empty = []
        for old, designs in zip(pools, first_designs, strict=True):
            keys = old.example_keys or frozenset(design.canonical_key for design in designs)
            empty.append(Pool(old.space, old.plan, example_keys=keys, scores=old.scores))
        return self._add_designs(empty, first_designs)

    def step(
        self, pools: Sequence[Pool], step: int, parts_to_try: Sequence[str] = ()
    ) -> list[Pool]:
        """Give each unsettled pool what three climbers find, and the leaders of the other pools."""
        # Search.
        unsettled = [index for index, pool in enumerate(pools) if not pool.is_settled]
        visitors = {index: _other_leaders(pools[index], pools) for index in unsettled}
        tasks = []
        for index in unsettled:
            tasks += self._climbers(pools[index], visitors[index], step, parts_to_try)
        all_climbs = iter(self.runner.run(tasks))

        # Add what was found.
        grown = list(pools)
        newcomers: list[list[Design]] = [[] for _ in pools]
        for index in unsettled:
            pool = pools[index]
            climbs = [next(all_climbs) for _ in range(3)]
            for each in climbs:
                self.work += each.work
                if each.best.value >= WORTH_ADDING:
                    newcomers[index].append(each.best.design)
            newcomers[index] += [each for each in visitors[index] if not pool.space.faults(each)]
            scores = average_scores([each.scores for each in climbs])
            grown[index] = replace(pool, explorer=climbs[1].best.design, scores=scores)
        grown = self._add_designs(grown, newcomers)

        # Note how the newcomers did against the old mix, and keep the best designs.
        for index in unsettled:
            old = pools[index]
            new = grown[index]
            added = range(len(old.designs), len(new.designs))
            edge = max((new.points_against(own, old.mix) for own in added), default=0.5)
            kept = new.only(sorted(new.ranking[:POOL_SIZE]))
            grown[index] = replace(kept, edges=[*old.edges, edge])
        return grown

    def _climbers(
        self, pool: Pool, visitors: Sequence[Design], step: int, parts_to_try: Sequence[str]
    ) -> list[Callable[[], Climb]]:
        """One starts from the mix, one far from it, and one from the mix with an unbought part."""
        # The unbought parts take turns.
        unbought = [part for part in pool.space.parts if not is_bought([pool], part)]
        if parts_to_try:
            unbought = [part for part in unbought if part in parts_to_try]
        Random(subseed(self.seed, pool.title)).shuffle(unbought)
        part = unbought[step % len(unbought)] if unbought else None

        random = Random(subseed(self.seed, pool.title, step))
        first, second = random.choices(pool.mix_designs, list(pool.mix.values()), k=2)
        if step % EXPLORING_STEPS:
            explorer = pool.explorer
        else:
            explorer = random.choice([None, random.choice(pool.designs)])

        templates = [*pool.space.adapted_examples(), *pool.contenders[:BEST_KEPT], *visitors]
        search = partial(
            _best_response, pool.space, pool.goal(random), templates, pool.scores or {}
        )
        return [
            partial(search, first, None, random.getrandbits(56)),
            partial(search, explorer, None, random.getrandbits(56)),
            partial(search, second, part, random.getrandbits(56)),
        ]

    def _add_designs(
        self, pools: Sequence[Pool], newcomers: Sequence[Sequence[Design]]
    ) -> list[Pool]:
        """Add each design that its pool lacks, and fight it against the rest."""
        enlarged = []
        tasks = []
        for pool, new in zip(pools, newcomers, strict=True):
            unique = {design.canonical_key: design for design in (*pool.designs, *new)}
            designs = list(unique.values())
            enlarged.append(designs)
            for index in range(len(pool.designs), len(designs)):
                seed = subseed(self.seed, designs[index].canonical_key)
                tasks.append(partial(fight_newest, pool.plan, designs[: index + 1], seed))
        fought = iter(self.runner.run(tasks))

        grown = []
        for pool, designs in zip(pools, enlarged, strict=True):
            results = list(pool.results)
            while len(results) < len(designs):
                new_results, work = next(fought)
                results.append(new_results)
                self.work += work
            grown.append(replace(pool, designs=designs, results=results))
        return grown


def _other_leaders(home: Pool, pools: Sequence[Pool]) -> list[Design]:
    """The leaders of the other pools under the same rules, unless they are mere examples."""
    others = [pool for pool in pools if pool is not home and pool.space.rules == home.space.rules]
    return [pool.leader for pool in others if pool.leader.canonical_key not in pool.example_keys]


def _first_designs(pool: Pool, seed: int) -> list[Design]:
    space = pool.space
    usual = pool.best_designs[:BEST_KEPT] if pool.designs else space.examples
    designs = [design for design in fit_designs(space, usual, seed) if design]
    if designs:
        return designs

    # None of those can be made to fit, so look for anything that does.
    cheapest = StatGoal(space.rules.ruleset.budget, sign=-1)
    templates = space.adapted_examples()
    for attempt in range(FITTING_ATTEMPTS):
        best = climb(space, cheapest, None, templates, {}, subseed(seed, attempt)).best
        if not best.faults:
            return [best.design]
    return []


def _best_response(
    space: Space,
    goal: Goal,
    templates: Sequence[Design],
    scores: Scores,
    start: Design | None,
    part: str | None,
    seed: int,
) -> Climb:
    """Search with `part` required. Pruning then removes it, unless it earns its place."""
    result = climb(space.requiring(part) if part else space, goal, start, templates, scores, seed)
    best = result.best
    if best.value >= WORTH_ADDING:
        work = result.work
        best = prune(space, goal, best.design, subseed(seed), work, PRUNING_SLACK, CLIMB_EFFORT)
    return result._replace(best=best, distinct=[])
