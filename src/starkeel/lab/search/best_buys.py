"""Spending a budget on the lines that give the most of a stat for their price.

Where many parts add to a stat, the best design is a long list of bargains, which no run of single
changes reaches.
"""

from collections import Counter
from typing import Any, NamedTuple

from starkeel.core.ships.design import Design, PartLine
from starkeel.lab.search.goals import StatGoal
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.space import UNUSABLE
from starkeel.lab.search.variables import with_parts

LOOKS = 4  # lines that are priced at each restocking
PROMISING = 20  # the best offers, whose parts get half of those looks
FEWEST = 4  # offers: with fewer there is little to choose, and turning dials is quicker
# offers that may fail to fit before it gives up
MISFITS = 14
MISFITS_OF_A_PART = 2
MOST_ADDED = 40
PATIENCE = 3


class Offer(NamedTuple):
    """One of a part, with what it added to the stat and to the price when it was last tried."""

    line: PartLine
    gain: float
    price: float


def restocked(shop: Workshop, goal: StatGoal, design: Design) -> Design:
    """A sound design with some lines taken out, and bargains in their place. Unchanged if few are
    known.
    """
    random = shop.random
    offers = _offers(shop)
    for _ in range(LOOKS if shop.space.parts else 0):
        promising = [offer.line.part for offer in offers[:PROMISING]] or shop.space.parts
        _price(shop, goal, design, random.choice(random.choice((shop.space.parts, promising))))
    if len(offers) < FEWEST:
        return design
    thin = _thinned(shop, design)
    return _stocked(shop, goal, _reframed(shop, thin) if random.random() < 0.6 else thin, offers)


def _price(shop: Workshop, goal: StatGoal, design: Design, part: str) -> None:
    line = shop.line(part)
    if not all(
        isinstance(value, int | str | None) or value == () for value in line.options.values()
    ):
        return  # an option that is a list or a table cannot be part of a key
    added = _with(design, line)
    if (
        UNUSABLE not in shop.read(added).faults
        and (gain := goal.value(added) - goal.value(design)) > 0
    ):
        options = tuple(line.options.items())
        shop.knack["gain", line.part, options] = gain
        shop.knack["price", line.part, options] = float(added.price - design.price)


def _offers(shop: Workshop) -> list[Offer]:
    """The best first, by a measure that varies: where room is scarcer than money, the gain counts
    for more.
    """
    offers: dict[object, Offer] = {}
    key: Any
    for key, gain in shop.knack.items():
        if key[0] == "gain" and (price := shop.knack.get(("price", *key[1:]))) is not None:
            offers[key[1], gain, price] = Offer(PartLine(key[1], dict(key[2])), gain, price)
    thrift = shop.random.choice((1, 1, 0.8, 0.5))

    def merit(offer: Offer) -> float:
        return float(offer.gain / max(offer.price, 1e-9) ** thrift * shop.random.uniform(1, 1.2))

    return sorted(offers.values(), key=merit, reverse=True)


def _thinned(shop: Workshop, design: Design) -> Design:
    """Without some of its lines, or some copies of them, as far as it stays sound."""
    lines = list(design["parts"])
    shop.random.shuffle(lines)
    bare = shop.random.random() < 0.3
    # What is needed only by another line can go the second time round.
    for line in lines * 2 if bare else lines[: shop.random.choice((1, 2, 4))]:
        if line not in design["parts"]:
            continue
        fewer = line._replace(count=0 if bare else shop.random.choice((0, line.count - 1)))
        thinner = with_parts(design, [fewer if each == line else each for each in design["parts"]])
        design = design if shop.read(thinner).faults else thinner
    return design


def _reframed(shop: Workshop, design: Design) -> Design:
    """What could not be taken out, such as a core, may be too large or too small for the
    bargains.
    """
    dials = [
        dial for dial in shop.dials(design) if dial.numeric and not dial.is_order and dial.rung
    ]
    if dials and shop.random.random() < 0.5:
        return shop.stretched(design, max(dials, key=lambda dial: dial.rung), -1)
    changed, faults = shop.mended(shop.changed(design, 1), PATIENCE)
    return design if faults else changed


def _stocked(shop: Workshop, goal: StatGoal, design: Design, offers: list[Offer]) -> Design:
    misfits = Counter[str]()
    added = 0
    for line, _, price in offers:
        while price <= shop.ceiling - design.price and misfits[line.part] < MISFITS_OF_A_PART:
            if misfits.total() >= MISFITS or added >= MOST_ADDED:
                return design
            fuller = _with(design, line)
            if shop.read(fuller).faults:
                misfits[line.part] += 1
                break
            if goal.value(fuller) <= goal.value(design):
                break
            design = fuller
            added = added + 1
    return design


def _with(design: Design, line: PartLine) -> Design:
    return with_parts(design, [*design["parts"], line])
