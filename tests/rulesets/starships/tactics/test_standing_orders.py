"""Tactics obey each standing order, and never work against a player's orders for a round."""

import pytest
from rulesets.starships.yard import (
    LASER,
    LONG,
    MEDIUM,
    SURE_TURRET,
    TURRET,
    band,
    example,
    fleet,
    played,
    shields,
    ship,
)

import starkeel
from starkeel.core.fields import read_table
from starkeel.core.ships.fleet import Fleet

HYPERDRIVE = {"part": "Hyperdrive"}
# It is stationary and a sure shot, so that a poor shot wants to close on it, and can.
FORT = ship(SURE_TURRET, name="Fort", speed=0, hull=5000)


def poor_shot(*parts, name="Red", speed=5, manned=False, **orders):
    return ship(TURRET, *parts, name=name, speed=speed, hull=5000, manned=manned, orders=orders)


def test_every_standing_order_may_be_left_out():
    assert {order.default for order in starkeel.ruleset("starships").standing_orders} == {None}


def test_hold_keeps_the_range():
    assert band(played(poor_shot(), FORT, rounds=8)) < MEDIUM
    assert band(played(poor_shot(hold=True), FORT, rounds=8)) == LONG


@pytest.mark.parametrize("leash", [0, 1, 2])
def test_a_leash_limits_the_rounds_spent_closing(leash):
    told = played(poor_shot(leash=leash), FORT, rounds=8).told()
    assert told.count("Red tries to close") == leash


def test_a_named_target_comes_first_and_an_unknown_name_is_passed_over():
    blue = fleet((FORT, 1), (ship(name="Barge", speed=0), 2))
    for name, target in (("barge 2", "Barge 2"), ("Barge", "Barge"), ("Nobody", "Fort")):
        lines = played(poor_shot(target_ship=name, hold=True), blue, rounds=3).told().splitlines()
        shots = [line for line in lines if line.startswith("Red fires")]
        assert shots and all(f"at {target}" in line for line in shots)


def test_the_name_of_a_cloaked_ship_finds_nothing():
    blue = fleet((FORT, 1), (ship({"part": "Cloaking Device"}, name="Ghost", speed=0), 1))
    named = played(poor_shot(target_ship="Ghost"), blue, rounds=3)
    assert named.ships[0].foe.name == "Fort"


def test_an_escort_keeps_to_its_wards_range_and_a_screen_goes_nearer():
    ward = poor_shot(name="Ward", range="medium")
    assert band(played(fleet((poor_shot(escort="Ward"), 1), (ward, 1)), FORT, rounds=10)) == MEDIUM
    screen = ship(SURE_TURRET, speed=5, hull=5000, orders={"screen": "Ward"})
    assert band(played(fleet((screen, 1), (ward, 1)), FORT, rounds=10)) < MEDIUM


def test_an_escort_fires_at_whoever_attacks_its_ward():
    red = fleet((poor_shot(escort="Ward"), 1), (ship(name="Ward", speed=0), 1))
    raider = poor_shot(name="Raider", speed=0, target_ship="Ward")
    assert played(red, fleet((FORT, 1), (raider, 1)), rounds=3).ships[0].foe.name == "Raider"


def test_a_ship_that_keeps_together_goes_one_band_ahead_at_most():
    red = fleet((poor_shot(keep_together=True), 1), (poor_shot(name="Slow", hold=True), 1))
    assert band(played(red, FORT, rounds=8)) == MEDIUM


def test_the_ordered_speed_is_kept_even_while_closing():
    red = ship(TURRET, speed=5, orders={"range": "close", "speed": "docking"})
    bout = played(red, FORT, rounds=2)
    assert bout.ships[0].speed.name == "docking"


@pytest.mark.parametrize("dogfight", [True, False])
def test_dogfights_are_started_only_as_ordered(dogfight):
    red = ship(LASER, size="T", speed=5, orders={"dogfight": dogfight, "range": "point blank"})
    blue = ship(LASER, size="T", name="Blue", orders={"dogfight": False, "hold": True})
    assert ("Red chooses a maneuver" in played(red, blue, rounds=12).told()) == dogfight


def test_the_shield_operator_does_first_what_is_ordered():
    def angles(duty):
        red = poor_shot(*shields(3000), manned=True, shields=duty)
        return played(red, FORT, rounds=12).told().count("angles the shields")

    assert angles("angle") > angles("restore") + 2


def test_scans_add_to_what_is_ordered():
    told = played(poor_shot(manned=True, scan_for="damage"), FORT, rounds=12).told()
    assert "+2 to damage" in told


def test_an_unarmed_ship_that_is_never_to_retreat_stays():
    assert "back off" in played(ship(), FORT, rounds=2).told()
    assert "back off" not in played(ship(orders={"retreat_at": 0}), FORT, rounds=2).told()


def test_the_pilot_draws_off_while_the_navigator_plots_an_escape():
    bout = played(poor_shot(HYPERDRIVE, manned=True), FORT, rounds=0)
    bout.order(bout.ships[0], Navigation={"action": "calculate trip"})
    bout.play()
    assert "Red tries to back off" in bout.told() and "tries to close" not in bout.told()


def test_the_crew_work_toward_the_target_that_their_gunner_was_given():
    bout = played(poor_shot(manned=True), fleet((FORT, 1), (ship(name="Barge"), 1)), rounds=0)
    bout.order(bout.ships[0], Gunner={"action": "attack", "target": "Barge"})
    bout.play()
    assert "scans Barge" in bout.told() and "scans Fort" not in bout.told()


def test_every_plan_option_is_an_order_that_can_be_given():
    system = starkeel.ruleset("starships")
    fleets = [example("patrol"), example("free-traders"), Fleet.of(example("station"))]
    offered = set()
    for berth in (berth for each in fleets for berth in each.berths):
        enemies = [*fleets[0].berths, *fleets[2].berths]
        for key, values in system.plan_options(berth.design.rules, berth, enemies).items():
            offered.add(key)
            for value in values:
                assert read_table(system.standing_orders, {key: value})[key] == value
    assert {"range", "target", "target_ship", "ram", "dogfight", "strafe", "evade"} <= offered
