"""Changing a design at random."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from starkeel.core.fields import REQUIRED, Field, Several
from starkeel.core.ships.design import Design, PartLine, part_options
from starkeel.core.ships.sampling import sample, sample_table
from starkeel.lab.search.changes.line_search import Assessment, LineSearch
from starkeel.lab.search.changes.variables import (
    DOWN,
    PART_COUNT,
    UP,
    Label,
    Variable,
    VariableFinder,
    with_parts,
)
from starkeel.lab.search.space import UNUSABLE, Space, reset_given, reset_given_fields
from starkeel.lab.search.work import Work

# What a search has learned by trying, such as how often a repair has lately helped with a fault.
Scores = dict[tuple[object, ...], Any]
EFFORT_OF_A_STAT = 4
EFFORT_OF_A_LINE = 26


def average_scores(several: Sequence[Scores]) -> Scores:
    """Put together what several searches have learned. Of what is not a number, one is kept."""
    together: Scores = {}
    numbers: dict[tuple[object, ...], list[float]] = {}
    for scores in several:
        together.update(scores)
        for key, score in scores.items():
            if isinstance(score, int | float):
                numbers.setdefault(key, []).append(score)
    for key, values in numbers.items():
        together[key] = math.fsum(values) / len(values)
    return together


class Mutator:
    """Changes designs at random, and counts the work. `templates` are designs to copy from."""

    def __init__(
        self,
        space: Space,
        templates: Sequence[Design],
        seed: int,
        work: Work | None = None,
        scores: Scores | None = None,
    ) -> None:
        self.space = space
        self.templates = templates
        self.random = Random(seed)
        self.work = work or Work()
        self.scores = dict(scores or {})
        self.ceiling: Fraction = space.budget  # the most that the design in hand may cost
        self.protected: set[Label] = set()  # what was changed, which a repair should not undo
        self._changes: list[tuple[object, ...]] = []  # those made to the design in hand

        self._template_lines: dict[str, list[PartLine]] = {}
        for template in templates:
            for line in template["parts"]:
                self._template_lines.setdefault(line.part, []).append(line)
        self._finder = VariableFinder(space.fields)
        # By the id of a design. Each holds its design, so the id is not reused.
        self._assessments: dict[int, Assessment] = {}

    # Looking at a design

    def set_ceiling(self, ceiling: Fraction) -> None:
        if ceiling != self.ceiling:
            self.ceiling = ceiling
            self._assessments = {}

    def assess(self, design: Design) -> Assessment:
        if id(design) not in self._assessments:
            faults = self.space.faults(design, self.ceiling)
            stats = 0 if UNUSABLE in faults else len(design.evaluation.stats)
            lines = 2 + len(design["parts"])
            self.work.effort += EFFORT_OF_A_STAT * stats + EFFORT_OF_A_LINE * lines
            excesses = self.space.excesses(design, self.ceiling) if stats else {}
            self._assessments[id(design)] = Assessment(design, faults, excesses)
        return self._assessments[id(design)]

    def forget_all_but(self, design: Design) -> None:
        """Let go of the designs that are done with. Memory that is reused is quicker."""
        kept = self._assessments.get(id(design))
        self._assessments = {id(design): kept} if kept else {}

    def has_faults(self, design: Design) -> bool:
        return bool(self.assess(design).faults)

    def has_stats(self, design: Design) -> bool:
        """Can the rules evaluate the design at all, legal or not?"""
        return UNUSABLE not in self.assess(design).faults

    def variables(self, design: Design) -> list[Variable]:
        return self._finder.variables(design)

    def quantities(self, design: Design) -> list[Variable]:
        return self._finder.quantities(design)

    # Changing it

    def new_design(self) -> Design:
        """Start from a template, perhaps with other parts. It will probably have faults."""
        design = self.random.choice(self.templates)
        if self.random.random() < 0.5:
            kept = [line for line in design["parts"] if self.random.random() < 0.5]
            design = self._add_part(with_parts(design, kept))
            design = self.mutate(design, 2)
        self.protect()
        return design

    def mutate(self, design: Design, times: int, *, quickly: bool = False) -> Design:
        """Make some random changes. Made `quickly`, none of them needs an evaluation.

        Evaluating takes much of a search's time, so a change that could seldom be repaired is
        seldom made.
        """
        weights = {
            self._nudge_number: 5,
            self._change_value: 4,
            self._add_part: 2,
            self._drop_part: 1.5,
            self._swap_part: 2.5,
            self._copy_line: 1.5,
            self._minimize_quantity: 0 if quickly else 1,
        }
        self.protect()
        while len(self._changes) < times:
            protected_before = set(self.protected)
            mutation = self.random.choices(list(weights), list(weights.values()))[0]
            changed = mutation(design)

            change = self._describe(mutation.__name__, design, changed, protected_before)
            if self.random.random() < 0.05 + self.scores.get(change, 1) ** 2:
                design = changed
                self._changes.append(change)
            else:
                self.protected = protected_before
        return design

    def _describe(
        self, mutation: str, before: Design, after: Design, protected_before: set[Label]
    ) -> tuple[object, ...]:
        """A change is known by the parts that it removes, or else by what it did."""
        if after["parts"] is not before["parts"]:
            lost = {line.part for line in before["parts"]} - {line.part for line in after["parts"]}
            if lost:
                return tuple(sorted(lost))
        return mutation, *sorted(self.protected - protected_before)

    def score_changes(self, *, worth_making: bool) -> None:
        """Note how the latest changes turned out."""
        target = 1 if worth_making else 0
        for change in self._changes:
            score = self.scores.get(change, 1)
            self.scores[change] = score + 0.4 * (target - score) / len(self._changes)
        self._changes = []

    def protect(self, *labels: Label) -> None:
        """Forget the latest changes. From now on, repairs leave just these variables alone."""
        self.protected = set(labels)
        self._changes = []

    def move_to_limit(
        self,
        design: Design,
        variable: Variable,
        direction: int,
        is_wanted: Callable[[Design], bool] = lambda design: True,
    ) -> Design:
        """Move a variable as far as it goes without a fault."""
        search = LineSearch(self.assess(design), variable, direction, self.assess)
        return search.farthest(is_wanted).design

    def maximize_quantity(self, design: Design) -> Design:
        """Raise one quantity of a faultless design as high as it will go."""
        variables = [variable for variable in self.quantities(design) if variable.room(UP)]
        if not variables:
            return design
        return self.move_to_limit(design, self.random.choice(variables), UP)

    def new_line(self, part: str) -> PartLine:
        """One of a part, with options from a template or drawn at random."""
        known = self._template_lines.get(part)
        if known and self.random.random() < 0.5:
            return self.random.choice(known)._replace(count=1)
        options = part_options(self.space.rules, part)
        return PartLine(part, reset_given_fields(options, sample_table(options, self.random)))

    def other_value(self, variable: Variable) -> Any:
        field = variable.field
        if isinstance(field, Several):
            return self._other_list(field, variable.value or ())
        if field.default not in (REQUIRED, variable.value) and self.random.random() < 0.25:
            return field.default
        if 1 < len(variable.choices) <= 40:
            return self.random.choice([each for each in variable.choices if each != variable.value])
        return self._random_value(field)

    def _other_list(self, field: Several, old: Sequence[Any]) -> tuple[Any, ...]:
        """Remove an item, add one, or do both."""
        items = list(old)
        if items and self.random.random() < 0.6:
            items.pop(self.random.randrange(len(items)))
        if len(items) == len(old) or self.random.random() < 0.4:
            items.append(self._random_value(field.each))
        return tuple(sorted(set(items)) if field.unordered else items)

    def _random_value(self, field: Field) -> Any:
        return reset_given(field, sample(field, self.random))

    # The mutations

    def _nudge_number(self, design: Design) -> Design:
        variables = [
            each for each in self.variables(design) if each.is_numeric and each.value is not None
        ]
        if not variables:
            return design
        variable = self.random.choice(variables)
        self.protected.add(variable.label)
        distance = max(1, round((1 + variable.index) * self.random.random() ** 3))
        direction = UP if self.random.random() < 0.6 else DOWN
        return variable.shift(design, direction * distance)

    def _change_value(self, design: Design) -> Design:
        variables = [each for each in self.variables(design) if each.field is not PART_COUNT]
        if not variables:
            return design
        variable = self.random.choice(variables)
        self.protected.add(variable.label)
        return variable.set(design, self.other_value(variable))

    def _minimize_quantity(self, design: Design) -> Design:
        variables = [variable for variable in self.quantities(design) if variable.room(DOWN)]
        if not variables or self.has_faults(design):
            return design
        return self.move_to_limit(design, self.random.choice(variables), DOWN)

    def _add_part(self, design: Design) -> Design:
        if not self.space.parts:
            return design
        line = self.new_line(self.random.choice(self.space.parts))
        count = self.random.choice((1, 1, 1, 2, 3))
        return self._refit(design, design["parts"], line._replace(count=count))

    def _drop_part(self, design: Design) -> Design:
        if not design["parts"]:
            return design
        dropped = self.random.choice(design["parts"])
        self.protected.add((dropped.part, "count"))
        return with_parts(design, [line for line in design["parts"] if line is not dropped])

    def _swap_part(self, design: Design) -> Design:
        """Turn one or all of a line into another part, often one that is listed near it."""
        if not design["parts"]:
            return design
        old = self.random.choice(design["parts"])
        position = self.space.parts.index(old.part)
        neighbours = self.space.parts[max(0, position - 3) : position + 4]
        candidates = self.random.choice((neighbours, self.space.parts))
        new = self.new_line(self.random.choice(candidates))
        removed = self.random.choice((1, old.count, old.count))
        added = self.random.choice((1, removed, removed))
        remainder = old._replace(count=old.count - removed)
        kept = [remainder if line is old else line for line in design["parts"]]
        return self._refit(design, kept, new._replace(count=added))

    def _copy_line(self, design: Design) -> Design:
        """Take a line from a template, in place of any of the same part."""
        lines = self.random.choice(self.templates)["parts"]
        if not lines:
            return design
        new = self.random.choice(lines)
        kept = [line for line in design["parts"] if line.part != new.part]
        return self._refit(design, kept, new)

    def _refit(self, design: Design, kept: Sequence[PartLine], new: PartLine) -> Design:
        self.protected.add((new.part, "count"))
        return with_parts(design, [*kept, new])
