from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.battle.state import Status
from starkeel.engine.matchup import launch
from starkeel.files.loading import Loader
from starkeel.rulesets.loe.battle.placement import condition


def aerie(planes):
    (fleet,) = Loader().pasted(
        f'ruleset = "loe"\nships = {{ design = "loe:aerie", planes_left.TL3 = {planes} }}'
    )
    return launch(fleet.berths[0], 0, 0)


@given(st.integers(0, 18))
def test_a_carrier_flies_the_planes_that_it_has_left(planes):
    ship = aerie(planes)
    assert sum(flight.hull for flight in ship.flights) == planes
    assert condition(ship)["planes_left"] == {"TL3": planes}


def test_planes_that_were_shot_down_stay_lost():
    ship = aerie(18)
    first, second, *_ = ship.flights
    lost = first.hull + 1
    first.hull = -2
    first.status = Status.DESTROYED
    second.hull -= 1
    assert condition(ship)["planes_left"] == {"TL3": 18 - lost}
