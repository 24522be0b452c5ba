"""Growing pools by best response: find what beats the mix, add it, and solve for the mix again."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from starkeel.core.ships.design import Design
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.lab.balance.pools import Arena, is_bought, last_row
from starkeel.lab.search.goals import Goal, StatGoal
from starkeel.lab.search.hill_climbing import CLIMB, GREAT_PATIENCE, Climb, climb
from starkeel.lab.search.mutator import Knack, Workshop, pooled
from starkeel.lab.search.pruning import pruned
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, branch
from starkeel.tasks.runner import TaskRunner

POOL = 24
CARRIED = 8
EXPLORING = 3  # steps that a climber from a fresh start is given
# Points that a design may lose by shedding parts, so that only those which earn their place are
# left
SLACK = 0.01
WORTH_ADDING = 0.4
ATTEMPTS = 4


@dataclass
class Grower:
    crew: TaskRunner
    seed: int
    work: Work = field(default_factory=Work)

    def founded(self, arenas: Sequence[Arena]) -> list[Arena]:
        """New pools, of the examples or the best of old pools, made to fit. One in which nothing
        fits is left empty.
        """
        pools = self.crew.run(
            [partial(_founders, arena, branch(self.seed, arena.title)) for arena in arenas]
        )
        empty = [
            Arena(
                old.space,
                old.purse,
                examples=old.examples or frozenset(d.canonical_key for d in pool),
                knack=old.knack,
            )
            for old, pool in zip(arenas, pools, strict=True)
        ]
        return self._admitted(empty, pools)

    def stepped(
        self, arenas: Sequence[Arena], step: int, neglected: Sequence[str] | None = None
    ) -> list[Arena]:
        """Each pool takes in what three climbers find, and the leaders of the other pools."""
        active = [place for place, arena in enumerate(arenas) if not arena.settled]
        abroad = {place: _leaders_abroad(arenas[place], arenas) for place in active}
        tasks = [
            task
            for place in active
            for task in self._climbers(arenas[place], abroad[place], step, neglected)
        ]
        climbs = iter(self.crew.run(tasks))
        newcomers = [list[Design]() for _ in arenas]
        grown = list(arenas)
        for place in active:
            arena = arenas[place]
            three = list(itertools.islice(climbs, 3))
            self.work = sum((each.work for each in three), self.work)
            newcomers[place] = [
                each.best.design for each in three if each.best.value >= WORTH_ADDING
            ]
            newcomers[place] += [
                design for design in abroad[place] if not arena.space.faults(design)
            ]
            grown[place] = replace(
                arena, explorer=three[1].best.design, knack=pooled([each.knack for each in three])
            )
        grown = self._admitted(grown, newcomers)
        for place in active:
            old = arenas[place]
            new = grown[place]
            added = range(len(old.designs), len(new.designs))
            edge = max(
                (sum(w * new.points(own, at) for at, w in old.mix.items()) for own in added),
                default=0.5,
            )
            grown[place] = replace(new.only(sorted(new.ranking[:POOL])), edges=[*old.edges, edge])
        return grown

    def _climbers(
        self, arena: Arena, abroad: Sequence[Design], step: int, neglected: Sequence[str] | None
    ) -> list[Callable[[], Climb]]:
        """From the mix, from afar, and from the mix with a part that it neglects."""
        space = arena.space
        random = Random(branch(self.seed, arena.title, step))
        unbought = [part for part in space.parts if not is_bought([arena], part)]
        wanted = [part for part in unbought if part in (neglected or unbought)] or [""]
        Random(branch(self.seed, arena.title)).shuffle(wanted)
        one, other = random.choices(
            [arena.designs[at] for at in arena.mix], list(arena.mix.values()), k=2
        )
        afar = (
            arena.explorer
            if step % EXPLORING
            else random.choice([None, random.choice(arena.designs)])
        )
        patterns = [*map(space.adopted, space.examples), *arena.contenders[:CARRIED], *abroad]
        respond = partial(_response, space, arena.contest(random), patterns, arena.knack or {})
        starts = (one, ""), (afar, ""), (other, wanted[step % len(wanted)])
        return [partial(respond, start, part, random.getrandbits(56)) for start, part in starts]

    def _admitted(
        self, arenas: Sequence[Arena], newcomers: Sequence[Sequence[Design]]
    ) -> list[Arena]:
        pools = [
            list({design.canonical_key: design for design in (*arena.designs, *new)}.values())
            for arena, new in zip(arenas, newcomers, strict=True)
        ]
        tasks = [
            partial(
                last_row,
                arena.purse,
                pool[: place + 1],
                branch(self.seed, pool[place].canonical_key),
            )
            for arena, pool in zip(arenas, pools, strict=True)
            for place in range(len(arena.designs), len(pool))
        ]
        results = self.crew.run(tasks)
        self.work = sum((work for _, work in results), self.work)
        rows = (row for row, _ in results)
        return [
            replace(
                arena,
                designs=pool,
                rows=[*arena.rows, *itertools.islice(rows, len(pool) - len(arena.rows))],
            )
            for arena, pool in zip(arenas, pools, strict=True)
        ]


def _leaders_abroad(home: Arena, arenas: Sequence[Arena]) -> list[Design]:
    """Those of the other pools under the same rules, but for examples, which may carry what they do
    not need.
    """
    others = [
        arena for arena in arenas if arena is not home and arena.space.rules == home.space.rules
    ]
    leaders = [(arena, arena.designs[arena.ranking[0]]) for arena in others]
    return [design for arena, design in leaders if design.canonical_key not in arena.examples]


def _founders(arena: Arena, seed: int) -> list[Design]:
    """If none of the usual ones can be made to fit, whatever else can be found."""
    space = arena.space
    found = list(
        filter(
            None, fitted(space, arena.finest[:CARRIED] if arena.designs else space.examples, seed)
        )
    )
    patterns = list(map(space.adopted, space.examples))
    cheapest = StatGoal(space.rules.ruleset.budget, -1)
    others = (
        climb(space, cheapest, None, patterns, {}, branch(seed, attempt)).best
        for attempt in range(ATTEMPTS)
    )
    return found or [
        each.design for each in itertools.islice((o for o in others if not o.faults), 1)
    ]


def escort_in(space: Space, seed: int) -> Design | None:
    """The cheapest example that is armed, once it is made to fit."""
    examples = sorted(space.examples, key=lambda example: example.price)
    designs = (fitted(space, [example], seed)[0] for example in examples)
    return next(
        (
            design
            for design in designs
            if design and OddsCalculator.of(Matchup([design, design])).shots
        ),
        None,
    )


def fitted(space: Space, designs: Sequence[Design], seed: int) -> list[Design | None]:
    """Each design, mended until it is in the space, or None."""
    patterns = list(map(space.adopted, designs))
    shop = Workshop(space, patterns, {}, seed, Work())
    tries = [
        (shop.mended(pattern, GREAT_PATIENCE) for pattern in [each] * ATTEMPTS) for each in patterns
    ]
    return [next((design for design, faults in mendings if not faults), None) for mendings in tries]


def _response(
    space: Space,
    goal: Goal,
    patterns: Sequence[Design],
    knack: Knack,
    start: Design | None,
    part: str,
    seed: int,
) -> Climb:
    result = climb(space.but(needing=part), goal, start, patterns, knack, seed)
    if result.best.value >= WORTH_ADDING:
        plain = pruned(space, goal, result.best.design, branch(seed), result.work, SLACK, CLIMB)
        result = result._replace(best=plain)
    return result._replace(kinds=[])
