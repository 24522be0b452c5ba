"""Stripping a design of what it does not need."""

import math

from starkeel.core.fields import REQUIRED
from starkeel.core.ships.design import Design
from starkeel.lab.search.goals import Goal
from starkeel.lab.search.hill_climbing import Found
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.space import Space
from starkeel.lab.search.variables import COPIES, Dial, with_parts
from starkeel.lab.search.work import Work


def pruned(
    space: Space,
    goal: Goal,
    design: Design,
    seed: int,
    work: Work,
    slack: float,
    effort: float = math.inf,
) -> Found:
    """The design without the parts, options and orders whose loss costs no more than `slack` in
    all.
    """
    pruner = _Pruner(
        Workshop(space, [], {}, seed, work), goal, design, seed, slack, work.effort + effort
    )
    pruner.drop_lines()
    pruner.restore_defaults()
    pruner.lower_numbers()
    return pruner.best


class _Pruner:
    def __init__(
        self, shop: Workshop, goal: Goal, design: Design, seed: int, slack: float, limit: float
    ) -> None:
        self.shop = shop
        self.goal = goal
        self.seed = seed
        self.slack = slack
        self.limit = limit
        self.best = Found(design, goal.judge(design, seed, shop.work))
        self.least = self.best.value - slack

    def keep(self, plainer: Design) -> bool:
        """Take this design in place of the best, if it is as good."""
        shop = self.shop
        if shop.work.effort > self.limit or shop.read(plainer).faults:
            return False
        value = self.goal.judge(plainer, self.seed, shop.work, self.least)
        if value >= self.least:
            self.best = Found(plainer, value)
        return value >= self.least

    def drop_lines(self) -> None:
        for line in self.best.design.parts:
            self.keep(
                with_parts(
                    self.best.design,
                    [entry for entry in self.best.design["parts"] if entry != line],
                )
            )

    def restore_defaults(self) -> None:
        tried = set[tuple[object, ...]]()

        def is_next(dial: Dial) -> bool:
            unusual = dial.field is not COPIES and dial.field.default not in (REQUIRED, dial.value)
            return unusual and (dial.path, dial.label) not in tried

        while dial := next(filter(is_next, self.shop.dials(self.best.design)), None):
            tried.add((dial.path, dial.label))
            self.keep(dial.set(self.best.design, dial.field.default))

    def lower_numbers(self) -> None:
        """From the last, since a line that falls to 0 takes its dials with it."""
        for index in reversed(range(len(self.shop.dials(self.best.design)))):
            for dial in self.shop.dials(self.best.design)[index : index + 1]:
                if dial.numeric and dial.value is not None and not dial.is_order:
                    self.shop.stretched(self.best.design, dial, -1, self._keep_lower)

    def _keep_lower(self, lower: Design) -> bool:
        """Battles are too rough a measure to shave what has a price."""
        price = self.best.design.price
        return (lower.price == price if self.slack else lower.price <= price) and self.keep(lower)
