"""Parts on the outside of a hull: aiming at them, and what goes with them."""

from fractions import Fraction

import pytest
from builders import Bout, design_of
from proposed_builders import ENERGY, EPS, HEAVY, KINETIC, LIGHT, MEDIUM, SWARM, at, lost

from starkeel.core.battle.state import Status
from starkeel.engine.dice_tables import Seeded


def test_an_aimed_shot_goes_three_quarters_to_the_part():
    bout, shooter, target = at(5, (100, HEAVY), (500, "Communication Relay"))
    bout.order(shooter, hold=True, aim="communication relay")
    bout.play()
    assert (lost(target), Fraction(target.externals[0].health, 4)) == (
        Fraction(7, 4),
        10 - Fraction(21, 4),
    )
    bout.play(2)
    assert target.message_range == 0
    assert "B loses its Communication Relay." in bout.told()


def test_a_destroyed_gun_fires_in_its_last_round_and_never_again():
    bout, shooter, other = at(5, (500, HEAVY, HEAVY), (500, LIGHT))
    bout.order(shooter, hold=True, aim="weapons")
    bout.order(other, hold=True, aim="hull")
    bout.play(5)
    assert lost(shooter) == 2


def test_lost_propulsion_slows_the_ship_and_spoils_its_fixed_guns():
    bout, _, target = at(
        5, (100, SWARM), (55, EPS, {"part": LIGHT, "mount": "fixed"}, "Reinforced Hull")
    )
    assert (target.maneuverability, target.speed, target.guns[0].hit_rating) == (19, 6, 20)
    target.externals[0].health = 0
    target.part_wrecked = True
    bout.play()
    assert (target.maneuverability, target.speed, target.guns[0].hit_rating) == (13, 5, 14)


@pytest.mark.parametrize(("ruling", "left"), [("caps", 7), ("drains", 2)])
def test_a_lost_projector_takes_its_share_of_the_shield(ruling, left):
    bout, shooter, target = at(
        5, (100, HEAVY), (500, {"part": KINETIC, "count": 3}), projector_loss=ruling
    )
    target.kinetic_shield = 7
    bout.order(shooter, hold=True, aim="shields")
    bout.play()
    assert (target.kinetic_shield, target.full_kinetic) == (left, 10)


def test_a_house_rule_may_move_a_part_inside_the_hull():
    inside = {name: {"role": "hull"} for name in (ENERGY, "Communication Relay", "Carrier Bays")}
    house = {"parts": inside, "rulings": {"start_distance": 5, "shield_recovery": 2}}
    sides = [design_of("proposed", *parts, length=200, house=house) for parts in (inside, [MEDIUM])]
    bout = Bout(*sides)
    bout.play()
    own = bout.ships[0]
    assert (own.energy_shield, own.message_range, own.bays_work) == (10 - 3 + 2, 50, True)


def test_a_sensor_that_a_house_rule_puts_outside_can_be_shot_away():
    house = {"parts": {"Beta Optical Sensor System": {"role": "relay", "health": 1}}}
    bout = Bout(
        *[design_of("proposed", "Beta Optical Sensor System", LIGHT, length=100, house=house)] * 2
    )
    blinded, other = bout.ships
    next(external for external in blinded.externals if not external.gun).health = 0
    blinded.part_wrecked = True
    bout.play()
    assert (blinded.sight, other.sight) == (100, 110)


def test_what_a_house_rule_puts_on_an_external_part_goes_with_it():
    pod = {
        "like": EPS,
        "maneuverability": 0,
        "energy_damage": 2,
        "shield_bonus": 3,
        "escapes": True,
    }
    house = {"parts": {"Reactor Pod": pod}, "rulings": {"start_distance": 90}}
    sides = [
        design_of("proposed", MEDIUM, ENERGY, "Reactor Pod", length=150, name=name, house=house)
        for name in "AB"
    ]
    bout = Bout(*sides, dice=Seeded(1))
    whole, stripped = bout.ships
    for each in bout.ships:
        bout.order(each, hold=True, jump=True)
    next(
        external for external in stripped.externals if external.spec.name == "Reactor Pod"
    ).health = 0
    stripped.part_wrecked = True
    bout.play()
    assert (whole.guns[0].damage, whole.full_energy) == (3 + 2, 10 + 3)
    assert (stripped.guns[0].damage, stripped.full_energy) == (3, 10)
    bout.play(5)
    assert (whole.status, stripped.status) == (Status.LEFT, Status.FIGHTING)


def test_damage_that_a_referee_has_set_outlasts_the_loss_of_another_part():
    bout, edited, _ = at(90, (150, MEDIUM, EPS, "Upgraded Power Core"), (150, MEDIUM))
    edited.guns[0].damage = 40
    next(external for external in edited.externals if external.spec.name == EPS).health = 0
    edited.part_wrecked = True
    bout.play()
    assert "loses its External Propulsion System" in bout.told()
    assert edited.guns[0].damage == 40
