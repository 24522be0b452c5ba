"""Each choice on the menu, alone and with the others."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6, d8, d10, d20
from nocode_builders import example_game, game, pair, ship

import starkeel
from starkeel.engine.backends import kernels
from starkeel.engine.backends.packing import pack
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight, fight_out
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.nocode.rulebook import rulebook
from starkeel.reports.formats import render

BANDS = {"movement": {"map": "bands"}, "bands": [{"name": name} for name in "abc"]}
ION = {"name": "ion", "to_shields": 200, "to_hull": 50}


def volley(attacker, target, **mechanics):
    return starkeel.odds(*pair(attacker, target, **mechanics)).volley.chances


def chances(die):
    return {int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("to_hit", "expected"),
    [
        ({"dice": "d20", "number": 10}, d20 + 3 >= 11),
        ({"dice": "3d6+1", "number": 12}, 3 @ d6 + 4 >= 13),
        ({"dice": "d10", "number": 4, "roll_under": True}, d10 <= 6),
        ({"dice": "d10", "number": 40, "roll_under": True, "always_misses": 9}, d10 <= 8),
        ({"dice": "d20", "number": 40, "always_hits": 19}, d20 >= 19),
        ({"dice": "d20", "number": 0, "always_misses": 1}, d20 >= 2),
        ({"method": "opposed", "dice": "d6"}, d6 + 3 >= d6 + 1),
        (
            {"method": "opposed", "dice": "2d6", "defense_dice": "d8", "ties_miss": True},
            2 @ d6 + 3 > d8 + 1,
        ),
    ],
)
def test_to_hit_with_a_bonus_of_3_against_evasion_1(to_hit, expected):
    attacker = {"damage": 1, "to_hit": 2, "accuracy": 1}
    assert volley(attacker, {"evasion": 1}, to_hit=to_hit) == chances(expected)


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ({}, (d8 - 3).clip(0)),
        ({"least_damage": 1}, (d8 - 3).clip(1)),
        ({"works_as": "threshold"}, d8.map(lambda damage: damage if damage > 3 else 0)),
        ({"works_as": "save"}, (d6 >= 4).if_else(0, d8)),
        ({"works_as": "save", "save_die": 10, "save_number": 12}, (d10 >= 9).if_else(0, d8)),
    ],
)
def test_armor_of_4_against_piercing_1(armor, expected):
    assert volley({"damage": "d8", "piercing": 1}, {"armor": 4}, armor=armor) == chances(expected)


@pytest.mark.parametrize(
    ("damage_type", "armor", "expected"),
    [
        ({}, {}, 3 + 7),  # 10 less 4 shields less 3 armor, and then 10 less 3
        ({}, {"before_shields": True}, 3 + 7),
        ({"ignores_shields": True}, {}, 7 + 7),
        ({"ignores_armor": True}, {}, 6 + 10),
        (ION, {}, 3 + 4),  # 2 empty the shields; half of 5, and then half of 7
        ({"to_shields": 30}, {}, 0 + 3),  # 3 of the 4 go; 4 more damage empty the last
        ({"to_shields": 30}, {"before_shields": True}, 0 + 3),
    ],
)
def test_two_hits_of_a_type(damage_type, armor, expected):
    attacker = {"damage": 10, "shots": 2, "type": "ion"}
    target = {"shields": 4, "armor": 1, "resists": {"ion": 2}}
    types = [{"name": "ion", **damage_type}]
    assert volley(attacker, target, damage_types=types, armor=armor) == {expected: 1}


def test_armor_before_shields_spares_the_shields():
    sides = {"damage": 3, "shots": 3}, {"shields": 4, "armor": 2}
    assert volley(*sides, armor={"before_shields": True}) == {0: 1}
    assert volley(*sides) == {1: 1}


def test_point_defense_has_so_many_tries():
    found = volley({"damage": 1, "shots": 3, "missile": True}, {"point_defense": 2})
    assert found == chances(1 + 2 @ (d6 < 4).if_else(1, 0))


def hull_by_round(attacker, target, rounds, **mechanics):
    """What the target has lost after each round."""
    sides = pair(attacker, {"hull": 1000, **target}, **mechanics)
    lost = []
    for limit in range(1, rounds + 1):
        matchup = Matchup(sides)
        battle = matchup.muster()
        battle.round_limit = limit
        fight_out(matchup.ruleset, battle, Seeded(1))
        lost += [1000 - each.hull for each in battle.ships if each.name == "B"]
    return lost


def test_cooldown_and_ammunition():
    weapon = {"damage": 1, "shots": 2, "cooldown": 1, "ammo": 3}
    assert hull_by_round(weapon, {}, 7) == [2, 2, 4, 4, 6, 6, 6]


def test_shields_recharge_at_the_end_of_a_round():
    assert hull_by_round({"damage": 3}, {"shields": 4, "recharge": 1}, 4) == [0, 1, 3, 5]


def test_the_faster_side_moves_the_range_one_band_in_a_round():
    knife = {"damage": [5, 1, 0], "speed": 2}
    sniper = {"damage": [0, 0, 1], "speed": 1}
    assert hull_by_round(knife, sniper, 3, **BANDS) == [1, 6, 11]
    assert hull_by_round(knife, sniper | {"speed": 3}, 3, **BANDS) == [0, 0, 0]


def test_a_weapon_on_the_plane_fires_once_it_is_in_range():
    movement = {"map": "plane", "start": 20}
    assert hull_by_round({"damage": 1, "range": 5, "speed": 5}, {}, 4, movement=movement) == [
        *(0, 0, 1, 2)
    ]


@pytest.mark.parametrize(("initiative", "wins"), [(1, [1, 0]), (0, [0, 0]), (-1, [0, 1])])
def test_a_ship_destroyed_before_its_turn_does_not_fire(initiative, wins):
    sides = pair(
        {"damage": 10, "initiative": initiative}, {"damage": 10}, turns={"order": "initiative"}
    )
    assert list(starkeel.simulate(*sides, battles=1, tactics="usual").wins) == wins


def test_a_knocked_out_gun_still_fires_in_that_round_and_never_again():
    system = game(
        to_hit={"method": "automatic"},
        criticals={"on_damage": 2},
        critical_hits=[{"name": "Turret", "disables": "guns"}],
        hulls=[{"name": "A", "hull": 9, "damage": 2}, {"name": "B", "hull": 9}],
        parts=[{"name": "Gun", "group": "Guns", "damage": 1}],
    )
    battle = fight(Matchup([ship(system, "A"), ship(system, "B", "Gun", "Gun")]), 1).battle
    assert {each.name: each.hull for each in battle.ships}["A"] == 9 - 2 - 1


def test_a_critical_hit_may_roll_its_damage():
    sides = pair(
        {"damage": 2},
        {"armor": 1},
        armor={"works_as": "save"},
        criticals={"on_damage": 1},
        critical_hits=[{"name": "Scratch"}, {"name": "Fire", "damage": "d4"}],
    )
    # One hit in six is saved. Half of the rest are fires, with four faces each.
    fires = {damage: Fraction(5, 48) for damage in (3, 4, 5, 6)}
    expected = {0: Fraction(1, 6), 2: Fraction(5, 12), **fires}
    assert starkeel.odds(*sides).volley.chances == expected

    told = "".join(
        render(starkeel.fight(*sides, seed=seed, tactics="usual").document(), width=1000)
        for seed in range(3)
    )
    assert re.search(r"no save \[d6: \d\], critical \(Fire\) \[d2: 2\] for 1d4 more \[d4: ", told)


def test_ships_that_cannot_hurt_each_other_draw_at_once():
    sides = pair({"damage": "d6", "armor": 6}, {"damage": "d6", "armor": 6})
    assert fight(Matchup(sides), 1).battle.round == 1


def test_all_games_share_one_compiled_engine():
    found = set()
    for name in ("tenfold", "lanterns"):
        system = example_game(name)
        hull = ship(system, system.data["hulls"][0]["name"])
        found.add(kernels.kernel(system, type(Matchup([hull, hull]).muster())))
    assert len(found) == 1


def test_odds_that_would_take_minutes_are_refused():
    sides = pair({"damage": "20d10", "shots": 20}, {"shields": 10_000})
    with pytest.raises(starkeel.Unusable, match="too many ways"):
        starkeel.odds(*sides)


def test_a_design_that_would_make_rounds_endless_is_refused():
    system = game(
        to_hit={"method": "pool", "number": 4},
        hulls=[{"name": "A", "hull": 1}],
        parts=[{"name": "Gun", "damage": 1, "dice": 20, "shots": 20}],
    )
    monster = ship(system, "A", {"part": "Gun", "count": 1000})
    with pytest.raises(starkeel.Unusable, match="too many parts"):
        Matchup([monster, monster])


@st.composite
def mixed_games(draw):
    """Any combination of the menu's choices, with parts that bring all of them into play."""

    def one_of(*options):
        return draw(st.sampled_from(options))

    method = one_of("roll", "opposed", "pool", "automatic")
    map_kind = one_of("none", "bands", "plane")
    order = one_of("simultaneous", "initiative")
    to_hit = {"method": method}
    hull = {"name": "Hull", "hull": 14, "armor": 1}
    gun = {"name": "Gun", "group": "guns", "damage": "d6", "shots": 2, "piercing": one_of(0, 1)}
    rocket = {"name": "Rocket", "damage": "2d4", "type": "ion", "missile": True, "ammo": 2}
    rocket["cooldown"] = one_of(0, 2)
    guard = {
        "name": "Guard",
        "shields": 3,
        "recharge": 1,
        "point_defense": 1,
        "resists": {"ion": 1},
    }
    data = {
        "turns": {"order": order},
        "movement": {"map": map_kind},
        "to_hit": to_hit,
        "armor": {"works_as": one_of("reduction", "threshold", "save")},
        "damage_types": [ION | {"ignores_shields": one_of(True, False)}],
        "criticals": {"on_damage": 4},
        "critical_hits": [
            {"name": "Guns", "disables": "guns"},
            {"name": "Any", "disables": "any part", "damage": one_of(1, "d3")},
        ],
    }
    data["armor"]["before_shields"] = one_of(True, False)
    if method != "automatic":
        to_hit |= {"double_on": one_of(1, 6), "always_hits": one_of(1, 6)}
        guard["evasion"] = 1
    if method in ("roll", "pool"):
        to_hit |= {"number": 4, "roll_under": one_of(True, False)}
    if method == "pool":
        gun["dice"] = 2
    if order == "initiative":
        data["turns"]["dice"] = one_of(0, "d6")
        guard["initiative"] = 1
    if map_kind != "none":
        data["bands"] = [{"name": "near"}, {"name": "far", "damage": -1}]
        hull["speed"] = 2
        guard["speed"] = -1
        rocket["damage"] = one_of(["2d4", "d4"], [0, "2d4"])
    if map_kind == "plane":
        data["bands"][0]["up_to"] = 5
        data["bands"][1]["up_to"] = 10
    return game(hulls=[hull], parts=[gun, rocket, guard], **data)


@settings(max_examples=40)
@given(mixed_games())
def test_any_choices_work_together(system):
    first = ship(system, "Hull", "Gun", "Rocket", name="First", orders={"retreat_at": 25})
    second = ship(system, "Hull", "Gun", "Guard", name="Second")
    assert sum(starkeel.odds(first, second).volley.chances.values()) == 1
    assert len(rulebook(first.rules)) > 10

    matchup = Matchup([starkeel.Fleet.of(first, 2), second, first])
    told = fight(matchup, 7).battle
    assert told.attacks > 0
    battle = matchup.muster()
    fight_out(system, battle, Seeded(7, 0))
    compiled, _ = Trials(matchup).compiled_ending(7, 0)
    assert pack(compiled) == pack(battle)
