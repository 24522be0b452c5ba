"""Spending a budget on the parts that give the most of a stat for their price.

Where many parts add to a stat, the best design is a long list of good buys, which no run of single
changes reaches. The mutator's scores remember each part's ("gain", ...) and ("price", ...).
"""

from collections import Counter
from typing import Any, NamedTuple

from starkeel.core.ships.design import Design, PartLine
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.repair import repair_fully
from starkeel.lab.search.changes.variables import DOWN, with_line, with_parts
from starkeel.lab.search.judging.goals import StatGoal

PARTS_PRICED = 4  # at each refill
PROMISING = 20  # the best buys, whose parts get half of that pricing
FEWEST_BUYS = 4  # with fewer there is little to choose, and tuning is quicker
MOST_MISFITS = 14  # buys that may fail to fit before it gives up
MOST_MISFITS_OF_A_PART = 2
MOST_ADDED = 40
PATIENCE = 3


class Buy(NamedTuple):
    """One of a part, with what it added to the stat and to the price when it was last tried."""

    line: PartLine
    gain: float
    price: float


def refill_with_best_buys(mutator: Mutator, goal: StatGoal, design: Design) -> Design:
    """Take some lines out of a faultless design, and put the best buys in their place."""
    random = mutator.random
    parts = mutator.space.parts
    buys = _known_buys(mutator)

    # Price a few more parts, for next time.
    if parts:
        promising = [buy.line.part for buy in buys[:PROMISING]] or parts
        for _ in range(PARTS_PRICED):
            choices = random.choice((parts, promising))
            _note_price(mutator, goal, design, random.choice(choices))
    if len(buys) < FEWEST_BUYS:
        return design

    design = _remove_some(mutator, design)
    if random.random() < 0.6:
        design = _change_the_rest(mutator, design)
    return _add_buys(mutator, goal, design, buys)


def _note_price(mutator: Mutator, goal: StatGoal, design: Design, part: str) -> None:
    line = mutator.new_line(part)
    for value in line.options.values():
        if not isinstance(value, int | str | None) and value != ():
            return  # an option that is a list or a table cannot be part of a key
    added = with_line(design, line)
    if not mutator.has_stats(added):
        return
    gain = goal.value(added) - goal.value(design)
    if gain > 0:
        options = tuple(line.options.items())
        mutator.scores["gain", line.part, options] = gain
        mutator.scores["price", line.part, options] = float(added.price - design.price)


def _known_buys(mutator: Mutator) -> list[Buy]:
    """List the buys from the best down. Of several that are alike, one is enough."""
    buys = {}
    key: Any
    for key, gain in mutator.scores.items():
        if key[0] != "gain":
            continue
        price = mutator.scores.get(("price", *key[1:]))
        if price is not None:
            _, part, options = key
            buys[part, gain, price] = Buy(PartLine(part, dict(options)), gain, price)

    # The measure varies: where room is scarcer than money, the price counts for less.
    price_weight = mutator.random.choice((1, 1, 0.8, 0.5))

    def merit(buy: Buy) -> float:
        value_for_money = buy.gain / max(buy.price, 1e-9) ** price_weight
        return float(value_for_money * mutator.random.uniform(1, 1.2))

    return sorted(buys.values(), key=merit, reverse=True)


def _remove_some(mutator: Mutator, design: Design) -> Design:
    """Remove a few parts, or sometimes all, as far as the design stays faultless."""
    random = mutator.random
    lines = list(design["parts"])
    random.shuffle(lines)
    remove_all = random.random() < 0.3
    # What is needed only by another line can go the second time round.
    lines = lines * 2 if remove_all else lines[: random.choice((1, 2, 4))]
    for line in lines:
        if line not in design["parts"]:
            continue
        fewer = line._replace(count=0 if remove_all else random.choice((0, line.count - 1)))
        smaller = with_parts(design, [fewer if each == line else each for each in design["parts"]])
        if not mutator.has_faults(smaller):
            design = smaller
    return design


def _change_the_rest(mutator: Mutator, design: Design) -> Design:
    """What could not be removed, such as a core, may be too large or too small for the buys."""
    variables = [variable for variable in mutator.quantities(design) if variable.room(DOWN)]
    if variables and mutator.random.random() < 0.5:
        highest = max(variables, key=lambda variable: variable.index)
        return mutator.move_to_limit(design, highest, DOWN)
    return repair_fully(mutator, mutator.mutate(design, 1), PATIENCE) or design


def _add_buys(mutator: Mutator, goal: StatGoal, design: Design, buys: list[Buy]) -> Design:
    """Add as many of each buy in turn as fit and help."""
    misfits: Counter[str] = Counter()
    added = 0
    for line, _, price in buys:
        while price <= mutator.ceiling - design.price:
            if misfits[line.part] >= MOST_MISFITS_OF_A_PART:
                break
            if misfits.total() >= MOST_MISFITS or added >= MOST_ADDED:
                return design
            larger = with_line(design, line)
            if mutator.has_faults(larger):
                misfits[line.part] += 1
                break
            if goal.value(larger) <= goal.value(design):
                break
            design = larger
            added += 1
    return design
