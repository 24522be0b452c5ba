"""Growing pools by best response: find what beats the mix, add it, and solve for the mix again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from starkeel.lab.balance.searching.builds import Build, one_ship, parts_of
from starkeel.lab.balance.searching.challenges import (
    HOLDS_ITS_OWN,
    Attempt,
    Challenge,
    Opposition,
    attempt,
)
from starkeel.lab.balance.searching.pools import CLOSE, Pool, fight_newest
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.search.changes.mutator import average_scores
from starkeel.lab.search.changes.repair import FITTING_ATTEMPTS
from starkeel.lab.search.hill_climbing import climb
from starkeel.lab.search.judging.goals import StatGoal
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

OUTSIDERS_KEPT = 12  # in a pool, besides the mix and the best build with each part
BEST_KEPT = 8  # builds that serve as templates, or are carried over to another pool
MOST_CHALLENGES = 5  # in each pool in each step
FRUITLESS_TRIES = 3  # after which a pool gives up a challenge that no legal design has met
EXPLORING_STEPS = 3  # that a climb from a fresh start is given
BEATS_THE_MIX = 0.52
FREE_HAND = Challenge()

Start = tuple[Challenge, Build | None]


@dataclass
class PoolGrower:
    runner: TaskRunner
    work: Work = field(default_factory=Work)

    def start(self, pools: Sequence[Pool], seed: int) -> list[Pool]:
        """Make new pools from the examples, or from the best of old pools, once they are fitted.

        A pool in which nothing fits is left empty.
        """
        tasks = [partial(_first_builds, pool, subseed(seed, pool.arena.title)) for pool in pools]
        first_builds = self.runner.run(tasks)
        empty = []
        for old, builds in zip(pools, first_builds, strict=True):
            keys = old.example_keys or frozenset(build.canonical_key for build in builds)
            empty.append(Pool(old.arena, example_keys=keys, scores=old.scores))
        return self._add_builds(empty, first_builds, seed)

    def step(self, survey: Survey) -> Survey:
        """Climb in each pool, freely and under some challenges, and add what was found."""
        climbs = [_climbs(survey, index) for index in range(len(survey.pools))]
        results = iter(self.runner.run([task for tasks in climbs for task in tasks]))

        pools = []
        attempts = []
        for pool, tasks in zip(survey.pools, climbs, strict=True):
            made = [next(results) for _ in tasks]
            for each in made:
                self.work += each.work
            pools.append(replace(pool, scores=average_scores([each.scores for each in made])))
            attempts.append(made)
        newcomers = list(map(_newcomers, survey.pools, attempts))
        grown = self._add_builds(pools, newcomers, survey.seed)
        return survey.after([_keep_best(pool) for pool in grown], attempts)

    def merge(self, surveys: Sequence[Survey]) -> list[Pool]:
        """For each arena, one pool in which the best builds of all the surveys have met."""
        first, *others = surveys
        pools = [pool.only(pool.ranking[:BEST_KEPT]) for pool in first.pools]
        for other in others:
            newcomers = [pool.best_builds[:BEST_KEPT] for pool in other.pools]
            pools = self._add_builds(pools, newcomers, first.seed)
        return pools

    def _add_builds(
        self, pools: Sequence[Pool], newcomers: Sequence[Sequence[Build]], seed: int
    ) -> list[Pool]:
        """Add each build that its pool lacks, and fight it against the rest."""
        enlarged = []
        tasks = []
        for pool, new in zip(pools, newcomers, strict=True):
            unique = {build.canonical_key: build for build in (*pool.builds, *new)}
            builds = list(unique.values())
            enlarged.append(builds)
            for index in range(len(pool.builds), len(builds)):
                dice = subseed(seed, builds[index].canonical_key)
                tasks.append(partial(fight_newest, builds[: index + 1], dice))
        fought = iter(self.runner.run(tasks))

        grown = []
        for pool, builds in zip(pools, enlarged, strict=True):
            results = list(pool.results)
            while len(results) < len(builds):
                new_results, work = next(fought)
                results.append(new_results)
                self.work += work
            grown.append(replace(pool, builds=builds, results=results))
        return grown


def _climbs(survey: Survey, index: int) -> list[Callable[[], Attempt]]:
    """The climbs of one pool in the next step. Each has its own start and its own dice."""
    pool = survey.pools[index]
    random = Random(subseed(survey.seed, pool.arena.title, survey.steps))
    leaders = [each.leader for each in survey.pools]
    templates = pool.arena.space.adapted_examples()
    for build in (*pool.best_builds[:BEST_KEPT], *leaders):
        templates += build.designs
    outsiders = [pool.builds[own] for own in pool.ranking[len(pool.mix) :]]
    scores = pool.scores or {}
    opposition = Opposition(pool.arena, pool.weighted_builds, outsiders, templates, scores)

    # Three have a free hand: one from the mix, one from any pool's leader, and one from afar.
    explorer = survey.latest.get((index, FREE_HAND)) if survey.steps % EXPLORING_STEPS else None
    free_starts = _one_of_the_mix(pool, random), random.choice(leaders), explorer
    starts: list[Start] = [(FREE_HAND, build) for build in free_starts]
    starts += _challenged_starts(survey, index, random)
    return [partial(attempt, opposition, *start, random.getrandbits(56)) for start in starts]


def _one_of_the_mix(pool: Pool, random: Random) -> Build:
    return random.choices(pool.mix_builds, list(pool.mix.values()))[0]


def _challenged_starts(survey: Survey, index: int, random: Random) -> list[Start]:
    """The open challenges take turns. Each starts from the mix, then afresh, and then goes on."""
    overlooked = [Challenge(part) for part in survey.overlooked_parts(index)]
    tries = {}
    for challenge in [*survey.open_challenges(), *overlooked]:
        place = index, challenge
        if place in survey.latest or survey.tries[place] < FRUITLESS_TRIES:
            tries[challenge] = survey.tries[place]

    def turn(challenge: Challenge) -> tuple[float, float]:
        weight = 2 if challenge.is_banned or challenge in overlooked else 1
        return tries[challenge] / weight, random.random()

    starts: list[Start] = []
    for _ in range(min(MOST_CHALLENGES, 2 * len(tries))):
        challenge = min(tries, key=turn)
        from_the_mix = _one_of_the_mix(survey.pools[index], random)
        builds = from_the_mix, None, survey.latest.get((index, challenge))
        starts.append((challenge, builds[tries[challenge] % len(builds)]))
        tries[challenge] += 1
    return starts


def _newcomers(pool: Pool, attempts: Sequence[Attempt]) -> list[Build]:
    """The builds that match the mix, and those that do better with some part than any before."""
    newcomers = []
    for made in attempts:
        if made.trimmed is None:
            continue
        is_record = any(made.points > pool.best_with(part) + CLOSE for part in made.parts_kept)
        needs_a_part = made.challenge.part and not made.challenge.is_banned
        if is_record or made.points > (BEATS_THE_MIX if needs_a_part else HOLDS_ITS_OWN):
            newcomers.append(made.trimmed)
    return newcomers


def _keep_best(pool: Pool) -> Pool:
    kept = pool.ranking[: len(pool.mix) + OUTSIDERS_KEPT]
    parts: set[str] = set()
    for index in pool.ranking:
        if not pool.is_example(index):
            if index not in kept and not parts_of(pool.builds[index]) <= parts:
                kept.append(index)
            parts |= parts_of(pool.builds[index])
    return pool.only(sorted(kept))


def _first_builds(pool: Pool, seed: int) -> list[Build]:
    arena = pool.arena
    usual = pool.best_builds[:BEST_KEPT] if pool.builds else map(one_ship, arena.space.examples)
    fitted = [arena.fit(build, seed) for build in usual]
    if any(fitted):
        return [build for build in fitted if build]

    # None of those can be made to fit, so look for anything that does.
    space = arena.space
    cheapest = StatGoal(space.rules.ruleset.budget, sign=-1)
    templates = space.adapted_examples()
    for number in range(FITTING_ATTEMPTS):
        best = climb(space, cheapest, None, templates, {}, subseed(seed, number)).best
        if not best.faults:
            return [one_ship(best.design)]
    return []
