from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.lab.balance.searching.equilibrium import equilibrium, maximin


def test_rock_paper_and_scissors_are_fielded_alike_and_a_loser_never():
    points = [[0.5, 0, 1, 1], [1, 0.5, 0, 1], [0, 1, 0.5, 1], [0, 0, 0, 0.5]]
    assert equilibrium(points, [0] * 4) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


def test_each_of_a_cycle_is_fielded_by_the_margin_between_the_other_two():
    points = [[0.5, 0.6, 0.3], [0.4, 0.5, 0.8], [0.7, 0.2, 0.5]]
    assert equilibrium(points, [0] * 3) == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=1e-5)


def test_merit_chooses_among_designs_that_draw():
    assert equilibrium([[0.5] * 3] * 3, [0.2, 0.7, 0.4]) == [0, 1, 0]


@given(st.lists(st.integers(0, 100), min_size=25, max_size=25))
def test_nothing_in_the_pool_beats_the_mix(draws):
    points = [
        [0.5 + (draws[5 * a + b] - draws[5 * b + a]) / 200 for b in range(5)] for a in range(5)
    ]
    mix = equilibrium(points, [0] * 5)
    assert sum(mix) == pytest.approx(1)
    assert (
        max(sum(weight * value for weight, value in zip(mix, row, strict=True)) for row in points)
        < 0.53
    )


def test_two_finger_morra_is_played_seven_times_in_twelve_with_one_finger():
    assert maximin([[-2, 3], [3, -4]]) == [Fraction(7, 12), Fraction(5, 12)]


@given(st.integers(1, 7), st.integers(1, 7), st.sampled_from([1, 2, 1000]), st.randoms())
def test_what_the_rows_can_get_is_exactly_what_the_columns_can_hold_them_to(
    height, width, largest, random
):
    # By the minimax theorem, the two are equal only if both mixes are the best.
    rows = [[random.randint(-largest, largest) for _ in range(width)] for _ in range(height)]
    columns = [[-each for each in column] for column in zip(*rows, strict=True)]

    def guaranteed(payoffs):
        weights = maximin(payoffs)
        assert sum(weights) == 1 and min(weights) >= 0
        return min(
            sum(weight * each for weight, each in zip(weights, column, strict=True))
            for column in zip(*payoffs, strict=True)
        )

    assert guaranteed(rows) == -guaranteed(columns)
