"""Every skill is +4, every attack +2 and every Defense 8, before what is tested."""

import pytest
from rulesets.starships.yard import EDGE, LASER, PRIMARY, TURRET, Drill, drill, shields, ship

from starkeel.core.battle.state import Status
from starkeel.core.ships.fleet import Fleet

FIRE = {"action": "fire forward"}
SHOOT = {"Gunner": {"action": "attack"}}


def manned(*parts, name="Red", **fields):
    return ship(TURRET, *parts, name=name, manned=True, **fields)


def do(person, action, **details):
    return {person: {"action": action, **details}}


@pytest.mark.parametrize("short", [0, 1])
@pytest.mark.parametrize(
    ("orders", "dc", "effect"),
    [
        (do("Gunner", "scan target"), 20, "+ 2 scan"),
        (do("Sensors", "scan target"), 20, "+ 2 scan"),
        (do("Commander", "aid", mate="Gunner"), 10, "+ 2 aid"),
        *(
            (do(who, "research", mate="Gunner"), 20, "+ 2 aid")
            for who in ("Sensors", "Shields", "Communications", "Navigation")
        ),
    ],
)
def test_help_for_the_gunner_needs_its_check_and_wears_off(orders, dc, effect, short):
    bout = drill(manned())
    bout.round([dc - 4 - short], orders)
    assert (effect in bout.round([1], SHOOT)) == (not short)
    assert effect not in bout.round([1], SHOOT)


def test_a_scan_can_add_to_damage_instead():
    bout = drill(manned())
    told = bout.round(
        [16, 6, 1, 1, 1], do("Gunner", "scan target", scan_for="damage", second_action="attack")
    )
    assert (bout.blue.hull, "scan =" in told) == (992, False)


def test_sensors_help_a_scan_and_a_mask_and_distance_hinder_it():
    sides = (manned("Sensor Array"), ship("Sensor Mask", name="Blue"))
    scan = do("Sensors", "scan target")
    assert "+ 2 equipment = 7 against DC 24" in drill(*sides, at=PRIMARY).round([1], scan)
    assert "past primary sensor range" in drill(*sides, at=EDGE).round([], scan)


@pytest.mark.parametrize(("die", "defense"), [(15, 8), (16, 10)])
def test_a_defensive_scan_adds_two(die, defense):
    assert f"Defense {defense}" in drill(manned(), ship(LASER, name="Blue")).round(
        [die, 1], do("Sensors", "defensive scan"), FIRE
    )


def test_an_order_gives_an_extra_move():
    bout = drill(manned())
    three = do("Sensors", "scan target", second_action="scan target", third_action="defensive scan")
    assert "no time is left" in bout.round(
        [10, 1, 1], three | do("Commander", "issue order", mate="Sensors")
    )
    assert "no time is left" not in bout.round(
        [11, 1, 1, 1], three | do("Commander", "issue order", mate="Sensors")
    )


def test_motivation_adds_two_to_command_checks():
    told = drill(manned()).round([4], do("Commander", "motivate", second_action="aid"))
    assert "+ 2 motivation = 10" in told


@pytest.mark.parametrize(
    ("details", "order"),
    [
        ({"mate": "Sensors"}, ["Sensors", "Pilot", "Gunner"]),
        ({"mate": "Pilot", "swap_with": "Commander"}, ["Commander", "Gunner", "Pilot"]),
    ],
)
def test_the_commander_shifts_one_or_swaps_two(details, order):
    bout = drill(manned())
    bout.round([], do("Commander", "coordinate crew", **details))
    bout.round()
    assert [person.name for person in bout.red.turns[:3]] == order


def test_gunners_take_the_commanders_roll_if_it_hits():
    bout = drill(manned())
    orders = do("Commander", "coordinate attack") | SHOOT
    bout.round([], do("Commander", "coordinate crew"))
    assert "d20 6 + 2 commander = 8 against Defense 8, hits" in bout.round([6, 1, 1, 1], orders)
    assert "d20 2 + 2 gunner" in bout.round([5, 2], orders)
    assert "d20 2 + 2 gunner" in bout.round([2], SHOOT)


