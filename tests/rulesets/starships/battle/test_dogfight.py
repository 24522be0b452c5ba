"""Both pilots are at +4 before pursuit, and both attacks at +2."""

import pytest
from rulesets.starships.yard import (
    CLOSE,
    LASER,
    LONG,
    MEDIUM,
    POINT_BLANK,
    TURRET,
    Drill,
    drill,
    ship,
)

from starkeel.core.ships.fleet import Fleet

LEAD = "lead pursuit"
MAINTAIN = "maintain pursuit"
LAG = "lag pursuit"
BREAK = "break off"
OFFENSIVE = "go offensive"
EVADE = "go defensive"
OVERSHOOT = "force overshoot"
RECKLESS = "fly recklessly"
OTHER = None


def pair(house=None):
    return drill(ship(LASER, house=house), ship(LASER, name="Blue", house=house))


def pursuit(house=None):
    bout = pair(house)
    bout.round([], {"maneuver": OFFENSIVE})
    return bout


def position(bout):
    """Who is behind, how, and with what shot."""
    for each in bout.red, bout.blue:
        if each.is_pursuing:
            return (
                each.name,
                each.pursuit.name.lower().replace("_", " "),
                each.pursuit_bonus if each.has_shot else None,
            )
    assert bout.red.rival is bout.blue.rival is None
    return None


@pytest.mark.parametrize(
    ("red", "blue", "faces", "after", "dodges"),
    [
        (OFFENSIVE, EVADE, [6], ("Red", MAINTAIN, -2), (0, 2)),
        (OFFENSIVE, OTHER, [], ("Red", MAINTAIN, -2), (0, 0)),
        (EVADE, EVADE, [6, 6], None, (2, 2)),
        (OFFENSIVE, OFFENSIVE, [11, 10, 6], ("Red", LEAD, 4), (0, 2)),
        (OFFENSIVE, OFFENSIVE, [10, 11, 6], ("Blue", LEAD, 4), (2, 0)),
        (OFFENSIVE, OFFENSIVE, [10, 10], None, (0, 0)),
    ],
)
def test_entering_pursuit(red, blue, faces, after, dodges):
    bout = pair()
    bout.round(
        faces, {"maneuver": red, "evade": "mild"}, blue and {"maneuver": blue, "evade": "mild"}
    )
    assert (position(bout), (bout.red.evasion.dodge, bout.blue.evasion.dodge)) == (after, dodges)


TURNED = ("Blue", MAINTAIN, -2)
PAIRINGS = [  # a pursuer keeps its place on a tie, and the loser then rolls to evade
    (LEAD, OFFENSIVE, [6, 10, 1], ("Red", LEAD, 4)),
    (LEAD, OFFENSIVE, [5, 10], TURNED),
    (LEAD, EVADE, [1], ("Red", LEAD, 4)),
    (LEAD, OVERSHOOT, [18, 10, 1], ("Red", LEAD, 4)),
    (LEAD, OVERSHOOT, [17, 10], TURNED),
    (LEAD, RECKLESS, [11, 17], ("Red", LEAD, 4)),
    (LEAD, RECKLESS, [11, 16, 1, 1], None),
    (LEAD, OTHER, [], ("Red", LEAD, 4)),
    (MAINTAIN, OFFENSIVE, [8, 10, 1], ("Red", MAINTAIN, -2)),
    (MAINTAIN, OFFENSIVE, [7, 10], TURNED),
    (MAINTAIN, EVADE, [1], ("Red", MAINTAIN, -2)),
    (MAINTAIN, OVERSHOOT, [8, 10, 1], ("Red", MAINTAIN, -2)),
    (MAINTAIN, OVERSHOOT, [7, 10], TURNED),
    (MAINTAIN, RECKLESS, [11, 13], ("Red", MAINTAIN, -2)),
    (MAINTAIN, RECKLESS, [11, 12, 1, 1], None),
    (MAINTAIN, OTHER, [], ("Red", MAINTAIN, -2)),
    (LAG, OFFENSIVE, [10, 10, 1], ("Red", LAG, None)),
    (LAG, OFFENSIVE, [9, 10], TURNED),
    (LAG, EVADE, [1, 10, 10], ("Red", LAG, None)),
    (LAG, EVADE, [1, 9, 10], None),
    (LAG, OVERSHOOT, [], ("Red", LAG, 4)),
    (LAG, RECKLESS, [11, 11], ("Red", LAG, 0)),
    (LAG, RECKLESS, [11, 10, 1, 1], None),
    (LAG, OTHER, [], ("Red", LAG, -2)),
    (BREAK, OFFENSIVE, [1], ("Blue", LEAD, 4)),
    (BREAK, EVADE, [1, 1], None),
    (BREAK, OVERSHOOT, [1], TURNED),
    (BREAK, RECKLESS, [1], None),
    (BREAK, OTHER, [1], None),
]


