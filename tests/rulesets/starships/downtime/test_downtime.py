"""The ship here has a x2 drive, 4 people for 8 weeks, 100 hull at 500 a point, and a navigator at
+5.
"""

import itertools
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.errors import Refused
from starkeel.engine.dice_tables import Scripted
from starkeel.engine.downtime import carry_out_activity
from starkeel.engine.matchup import launch
from starkeel.files.loading import Loader
from starkeel.files.toml.writing import to_toml
from starkeel.rulesets.starships.battle.setup import placement
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.downtime import hyperspace

DRIVE = {"part": "Hyperdrive", "rating": "x2"}
STORES = {"part": "Stored Provisions"}
TRIP = {"hours": 84, "route": "week", "tries": 2, "modifier": 0}


def line(parts=(DRIVE, STORES), **state):
    crew = [{"name": "Nav", "station": "navigation", "astrogation": 5}]
    parts = [
        {"part": "Hull", "count": 100},
        {"part": "Automated Maintenance System", "count": 14},
        *parts,
    ]
    return {
        "design": {
            "name": "Tub",
            "tonnage": 1000,
            "people": 4,
            "weeks": 8,
            "crew": crew,
            "parts": parts,
        },
        **state,
    }


def fleet(*lines):
    return Loader().pasted(to_toml({"ruleset": "starships", "ships": list(lines)}))[0]


def prices(stint):
    return {charge.item: charge.price for charge in stint.outcome.charges}


@pytest.mark.parametrize(("rating", "hours"), [("x12", 120), ("x1", 10), ("x3/4", 8), ("x1/2", 5)])
def test_a_trip_takes_its_hours_times_the_rating(rating, hours):
    ships = fleet(line([DRIVE | {"rating": rating}, STORES])).berths
    assert hyperspace.travel(Scripted([20] * 3), ships, TRIP | {"hours": 10}).hours == hours


@pytest.mark.parametrize(("route", "dc"), [("day", 10), ("week", 15), ("month", 20), ("older", 25)])
def test_the_chance_is_that_of_three_checks_in_five(route, dc):
    plan = hyperspace.plan_trip(fleet(line()).berths, TRIP | {"route": route})
    faces = sum(die + 5 >= dc for die in range(1, 21))
    ways = [sum(way) for way in itertools.product((0, 1), repeat=5)]
    assert plan.dc == dc
    assert plan.chance == Fraction(
        sum(faces**n * (20 - faces) ** (5 - n) for n in ways if n >= 3), 20**5
    )


def test_a_dc_out_of_reach_is_refused():
    with pytest.raises(Refused, match="cannot reach DC 30"):
        carry_out_activity(fleet(line()), "trip", TRIP | {"route": "none"})


def test_a_failed_calculation_costs_six_hours():
    table = Scripted([10, 9, 10, 9, 9, 9, 10, 9, 10, 10])
    outcome = hyperspace.travel(table, fleet(line()).berths, TRIP)
    assert (outcome.hours, table.faces) == (6 + 168, [])
    assert outcome.berths[0].placement["life_support_used"] == Fraction(4 * 174, 168)


def test_if_every_try_fails_there_is_no_jump():
    outcome = hyperspace.travel(Scripted([1] * 6), fleet(line()).berths, TRIP)
    assert (outcome.hours, outcome.lines[-1]) == (6, "No jump is made. Time lost: 6 hours.")


def test_a_damaged_ship_falls_back_on_its_backup_and_sets_the_pace():
    limping = line([DRIVE, DRIVE | {"rating": "x10"}, STORES], damaged="hyperdrive")
    assert hyperspace.plan_trip(fleet(line(), limping).berths, TRIP).hours == 840
    with pytest.raises(Refused, match="Tub 2 has no working hyperdrive"):
        carry_out_activity(fleet(line(), line(damaged="hyperdrive")), "trip", TRIP)


