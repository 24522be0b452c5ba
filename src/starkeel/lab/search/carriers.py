"""Putting craft aboard carriers. Each rule system says what fits, by refusing what does not."""

from collections.abc import Sequence
from fractions import Fraction

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.fleet import Berth
from starkeel.engine.matchup import launch, muster


def can_be_carried(berth: Berth) -> bool:
    """Do the rules let a fleet say which ship carries this one?"""
    return berth.design.rules.ruleset.carrier_key in berth.placement


def is_carried(berth: Berth) -> bool:
    return bool(berth.placement.get(berth.design.rules.ruleset.carrier_key))


def with_carrier(berth: Berth, carrier: str) -> Berth:
    """Start a ship aboard the carrier of this name or, if the name is empty, aboard none."""
    if not can_be_carried(berth):
        return berth
    key = berth.design.rules.ruleset.carrier_key
    return berth._replace(placement={**berth.placement, key: carrier})


def load_craft(classes: Sequence[Sequence[Berth]], are_craft: Sequence[bool]) -> list[Berth]:
    """All the berths, with as many as fit of the classes that are craft aboard the others."""
    loaded = [list(berths) for berths in classes]
    used: dict[str, Fraction] = {}  # the share of each carrier's room, by its name
    for craft, is_craft in zip(loaded, are_craft, strict=True):
        if not is_craft or not can_be_carried(craft[0]) or craft[0].name in used:
            continue
        waiting = list(range(len(craft)))
        for carriers in loaded:
            if carriers is craft or is_carried(carriers[0]) or not waiting:
                continue
            capacity = _capacity(carriers[0], craft[0], len(craft) * len(classes))
            if not capacity:
                continue
            share = Fraction(1, capacity)
            for carrier in carriers:
                while waiting and used.get(carrier.name, 0) + share <= 1:
                    used[carrier.name] = used.get(carrier.name, 0) + share
                    position = waiting.pop(0)
                    craft[position] = with_carrier(craft[position], carrier.name)
    return [berth for berths in loaded for berth in berths]


def _capacity(carrier: Berth, craft: Berth, most: int) -> int:
    """How many such craft an empty carrier holds, counting no further than `most`."""
    key = "capacity", craft.design.canonical_key, most
    capacity: int = carrier.design.memo.recall(key, _find_capacity, carrier, craft, most)
    return capacity


def _find_capacity(carrier: Berth, craft: Berth, most: int) -> int:
    if not _holds(carrier, craft, 1):
        return 0
    fits = 1
    too_many = most + 1
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        if _holds(carrier, craft, middle):
            fits = middle
        else:
            too_many = middle
    return fits


def _holds(carrier: Berth, craft: Berth, count: int) -> bool:
    berths = [carrier] + [with_carrier(craft, carrier.name)] * count
    try:
        muster(carrier.design.rules, [launch(berth, 0, 0) for berth in berths])
    except StarkeelError:
        return False
    return True
