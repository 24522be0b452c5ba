"""What a search can do when its goal is a stat, which shows at once, and on a design with faults
too.
"""

from starkeel.core.ships.design import Design
from starkeel.lab.search.goals import StatGoal
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.space import UNUSABLE
from starkeel.lab.search.variables import Dial, with_parts

ROUNDS = 4
# the odds of adding a part, beside 1 for one that has helped
UNTRIED = 0.3
USELESS = 0.01


def standing(goal: StatGoal, design: Design) -> tuple[float, float]:
    """Of two that are as good, the cheaper has more to spend."""
    return goal.value(design), -design.price


def tuned(shop: Workshop, goal: StatGoal, design: Design) -> Design:
    """A sound design with less of all that does not help, and then as much as fits of all that
    does.
    """
    for _ in range(ROUNDS):
        before = goal.value(design)
        design = raised(shop, goal, _trimmed(shop, goal, design))
        if goal.value(design) <= before:
            break
    return design


def _trimmed(shop: Workshop, goal: StatGoal, design: Design) -> Design:
    least = goal.value(design)
    for index in reversed(range(len(_numbers(shop, design)))):
        for dial in _numbers(shop, design)[index : index + 1]:
            if not shop.knack.get(("helps", dial.label)):
                design = shop.stretched(design, dial, -1, lambda lower: goal.value(lower) >= least)
    return design


def raised(shop: Workshop, goal: StatGoal, design: Design) -> Design:
    """Each dial that is known to help, as high as it will go. One of the others is tried, in case
    it does.
    """
    labels = list(dict.fromkeys(dial.label for dial in _numbers(shop, design)))
    shop.random.shuffle(labels)
    unknown = [label for label in labels if not shop.knack.get(("helps", label))]
    untried = [label for label in unknown if ("helps", label) not in shop.knack]
    for label in [*(each for each in labels if each not in unknown), *(untried or unknown)[:1]]:
        if found := [
            dial for dial in _numbers(shop, design) if dial.label == label and dial.room(1)
        ]:
            dial = shop.random.choice(found)
            if label in unknown:
                higher = _looked_at(shop, dial.turn(design, 1)) or design
                shop.knack["helps", label] = goal.value(higher) > goal.value(design)
            if shop.knack["helps", label]:
                shop.knack["adds", label[0]] = True
                design = max(design, shop.stretched(design, dial, 1), key=goal.value)
    return design


def pushed(shop: Workshop, design: Design) -> Design:
    """A dial that helps, raised past what fits, for mending to make room: by a rung, or by much of
    what is unspent.
    """
    found = [
        dial
        for dial in _numbers(shop, design)
        if shop.knack.get(("helps", dial.label)) and dial.room(1)
    ]
    if not found:
        return design
    dial = shop.random.choice(found)
    shop.insist_on(dial.label)
    higher = _looked_at(shop, dial.turn(design, 1)) or design
    each = higher.price - design.price
    most = (shop.ceiling - design.price) // each if each > 0 else dial.rung
    rungs = round(most * shop.random.choice((1, 0.9, 0.5, 0.25, 0.1, 0)))
    return dial.turn(design, rungs) if rungs > 1 else higher


def refitted(shop: Workshop, goal: StatGoal, design: Design) -> Design:
    """With a line of a part that may help, which is sometimes in place of one that does."""
    parts = shop.space.parts
    random = shop.random
    if not parts:
        return design
    (part,) = random.choices(
        parts, [USELESS + shop.knack.get(("adds", part), UNTRIED) for part in parts]
    )
    line = shop.line(part)
    kept = list(design["parts"])
    shop.insist_on(*([(part, "count")] if all(entry.part != part for entry in kept) else []))
    helpful = [entry for entry in kept if shop.knack.get(("adds", entry.part))]
    if helpful and shop.knack.get(("adds", part)) and random.random() < 0.5:
        kept.remove(old := random.choice(helpful))
        return with_parts(design, [*kept, line._replace(count=old.count)])
    added = _looked_at(shop, with_parts(design, [*kept, line])) or design
    shop.knack["adds", part] = shop.knack.get(("adds", part)) or goal.value(added) > goal.value(
        design
    )
    return added


def _looked_at(shop: Workshop, design: Design) -> Design | None:
    """The design, unless the rules cannot even give its stats."""
    return None if UNUSABLE in shop.read(design).faults else design


def _numbers(shop: Workshop, design: Design) -> list[Dial]:
    return [
        dial
        for dial in shop.dials(design)
        if dial.numeric and dial.value is not None and not dial.is_order
    ]
