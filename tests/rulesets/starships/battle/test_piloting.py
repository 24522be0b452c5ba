import dataclasses

import pytest
from rulesets.starships.yard import (
    BOARDING,
    CLOSE,
    EDGE,
    LASER,
    LONG,
    MEDIUM,
    POINT_BLANK,
    TURRET,
    Drill,
    drill,
    shields,
    ship,
)

from starkeel.core.battle.state import Status
from starkeel.core.ships.fleet import Fleet
from starkeel.rulesets.starships.battle.rules.leaving import leave_battle

STRAFE = {"action": "strafe"}


def moved(faces, red, blue, speed=1, house=None):
    """How the range changes. Blue's Pilot check is +4, and at speed 1 so is Red's. Red's die comes
    first.
    """
    bout = drill(ship(speed=speed, house=house), at=MEDIUM)
    faces = faces[::-1] if red and blue and bout.blue.number < bout.red.number else faces
    bout.round(faces, {red: "Blue"} if red else None, {blue: "Red"} if blue else None)
    return bout.range - MEDIUM


def test_if_both_hold_nothing_is_rolled():
    assert moved([], None, None) == 0


@pytest.mark.parametrize(("way", "change"), [("close_on", -1), ("back_off", 1)])
@pytest.mark.parametrize(
    ("faces", "moves"), [([8, 8], False), ([9, 1], True), ([1, 9], True), ([20, 20], True)]
)
def test_if_both_want_the_same_either_may_make_dc_13(way, change, faces, moves):
    assert moved(faces, way, way) == change * moves


@pytest.mark.parametrize(
    ("faces", "change"), [([9], 0), ([10, 9], -1), ([10, 10], 0), ([10, 11], 0)]
)
def test_against_a_holder_the_roll_must_be_over_13_and_over_the_holder(faces, change):
    assert moved(faces, "close_on", None) == change


@pytest.mark.parametrize(
    ("faces", "change"), [([10, 1], 0), ([11, 1], -1), ([12, 1], -1), ([1, 10], 0), ([1, 11], 1)]
)
def test_opposed_pilots_must_win_by_ten(faces, change):
    assert moved(faces, "close_on", "back_off") == change


def test_the_faster_ship_has_five_for_each_speed_class():
    # +10, and -2 control
    assert [moved([die, 1], "close_on", "back_off", speed=5) for die in (2, 3)] == [0, -1]
    assert moved([2, 1], "close_on", None, speed=5) == -1
    assert moved([2], "close_on", None, speed=5, house={"rulings": {"speed_bonus": "opposed"}}) == 0


def test_each_pair_has_its_own_range():
    bout = Drill(ship(), ship(name="Green"), ship(name="Blue"), at=MEDIUM)
    bout.round([20, 1, 20, 1], {"close_on": "Green", "back_off": "Blue"})
    assert [bout.red.ranges[other.number] for other in bout.ships[1:]] == [CLOSE, LONG]
    assert bout.blue.ranges[bout.ships[1].number] == MEDIUM


def test_nothing_is_nearer_than_boarding_and_a_stationary_ship_cannot_move():
    assert drill(ship(), at=BOARDING).round([], {"close_on": "Blue"}) == ""
    assert (
        drill(ship()).round([], {"speed": "stationary", "back_off": "Blue"})
        == "Red goes to stationary speed."
    )


def test_a_ship_that_draws_out_of_range_has_left():
    bout = drill(ship(), at=EDGE)
    bout.round([20, 1], {"back_off": "Blue"})
    assert (bout.red.status, bout.blue.status) == (Status.LEFT, Status.FIGHTING)


@pytest.mark.parametrize("short", [0, 1])
@pytest.mark.parametrize(
    ("level", "dc", "dodge", "attack", "pilot"),
    [("mild", 10, 2, 4, 1), ("severe", 15, 4, 6, 2), ("extreme", 20, 6, 8, 3)],
)
def test_evasion_gives_its_dodge_and_penalties_or_neither(level, dc, dodge, attack, pilot, short):
    bout = drill(ship(TURRET, manned=True), ship(LASER, name="Blue"))
    orders = {"Pilot": {"evade": level, "back_off": "Blue"}, "Gunner": {"action": "attack"}}
    _, gunner, enemy, move = bout.round(
        [dc - 4 - short, 1, 1, 1], orders, {"action": "fire forward"}
    ).splitlines()
    assert f"Defense {8 if short else 8 + dodge}" in enemy
    assert (f"- {attack} evasion" in gunner, f"- {pilot} evasion" in move) == (not short, not short)
    assert "Defense 8" in bout.round([1], None, {"action": "fire forward"})


def test_a_pilot_who_fails_to_evade_still_cannot_attack():
    bout = drill(ship(LASER))
    bout.order(bout.red, Pilot={"evade": "mild"})
    bout.order(bout.blue, Pilot={"action": "wait"})
    bout.dice.faces = [1, 1]  # the spare move goes to a scan
    bout.play()
    assert bout.battle.attacks == 0


def test_flying_casually_is_free_and_holds_the_range():
    bout = drill(ship(LASER | {"count": 2}), at=LONG)
    bout.round([1, 1], {"action": "fly casually", "second_action": "fire forward"})
    assert (bout.battle.attacks, bout.range) == (2, LONG)


