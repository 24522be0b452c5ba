"""Repairing what a change has broken. Which repair helps with which fault is learned by trying."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.line_search import Assessment, LineSearch
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.variables import DOWN, UP, Label, Variable, with_line
from starkeel.lab.search.space import OVER_BUDGET, UNUSABLE, Faults, Space

PATIENCE = 6  # repairs that may fail before a design is given up
GREAT_PATIENCE = 40
FITTING_ATTEMPTS = 4
UNTRIED_SCORE = 0.3
NAMED_WEIGHT = 10  # how much likelier a repair is if the fault's message names its part or field
SIDE_EFFECTS = 0.9  # how much worse the other faults may become when one is ended


class Repair(NamedTuple):
    """Move a variable in a direction, give it any other value, or add a part."""

    label: Label
    direction: int = 0
    variable: Variable | None = None  # None adds the part that the label names

    def score_key(self, fault: str) -> tuple[object, ...]:
        return fault, self.label, self.direction


def repair(mutator: Mutator, design: Design, patience: int) -> Design:
    """Remove as many faults as can be before `patience` repairs have failed."""
    faults = mutator.assess(design).faults
    untried = None
    ended: set[str] = set()
    for _ in range(3 * patience):
        if not faults or not patience:
            break
        if untried is None:
            untried = _possible_repairs(mutator, design)
        if not untried:
            break

        # Try one repair on one fault.
        fault = _choose_fault(mutator, faults)
        index, score = _choose_repair(mutator, untried, fault, _fault_text(design, fault))
        chosen = untried.pop(index)
        after = _apply(mutator, chosen, design, fault)

        # More tonnage ends an overweight, and then calls for more crew. That is still a step
        # forward, but only once.
        allowed = sum(faults.values())
        if fault not in after.faults and fault not in ended:
            allowed += SIDE_EFFECTS
        lessened = after.faults.get(fault, 0) < faults[fault]

        # Keep the result if it helped, and remember whether it did.
        if lessened and sum(after.faults.values()) < allowed:
            mutator.scores[chosen.score_key(fault)] = 0.7 * score + 0.3
            ended |= faults.keys() - after.faults.keys()
            design = after.design
            faults = after.faults
            untried = None
        else:
            mutator.scores[chosen.score_key(fault)] = 0.7 * score
            patience -= 1
    mutator.score_changes(worth_making=not faults)
    return design


def repair_fully(mutator: Mutator, design: Design, patience: int = GREAT_PATIENCE) -> Design | None:
    """Repair a design, or give None if some fault remains."""
    repaired = repair(mutator, design, patience)
    return None if mutator.has_faults(repaired) else repaired


def fit_designs(space: Space, designs: Sequence[Design], seed: int) -> list[Design | None]:
    """Repair each design until it is in the space. One that cannot be becomes None."""
    templates = [space.adapt(design) for design in designs]
    mutator = Mutator(space, templates, seed)

    def fit(template: Design) -> Design | None:
        for _ in range(FITTING_ATTEMPTS):
            if design := repair_fully(mutator, template):
                return design
        return None

    return [fit(template) for template in templates]


def _possible_repairs(mutator: Mutator, design: Design) -> list[Repair]:
    repairs = []
    for variable in mutator.variables(design):
        if variable.is_order or variable.label in mutator.protected:
            continue
        if variable.is_numeric:
            for direction in (DOWN, UP):
                if variable.room(direction):
                    repairs.append(Repair(variable.label, direction, variable))
        else:
            repairs.append(Repair(variable.label, 0, variable))
    for part in mutator.space.parts:
        if (part, "count") not in mutator.protected:
            repairs.append(Repair((part, "new")))
    return repairs


def _choose_fault(mutator: Mutator, faults: Faults) -> str:
    """Leave the price until last, and prefer a fault whose weight shows any progress."""
    keys = [key for key in faults if key != OVER_BUDGET] or [OVER_BUDGET]
    weights = [5 if faults[key] < 1 else 1 for key in keys]
    return mutator.random.choices(keys, weights)[0]


def _fault_text(design: Design, fault: str) -> str:
    """All that the rules say about a fault, in lower case."""
    if fault == UNUSABLE:
        return ""
    evaluation = design.evaluation
    stat = evaluation.stats.get(design.rules.ruleset.budget if fault == OVER_BUDGET else fault)
    texts = [fault]
    texts += [error.message for error in evaluation.errors if stat or error.code == fault]
    if stat:
        texts += [reason for _, reason in stat.terms]
    return " ".join(texts).lower()


def _choose_repair(
    mutator: Mutator, repairs: Sequence[Repair], fault: str, fault_text: str
) -> tuple[int, float]:
    """Draw a repair that is likely to help. Give its position and its score so far."""
    scores = []
    weights = []
    for each in repairs:
        is_named = each.label[0].lower() in fault_text
        default = UNTRIED_SCORE if each.variable or is_named else UNTRIED_SCORE / 8
        score = mutator.scores.get(each.score_key(fault), default)
        scores.append(score)
        weights.append((0.001 + score**2) * (NAMED_WEIGHT if is_named else 1))
    index = mutator.random.choices(range(len(repairs)), weights)[0]
    return index, scores[index]


def _apply(mutator: Mutator, chosen: Repair, design: Design, fault: str) -> Assessment:
    variable = chosen.variable
    if variable is None:
        return mutator.assess(with_line(design, mutator.new_line(chosen.label[0])))
    if chosen.direction:
        search = LineSearch(mutator.assess(design), variable, chosen.direction, mutator.assess)
        return search.until_fixed(fault)
    return mutator.assess(variable.set(design, mutator.other_value(variable)))