@pytest.mark.parametrize(
    ("size", "sides", "counts"),
    [
        ("T", 4, [1, 1, 2, 2, 3]),
        ("M", 6, [1, 2, 3, 4, 5]),
        ("H", 10, [1, 2, 4, 7, 10]),
        ("C", 10, [1, 2, 4, 7, 10]),
    ],
)
def test_restoring_shields_rolls_the_table(size, sides, counts):
    for result in range(9, 37):
        crew = [{"name": "Kim", "station": ["pilot", "shields"], "computer_use": result - 1}]
        bout = drill(ship(*shields(200), size=size, crew=crew))
        count = counts[min(4, result // 5 - 2)] * (result >= 10)
        bout.red.shields = 0
        bout.round([1, *[sides] * count], {"action": "restore shields"})
        assert bout.red.shields == sides * count


def test_the_generator_restores_its_rate_each_minute_up_to_the_full():
    bout = drill(ship(*shields(8, level=5)))
    bout.red.shields = 0
    seen = []
    for _ in range(20):
        bout.round()
        seen.append(bout.red.shields)
    assert seen == [0] * 9 + [5] * 10 + [8]


def test_angled_shields_turn_part_of_one_enemys_hits():
    bout = drill(manned(*shields(50)), ship(LASER, name="Blue"))
    bout.round([11, 10, 5, 5, 5], do("Shields", "angle shields"), FIRE)
    assert bout.red.shields == 23


def test_coordination_helps_a_friend_unless_it_is_jammed():
    bout = Drill(Fleet.of(manned(), 2), manned(name="Blue"))
    guide = do("Communications", "coordinate ships", friend="Red 2")
    assert "+ 1 coordination" in bout.round(
        [11, 1, 11], guide, do("Communications", "jam", target="Red 2"), s1=SHOOT
    )
    assert "coordination" not in bout.round(
        [11, 1, 11], guide, s1=SHOOT | do("Communications", "countermeasures")
    )
    assert bout.ships[1].jammed_until < 0


def test_countermeasures_break_a_scan():
    bout = drill(manned(), manned(name="Blue"))
    bout.round([16, 11], do("Sensors", "scan target"), do("Communications", "countermeasures"))
    assert "scan" not in bout.round([1], SHOOT)


def test_an_intercept_tells_the_enemys_plans_and_helps_the_pilot():
    bout = drill(manned(), ship(LASER, "Comm Array", name="Blue"))
    bout.round()
    told = bout.round([18, 1], do("Communications", "intercept") | {"Pilot": {"back_off": "Blue"}})
    assert "against DC 22" in told
    assert "is after Red" in told
    assert "+ 2 intercept" in told


@pytest.mark.parametrize(
    ("rolls", "ready"),
    [
        ("+++", True),
        ("+-+-+", True),
        ("+--++", True),
        ("++", False),
        ("+---++", False),
        ("+ +  +", False),
    ],
)
def test_a_trip_needs_three_successes_in_five_consecutive_rounds(rolls, ready):
    bout = drill(manned("Hyperdrive"))
    for roll in rolls:
        if roll == " ":
            bout.round()
        else:
            bout.round([11 if roll == "+" else 10], do("Navigation", "calculate trip"))
    assert ("drive is ready" in bout.round([6] * ready, do("Navigation", "load trip"))) == ready


@pytest.mark.parametrize(
    ("drives", "damaged", "leaves"), [(1, False, True), (1, True, False), (2, True, True)]
)
def test_the_pilot_jumps_on_a_loaded_trip_with_a_working_drive_or_a_backup(drives, damaged, leaves):
    bout = drill(manned({"part": "Hyperdrive", "count": drives}))
    jump = do("Pilot", "jump")
    for _ in range(3):
        bout.round([20], do("Navigation", "calculate trip"))
    assert "no trip is loaded" in bout.round([5], jump | do("Navigation", "load trip"))
    bout.round([6], do("Navigation", "load trip"))
    bout.red.damaged = damaged << 6
    bout.round([], jump)
    assert (bout.red.status == Status.LEFT) == leaves


def test_a_jury_rig_mends_a_damaged_system():
    bout = drill(manned(), ship("Ion Cannon", name="Blue"))
    rig = do("Engineer", "jury rig")
    bout.round([10, 1, 1, 1, 2], None, FIRE)
    assert "- 2 weapons" in bout.round([1, 10], SHOOT | rig)
    assert "- 2 weapons" in bout.round([1, 11], SHOOT | rig)
    assert "weapons" not in bout.round([1], SHOOT)


def test_a_quarter_of_the_hull_can_be_fixed():
    bout = drill(manned(hull=63))
    fix = do("Engineer", "fix hull")
    bout.red.hull = 10
    seen = []
    for faces in [10], [11, 6, 6], [11, 6, 6], []:
        bout.round(faces, fix)
        seen.append(bout.red.hull)
    assert seen == [10, 22, 25, 25]


def test_power_is_taken_from_one_system_before_it_goes_to_another():
    bout = drill(manned())
    assert "no power has been freed" in bout.round([], do("Engineer", "route power"))
    bout.round([6, 11], {"Engineer": {"system": "engines", "route_to": "weapons"}})
    told = bout.round([1, 1], SHOOT | {"Pilot": {"back_off": "Blue"}})
    assert "+ 1 weapons" in told
    assert "- 1 engines" in told
    bout.round([11], do("Engineer", "route power", route_to="engines"))
    assert not any(bout.red.system_modifiers)


def test_energy_is_diverted_to_the_shields_or_the_engines():
    bout = drill(manned(*shields(50)))
    bout.red.shields = 0
    bout.round([6], do("Engineer", "divert to shields"))
    assert bout.red.shields == 3
    assert "+ 2 engines" in bout.round(
        [6, 1], do("Engineer", "divert to engines") | {"Pilot": {"back_off": "Blue"}}
    )


def test_a_house_rule_changes_an_actions_figures():
    bout = drill(manned(house={"actions": {"aid": {"dc": 5, "effect": 7}}}))
    bout.round([1], do("Commander", "aid", mate="Gunner"))
    assert "+ 7 aid" in bout.round([1], SHOOT)


@pytest.mark.parametrize(
    ("rulings", "gained"), [({}, 2), ({"rounds_per_minute": 3}, 8), ({"rounds_per_minute": 13}, 0)]
)
def test_a_generator_restores_its_rate_each_minute(rulings, gained):
    bout = drill(ship(*shields(20, level=2), house={"rulings": rulings}))
    bout.red.shields = 0
    for _ in range(12):
        bout.round()
    assert bout.red.shields == gained
