"""The speed table gives a stationary ship no Control."""

import pytest
from builders import Bout
from rulesets.starships.yard import LASER, LONG, MEDIUM, drill, ship

from starkeel.engine.dice_tables import Seeded

ROLLS_ANYWAY = {"rulings": {"stationary_control": "zero"}}


@pytest.mark.parametrize(
    ("house", "faces", "band"),
    [(None, [9], LONG), (None, [10], MEDIUM), (ROLLS_ANYWAY, [10, 10], LONG)],
)
def test_it_cannot_hold_the_range_against_a_pilot_who_rolls_over_13(house, faces, band):
    bout = drill(
        ship(house=house), ship(name="Blue", speed=0, maneuverability=6, house=house), at=LONG
    )
    # +4, and +5 for the one speed class
    bout.round([faces[0] - 5, *faces[1:]], {"close_on": "Blue"})
    assert bout.range == band


@pytest.mark.parametrize(("house", "term"), [(None, "command"), (ROLLS_ANYWAY, "maneuverability")])
def test_its_initiative_is_a_command_check(house, term):
    bout = Bout(
        ship(speed=0, maneuverability=6, house=house),
        ship(name="Blue", house=house),
        dice=Seeded(1),
    )
    bout.play()
    assert term in next(
        line for line in bout.told().splitlines() if line.startswith("Red rolls initiative")
    )


def pursuit():
    """Red is behind Blue."""
    bout = drill(ship(LASER), ship(LASER, name="Blue"))
    bout.round([], {"maneuver": "go offensive"})
    return bout


@pytest.mark.parametrize("maneuver", ["go offensive", "force overshoot", "fly recklessly"])
def test_a_defender_that_has_stopped_cannot_shake_off_a_pursuer(maneuver):
    bout = pursuit()
    bout.blue.speed = bout.battle.rulings.speeds[0]
    bout.round([], {"maneuver": "maintain pursuit"}, {"maneuver": maneuver})
    assert bout.red.is_pursuing


def test_a_pursuer_that_has_stopped_has_broken_off():
    bout = pursuit()
    bout.red.speed = bout.battle.rulings.speeds[0]
    bout.round([], {"maneuver": "maintain pursuit"})
    assert bout.red.rival is None
