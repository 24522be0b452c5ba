"""The tasks of a search: improve one design for a while, and strip it of what it does not need."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.core.design import Design
from starkeel.core.fields import REQUIRED, Choice
from starkeel.lab.dials import Dial, dials, farthest, with_parts
from starkeel.lab.goals import WORST, Goal
from starkeel.lab.space import Space
from starkeel.lab.work import Work
from starkeel.lab.workshop import Knack, Workshop

CLIMB = 150_000  # the effort of one task
PATIENCE, GREAT_PATIENCE = 6, 40


class Found(NamedTuple):
    design: Design
    value: float = WORST
    faults: float = 0

    @property
    def rank(self) -> tuple[float, float]:
        return -self.faults, self.value


class Climb(NamedTuple):
    best: Found
    kinds: list[Found]  # the best of each kind that it met
    knack: Knack
    work: Work


def kind_of(space: Space, design: Design) -> frozenset[object]:
    """Designs are of a kind if they have the same hull and the same parts, in whatever numbers."""
    chosen = [design[f.key] for f in space.fields if isinstance(f, Choice) and isinstance(design[f.key], str)]
    return frozenset([*chosen, *(entry.part for entry in design["parts"])])


def variety_of(space: Space, design: Design) -> frozenset[object]:
    """As its kind, but the options on the parts count too."""
    return kind_of(space, design) | {(entry.part, repr(entry.options)) for entry in design["parts"]}


def best_of_each_kind(space: Space, found: Sequence[Found], most: int) -> list[Found]:
    """A kind that only adds parts to a better one is that one with ballast. Other varieties fill spare places."""
    ranked, best = sorted(found, key=lambda each: each.rank, reverse=True), list[Found]()
    for sort_of in (kind_of, variety_of):
        taken = [sort_of(space, each.design) for each in best]
        for each in ranked:
            if len(best) < most and not any(map((sort := sort_of(space, each.design)).issuperset, taken)):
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
    """Keep each change that is no worse. All candidates meet the same dice, so that small gains show."""
    work = Work()
    shop = Workshop(space, patterns, knack, seed, work)
    random, seen, met = shop.random, set[str](), list[Found]()

    def tried(design: Design, patience: int, rival: float) -> Found:
        design, faults = shop.mended(design, patience)
        if faults:
            return Found(design, WORST, sum(space.faults(design).values()))
        for _ in range(random.choice((0, 0, 1, 2)) if seen else 0):
            design = shop.filled(design)
        if design.substance in seen:
            return Found(design)
        seen.add(design.substance)
        work.designs += 1
        met.append(Found(design, goal.judge(design, seed, work, rival)))
        return met[-1]

    best = tried(start or shop.fresh(), GREAT_PATIENCE, WORST)
    while work.effort < effort:
        lost = best.value == WORST
        shop.ceiling = space.budget if lost else _ceiling(shop, goal, best.design)
        if random.random() < (0.5 if lost else 0.03):
            candidate = tried(shop.fresh(), GREAT_PATIENCE, best.value)
        else:
            changed = shop.changed(best.design, random.choice((1, 1, 1, 2, 2, 3)))
            candidate = tried(changed, GREAT_PATIENCE if lost else PATIENCE, best.value)
        if candidate.rank >= best.rank:
            best = candidate
    return Climb(best, best_of_each_kind(space, [each for each in met if each.value > WORST], 4), shop.knack, work)


def _ceiling(shop: Workshop, goal: Goal, design: Design) -> Fraction:
    """In a fleet, the price that buys as many ships as now, or sometimes more or fewer."""
    purse = goal.purse
    if purse.most == 1:
        return shop.space.budget
    copies = purse.copies(design.price)
    wanted = shop.random.choice((*[copies] * 6, copies - 1, copies + 1, shop.random.randint(1, purse.most)))
    return min(shop.space.budget, purse.stake / max(1, min(purse.most, wanted)))


def pruned(space: Space, goal: Goal, design: Design, seed: int, work: Work, slack: float) -> Found:
    """The design without the parts, options and orders whose loss costs no more than `slack` in all."""
    best = Found(design, goal.judge(design, seed, work))
    least, done = best.value - slack, set[tuple[object, ...]]()
    shop = Workshop(space, [], {}, seed, work)

    def keep(plainer: Design) -> bool:
        nonlocal best
        if shop.faults(plainer) or (value := goal.judge(plainer, seed, work, least)) < least:
            return False
        best = Found(plainer, value)
        return True

    def untried() -> Dial | None:
        found = dials(space.fields, best.design.values)
        return next((d for d in found if d.field.default not in (REQUIRED, d.value) and _place(d) not in done), None)

    for line in design.parts:
        keep(with_parts(best.design, [entry for entry in best.design["parts"] if entry != line]))
    while dial := untried():
        done.add(_place(dial))
        if dial.label[-1] != "count":
            keep(dial.set(best.design, dial.field.default))
    for index in reversed(range(len(shop.dials(best.design)))):
        for dial in shop.dials(best.design)[index : index + 1]:
            if dial.numeric and dial.value is not None and not dial.is_order:
                _lower(dial, best.design, keep, operator.eq if slack else operator.le)
    return best


def _lower(dial: Dial, design: Design, keep: Callable[[Design], bool], priced: Callable[[Any, Any], bool]) -> None:
    """As low as it goes while nothing is lost. Battles are too rough a measure to shave what has a price."""
    farthest(lambda rungs: priced((lower := dial.turn(design, -rungs)).price, design.price) and keep(lower), dial, -1)


def _place(dial: Dial) -> tuple[object, ...]:
    return dial.path, dial.label
