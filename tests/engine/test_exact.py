from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel import Unusable
from starkeel.core import limits
from starkeel.engine.exact import ways_to_sum

LOADED_DICE = st.tuples(
    st.dictionaries(st.integers(-6, 30), st.integers(1, 50), min_size=1), st.integers(0, 6)
)


def shares(ways):
    whole = sum(ways.values())
    return {total: Fraction(count, whole) for total, count in ways.items() if count}


@given(st.lists(LOADED_DICE, max_size=3))
def test_sums_of_loaded_dice_match_icepool(dice):
    expected = sum((count @ icepool.Die(faces) for faces, count in dice), icepool.Die([0]))
    assert shares(ways_to_sum(dice)) == shares(dict(expected.items()))


def test_the_limit_on_totals_holds_exactly():
    def spanning(totals):
        return ways_to_sum([({0: 1, 5: 1, 5 * (totals - 1): 1}, 1)])

    assert len(spanning(limits.TOTALS)) == 3
    with pytest.raises(Unusable, match="too many totals"):
        spanning(limits.TOTALS + 1)
