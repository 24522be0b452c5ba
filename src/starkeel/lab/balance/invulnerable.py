"""Builds that nothing can hurt: pile up each part in turn, and then hunt for anything that
scratches the result.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.balance.part_usage import without
from starkeel.lab.balance.pools import Arena
from starkeel.lab.search.battle_series import settle
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.goals import QUICK, WORST, Care, Contest, Foe, Goal, hurting
from starkeel.lab.search.hill_climbing import CLIMB, GREAT_PATIENCE, PATIENCE, climb, kind_of
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.pruning import pruned
from starkeel.lab.search.space import Space
from starkeel.lab.search.variables import dials, with_parts
from starkeel.lab.search.work import Work, branch
from starkeel.tasks.runner import TaskRunner

HUNTS = (0, 1), (2, 3)  # the second pair goes out only if the first fails
MOST_HUNTED = 4
SETBACKS = 7


class Untouchable(NamedTuple):
    design: Design
    part: str  # what it owes that to, if it was built by piling up one part
    hunters: Sequence[Design] = ()  # the most dangerous designs that were found


@dataclass(frozen=True)
class Pile(Goal):
    """The goal of having as much of one part as can be, in number and in level."""

    part: str

    def judge(
        self, design: Design, seed: int, work: Work, rival: float = WORST, care: Care = QUICK
    ) -> float:
        lines = [entry for entry in design["parts"] if entry.part == self.part]
        return sum(
            e.count * math.prod(max(1, v) for v in e.options.values() if type(v) is int)
            for e in lines
        )


def is_hurt(design: Design, hunters: Sequence[Design], seed: int) -> bool:
    try:
        return any(
            hurting(settle(Fleet.of(each), Fleet.of(design), seed, Work())) for each in hunters
        )
    except StarkeelError:
        return True


def untouchables(crew: TaskRunner, arena: Arena, seed: int) -> list[Untouchable]:
    space = arena.space
    pool = [arena.designs[place] for place in arena.ranking]
    patterns = [*map(space.adopted, space.examples), *pool[:4]]
    piles = crew.run(
        [partial(_pile, space, part, patterns, pool, branch(seed, part)) for part in space.parts]
    )
    unhurt = [
        at
        for at in arena.mix
        if not any(arena.outcome(at, foe).harm_taken for foe in range(len(pool)))
    ]
    suspects = [*filter(None, piles), *(Untouchable(arena.designs[at], "") for at in unhurt[:1])][
        :MOST_HUNTED
    ]
    hunted = (_hunted(crew, space, suspect, patterns, pool, seed) for suspect in suspects)
    return list(filter(None, hunted))


def _hunted(
    crew: TaskRunner,
    space: Space,
    prey: Untouchable,
    patterns: Sequence[Design],
    pool: Sequence[Design],
    seed: int,
) -> Untouchable | None:
    """The suspect with its hunters, if none of them hurts it."""
    hunters: list[Design] = []
    for pack in HUNTS:
        tasks = [
            partial(_hunter, space, prey, patterns, branch(seed, prey.part, number))
            for number in pack
        ]
        hunters += filter(None, crew.run(tasks))
        if crew.run([partial(is_hurt, prey.design, [*hunters, *pool], seed)])[0]:
            return None
    return prey._replace(hunters=[*hunters, *pool[:4]])


def _pile(
    space: Space, part: str, patterns: Sequence[Design], pool: Sequence[Design], seed: int
) -> Untouchable | None:
    shop = Workshop(space.but(needing=part), patterns, {}, seed, Work())
    frames = {
        kind_of(space, bare): bare for bare in (with_parts(pattern, []) for pattern in patterns)
    }
    piles = [_piled(shop, frame, part) for frame in [*frames.values()] * (1 + 2 // len(frames))]
    tallest = max(
        filter(None, piles),
        key=lambda design: Pile(part).judge(design, seed, shop.work),
        default=None,
    )
    if tallest is None:
        return None
    design = pruned(space, Pile(part), tallest, seed, Work(), 0).design
    immune = not is_hurt(design, pool, seed) and is_hurt(without(design, part), pool, seed)
    return Untouchable(design, part) if immune else None


def _piled(shop: Workshop, frame: Design, part: str) -> Design | None:
    """More and more of the part, while the rest of the design can be made to bear it."""
    design, faults = shop.mended(with_parts(frame, [shop.line(part)]), GREAT_PATIENCE)
    failures = 0
    limit = shop.work.effort + CLIMB / 3
    while not faults and failures < SETBACKS and shop.work.effort < limit:
        found = [
            dial
            for dial in shop.dials(design)
            if dial.label[0] == part and dial.numeric and dial.room(1)
        ]
        if not found:
            break
        dial = shop.random.choice(found)
        shop.insist_on(dial.label, (part, "count"))
        more, left = shop.mended(dial.turn(design, max(1, dial.rung >> failures // 2)), PATIENCE)
        design, failures = (design, failures + 1) if left else (more, failures)
    return None if faults else design


def _hunter(
    space: Space, prey: Untouchable, patterns: Sequence[Design], seed: int
) -> Design | None:
    """Lesser piles show the way: what hurts them is nearer to hurting the whole."""
    targets = [
        _lessened(space, prey, share) for share in ((0.2, 0.4, 0.7, 1) if prey.part else (1,))
    ]
    goal = Contest(
        [Foe(Fleet.of(target), 1 / len(targets), Purse()) for target in targets], hurting
    )
    best = climb(space, goal, None, patterns, {}, seed, 2 * CLIMB).best
    return None if best.faults else best.design


def _lessened(space: Space, prey: Untouchable, share: float) -> Design:
    found = [
        dial
        for dial in dials(space.fields, prey.design.values)
        if dial.label[0] == prey.part and dial.numeric
    ]
    tallest = max(found, key=lambda dial: dial.rung, default=None)
    return tallest.turn(prey.design, -round((1 - share) * tallest.rung)) if tallest else prey.design
