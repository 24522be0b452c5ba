"""Changes that aim at a stat, which shows without a battle, and on a design with faults too.

The mutator's scores remember what helps: ("helps", label) for raising a variable, and
("adds", part) for adding a part.
"""

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.variables import (
    DOWN,
    UP,
    Label,
    Variable,
    has_part,
    with_line,
    with_parts,
)
from starkeel.lab.search.judging.goals import StatGoal

MOST_PASSES = 4
# The odds of adding a part, beside 1 for one that has helped.
UNTRIED_ODDS = 0.3
USELESS_ODDS = 0.01


def tune(mutator: Mutator, goal: StatGoal, design: Design) -> Design:
    """Give a faultless design less of what does not help, and then all that fits of what does."""
    for _ in range(MOST_PASSES):
        before = goal.value(design)
        design = _lower_unhelpful(mutator, goal, design)
        design = raise_helpful(mutator, goal, design)
        if goal.value(design) <= before:
            break
    return design


def _lower_unhelpful(mutator: Mutator, goal: StatGoal, design: Design) -> Design:
    least = goal.value(design)

    def is_no_worse(lower: Design) -> bool:
        return goal.value(lower) >= least

    # Go from the last, since a line that falls to 0 takes its variables with it.
    for index in reversed(range(len(_quantities(mutator, design)))):
        variables = _quantities(mutator, design)
        if index < len(variables) and not _helps(mutator, variables[index].label):
            design = mutator.move_to_limit(design, variables[index], DOWN, is_no_worse)
    return design


def raise_helpful(mutator: Mutator, goal: StatGoal, design: Design) -> Design:
    """Raise each variable that is known to help as high as it goes, and test one of the others."""
    labels = list(dict.fromkeys(variable.label for variable in _quantities(mutator, design)))
    mutator.random.shuffle(labels)
    helpful = [label for label in labels if _helps(mutator, label)]
    others = [label for label in labels if label not in helpful]
    untested = [label for label in others if ("helps", label) not in mutator.scores]

    for label in helpful + (untested or others)[:1]:
        variables = [v for v in _quantities(mutator, design) if v.label == label and v.room(UP)]
        if not variables:
            continue
        variable = mutator.random.choice(variables)
        if label not in helpful:
            higher = _one_higher(mutator, design, variable)
            mutator.scores["helps", label] = goal.value(higher) > goal.value(design)
        if _helps(mutator, label):
            mutator.scores["adds", label[0]] = True
            highest = mutator.move_to_limit(design, variable, UP)
            design = max(design, highest, key=goal.value)
    return design


def overshoot(mutator: Mutator, design: Design) -> Design:
    """Raise a helpful variable past what fits, so that a repair can make room for it."""
    variables = [v for v in _quantities(mutator, design) if _helps(mutator, v.label) and v.room(UP)]
    if not variables:
        return design
    variable = mutator.random.choice(variables)
    mutator.protect(variable.label)

    # Raise it by one, or by some share of what the unspent budget would buy.
    higher = _one_higher(mutator, design, variable)
    unit_price = higher.price - design.price
    most = (mutator.ceiling - design.price) // unit_price if unit_price > 0 else variable.index
    distance = round(most * mutator.random.choice((1, 0.9, 0.5, 0.25, 0.1, 0)))
    return variable.shift(design, distance) if distance > 1 else higher


def add_promising_part(mutator: Mutator, goal: StatGoal, design: Design) -> Design:
    """Add a part that may help, sometimes in place of one that does."""
    parts = mutator.space.parts
    scores = mutator.scores
    if not parts:
        return design
    odds = [USELESS_ODDS + scores.get(("adds", part), UNTRIED_ODDS) for part in parts]
    part = mutator.random.choices(parts, odds)[0]
    new = mutator.new_line(part)
    if has_part(design, part):
        mutator.protect()
    else:
        mutator.protect((part, "count"))

    # Swap one helpful part for another.
    helpful = [line for line in design["parts"] if scores.get(("adds", line.part))]
    if helpful and scores.get(("adds", part)) and mutator.random.random() < 0.5:
        old = mutator.random.choice(helpful)
        kept = list(design["parts"])
        kept.remove(old)
        return with_parts(design, [*kept, new._replace(count=old.count)])

    # Or add it, and learn whether it helps.
    added = with_line(design, new)
    if not mutator.has_stats(added):
        added = design
    if not scores.get(("adds", part)):
        scores["adds", part] = goal.value(added) > goal.value(design)
    return added


def _helps(mutator: Mutator, label: Label) -> bool:
    return bool(mutator.scores.get(("helps", label)))


def _one_higher(mutator: Mutator, design: Design, variable: Variable) -> Design:
    """Raise a variable by one, unless the rules could then give no stats."""
    higher = variable.shift(design, UP)
    return higher if mutator.has_stats(higher) else design


def _quantities(mutator: Mutator, design: Design) -> list[Variable]:
    return [variable for variable in mutator.quantities(design) if variable.value is not None]
