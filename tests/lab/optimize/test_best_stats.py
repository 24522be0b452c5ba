"""The search against the true best, which is worked out here from the rulebooks' figures alone."""

import functools
import itertools
import math
import threading

import pytest

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.optimize.optimizer import optimize
from starkeel.lab.search.space import Space

COSTS_BY_LEVEL = 4, 6, 9, 13, 18, 24, 31, 39, 48, 58  # of a Core, and of a SIM


def guide_threshold(budget):
    """One SIM of any level counts, on the least Core (4) and life support (2).

    The highest of them also sets the manufacturing level, which adds to the threshold.
    """
    choices = (
        levels for count in range(1, 11) for levels in itertools.combinations(range(1, 11), count)
    )
    affordable = (
        levels
        for levels in choices
        if sum(COSTS_BY_LEVEL[level - 1] for level in levels) <= budget - 6
    )
    return max(max(levels) + sum((level + 1) // 2 for level in levels) for levels in affordable)


def guide_cargo(budget):
    """A Core's cargo slots, two more for each slot of its commonest other kind, and life support
    (2).
    """
    slots = 3, 3, 6, 6, 9, 9, 11, 12, 15, 15
    sizes = (1, 1, 2, 2, 3, 3, 4, 5, 5, 6)
    costs = (1, 3, 5, 7, 10, 13, 16, 20, 24, 28)
    holds = list(zip(sizes, costs, (5, 10, 15, 25, 35, 45, 60, 75, 90, 110), strict=True))

    @functools.cache
    def most(room, left):
        fitting = [
            (size, cost, cargo) for size, cost, cargo in holds if size <= room and cost <= left
        ]
        return max(
            (cargo + most(room - size, left - cost) for size, cost, cargo in fitting), default=0
        )

    return max(
        most(room, budget - 2 - cost) for room, cost in zip(slots, COSTS_BY_LEVEL, strict=True)
    )


def sphere_armor(budget):
    """Standard Armor inside and out, on each chassis at each growth."""
    # Price, armor, coefficient; space inside and out; what a level of growth adds to those, and
    # costs
    chassis = [
        (16, 2, 1, 8, 8, 3, 1, 6),
        (28, 6, 1, 14, 8, 4, 1, 8),
        (24, 5, 1, 12, 10, 4, 1, 8),
        (48, 5, 2, 24, 12, 4, 1, 8),
        (48, 6, 2, 24, 16, 6, 4, 12),
    ]
    return max(
        armor + 2 * (inner + outer)
        for price, armor, bulk, inside, outside, more_inside, more_outside, step in chassis
        for growth in range(1 + (budget - price) // step)
        for inner in range(1 + (inside + growth * more_inside - 2) // bulk)
        for outer in range(1 + (outside + growth * more_outside - 2) // bulk)
        if price + growth * step + sum(2 + levels // 2 for levels in (inner, outer) if levels)
        <= budget
    )


def starships_cargo(budget, speed):
    """Size S, with one person, 15 automated systems and 1 hull (9,000, and 3 tons), at the worst
    handling.
    """

    def price(cargo):
        tonnage = math.ceil((cargo + 3) / (1 - speed / 400))
        return 9_000 + 100 * cargo + 2 * speed * tonnage / 4

    return max(cargo for cargo in range(400, 2_900) if price(cargo) <= budget)


CASES = [
    ("guide", 90, "damage_threshold", [], guide_threshold(90)),
    ("guide", 70, "cargo", [], guide_cargo(70)),
    # A level 7 Solar Jump Engine (40), a level 4 Core (13) whose misc slots become FTL, and room
    # for 30 crew (3).
    ("guide", 13 + 40 + 3, "speed", [], 60),
    # Eight plates or fields of 6 slots, of which the first plate gives 3.
    ("loe", 50, "armor", [], 3 + 7),
    # A stealth hull (7) and three deflectors (10 each) fit only the Large Carrier, one of them in
    # its armor slots.
    ("loe", 7 + 30, "evasion_bonus", [], 3 + 3),
    # Ten hangars and a light gun take 12, and a barrier 2.
    ("loe", 50, "barrier", ["planes >= 10", "Naval Artillery"], (50 - 12) // 2),
    # 200 m and the bays cost 80, and each extension 50 with the 150 m that it needs.
    ("proposed", 980, "bay_capacity", [], 80 + 40 * (980 - 80) // 50),
    # Three projectors (30), and a power core (15) that needs 120 m (24).
    ("proposed", 30 + 15 + 24, "kinetic_shield", [], 3 * 6),
    # 75 m, reinforced (30), with two propulsion systems (20).
    ("proposed", 50, "maneuverability", ["hull >= 30"], 16 - 75 // 17 + 12),
    ("sphere", 95, "armor", [], sphere_armor(95)),
    ("sphere", 950, "armor", [], sphere_armor(950)),
    # A fighter (16) with 13 growth (78) has 68 space: 8 batteries drive 60 boosters.
    ("sphere", 95, "speed", [], 8 + 60),
    # One person (1,000) and ten automated systems (5,000) crew up to 400 tons.
    ("starships", 140_000, "hull", [], (140_000 - 6_000) // 500),
    ("starships", 140_000, "cargo", ["speed >= 4"], starships_cargo(140_000, 4)),
    # The same crew, 1 hull (500) and a generator (1,000).
    ("starships", 1_400_000, "shields", [], (1_400_000 - 7_500) // 1_500),
    ("starships", 6_500 + 30_000, "damage_reduction", [], 10),
]


class Watched(Space):
    """It notes the highest of a stat among the sound designs that are tried."""

    stat = ""
    highest = 0

    def faults(self, design, ceiling=None):
        if not (faults := super().faults(design, ceiling)):
            self.highest = max(self.highest, design.evaluation[self.stat])
        return faults


def highest_found(name, budget, stat, require, enough):
    space = Watched(Rules.as_written(starkeel.ruleset(name)), budget, require=require)
    stop = threading.Event()
    space.stat = stat

    def stop_once_met(progress):
        if space.highest >= enough:
            stop.set()

    found = optimize(space, maximize=stat, steps=14, seed=2, progress=stop_once_met, stop=stop)
    return found.best.design.evaluation[stat]


@pytest.mark.parametrize(("name", "budget", "stat", "require", "best"), CASES)
def test_it_finds_the_true_best_in_the_steps_of_a_usual_search(name, budget, stat, require, best):
    assert highest_found(name, budget, stat, require, enough=best) == best


def test_it_comes_near_the_best_where_that_is_a_long_list_of_bargains():
    """The best hull without AI or fighters, found by integer programming."""
    modules = [
        ("Core", 1, 1),
        ("Basic Life Support", 3, 1),
        ("Standard FTL", 3, 1),
        ("Blended Unit", 1, 3),
    ]
    lines = [*modules, *(("SIM", level, 1) for level in range(1, 8))]
    parts = [{"part": part, "level": level, "count": count} for part, level, count in lines]
    best = starkeel.design(
        {"ruleset": "guide", "parts": parts, "conversions": [{"from": "weapon", "to": "cargo"}]}
    )
    assert best.evaluation.legal
    assert (best.price, best.evaluation["hull"]) == (120, 108)
    assert highest_found("guide", 120, "hull", [], enough=103) >= 103
