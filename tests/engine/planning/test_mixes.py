"""Mixes of plans: how they are worked out, and how the trials draw from them."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.engine.lots import LOTS, lot_of
from starkeel.engine.planning.equilibrium import equilibrium, mirror_equilibrium
from starkeel.engine.planning.mixes import Share, always, draws


def for_the_enemy(scores):
    """What is left of each battle's one point."""
    return [[1 - score for score in column] for column in zip(*scores, strict=True)]


@given(*[st.floats(0.2, 1)] * 2)
def test_a_guessing_game_has_the_textbook_answer(left, right):
    """We score only if we pick the enemy's side. Each side is picked in inverse proportion to
    what it is worth.
    """
    scores = [[left, 0], [0, right]]
    expected = [100 * right / (left + right), 100 * left / (left + right)]
    for mix in equilibrium(scores, for_the_enemy(scores)):
        assert mix == pytest.approx(expected, abs=2)


@given(st.lists(st.lists(st.floats(0, 1), min_size=4, max_size=4), min_size=1, max_size=6))
def test_no_single_plan_gains_much_on_the_mixes(scores):
    theirs = for_the_enemy(scores)
    mixes = equilibrium(scores, theirs)
    for table, own, enemy in [(scores, *mixes), (theirs, *mixes[::-1])]:
        assert sum(own) == 100
        by_plan = [sum(a * b for a, b in zip(row, enemy, strict=True)) for row in table]
        mixed = sum(a * b for a, b in zip(by_plan, own, strict=True)) / 100
        assert max(by_plan) - mixed < 5


def test_a_plan_that_is_always_worse_is_never_followed():
    scores = [[0.5, 0, 1, 0.9], [1, 0.5, 0, 0.9], [0, 1, 0.5, 0.9], [0.1, 0.1, 0.1, 0.5]]
    assert mirror_equilibrium(scores) == pytest.approx([33, 33, 33, 0], abs=2)


@given(st.integers(0, 2**62), st.integers(0, 10**6))
def test_any_hundred_trials_in_a_row_draw_each_pair_of_plans_about_as_often_as_due(seed, first):
    ours = (Share(({"range": 1}, {}), 70), Share(({"range": 2}, {}), 30))
    theirs = (Share(({}, {"range": 1}), 60), Share(({}, {"range": 2}), 40))
    drawn = Counter()
    for trial in range(first, first + 100):
        [plans] = [plans for lots, plans in draws([ours, theirs]) if lot_of(seed, trial) in lots]
        drawn[plans[0]["range"], plans[1]["range"]] += 1
    assert drawn == pytest.approx({(1, 1): 42, (1, 2): 28, (2, 1): 18, (2, 2): 12}, abs=3)


def test_teams_that_keep_to_one_plan_have_all_the_lots():
    teams = [always(({"hold": True}, {}, {})), always(({}, {}, {})), always(({}, {}, {"range": 3}))]
    assert draws(teams) == [(range(LOTS), ({"hold": True}, {}, {"range": 3}))]