def test_a_wingman_moves_with_its_leader_until_it_breaks_away():
    bout = drill(Fleet.of(ship(LASER), 2), at=LONG)
    wingman = bout.ships[1]
    bout.round([20, 1], {"close_on": "Blue"}, s1={"action": "enter formation", "friend": "Red 1"})
    assert wingman.ranges[bout.blue.number] == bout.blue.ranges[wingman.number] == MEDIUM
    assert "+ 1 coordination" in bout.round(
        [1, 1], s1={"action": "keep formation", "second_action": "fire forward"}
    )
    assert "must break formation first" in bout.round([], s1={"back_off": "Blue"})
    bout.round([20, 1], {"close_on": "Blue"}, s1={"action": "break formation"})
    assert (bout.range, wingman.ranges[bout.blue.number]) == (CLOSE, MEDIUM)
    assert "at the same ranges" in bout.round([], s1={"action": "enter formation"})


@pytest.mark.parametrize(("size", "dc"), [("M", 27), ("L", 25), ("H", 23), ("G", 21), ("C", 19)])
@pytest.mark.parametrize("short", [0, 1])
def test_strafing_passes_the_shields_and_ends_at_close_range(size, dc, short):
    bout = drill(ship(LASER, size="D"), ship(*shields(50), name="Blue", size=size))
    told = bout.round([dc - 8 - short, *[10, 1, 1, 1] * (not short)], STRAFE)
    assert (bout.blue.shields, bout.blue.hull, bout.range) == (50, 1000 if short else 994, CLOSE)
    assert ("+ 2 strafing" in told) == (not short)


@pytest.mark.parametrize("course", ["close_on", "back_off"])
def test_the_target_cannot_change_the_range_in_the_round_of_a_strafing_run(course):
    bout = drill(ship(LASER, size="D"), ship(name="Blue"))
    bout.round([1], STRAFE, {course: "Red"})
    assert bout.range == CLOSE
    bout.round([20, 1], None, {course: "Red"})
    assert bout.range != CLOSE


@pytest.mark.parametrize(("ruling", "bonus"), [("counts", True), ("ignored", False)])
def test_the_maneuverability_of_a_ship_with_no_speed(ruling, bonus):
    platform = ship(
        TURRET, speed=0, maneuverability=6, house={"rulings": {"stationary_handling": ruling}}
    )
    assert ("+ 6 maneuverability" in drill(platform).round([1], {"action": "attack"})) == bonus


def test_a_wing_of_four_closes_up_when_one_leaves_and_scatters_with_its_leader():
    bout = drill(Fleet.of(ship(), 4), at=LONG)
    join = {"action": "enter formation", "friend": "Red 1"}
    bout.round([], s1=join, s2=join, s3=join)
    bout.round([20, 1], {"close_on": "Blue"}, s2={"action": "break formation"})
    assert [bout.blue.ranges[each.number] for each in bout.ships[:4]] == [
        MEDIUM,
        MEDIUM,
        LONG,
        MEDIUM,
    ]
    leave_battle(bout.battle, bout.red, Status.DESTROYED)
    assert not any(each.is_in_wing for each in bout.ships)


@pytest.mark.parametrize(("size", "band"), [("S", POINT_BLANK), ("M", CLOSE), ("M", BOARDING)])
def test_strafing_needs_three_sizes_and_point_blank(size, band):
    assert "cannot follow" in drill(
        ship(LASER, size="D"), ship(name="Blue", size=size), at=band
    ).round([], STRAFE)


@pytest.mark.parametrize(
    ("size", "point_defense", "fires"), [("L", False, True), ("H", False, False), ("H", True, True)]
)
def test_from_five_sizes_up_only_point_defense_fires_on_a_strafer(size, point_defense, fires):
    bout = drill(
        ship(LASER, size="D"),
        ship(TURRET | {"point_defense": point_defense}, name="Blue", size=size),
    )
    bout.round([1, *[1] * fires], STRAFE, {"action": "attack"})
    assert bout.battle.attacks == fires
    bout.round([1], None, {"action": "attack"})


@pytest.mark.parametrize(
    ("faces", "damage"),
    [
        ([6], 0),
        ([7, 8], 0),
        ([7, 20, 5, 5, 5, 6], 30),
        ([7, 20, 5, 5, 5, 7], 15),
        ([20, 13, 5, 5, 5, 10], 30),
        ([20, 13, 5, 5, 5, 11], 15),
    ],
)
def test_at_the_ground_both_rolls_exceed_ten_and_the_lower_is_the_reflex_dc(faces, damage):
    bout = drill(ship(LASER), ship(name="Blue", speed=0, ground="open"))
    bout.round(faces, STRAFE)
    assert 1000 - bout.blue.hull == damage


def test_a_run_hits_all_ground_targets_in_its_path_and_nothing_else_hits_covered_ones():
    line = Fleet.of(ship(name="Blue", speed=0, ground="covered"), 3)
    berths = [
        berth._replace(placement={**berth.placement, "path": path})
        for berth, path in zip(line.berths, (1, 1, 2), strict=True)
    ]
    bout = drill(ship(LASER), dataclasses.replace(line, berths=berths))
    assert "cannot fire" in bout.round([], {"action": "fire forward"})
    bout.round([20, 20, 5, 5, 5, 1, 1], STRAFE | {"target": "Blue 1"})
    assert [each.hull for each in bout.ships[1:]] == [970, 970, 1000]


@pytest.mark.parametrize(("faces", "damage"), [([3], 0), ([4, 3, 4], 21)])
def test_ramming_hurts_both_by_the_smaller_size_and_the_speed(faces, damage):
    bout = drill(ship(size="D", speed=5), ship(name="Blue", speed=2))  # +6 against 10, for 2d10 × 3
    bout.round(faces, {"action": "ram"})
    assert (1000 - bout.red.hull, 1000 - bout.blue.hull) == (damage, damage)


def test_a_house_rule_changes_the_ramming_die():
    assert "[9d4:" in drill(ship(house={"rulings": {"ram_die": 4}})).round(
        [20, *[1] * 9], {"action": "ram"}
    )
