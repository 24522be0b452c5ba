import icepool
import pytest
from guide_builders import ARMOR, LASER, bout, fleet, ship
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.rulesets.guide.battle import condition
from starkeel.rulesets.guide.battle.rolls import attack_throws
from starkeel.rulesets.guide.text.story import formula

d6 = icepool.d6
d12 = icepool.d12


def rolls(one, other):
    _, attacker, *others = bout(one, other)
    target = next(each for each in others if each.side == 1)
    return tuple(map(formula, attack_throws(attacker, attacker.weapons[0], target)))


def same(damage, die):
    return damage.chances == {amount: die.probability(amount) for amount in die.outcomes()}


def shot(one, other):
    return starkeel.odds(one, other, allow_illegal=True).attacks[0][1]


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        ([], [], ("2d12", "0")),
        ([], ["Defense Coordination 4"], ("2d12", "0")),
        ([], ["Primary Defense 1 point defense"], ("2d12+1d6", "1d6")),
        ([], ["Primary Defense 1 shields"], ("2d12", "1d6+1d6")),
        ([], ["Fleet Shield 1"], ("2d12", "1d6+1d6+1")),
        ([], ["Primary Defense 3 armor", "Primary Defense 1 shields"], ("2d12", "1d6+1d6")),
        ([], ["Primary Defense 5 armor", "Primary Defense 1 shields"], ("2d12", "2d6+1")),
        (
            ["Fire Control 3", "Fire Control 6"],
            [ARMOR, "Defense Coordination 1 x2"],
            ("2d12+2d6", "1d6+1d6"),
        ),
        (["Combat Sensors 4"], [ARMOR, "Combat Sensors 4"], ("2d12+1", "1d6")),
        (
            ["Combat Sensors 7", "Combat Sensors 4"],
            [ARMOR, "Combat Sensors 7"],
            ("2d12+3", "1d6+2"),
        ),
    ],
)
def test_what_goes_into_the_rolls(attacker, target, expected):
    assert rolls(ship(LASER, *attacker), ship(*target)) == expected


@pytest.mark.parametrize(
    ("net", "own", "theirs"),
    [
        (-3, "-2d6", ""),
        (-2, "-2d6", ""),
        (-1, "-1d6", ""),
        (0, "", ""),
        (7, "", ""),
        (8, "+1d6", ""),
        (9, "+2d6", ""),
        (10, "+2d6", "-2d6"),
    ],
)
def test_sensor_dice(net, own, theirs):
    looker = ship(LASER, ARMOR, traits={"analytical": max(1, net)})
    other = ship(LASER, ARMOR, *[f"Stealth System {1 - net}"] * (net < 1))
    assert rolls(other, looker) == (f"2d12{theirs}", f"1d6{own}")
    assert rolls(looker, other) == (f"2d12{own}", f"1d6{theirs}")


def test_the_other_readings_of_sensors_and_stacking():
    rulings = {"top_sensors": "loses_bonus", "stacking": "best"}
    keen = ship(LASER, "Combat Sensors 7 x2", traits={"analytical": 6}, rulings=rulings)
    assert rolls(keen, ship(ARMOR, rulings=rulings)) == ("2d12+2", "1d6-2d6")


def test_phalanxes_as_in_the_source():
    large = ship("Phalanx 7")
    small = ship("Phalanx 1")
    assert rolls(ship(LASER), fleet(large, small, small))[1] == "3d6+10"
    assert rolls(ship(LASER), fleet(small, small, large))[1] == "4"
    assert rolls(ship(LASER), small)[1] == "0"


@pytest.mark.parametrize(("ruling", "bonus"), [("best", "2"), ("sum", "3")])
def test_a_fleet_shield_covers_even_the_undefended(ruling, bonus):
    bare, one, three, gun = (
        ship(*parts, rulings={"fleet_shields": ruling})
        for parts in ([], ["Fleet Shield 1"], ["Fleet Shield 3"], [LASER])
    )
    assert rolls(gun, fleet(bare, one, three))[1] == bonus


def test_damage_comes_off_the_rolls_for_each_point():
    gun = fleet(
        ship("Standard Weapon 4 laser", "Fire Control 6"), damage={"Weapon1": 2, "Misc1": 1}
    )
    wall = fleet(
        ship("Primary Defense 5 armor", "Combat Sensors 7"),
        damage={"Defense1": 3, "Sense1": 1, "FTL1": 1},
    )
    assert rolls(gun, wall) == ("2d12+1d6-2d6+3", "2d6-1d6-1")


