"""The choices of usual tactics, each in a battle where the rules make the right one plain."""

import pytest
from builders import Bout
from hypothesis import given, settings
from hypothesis import strategies as st
from rulesets.starships.yard import (
    BOMBARDMENT,
    LASER,
    LONG,
    POINT_BLANK,
    SURE_TURRET,
    TURRET,
    band,
    example,
    fleet,
    played,
    shields,
    ship,
    wins,
)

from starkeel.core.battle.state import Ending
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded
from starkeel.rulesets.starships.battle.rules.initiative import line_up
from starkeel.rulesets.starships.tactics import chances
from starkeel.rulesets.starships.tactics.flight_plan import keep_plan_fresh
from starkeel.rulesets.starships.tactics.targeting import choose_foe


@given(st.integers(-25, 25))
def test_the_chance_to_win_by_a_margin_is_that_of_two_d20(margin):
    ways = sum(one - other >= margin for one in range(1, 21) for other in range(1, 21))
    assert chances.chance_to_win_by(margin) == pytest.approx(ways / 400)


# Range


def test_the_better_shot_stays_far_off_and_the_worse_closes():
    good = ship(SURE_TURRET, speed=5, hull=3000)
    poor = ship(TURRET, speed=5, hull=3000, name="Blue")
    assert band(played(good, poor.but(speed=0), rounds=12)) == LONG
    assert band(played(poor, good.but(speed=0), rounds=12)) < LONG - 1


def test_a_capital_ship_bombards_what_cannot_fire_so_far():
    capital = ship(SURE_TURRET, size="H", speed=5, hull=500)
    transport = ship(SURE_TURRET, speed=0, hull=3000, name="Blue")
    assert band(played(capital, transport, rounds=10)) == BOMBARDMENT


@pytest.mark.parametrize("order", ["boarding", "point blank", "close", "medium", "long"])
def test_no_range_serves_the_freighter_much_better_than_its_own_choice(order):
    freighter = example("freighter")
    usual = wins(freighter, example("fighter"))
    assert wins(fleet((freighter, 1), range=order), example("fighter")) < usual + 0.05


def test_a_pilot_does_not_give_up_shots_for_a_range_that_it_cannot_reach():
    slow = ship(LASER | {"count": 2}, size="T", speed=1)
    fast = ship(TURRET, size="T", speed=9, name="Blue", crew_quality="ace", orders={"hold": True})
    assert played(slow, fast, rounds=4).told().count("Red fires") == 8


def test_a_fighter_strafes_only_where_shields_are_most_of_the_target():
    fighter = ship(LASER, size="D", speed=5, crew_quality="ace", maneuverability=4)
    for hull, points, strafes in ((200, 5000, True), (5000, 50, False)):
        target = ship(*shields(points), size="L", hull=hull, speed=0, name="Blue")
        assert ("+ 2 strafing" in played(fighter, target, rounds=25).told()) == strafes


def test_the_better_pilot_starts_a_dogfight():
    ace = ship(LASER, size="T", speed=5, crew_quality="ace")
    bout = played(ace, ship(LASER, size="T", speed=5, name="Blue"), rounds=15)
    assert "Red is behind Blue" in bout.told() and band(bout) == POINT_BLANK


# Targets and weapons


def test_unarmed_decoys_draw_no_fire_while_an_armed_ship_is_left():
    cloaked = ship({"part": "Cloaking Device"}, name="Hulk in hiding")
    blue = fleet(
        (ship(name="Hulk", hull=5), 6), (cloaked, 1), (ship(TURRET, name="Blue"), 1), hold=True
    )
    told = played(Fleet.of(ship(TURRET), 3), blue, rounds=5).told()
    assert "at Blue" in told and "at Hulk" not in told


def test_unarmed_decoys_change_the_result_little():
    fighter = example("fighter")
    alone = wins(Fleet.of(fighter, 3), Fleet.of(fighter, 3))
    hulk = ship(name="Hulk", size="D", hull=5, speed=0)
    assert wins(fleet((fighter, 3), (hulk, 6)), Fleet.of(fighter, 3)) < alone + 0.05


def test_the_better_armed_of_two_like_ships_is_fired_at_first():
    light = ship(TURRET, name="Light", people=4)
    heavy = ship(TURRET | {"count": 3}, name="Heavy", people=4)
    told = played(ship(TURRET), fleet((light, 1), (heavy, 1)), rounds=5).told()
    assert "at Heavy" in told and "at Light" not in told


def test_a_gunner_fires_the_weapon_that_will_do_more_and_not_the_largest():
    # Against Defense 18 at long range, one hits on a 20, and the other on a 14.
    red = ship(TURRET | {"level": 2}, SURE_TURRET, speed=0)
    blue = ship(size="F", name="Blue", speed=2, orders={"hold": True, "evade": "none"})
    told = played(red, blue, rounds=3).told()
    assert "Laser Cannon 1" in told and "Laser Cannon 2" not in told


def test_a_commander_calls_the_shots_of_a_single_gunner():
    told = played(ship(TURRET, manned=True), ship(TURRET, name="Blue"), rounds=3).told()
    assert "coordinates the attack" in told


# Stalemates


def test_a_battle_is_called_off_when_shields_are_restored_as_fast_as_they_are_hit():
    # A laser does 33 a hit, of which armor stops 20. Two checks at +12 restore over 40.
    armor = {"part": "Armor", "level": 20}
    tank = ship(SURE_TURRET, armor, *shields(500), size="H", manned=True, crew_quality="ace")
    bout = played(tank, tank, rounds=200)
    assert bout.battle.ending == Ending.STALEMATE and bout.battle.round <= 40


def test_shields_that_are_slowly_worn_down_are_no_stalemate():
    target = ship(*shields(2000), hull=10, name="Blue", speed=0, crew_quality="untrained")
    assert played(ship(SURE_TURRET), target, rounds=200).battle.ending == Ending.VICTORY


# What a side knows

SECRETS = [
    [{"part": "Armor", "level": 20}],
    [*shields(900)],
    [{"part": "Hull", "count": 4000}],
    [SURE_TURRET | {"concealed": True, "count": 3}],
]


@settings(max_examples=12)
@given(st.sampled_from(SECRETS), st.sampled_from(["fighter", "freighter", "bomber", "gunship"]))
def test_a_ships_first_choices_do_not_depend_on_what_it_cannot_see(secret, name):
    def choices(*parts):
        blue = fleet((ship(TURRET, *parts, name="One"), 1), (ship(TURRET, name="Two"), 1))
        bout = Bout(example(name), blue, dice=Seeded(1))
        red = bout.ships[0]
        bout.battle.round = 1
        line_up_as_listed(bout)
        choose_foe(bout.dice, bout.battle, red)
        keep_plan_fresh(bout.battle, red, red.foe)
        return red.foe.name, red.retreating, repr(red.plan)

    assert choices(*secret) == choices()


def line_up_as_listed(bout):
    bout.battle.turns = list(bout.ships)
    line_up(bout.battle)


def test_a_ship_learns_from_its_first_hit_that_it_cannot_get_through_and_then_runs():
    house = {"parts": {"Armor": {"levels": {"20": {"reduction": 100}}}}}
    blue = ship(TURRET, {"part": "Armor", "level": 20}, name="Blue", speed=0, house=house)
    told = played(ship(SURE_TURRET, house=house), blue, rounds=30).told()
    assert told.count("stopped") == 1 and "back off" in told
