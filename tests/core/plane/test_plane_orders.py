import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.errors import Unusable
from starkeel.core.plane.standing_orders import WAYPOINTS, points_in

coordinates = st.integers(-5000, 5000)


@pytest.mark.parametrize(
    "typed",
    [
        [[0, 300], [-20, 30]],
        ["(0, 300)", "(-20, 30)"],
        "(0,300),(-20,30)",
        "[[0,300],[-20,30]]",
        "0, 300; −20, 30",
        "0,300; -20,30",
        "0 300\n-20 30",
    ],
)
def test_waypoints_are_read_however_they_are_typed(typed):
    assert WAYPOINTS.read(typed) == "(0, 300), (-20, 30)"


@pytest.mark.parametrize(
    "typed", [[[1], [2]], [[1, 2, 3]], "north", [[0.5, 1]], True, [[10**9, 0]]]
)
def test_waypoints_that_are_not_points_are_refused(typed):
    with pytest.raises(Unusable, match="waypoints must be points"):
        WAYPOINTS.read(typed)


@given(st.lists(st.lists(coordinates, min_size=2, max_size=2), max_size=5))
def test_waypoints_keep_their_places_when_written_and_read_again(places):
    written = WAYPOINTS.write(WAYPOINTS.read(places))
    assert [[point.x, point.y] for point in points_in(WAYPOINTS.read(written))] == places
