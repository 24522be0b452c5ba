"""Changing a design at random, and mending what the change breaks.

Nothing here knows a rule. It learns which changes mend which faults by trying them.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from starkeel.core.design import Design, Entry, part_options
from starkeel.core.fields import REQUIRED, Field, Several
from starkeel.core.sampling import sample, sample_table
from starkeel.lab.dials import COPIES, Dial, dials, farthest, leaps, narrowed, with_parts
from starkeel.lab.space import OVER_BUDGET, UNUSABLE, Faults, Space, as_given, table_as_given
from starkeel.lab.work import Work

Knack = dict[tuple[object, ...], float]  # how often a remedy has lately helped with a fault
UNTRIED = 0.3
NAMED = 10  # how much likelier a remedy is if the words of the fault name its part or field
EFFORT_OF_A_STAT, EFFORT_OF_A_LINE = 7, 30


class Remedy(NamedTuple):
    """Turn a dial in a direction (0 is anywhere), or add a part."""

    label: tuple[str, ...]
    direction: int = 0
    dial: Dial | None = None


def _clue(design: Design, fault: str) -> str:
    """What the rules say of a fault."""
    if fault == UNUSABLE:
        return ""
    evaluation = design.evaluation
    stat = evaluation.stats.get(design.rules.ruleset.budget if fault == OVER_BUDGET else fault)
    said = [error.message for error in evaluation.errors if error.code == fault or stat]
    return " ".join([fault, *said, *(why for _, why in (stat.terms if stat else ()))]).lower()


def pooled(knacks: Sequence[Knack]) -> Knack:
    """What several workshops have learned."""
    lessons: dict[tuple[object, ...], list[float]] = {}
    for knack in knacks:
        for key, chance in knack.items():
            lessons.setdefault(key, []).append(chance)
    return {key: math.fsum(chances) / len(chances) for key, chances in lessons.items()}


class Workshop:
    """`patterns` are designs to borrow from. `ceiling` is the most that the design in hand may cost."""

    def __init__(self, space: Space, patterns: Sequence[Design], knack: Knack, seed: int, work: Work) -> None:
        self.space, self.patterns, self.knack, self.work = space, patterns, dict(knack), work
        self.random = Random(seed)
        self.ceiling: Fraction = space.budget
        self._made: list[tuple[object, ...]] = []  # the changes to the design in hand
        self._touched: set[tuple[str, ...]] = set()  # what mending should not simply undo

    def faults(self, design: Design) -> Faults:
        faults = self.space.faults(design, self.ceiling)
        stats = () if UNUSABLE in faults else design.evaluation.stats
        self.work.effort += EFFORT_OF_A_STAT * len(stats) + EFFORT_OF_A_LINE * (2 + len(design["parts"]))
        return faults

    def dials(self, design: Design) -> list[Dial]:
        return list(dials(self.space.fields, design.values))

    def fresh(self) -> Design:
        """A pattern, perhaps with other parts, and probably with faults."""
        design = self.random.choice(self.patterns)
        if self.random.random() < 0.5:
            design = with_parts(design, [entry for entry in design["parts"] if self.random.random() < 0.5])
            design = self.changed(self._add(design), 2)
        self._touched, self._made = set(), []
        return design

    def changed(self, design: Design, times: int) -> Design:
        """Evaluating takes most of a search's time, so changes that could seldom be mended are seldom made."""
        moves = self._nudge, self._redraw, self._add, self._drop, self._swap, self._borrow, self._trim
        self._touched, self._made = set(), []
        while len(self._made) < times:
            (move,), touched = self.random.choices(moves, (5, 4, 2, 1.5, 2.5, 1.5, 1)), set(self._touched)
            after = move(design)
            lost = {entry.part for entry in design["parts"]} - {entry.part for entry in after["parts"]}
            change = (*sorted(lost),) if lost else (move.__name__, *sorted(self._touched - touched))
            if self.random.random() < 0.05 + self.knack.get(change, 1) ** 2:
                design = after
                self._made.append(change)
            else:
                self._touched = touched
        return design

    def filled(self, design: Design) -> Design:
        """A sound design, with one of its numbers as high as it will go."""
        found = [dial for dial in self.dials(design) if dial.numeric and not dial.is_order and dial.room(1)]
        return self.stretched(design, self.random.choice(found), 1) if found else design

    def stretched(self, design: Design, dial: Dial, direction: int) -> Design:
        """The dial turned as far as it goes without a fault."""
        last = farthest(lambda rungs: not self.faults(dial.turn(design, direction * rungs)), dial, direction)
        return dial.turn(design, direction * last) if last else design

    def mended(self, design: Design, patience: int) -> tuple[Design, Faults]:
        """The design with as few faults as were reached before `patience` remedies had failed."""
        faults, remedies = self.faults(design), None
        for _ in range(3 * patience):
            if not faults or not patience:
                break
            pressing = [key for key in faults if key != OVER_BUDGET] or [OVER_BUDGET]
            # A gauge or a wish shows whether a change is a step in the right direction; an error does not.
            (fault,) = self.random.choices(pressing, [5 if faults[key] < 1 else 1 for key in pressing])
            remedies = self._remedies(design) if remedies is None else remedies
            if not remedies:
                break
            keys = [(fault, remedy.label, remedy.direction) for remedy in remedies]
            odds = [self.knack.get(key, UNTRIED / (1 if r.dial else 8)) for key, r in zip(keys, remedies, strict=True)]
            clue = _clue(design, fault)
            weights = [
                (0.001 + chance**2) * (NAMED if remedy.label[0].lower() in clue else 1)
                for chance, remedy in zip(odds, remedies, strict=True)
            ]
            (index,) = self.random.choices(range(len(keys)), weights)
            after, left = self._applied(remedies.pop(index), design, faults, fault)
            helped = left.get(fault, 0) < faults[fault] and sum(left.values()) < sum(faults.values())
            self.knack[keys[index]] = 0.7 * odds[index] + 0.3 * helped
            if helped:
                design, faults, remedies = after, left, None
            else:
                patience -= 1
        for change in self._made:
            chance = self.knack.get(change, 1)
            self.knack[change] = chance + 0.4 * ((not faults) - chance) / len(self._made)
        return design, faults

    def insisting(self, dial: Dial, design: Design, patience: int = 8) -> tuple[Design, Faults]:
        """Mended by other means than turning this dial back."""
        self._touched = {dial.label, (dial.label[0], "count")}
        return self.mended(design, patience)

    def _remedies(self, design: Design) -> list[Remedy]:
        found = [
            Remedy(dial.label, direction, dial)
            for dial in self.dials(design)
            if dial.label not in self._touched and not dial.is_order
            for direction in ((-1, 1) if dial.numeric else (0,))
            if not direction or dial.room(direction)
        ]
        return found + [Remedy((part, "new")) for part in self.space.parts if (part, "count") not in self._touched]

    def _applied(self, remedy: Remedy, design: Design, faults: Faults, fault: str) -> tuple[Design, Faults]:
        if remedy.dial and remedy.direction:
            return self._slid(design, remedy.dial, remedy.direction, faults, fault)
        if remedy.dial:
            design = remedy.dial.set(design, self._another(remedy.dial))
        else:
            design = with_parts(design, [*design["parts"], self.line(remedy.label[0])])
        return design, self.faults(design)

    def _slid(self, design: Design, dial: Dial, direction: int, faults: Faults, fault: str) -> tuple[Design, Faults]:
        """The dial turned just far enough to end the fault; failing that, as far as it helped."""
        tried = {0: (design, faults)}

        def lasts(rungs: int) -> bool:
            turned = dial.turn(design, direction * rungs)
            tried[rungs] = turned, self.faults(turned)
            return fault in tried[rungs][1]

        last = 0
        for rungs in leaps(dial, direction):
            if not lasts(rungs):
                narrowed(lasts, last, rungs)
                break
            now, then = tried[rungs][1][fault], tried[last][1][fault]
            if now > then or (now == then and (now < 1 or len(tried) > 3)):
                break
            last = rungs
        ended = [rungs for rungs, (_, left) in tried.items() if fault not in left]
        return tried[min(ended) if ended else min(tried, key=lambda rungs: sum(tried[rungs][1].values()))]

    def line(self, part: str) -> Entry:
        """One of a part, with options from a pattern or drawn at random."""
        known: list[Entry] = [entry for pattern in self.patterns for entry in pattern["parts"] if entry.part == part]
        if known and self.random.random() < 0.5:
            return self.random.choice(known)._replace(count=1)
        options = part_options(self.space.rules, part)
        return Entry(part, table_as_given(options, sample_table(options, self.random)))

    def _drawn(self, field: Field) -> Any:
        return as_given(field, sample(field, self.random))

    def _another(self, dial: Dial) -> Any:
        field = dial.field
        if isinstance(field, Several):
            items = list(dial.value or ())
            if items and self.random.random() < 0.6:
                items.pop(self.random.randrange(len(items)))
            if len(items) == len(dial.value or ()) or self.random.random() < 0.4:
                items.append(self._drawn(field.each))
            return tuple(sorted(set(items)) if field.unordered else items)
        if field.default not in (REQUIRED, dial.value) and self.random.random() < 0.25:
            return field.default
        if 1 < len(dial.ladder) <= 40:
            return self.random.choice([value for value in dial.ladder if value != dial.value])
        return self._drawn(field)

    def _nudge(self, design: Design) -> Design:
        found = [dial for dial in self.dials(design) if dial.numeric and dial.value is not None]
        if not found:
            return design
        dial = self.random.choice(found)
        self._touched.add(dial.label)
        rungs = max(1, round((1 + dial.rung) * self.random.random() ** 3))
        return dial.turn(design, rungs if self.random.random() < 0.6 else -rungs)

    def _redraw(self, design: Design) -> Design:
        found = [dial for dial in self.dials(design) if dial.field is not COPIES]
        if not found:
            return design
        dial = self.random.choice(found)
        self._touched.add(dial.label)
        return dial.set(design, self._another(dial))

    def _trim(self, design: Design) -> Design:
        found = [dial for dial in self.dials(design) if dial.numeric and not dial.is_order and dial.rung]
        return self.stretched(design, self.random.choice(found), -1) if found else design

    def _with(self, design: Design, kept: Sequence[Entry], new: Entry) -> Design:
        self._touched.add((new.part, "count"))
        return with_parts(design, [*kept, new])

    def _add(self, design: Design) -> Design:
        if not self.space.parts:
            return design
        line = self.line(self.random.choice(self.space.parts))
        return self._with(design, design["parts"], line._replace(count=self.random.choice((1, 1, 1, 2, 3))))

    def _drop(self, design: Design) -> Design:
        if not design["parts"]:
            return design
        gone = self.random.choice(design["parts"])
        self._touched.add((gone.part, "count"))
        return with_parts(design, [entry for entry in design["parts"] if entry is not gone])

    def _swap(self, design: Design) -> Design:
        """One or all of a line become another part, often one listed near it."""
        if not design["parts"]:
            return design
        old, names = self.random.choice(design["parts"]), self.space.parts
        place = names.index(old.part)
        near = names[max(0, place - 3) : place + 4]
        new = self.line(self.random.choice(self.random.choice((near, names))))
        count = self.random.choice((1, old.count, old.count))
        kept = [entry._replace(count=entry.count - count) if entry is old else entry for entry in design["parts"]]
        return self._with(design, kept, new._replace(count=self.random.choice((1, count, count))))

    def _borrow(self, design: Design) -> Design:
        """A pattern's line, in place of any of the same part."""
        lines = self.random.choice(self.patterns)["parts"]
        if not lines:
            return design
        line = self.random.choice(lines)
        return self._with(design, [entry for entry in design["parts"] if entry.part != line.part], line)
