import dataclasses
from fractions import Fraction

import icepool
import pytest
from rulesets.starships.yard import (
    BOARDING,
    CLOSE,
    LASER,
    MEDIUM,
    POINT_BLANK,
    TURRET,
    drill,
    example,
    shields,
    ship,
)

import starkeel
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import odds

FIRE = {"action": "fire forward"}
ATTACK = {"action": "attack"}


def test_the_story_names_each_modifier():
    bout = drill(ship(LASER, size="D"), ship(name="Blue", size="D", speed=5), at=CLOSE)
    assert bout.round([14, 1, 2, 3], FIRE) == (
        "Red fires Laser Cannon 1 at Blue: d20 14 + 2 gunner + 4 size - 2 close = 18 "
        "against Defense 16, hits. "
        "Damage 12 [3d10: 1 2 3] × 2: 12 to the hull (988 left)."
    )


@pytest.mark.parametrize(("die", "hull"), [(5, 1000), (6, 994), (7, 994)])
def test_an_attack_hits_if_it_meets_defense(die, hull):
    bout = drill(ship(LASER))
    bout.round([die, *[1, 1, 1] * (hull < 1000)], FIRE)
    assert bout.blue.hull == hull


def test_natural_dice_decide():
    assert "but a natural 1 misses" in drill(ship(LASER, crew_quality="ace")).round([1], FIRE)
    bout = drill(ship(LASER, crew_quality="untrained"), ship(name="Blue", size="F", speed=9))
    assert "but a natural 20 hits" in bout.round([20, 1, 1, 1], FIRE)


@pytest.mark.parametrize(
    ("spaces", "defense", "control"),
    [(0, -4, 0), (1, -2, 0), (2, 0, -1), (4, 0, -1), (5, 2, -2), (8, 2, -2), (9, 4, -4)],
)
def test_speed_sets_defense_and_control(spaces, defense, control):
    told = drill(
        ship(LASER, speed=spaces, maneuverability=3), ship(name="Blue", speed=spaces)
    ).round([1], FIRE)
    assert f"= {1 + 2 + 3 + control} against Defense {10 + defense}" in told


@pytest.mark.parametrize(
    ("size", "modifier", "column"),
    [
        ("T", 2, [0, 0, -2, -4, -6]),
        ("M", 0, [0, 0, -2, -4, -6]),
        ("H", -2, [0, 0, -2, 0, -2, -4]),
        ("C", -8, [0, 0, -2, 0, -2, -4]),
    ],
)
def test_range_goes_by_the_attackers_class(size, modifier, column):
    for band in range(9):
        fires = band < len(column)
        told = drill(ship(LASER, size=size), at=band).round([1] * fires, FIRE)
        assert (f"= {3 + modifier + column[band]} against" if fires else "cannot fire") in told


@pytest.mark.parametrize(
    ("size", "band", "turrets", "fire"),
    [
        ("H", POINT_BLANK, 3, 1),
        ("H", POINT_BLANK, 7, 1),
        ("H", BOARDING, 8, 2),
        ("H", CLOSE, 8, 8),
        ("M", BOARDING, 9, 2),
        ("M", POINT_BLANK, 8, 8),
        ("T", BOARDING, 8, 8),
    ],
)
def test_limited_lets_a_quarter_fire_and_at_least_one(size, band, turrets, fire):
    bout = drill(ship(TURRET | {"count": turrets}, size=size, people=turrets + 1), at=band)
    bout.round([1] * fire, {f"Gunner {n + 1}": ATTACK for n in range(turrets)})
    assert bout.battle.attacks == fire


def test_damage_less_reduction_comes_off_shields_then_hull():
    bout = drill(ship(LASER), ship(*shields(10), "Armor", name="Blue"))
    bout.round([10, 2, 2, 2], FIRE)
    assert (bout.blue.shields, bout.blue.hull) == (3, 1000)
    bout.round([10, 5, 5, 5], FIRE)
    assert (bout.blue.shields, bout.blue.hull) == (0, 978)


def test_a_linked_attack_is_a_full_action_at_two_off_for_each_further_weapon():
    bout = drill(ship(TURRET | {"fire_linked": True, "count": 3}, manned=True))
    told = bout.round([10, *[1] * 9], {"Gunner": {"action": "linked attack"}})
    assert "- 4 linked = 8" in told
    assert bout.blue.hull == 982
    assert "linked" not in bout.round([1], {"Gunner": ATTACK})


def test_a_pilot_with_two_moves_fires_two_mounts_but_not_one_twice():
    twice = FIRE | {"second_action": "fire forward"}
    assert drill(ship(LASER | {"count": 2})).round([1, 1], twice).count("misses") == 2
    assert "cannot fire" in drill(ship(LASER)).round([1, 1], twice)  # the spare move goes to a scan


