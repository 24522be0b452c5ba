import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.engine.dice_tables import Scripted, Seeded
from starkeel.engine.exact import outcomes


def chances(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10, 12, 20, 100])
@pytest.mark.parametrize("across", ["one trial", "trials", "seeds"])
def test_dice_are_even(sides, across):
    table = Seeded(1)
    rolls = 200 * sides
    tables = {"one trial": lambda n: table, "trials": lambda n: Seeded(1, n), "seeds": Seeded}[
        across
    ]
    counts = Counter(tables(n).face(sides) for n in range(rolls))
    chi_square = sum((counts[face] - 200) ** 2 / 200 for face in range(1, sides + 1))
    assert sorted(counts) == list(range(1, sides + 1))
    assert chi_square < sides + 5 * (2 * sides) ** 0.5


def test_neighbouring_seeds_share_no_trials():
    assert len({Seeded(seed, trial).state for seed in range(50) for trial in range(50)}) == 2500


@given(st.lists(st.tuples(st.integers(-4, 4), st.integers(1, 12)), min_size=1, max_size=3))
def test_totals_match_icepool(pools):
    expected = sum((count @ icepool.d(sides) for count, sides in pools), icepool.Die([0]))
    assert outcomes(lambda table: table.total(tuple(pools))) == chances(expected)


def test_branching_matches_trying_every_face():
    def rule(table):
        return table.roll(2, 4) if table.over(4, 1) else -table.total(((1, 4), (-1, 4)))

    naive = Counter(rule(Scripted(faces)) for faces in itertools.product(range(1, 5), repeat=3))
    assert outcomes(rule) == {outcome: Fraction(count, 64) for outcome, count in naive.items()}


def test_a_volley_wears_the_shield_down_from_shot_to_shot():
    attacker = starkeel.design(
        {"ruleset": "proposed", "length": 200, "parts": ["Medium Energy Cannon"] * 6}
    )
    target = starkeel.design(
        {"ruleset": "proposed", "length": 55, "parts": ["Energy Shielding Projector"]}
    )
    hits = 6 @ (icepool.d6 < 18 - 13)
    assert starkeel.odds(attacker, target).volley.chances == chances(
        hits.map(lambda n: max(0, 3 * n - 10))
    )


def test_odds_tell_a_shot_that_a_shield_stops_from_a_miss():
    target = starkeel.design(
        {"ruleset": "proposed", "length": 55, "parts": ["Energy Shielding Projector"]}
    )
    odds = starkeel.odds("proposed:picket", target)
    assert (odds.attacks[0][1].chances, odds.soaked) == ({0: 1}, [Fraction(4, 6)])
