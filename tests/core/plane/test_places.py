import math

from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.plane.places import Places

places = st.tuples(st.integers(-12, 12), st.integers(-12, 12))


@given(st.lists(places, min_size=30, max_size=120) | st.lists(places, min_size=1), places)
def test_it_finds_what_measuring_every_place_finds(among, place):
    expected = min(sorted(among), key=lambda other: math.dist(place, other))
    assert Places(among).nearest(place) == expected
    assert Places(among).squared_distance(place) == round(math.dist(place, expected) ** 2)
