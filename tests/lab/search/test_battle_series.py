"""How sure the result of some battles is."""

import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.lab.search.judging.battle_series import SeriesResult


@given(st.integers(0, 200), st.integers(1, 200), st.integers(0, 200))
def test_the_error_is_that_of_the_points_with_one_more_win_and_one_more_loss(wins, draws, losses):
    battles = wins + draws + losses
    result = SeriesResult(battles, wins / battles, losses / battles, 0, 0, 0, 1, drove_off=False)
    points = [1] * (wins + 1) + [0.5] * draws + [0] * (losses + 1)
    assert result.error == pytest.approx(statistics.pstdev(points) / math.sqrt(len(points)))