@pytest.mark.parametrize(
    ("line", "label", "figure", "left"),
    [
        ("Regenerative Life Support 5", "Life4", "crew_room", 5),
        ("Regenerative Life Support 5", "Life4", "years", 8),
        ("High-Capacity Life Support 5", "Life4", "crew_room", 60),
        ("Solar Jump Engine 5", "FTL2", "speed", 20),
        ("Combat Engine 5", "FTL2", "speed", 8),
        ("FTL Interdictor 6", "FTL2", "halts", 0),
        ("Ram 5", "Weapon1", "ram", 7),
        ("Fleet Shield 7", "Defense1", "fleet_defense", 2),
        ("Scanners 10", "Sense1", "scan_range", 2),
        ("Scanners 10", "Sense1", "far_rating", 8),
        ("Sweep Scanners 5", "Sense1", "vs_cloak", 3),
        ("Combat Sensors 7", "Sense1", "rating", 4),
        ("Stealth System 5", "Sense1", "stealth", 3),
        ("Passenger Cabins 5", "Cargo1", "passengers", 3),
        ("Cargo Compartments 5", "Cargo1", "cargo", 15),
        ("Capture Hangar 5", "Cargo1", "capture_size", 12),
        ("Cloaking Device 5", "Misc1", "cloak", 4),
        ("Decoy Drones 5", "Misc1", "decoy", 12),
        ("Damage Repair Network 5", "Misc1", "repair_levels", 5),
        ("Defense Coordination 7", "Misc1", "defense_d6", 2),
        ("Fire Control 3", "Misc1", "damage_d6", 0),
    ],
)
def test_two_points_of_damage_or_a_short_crew(line, label, figure, left):
    built = ship(line)
    for state in ({"damage": {label: 2}}, {"crew": built.evaluation["min_crew"] - 1}):
        _, worn, _ = bout(fleet(built, **state), built)
        assert [
            getattr(each.output, figure) for each in worn.modules if each.fitting.label == label
        ] == [left]


def test_a_damaged_interdictor_may_be_read_as_reduced():
    built = ship("FTL Interdictor 6", rulings={"damaged_interdictor": "reduced"})
    _, worn, _ = bout(fleet(built, damage={"FTL2": 1}), built)
    assert (condition.module_best(worn, "halts"), condition.module_best(worn, "field")) == (4, 3)


@pytest.mark.parametrize(
    ("crew", "attack", "helpless"),
    [
        (42, "2d12+1", False),
        (41, "2d12-1d6+1", False),
        (21, "2d12-1d6+1", False),
        (20, "2d12-1d6+1", True),
    ],
)
def test_a_short_crew_never_disables_a_module(crew, attack, helpless):
    gun = fleet(ship("Standard Weapon 2 laser"), crew=crew)
    assert (rolls(gun, ship())[0], bout(gun, ship())[1].helpless) == (attack, helpless)


@given(st.integers(1, 10), st.integers(1, 10), st.integers(0, 3), st.integers(0, 4))
def test_odds_agree_with_icepool(gun, wall, stealth, bonus):
    attack = (2 @ d12 + gun - 1 if gun < 7 else 3 @ d12 + gun - 7) + d6 + bonus
    defense = ((wall + 2) // 3) @ d6 + (wall - 1) % 3
    attack = (attack - max(0, stealth - 1) @ d6).clip(0)
    one = ship(f"Standard Weapon {gun} plasma", traits={"aggressive": bonus})
    other = ship(f"Primary Defense {wall} armor", traits={"insight": stealth})
    assert same(shot(one, other), (attack - defense).clip(0))


@pytest.mark.parametrize(
    ("parts", "die"),
    [
        (["AA Battery 7 missile"], (2 @ d12) // 2 - (2 @ d6 + 1 + d6 + 3)),
        (["Stinger 3 missile"], d6 + 2 - 4),
        (["Stinger 3 laser"], d6 + 2 - 4),
        (["Stinger 3 plasma"], 2 @ d6 + 2 - 4),
        (["Bomber 2 missile"], d6 + 3 - 4),
        (["Bomber 3 missile"], 2 @ d6 - 4),
        (["Hornet 2"], 3 @ d6 - 4),
        (["Ram 2"], 21 - (2 @ d6 + 1 + d6 + 3)),
    ],
)
def test_odds_of_flak_fighters_and_rams(parts, die):
    target = ship("Primary Defense 5 armor", "Defense Coordination 1", traits={"stubborn": 3})
    assert same(shot(ship(*parts), target), die.clip(0))


def test_a_volley_is_one_weapon_unless_fire_control_gives_two():
    guns = "Standard Weapon 1 laser", "Standard Weapon 2 laser"
    assert same(starkeel.odds(ship(*guns), ship(), allow_illegal=True).volley, 2 @ d12 + 1)
    assert same(
        starkeel.odds(ship(*guns, "Fire Control 9"), ship(), allow_illegal=True).volley,
        4 @ d12 + 6 @ d6 + 1,
    )


def test_an_invisible_ship_cannot_be_hit():
    assert shot(ship(LASER), ship("Stealth System 4")).chances == {0: 1}
