"""Firing: the roll to hit, shields, mounts, rates of fire and ranges."""

from fractions import Fraction

import pytest
from builders import design_of
from proposed_builders import (
    ENERGY,
    EPS,
    HEAVY,
    KINETIC,
    LIGHT,
    MEDIUM,
    PROMETHEUS,
    RAIL,
    SWARM,
    at,
    lost,
    ship,
)

import starkeel
from starkeel.engine.exact import outcomes
from starkeel.rulesets.proposed.battle.gunnery import roll_to_hit


@pytest.mark.parametrize(
    ("margin", "sixths"), [(-3, 0), (1, 0), (2, 1), (4, 3), (6, 5), (7, 6), (20, 6)]
)
def test_a_d6_must_be_below_the_margin(margin, sixths):
    assert outcomes(lambda table: roll_to_hit(table, margin)).get(True, 0) == Fraction(sixths, 6)


@pytest.mark.parametrize(
    ("weapon", "kinetic", "energy", "after"),
    [
        (HEAVY, 5, 4, (5, 0, 3)),
        (RAIL, 4, 10, (0, 10, 6)),
        (PROMETHEUS, 5, 10, (2, 7, 0)),
        (PROMETHEUS, 1, 1, (0, 0, 2)),
        (PROMETHEUS, 0, 10, (0, 10, 6)),
        (SWARM, 2, 10, (0, 10, 3)),
    ],
)
def test_each_weapon_meets_its_shield(weapon, kinetic, energy, after):
    bout, _, target = at(5, (200, weapon), (500, KINETIC, ENERGY))
    target.kinetic_shield = kinetic
    target.energy_shield = energy
    bout.play()
    assert (target.kinetic_shield, target.energy_shield, lost(target)) == after


def test_missile_damage_stops_at_a_shield():
    house = {"parts": {"Torpedo": {"like": SWARM, "damage": 9, "shots": 2}}}
    sides = [design_of("proposed", part, length=100, house=house) for part in ("Torpedo", KINETIC)]
    assert starkeel.odds(*sides).volley.chances == {9: 1}


@pytest.mark.parametrize(
    ("length", "rounding", "rating"),
    [
        (35, "down", 15),
        (35, "nearest", 15),
        (20, "down", 16),
        (20, "nearest", 17),
        (105, "up", 11),
        (100, "up", 13),
    ],
)
def test_a_fixed_mount_takes_110_per_cent_of_maneuverability(length, rounding, rating):
    _, shooter, _ = at(
        5, (length, {"part": LIGHT, "mount": "fixed"}), (50,), fixed_rounding=rounding
    )
    assert (shooter.guns[0].hit_rating, shooter.guns[0].damage, shooter.externals[0].health) == (
        rating,
        2,
        4 * 10,
    )


@pytest.mark.parametrize(("length", "sixths"), [(135, 0), (140, 1), (150, 1), (170, 3), (225, 6)])
def test_a_rail_turret_can_hit_ships_of_its_own_size_and_somewhat_smaller(length, sixths):
    odds = starkeel.odds(ship(150, {"part": RAIL, "mount": "turret"}), ship(length))
    assert odds.volley.at_least(1) == Fraction(sixths, 6)


def test_a_swarm_can_hit_the_nimblest_ship_that_can_be_built():
    nimblest = ship(10, {"part": EPS, "count": 2})
    # 30 - (16 + 12)
    assert starkeel.odds(ship(50, SWARM), nimblest).attacks[0][1].at_least(1) == Fraction(1, 6)


def test_missiles_ignore_the_mount():
    _, shooter, _ = at(5, (50, {"part": SWARM, "mount": "fixed"}), (50,))
    assert (shooter.guns[0].hit_rating, shooter.externals[0].health) == (30, 4 * 15)


@pytest.mark.parametrize(
    ("weapon", "cooldown", "shots"),
    [
        (MEDIUM, "period", 9),
        (MEDIUM, "wait", 5),
        (HEAVY, "period", 5),
        (RAIL, "period", 2),
        (RAIL, "wait", 1),
    ],
)
def test_a_weapon_fires_at_its_rate(weapon, cooldown, shots):
    bout, *_ = at(5, (200, weapon), (1000,), cooldown=cooldown)
    bout.play(9)
    assert bout.battle.attacks == shots


def test_the_light_cannon_chooses_its_rate_each_time():
    bout, shooter, _ = at(5, (100, LIGHT), (500,))
    counts = []
    for orders in (
        {LIGHT: {"fire": "single"}},
        {LIGHT: {"fire": "burst"}},
        {},
        {LIGHT: {"fire": "hold"}},
        {},
    ):
        bout.order(shooter, hold=True, **orders)
        bout.play()
        counts.append(bout.battle.attacks)
    assert counts == [1, 3, 3, 3, 5]


@pytest.mark.parametrize(("distance", "shots"), [(10, 1), (11, 0)])
def test_a_weapon_fires_only_within_its_range(distance, shots):
    bout, *_ = at(distance, (100, MEDIUM), (500,))
    bout.play()
    assert bout.battle.attacks == shots


@pytest.mark.parametrize(("recovery", "left"), [(0, 3), (2, 7)])
def test_shields_recover_only_by_a_house_rule(recovery, left):
    bout, _, target = at(5, (100, HEAVY), (500, ENERGY), shield_recovery=recovery)
    bout.play(2)
    assert target.energy_shield == left
