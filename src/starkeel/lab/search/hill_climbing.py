"""The task of a search: improve one design for a while."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.fields import Choice
from starkeel.core.ships.design import Design
from starkeel.lab.search.best_buys import restocked
from starkeel.lab.search.goals import WORST, Goal, StatGoal
from starkeel.lab.search.mutator import Knack, Workshop
from starkeel.lab.search.space import UNUSABLE, Space
from starkeel.lab.search.stat_tuning import pushed, raised, refitted, standing, tuned
from starkeel.lab.search.work import Work

CLIMB = 150_000  # the effort of one task
EFFORT_OF_A_CHANGE = 40
PATIENCE = 6
GREAT_PATIENCE = 40
RESTOCKING = 0.3  # how often a search for a stat looks for bargains
CURIOSITY = 0.1  # how often a change that worsens a stat is followed up


class Found(NamedTuple):
    design: Design
    value: float = WORST
    faults: float = 0
    thrift: float = 0  # settles a tie

    @property
    def rank(self) -> tuple[float, float, float]:
        return -self.faults, self.value, self.thrift


class Climb(NamedTuple):
    best: Found
    kinds: list[Found]  # the best of each kind that it met
    knack: Knack
    work: Work


def kind_of(space: Space, design: Design) -> frozenset[object]:
    """Designs are of a kind if they have the same hull and the same parts, in whatever numbers."""
    chosen = [
        design[f.key]
        for f in space.fields
        if isinstance(f, Choice) and isinstance(design[f.key], str)
    ]
    return frozenset([*chosen, *(entry.part for entry in design["parts"])])


def variety_of(space: Space, design: Design) -> frozenset[object]:
    """As its kind, but the options on the parts count too."""
    return kind_of(space, design) | {(entry.part, repr(entry.options)) for entry in design["parts"]}


def best_of_each_kind(space: Space, found: Sequence[Found], most: int) -> list[Found]:
    """A kind that only adds parts to a better one is that one with ballast. Other varieties fill
    spare places.
    """
    ranked = sorted(found, key=lambda each: each.rank, reverse=True)
    best: list[Found] = []
    for sort_of in (kind_of, variety_of):
        taken = [sort_of(space, each.design) for each in best]
        for each in ranked:
            if len(best) < most and not any(
                map((sort := sort_of(space, each.design)).issuperset, taken)
            ):
                taken.append(sort)
                best.append(each)
    return best


def climb(
    space: Space,
    goal: Goal,
    start: Design | None,
    patterns: Sequence[Design],
    knack: Knack,
    seed: int,
    effort: float = CLIMB,
) -> Climb:
    """Keep each change that is no worse. All candidates meet the same dice, so that small gains
    show.
    """
    shop = Workshop(space, patterns, knack, seed, Work())
    climber = (_StatClimber if isinstance(goal, StatGoal) else _Climber)(shop, goal, seed)
    climber.begin(start)
    while shop.work.effort < effort:
        climber.step()
    kinds = best_of_each_kind(
        space, [each for each in climber.met.values() if each.value > WORST], 4
    )
    return Climb(climber.best, kinds, shop.knack, shop.work)


class _Climber:
    """Each step changes the best design, mends it, spends what is left, and judges the result."""

    def __init__(self, shop: Workshop, goal: Goal, seed: int) -> None:
        self.shop = shop
        self.goal = goal
        self.seed = seed
        self.random = shop.random
        self.best = Found(shop.patterns[0], faults=math.inf)
        self.met: dict[str, Found] = {}

    def begin(self, start: Design | None) -> None:
        self.consider(self.mended(start or self.shop.fresh()))

    def step(self) -> None:
        shop = self.shop
        lost = self.best.value == WORST
        shop.work.effort += EFFORT_OF_A_CHANGE
        shop.spend_up_to(shop.space.budget if lost else _ceiling(shop, self.goal, self.best.design))
        if self.random.random() < (0.5 if lost else 0.03):
            design = self.mended(shop.fresh())
        else:
            design = (
                self.mended(_Climber.changed(self)) if lost else self.followed_up(self.changed())
            )
        self.consider(design if shop.read(design).faults else self.improved(design))

    def changed(self) -> Design:
        return self.shop.changed(self.best.design, self.random.choice((1, 1, 1, 2, 2, 3)))

    def mended(self, design: Design) -> Design:
        return self.shop.mended(design, GREAT_PATIENCE)[0]

    def followed_up(self, changed: Design) -> Design:
        return self.shop.mended(changed, PATIENCE)[0]

    def improved(self, design: Design) -> Design:
        for _ in range(self.random.choice((0, 0, 1, 2))):
            design = self.shop.filled(design)
        return design

    def consider(self, design: Design) -> None:
        if self.shop.read(design).faults:
            found = Found(design, WORST, sum(self.shop.space.faults(design).values()))
        elif design.canonical_key in self.met:
            return
        else:
            self.shop.work.designs += 1
            found = self.met[design.canonical_key] = self.judged(design)
        self.best = max(found, self.best, key=lambda each: each.rank)

    def judged(self, design: Design) -> Found:
        return Found(design, self.goal.judge(design, self.seed, self.shop.work, self.best.value))


class _StatClimber(_Climber):
    """It sees what a change does for the stat before mending, and spends its time on those that
    help.
    """

    goal: StatGoal

    def begin(self, start: Design | None) -> None:
        super().begin(start)
        if not self.best.faults:
            self.consider(tuned(self.shop, self.goal, self.best.design))

    def step(self) -> None:
        super().step()
        if self.best.value > WORST and self.random.random() < RESTOCKING:
            self.consider(restocked(self.shop, self.goal, self.best.design))

    def changed(self) -> Design:
        draw = self.random.random()
        if draw < 0.2:
            return pushed(self.shop, self.best.design)
        return refitted(self.shop, self.goal, self.best.design) if draw < 0.6 else super().changed()

    def followed_up(self, changed: Design) -> Design:
        shop = self.shop
        best = self.best.design
        if UNUSABLE in shop.read(changed).faults:
            return best
        now = standing(self.goal, changed)
        then = standing(self.goal, best)
        if now < then and self.random.random() > CURIOSITY:
            shop.learn(False)
            return best
        design, faults = shop.mended(changed, 2 * PATIENCE if now[0] > then[0] else PATIENCE)
        if faults and design is not changed:
            shop.insist_on()
            design, _ = shop.mended(design, PATIENCE // 2)
        return design

    def improved(self, design: Design) -> Design:
        if design is self.best.design or design.canonical_key in self.met:
            return design
        design = raised(self.shop, self.goal, design)
        gains = standing(self.goal, design) > (self.best.value, self.best.thrift)
        return (
            tuned(self.shop, self.goal, design)
            if gains or self.random.random() < 2 * CURIOSITY
            else design
        )

    def judged(self, design: Design) -> Found:
        value, thrift = standing(self.goal, design)
        return Found(design, value, thrift=thrift)


def _ceiling(shop: Workshop, goal: Goal, design: Design) -> Fraction:
    """In a fleet, the price that buys as many ships as now, or sometimes more or fewer."""
    purse = goal.purse
    if purse.most == 1:
        return shop.space.budget
    copies = purse.copies(design.price)
    wanted = shop.random.choice(
        (*[copies] * 6, copies - 1, copies + 1, shop.random.randint(1, purse.most))
    )
    return min(shop.space.budget, purse.stake / max(1, min(purse.most, wanted)))