@pytest.mark.parametrize("loader", ["Gunner", "Engineer"])
def test_a_torpedo_must_be_reloaded_and_runs_out(loader):
    bout = drill(ship("Torpedo Launcher", manned=True))
    reload = {loader: {"action": "reload"}}
    bout.round([1], FIRE)
    assert "cannot fire" in bout.round([], FIRE)
    bout.round([], reload)
    bout.round([1], FIRE)
    assert "nothing to reload" in bout.round([], reload)


@pytest.mark.parametrize(("hull", "damaged"), [(39, True), (40, True), (41, False)])
def test_a_hit_of_fifteen_per_cent_damages_a_system(hull, damaged):
    bout = drill(ship(LASER), ship(LASER, name="Blue", hull=hull))
    told = bout.round([10, 1, 1, 1, *[2] * damaged, 1], FIRE, FIRE)
    assert ("- 2 weapons" in told) == damaged


def test_any_ion_hit_on_the_hull_damages_a_system():
    assert "damage to its engines" in drill(ship("Ion Cannon")).round([10, 1, 1, 1, 1], FIRE)


def test_a_system_that_the_ship_lacks_cannot_be_damaged():
    bout = drill(ship("Ion Cannon"))
    assert "has no hyperdrive" in bout.round([10, 1, 1, 1, 6], FIRE)
    assert not bout.blue.damaged


def test_a_concealed_weapon_surprises_once():
    bout = drill(ship(LASER | {"concealed": True}))
    assert ["+ 4 surprise" in bout.round([1], FIRE) for _ in range(2)] == [True, False]


def test_a_cloak_guards_a_ship_until_it_attacks():
    bout = drill(ship(LASER), ship(LASER, "Cloaking Device", name="Blue"))
    assert "Defense 12" in bout.round([1, 1], FIRE, FIRE)
    assert "Defense 8" in bout.round([1], FIRE)


def test_a_destroyed_ship_does_not_act():
    bout = drill(ship(LASER), ship(LASER, name="Blue", hull=6))
    assert bout.round([10, 1, 1, 1], FIRE, FIRE).endswith("Blue is destroyed.")


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def shot(need, damage):
    return (icepool.d20 >= need).if_else(damage, 0)


def test_odds_of_the_starter_transport_on_the_starter_fighter():
    result = starkeel.odds("starships:freighter", "starships:fighter")
    # +8, -2 close, against 16
    expected = shot(10, (2 * (3 @ icepool.d10) - 5 - 20).map(lambda x: max(0, x)))
    assert result.attacks[0][1].chances == chances(expected)


def test_odds_of_a_capital_ships_volley_wear_the_shields_down():
    attacker = ship({"part": "Turbolaser", "mount": "turret", "count": 6}, size="H", people=7)
    result = odds(
        Matchup([attacker, ship(*shields(120), {"part": "Armor", "level": 20})], allow_illegal=True)
    )
    # +2, -2 size, at medium, against 8
    each = shot(8, (5 * (3 @ icepool.d10) - 20).map(lambda x: max(0, x)))
    assert result.volley.chances == chances((6 @ each - 120).map(lambda x: max(0, x)))


def test_odds_of_strafing_a_covered_ground_target():
    def damage(piloting, attack, save, dice):
        lower = min(piloting + 4, attack + 2)
        if lower <= 10:
            return 0
        return dice if save + 4 >= lower else 2 * dice

    result = odds(Matchup([ship(LASER), ship(speed=0, ground="covered")], allow_illegal=True))
    assert result.volley.chances == chances(
        icepool.map(damage, icepool.d20, icepool.d20, icepool.d20, 3 @ icepool.d10)
    )


def test_a_volley_is_what_the_crew_can_work():
    attacker = ship(TURRET | {"count": 5}, LASER | {"count": 3}, people=3)
    result = odds(Matchup([attacker, ship()], allow_illegal=True))
    assert sorted(each.times for each, _ in result.attacks) == [2, 2]
    assert drill(attacker, at=MEDIUM).red.pilot.mounts == ()


@pytest.mark.parametrize("target", ["fighter", "gunship", "bunker"])
def test_taking_the_shields_off_a_volley_is_the_same_as_off_each_shot(target):
    at_once = Matchup([example("bomber"), example(target)])
    shot_by_shot = Matchup([example("bomber"), example(target)])
    shot_by_shot.ruleset = dataclasses.replace(at_once.ruleset, shield="")
    assert odds(at_once).volley.chances == odds(shot_by_shot).volley.chances