def test_a_trip_that_only_bad_dice_make_fatal_is_warned_of():
    nearly_out = fleet(line(life_support_used=28))
    assert not carry_out_activity(
        nearly_out, "trip", TRIP | {"tries": 1}, preview=True
    ).forecast.dangers
    with pytest.raises(Refused, match="could die: it may take 7 days 6 hours"):
        carry_out_activity(nearly_out, "trip", TRIP)


@pytest.mark.parametrize(
    ("state", "days"), [({}, 56), ({"people_aboard": 2}, 112), ({"life_support_damaged": True}, 28)]
)
def test_life_support_lasts_its_person_weeks(state, days):
    ships = fleet(line(**state))
    assert (
        carry_out_activity(ships, "wait", {"days": days}).fleet.berths[0].placement["people_aboard"]
    )
    assert (
        not carry_out_activity(ships, "wait", {"days": days + 1}, risk_lives=True)
        .fleet.berths[0]
        .placement["people_aboard"]
    )


@pytest.mark.parametrize(
    ("support", "price"),
    [
        (STORES, 12),
        (STORES | {"luxury": True}, 24),
        ({"part": "Recyclers"}, Fraction(48, 10)),
        ({"part": "EcoSystem"}, 0),
    ],
)
def test_three_weeks_for_four_recharge_at_the_sources_price(support, price):
    stint = carry_out_activity(
        carry_out_activity(fleet(line([support])), "wait", {"days": 21}).fleet, "recharge", {}
    )
    assert sum(prices(stint).values()) == price
    assert stint.fleet.berths[0].placement["life_support_used"] == 0


@given(st.lists(st.integers(1, 10), min_size=1, max_size=5))
def test_waiting_in_steps_is_waiting_at_once(steps):
    ships = start = fleet(line())
    for days in steps:
        ships = carry_out_activity(ships, "wait", {"days": days}).fleet
    assert ships == carry_out_activity(start, "wait", {"days": sum(steps)}).fleet


def test_repairs_cost_a_share_of_each_system():
    """The source's x2 drive for size S costs 5,606, and its provisions 1,000 a person."""
    ships = fleet(line(hull_lost=30, damaged=["hyperdrive", "sensors"], life_support_damaged=True))
    whole = carry_out_activity(ships, "repair", {})
    assert prices(whole) == {
        "30 hull points": 3000,
        "hyperdrive": 1122,
        "sensors": 100,
        "life support": 400,
    }
    assert whole.fleet.berths[0].placement == fleet(line()).berths[0].placement
    left = carry_out_activity(ships, "repair", {"only": "hyperdrive"}).fleet.berths[0].placement
    assert (left["hull_lost"], left["damaged"], left["life_support_damaged"]) == (
        30,
        ("sensors",),
        True,
    )


def test_upkeep_is_paid_once_for_the_weeks_run():
    stint = carry_out_activity(fleet(line(hours_run=336)), "upkeep", {})
    assert {
        "life support, 14 days": 16,
        "hull, 14 days": 100,
        "hyperdrive, 14 days": 34,
    }.items() <= prices(stint).items()
    assert not prices(carry_out_activity(stint.fleet, "upkeep", {}))


def test_a_damaged_system_starts_the_next_battle_with_its_penalty():
    ship = launch(fleet(line(damaged="engines")).berths[0], 0, 0)
    assert (ship.system_modifiers[System.ENGINES], ship.system_modifiers[System.WEAPONS]) == (-2, 0)


@given(st.integers(0, 5), st.booleans())
def test_shots_left_are_loaded_first_and_cost_to_replace(shots, linked):
    parts = [STORES, {"part": "Torpedo Launcher", "count": 5, "fire_linked": linked}]
    ships = fleet(line(parts, shots_left={"Torpedo Launcher": shots}))
    ship = launch(ships.berths[0], 0, 0)
    full = fleet(line(parts)).berths[0].placement["shots_left"]
    assert placement.condition(ship)["shots_left"] == {"Torpedo Launcher": shots}
    assert sum(mount.loaded for mount in ship.mounts) == shots
    assert sum(prices(carry_out_activity(ships, "repair", {})).values()) == 250 * (
        full["Torpedo Launcher"] - shots
    )