@pytest.mark.parametrize(("attacker", "defender", "faces", "after"), PAIRINGS)
def test_each_pairing_of_attacker_and_defender(attacker, defender, faces, after):
    bout = pursuit()
    bout.round(
        faces, {"maneuver": attacker, "follow": True}, defender and {"maneuver": defender, "dc": 15}
    )
    assert position(bout) == after


@pytest.mark.parametrize(
    ("attacker", "faces", "after"),
    [(LEAD, [11], None), (LAG, [11, 11, 10], ("Red", LAG, 0)), (LAG, [11, 10, 10], None)],
)
def test_only_lag_pursuit_can_break_from_a_reckless_pilot_and_regain_the_attack(
    attacker, faces, after
):
    bout = pursuit()
    bout.round(faces, {"maneuver": attacker, "follow": False}, {"maneuver": RECKLESS, "dc": 15})
    assert position(bout) == after


@pytest.mark.parametrize("dice", [2, 5])
def test_a_reckless_pilot_who_fails_crashes_and_is_still_pursued(dice):
    bout = pursuit({"rulings": {"crash_dice": dice}})
    bout.round([8, *[2] * 3 * dice], {"maneuver": LEAD}, {"maneuver": RECKLESS, "dc": 15})
    assert (bout.blue.hull, position(bout)) == (1000 - 6 * dice, ("Red", LEAD, 4))


def test_a_loser_may_decline_to_evade():
    pursuit().round([20, 1], {"maneuver": LEAD}, {"maneuver": OFFENSIVE, "evade": "none"})


def test_a_pursuer_who_does_something_else_has_broken_off():
    bout = pursuit()
    bout.round()
    assert position(bout) is None


def test_pursuit_counts_for_front_weapons_and_only_turrets_fire_back():
    bout = drill(ship(LASER), ship(LASER, TURRET, name="Blue", manned=True))
    fire = {"action": "fire forward"}
    bout.round([], {"maneuver": OFFENSIVE})
    told = bout.round(
        [1, 1], fire | {"maneuver": LEAD}, {"Pilot": fire, "Gunner": {"action": "attack"}}
    )
    assert "- 2 maintain pursuit = 1" in told
    assert "Pilot of Blue cannot follow" in told
    assert "+ 4 lead pursuit = 7" in bout.round([1], fire | {"maneuver": LAG})


def test_a_pursued_ship_cannot_open_the_range():
    bout = pursuit()
    bout.round([], {"maneuver": MAINTAIN}, {"back_off": "Red"})
    assert bout.range == POINT_BLANK


@pytest.mark.parametrize(
    ("lure", "band"), [("toward friends", CLOSE), ("nowhere", MEDIUM), ("away from friends", LONG)]
)
def test_an_evading_defender_chooses_where_the_dogfight_goes(lure, band):
    bout = Drill(ship(LASER), Fleet.of(ship(LASER, name="Blue"), 2))
    friend = bout.ships[1]
    bout.red.ranges[friend.number] = friend.ranges[bout.red.number] = MEDIUM
    bout.round([], {"maneuver": OFFENSIVE, "target": "Blue 2"})
    bout.round([1], {"maneuver": MAINTAIN}, {"maneuver": EVADE, "lure": lure})
    assert friend.ranges[bout.red.number] == band


@pytest.mark.parametrize(
    ("size", "weapon", "band", "engages"),
    [
        ("F", TURRET, POINT_BLANK, True),
        ("S", LASER, POINT_BLANK, True),
        ("S", TURRET, POINT_BLANK, False),
        ("M", LASER, POINT_BLANK, False),
        ("D", LASER, CLOSE, False),
    ],
)
def test_who_can_be_drawn_into_a_dogfight(size, weapon, band, engages):
    bout = drill(ship(LASER, size="D"), ship(weapon, name="Blue", size=size), at=band)
    bout.round([], {"maneuver": OFFENSIVE})
    assert bout.red.is_pursuing == engages
