"""Changing a design at random, and mending what the change breaks.

Nothing here knows a rule. It learns which changes mend which faults by trying them.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from starkeel.core.fields import REQUIRED, Field, Several
from starkeel.core.ships.design import Design, PartLine, part_options
from starkeel.core.ships.sampling import sample, sample_table
from starkeel.lab.search.line_search import Reading, Slide
from starkeel.lab.search.space import OVER_BUDGET, UNUSABLE, Faults, Space, as_given, table_as_given
from starkeel.lab.search.variables import COPIES, Dial, dials, with_parts
from starkeel.lab.search.work import Work

Knack = dict[tuple[object, ...], float]  # how often a remedy has lately helped with a fault
UNTRIED = 0.3
NAMED = 10  # how much likelier a remedy is if the words of the fault name its part or field
SIDEWAYS = 0.9  # how much graver the other faults may become when one is ended
EFFORT_OF_A_STAT = 7
EFFORT_OF_A_LINE = 30


class Remedy(NamedTuple):
    """Turn a dial in a direction (0 is anywhere), or add a part."""

    label: tuple[str, ...]
    direction: int = 0
    dial: Dial | None = None

    def against(self, fault: str) -> tuple[object, ...]:
        return fault, self.label, self.direction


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
    """`patterns` are designs to borrow from. `ceiling` is the most that the design in hand may
    cost.
    """

    def __init__(
        self, space: Space, patterns: Sequence[Design], knack: Knack, seed: int, work: Work
    ) -> None:
        self.space = space
        self.patterns = patterns
        self.knack = dict(knack)
        self.work = work
        self.random = Random(seed)
        self.ceiling: Fraction = space.budget
        self._made: list[tuple[object, ...]] = []  # the changes to the design in hand
        self._touched: set[tuple[str, ...]] = set()  # what mending should not simply undo
        # By the id of a design, which the reading keeps alive
        self._readings: dict[int, Reading] = {}
        self._dials: dict[int, tuple[Design, list[Dial]]] = {}

    def spend_up_to(self, ceiling: Fraction) -> None:
        if ceiling != self.ceiling:
            self.ceiling = ceiling
            self._readings = {}

    def read(self, design: Design) -> Reading:
        if id(design) not in self._readings:
            faults = self.space.faults(design, self.ceiling)
            stats = () if UNUSABLE in faults else design.evaluation.stats
            self.work.effort += EFFORT_OF_A_STAT * len(stats) + EFFORT_OF_A_LINE * (
                2 + len(design["parts"])
            )
            excesses = self.space.excesses(design, self.ceiling) if stats else {}
            self._readings[id(design)] = Reading(design, faults, excesses)
        return self._readings[id(design)]

    def dials(self, design: Design) -> list[Dial]:
        if id(design) not in self._dials:
            self._dials[id(design)] = design, list(dials(self.space.fields, design.values))
        return self._dials[id(design)][1]

    def fresh(self) -> Design:
        """A pattern, perhaps with other parts, and probably with faults."""
        design = self.random.choice(self.patterns)
        if self.random.random() < 0.5:
            design = with_parts(
                design, [entry for entry in design["parts"] if self.random.random() < 0.5]
            )
            design = self.changed(self._add(design), 2)
        self._touched = set()
        self._made = []
        return design

    def changed(self, design: Design, times: int) -> Design:
        """Evaluating takes most of a search's time, so changes that could seldom be mended are
        seldom made.
        """
        moves = (
            self._nudge,
            self._redraw,
            self._add,
            self._drop,
            self._swap,
            self._borrow,
            self._trim,
        )
        self._touched = set()
        self._made = []
        while len(self._made) < times:
            (move,), touched = (
                self.random.choices(moves, (5, 4, 2, 1.5, 2.5, 1.5, 1)),
                set(self._touched),
            )
            after = move(design)
            lost = {entry.part for entry in design["parts"]} - {
                entry.part for entry in after["parts"]
            }
            change = (*sorted(lost),) if lost else (move.__name__, *sorted(self._touched - touched))
            if self.random.random() < 0.05 + self.knack.get(change, 1) ** 2:
                design = after
                self._made.append(change)
            else:
                self._touched = touched
        return design

    def filled(self, design: Design) -> Design:
        """A sound design, with one of its numbers as high as it will go."""
        found = [
            dial
            for dial in self.dials(design)
            if dial.numeric and not dial.is_order and dial.room(1)
        ]
        return self.stretched(design, self.random.choice(found), 1) if found else design

    def stretched(
        self,
        design: Design,
        dial: Dial,
        direction: int,
        wanted: Callable[[Design], bool] = lambda design: True,
    ) -> Design:
        """The dial turned as far as it goes without a fault."""
        return Slide(self.read(design), dial, direction, self.read).farthest(wanted).design

    def mended(self, design: Design, patience: int) -> tuple[Design, Faults]:
        """The design with as few faults as were reached before `patience` remedies had failed."""
        faults = self.read(design).faults
        remedies = None
        ended: set[str] = set()
        for _ in range(3 * patience):
            if not faults or not patience:
                break
            remedies = self._remedies(design) if remedies is None else remedies
            if not remedies:
                break
            fault = self._pressing(faults)
            chances = self._chances(remedies, fault, _clue(design, fault))
            (index,) = self.random.choices(range(len(remedies)), [weight for _, weight in chances])
            remedy = remedies.pop(index)
            (chance, _) = chances[index]
            after, left, _ = self._applied(remedy, design, fault)
            # More tonnage ends an overweight, and then calls for more crew: that is still a step
            # forward, once.
            allowed = sum(faults.values()) + SIDEWAYS * (fault not in left and fault not in ended)
            helped = left.get(fault, 0) < faults[fault] and sum(left.values()) < allowed
            self.knack[remedy.against(fault)] = 0.7 * chance + 0.3 * helped
            if helped:
                ended |= faults.keys() - left.keys()
                design = after
                faults = left
                remedies = None
            else:
                patience -= 1
        self.learn(not faults)
        return design, faults

    def learn(self, worth_making: bool) -> None:
        """Note how the latest changes turned out."""
        for change in self._made:
            chance = self.knack.get(change, 1)
            self.knack[change] = chance + 0.4 * (worth_making - chance) / len(self._made)
        self._made = []

    def _pressing(self, faults: Faults) -> str:
        """The price last. A gauge or a wish shows whether a change is a step the right way; an
        error does not.
        """
        keys = [key for key in faults if key != OVER_BUDGET] or [OVER_BUDGET]
        return self.random.choices(keys, [5 if faults[key] < 1 else 1 for key in keys])[0]

    def _chances(
        self, remedies: Sequence[Remedy], fault: str, clue: str
    ) -> list[tuple[float, float]]:
        """How likely each is to help, and its odds of being tried."""
        found = []
        for remedy in remedies:
            named = remedy.label[0].lower() in clue
            chance = self.knack.get(
                remedy.against(fault), UNTRIED if remedy.dial or named else UNTRIED / 8
            )
            found.append((chance, (0.001 + chance**2) * (NAMED if named else 1)))
        return found

    def insist_on(self, *labels: tuple[str, ...]) -> None:
        """From now on, mend by other means than turning these dials. With none, by any means."""
        self._touched = set(labels)
        self._made = []

    def _remedies(self, design: Design) -> list[Remedy]:
        found = [
            Remedy(dial.label, direction, dial)
            for dial in self.dials(design)
            if dial.label not in self._touched and not dial.is_order
            for direction in ((-1, 1) if dial.numeric else (0,))
            if not direction or dial.room(direction)
        ]
        return found + [
            Remedy((part, "new"))
            for part in self.space.parts
            if (part, "count") not in self._touched
        ]

    def _applied(self, remedy: Remedy, design: Design, fault: str) -> Reading:
        if remedy.dial is None:
            return self.read(with_parts(design, [*design["parts"], self.line(remedy.label[0])]))
        if remedy.direction:
            return Slide(self.read(design), remedy.dial, remedy.direction, self.read).ending(fault)
        return self.read(remedy.dial.set(design, self._another(remedy.dial)))

    def line(self, part: str) -> PartLine:
        """One of a part, with options from a pattern or drawn at random."""
        known: list[PartLine] = [
            entry for pattern in self.patterns for entry in pattern["parts"] if entry.part == part
        ]
        if known and self.random.random() < 0.5:
            return self.random.choice(known)._replace(count=1)
        options = part_options(self.space.rules, part)
        return PartLine(part, table_as_given(options, sample_table(options, self.random)))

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
        found = [
            dial for dial in self.dials(design) if dial.numeric and not dial.is_order and dial.rung
        ]
        sound = found and not self.read(design).faults
        return self.stretched(design, self.random.choice(found), -1) if sound else design

    def _with(self, design: Design, kept: Sequence[PartLine], new: PartLine) -> Design:
        self._touched.add((new.part, "count"))
        return with_parts(design, [*kept, new])

    def _add(self, design: Design) -> Design:
        if not self.space.parts:
            return design
        line = self.line(self.random.choice(self.space.parts))
        return self._with(
            design, design["parts"], line._replace(count=self.random.choice((1, 1, 1, 2, 3)))
        )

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
        old = self.random.choice(design["parts"])
        names = self.space.parts
        place = names.index(old.part)
        near = names[max(0, place - 3) : place + 4]
        new = self.line(self.random.choice(self.random.choice((near, names))))
        count = self.random.choice((1, old.count, old.count))
        kept = [
            entry._replace(count=entry.count - count) if entry is old else entry
            for entry in design["parts"]
        ]
        return self._with(design, kept, new._replace(count=self.random.choice((1, count, count))))

    def _borrow(self, design: Design) -> Design:
        """A pattern's line, in place of any of the same part."""
        lines = self.random.choice(self.patterns)["parts"]
        if not lines:
            return design
        line = self.random.choice(lines)
        return self._with(
            design, [entry for entry in design["parts"] if entry.part != line.part], line
        )
