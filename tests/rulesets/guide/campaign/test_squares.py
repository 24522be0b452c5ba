from guide_builders import design
from hypothesis import given
from hypothesis import strategies as st

from starkeel.rulesets.guide.campaign.squares import Zone, Zones, measure

places = st.tuples(st.integers(-20, 20), st.integers(-20, 20))
RULES = [design(rulings={"distance": way}).rules for way in ("squares", "straight")]


@given(
    st.sampled_from(RULES),
    st.lists(st.builds(Zone, places, st.integers(0, 12), st.integers())),
    places,
)
def test_the_zones_over_a_square_are_those_that_measuring_them_all_would_find(rules, zones, place):
    distance = measure(rules)
    assert Zones(rules, zones).over(place) == [
        zone for zone in zones if distance(zone.middle, place) <= zone.radius
    ]
