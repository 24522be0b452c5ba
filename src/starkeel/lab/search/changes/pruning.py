"""Stripping a design of what it does not need."""

import math

from starkeel.core.fields import REQUIRED
from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.variables import DOWN, PART_COUNT, Variable, with_parts
from starkeel.lab.search.judging.candidates import Candidate
from starkeel.lab.search.judging.goals import Goal, Memory
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work


def prune(
    space: Space,
    goal: Goal,
    design: Design,
    seed: int,
    work: Work,
    slack: float = 0,
    effort: float = math.inf,
) -> Candidate:
    """Remove the parts, options and orders whose loss costs no more than `slack` in all."""
    pruner = _Pruner(Mutator(space, [], seed, work), goal, design, seed, slack, effort)
    pruner.drop_lines()
    pruner.restore_defaults()
    pruner.lower_quantities()
    return pruner.best


class _Pruner:
    def __init__(
        self, mutator: Mutator, goal: Goal, design: Design, seed: int, slack: float, effort: float
    ) -> None:
        self.mutator = mutator
        self.goal = goal
        self.seed = seed
        self.slack = slack
        self.effort_limit = mutator.work.effort + effort
        self.memory = Memory()
        self.best = Candidate(design, goal.judge(design, seed, mutator.work, memory=self.memory))
        self.least_value = self.best.value - slack

    def drop_lines(self) -> None:
        for dropped in self.best.design.parts:
            kept = [line for line in self.best.design["parts"] if line != dropped]
            self._accept(with_parts(self.best.design, kept))

    def restore_defaults(self) -> None:
        tried: set[tuple[object, ...]] = set()

        def next_variable() -> Variable | None:
            for variable in self.mutator.variables(self.best.design):
                field = variable.field
                if field is PART_COUNT or field.default in (REQUIRED, variable.value):
                    continue
                if (variable.path, variable.label) not in tried:
                    return variable
            return None

        while variable := next_variable():
            tried.add((variable.path, variable.label))
            self._accept(variable.set(self.best.design, variable.field.default))

    def lower_quantities(self) -> None:
        # Go from the last, since a line that falls to 0 takes its variables with it.
        for index in reversed(range(len(self.mutator.variables(self.best.design)))):
            variables = self.mutator.variables(self.best.design)
            if index >= len(variables):
                continue
            variable = variables[index]
            if variable.is_quantity and variable.value is not None:
                self.mutator.move_to_limit(self.best.design, variable, DOWN, self._accept_lower)

    def _accept_lower(self, lower: Design) -> bool:
        price = self.best.design.price
        if lower.price > price:
            return False
        if self.slack and lower.price < price:
            return False  # battles are too rough a measure to shave what has a price
        return self._accept(lower)

    def _accept(self, simpler: Design) -> bool:
        """Take this design in place of the best if it is as good, and say whether it was."""
        work = self.mutator.work
        if work.effort > self.effort_limit or self.mutator.has_faults(simpler):
            return False
        value = self.goal.judge(simpler, self.seed, work, self.least_value, memory=self.memory)
        if value < self.least_value:
            return False
        self.best = Candidate(simpler, value)
        return True
