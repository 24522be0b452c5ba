"""Fighters that have been deployed: their attacks, and attacks on them."""

import pytest
from guide_builders import ARMOR, TOUGH, bout, lost, ship


def carrier_and(other, *wing, faces=()):
    fight, carrier, enemy = bout(ship("Hangar 5", *wing, traits=TOUGH), other)
    fight.order(carrier, action="deploy")
    fight.play()
    assert (carrier.stowed, lost(enemy)) == (0, 0)
    fight.order(carrier, action="hold")
    fight.dice.faces = list(faces)
    return fight, carrier, enemy


def test_fighters_attack_together_and_a_hornet_dies_of_it():
    fight, carrier, enemy = carrier_and(
        ship(ARMOR, traits=TOUGH), "Stinger 1 laser", "Hornet 1", faces=[4, 5, 6]
    )
    fight.order(carrier, action="attack")
    fight.play()
    assert (lost(enemy), carrier.deployed) == (3 + 10, 1)


@pytest.mark.parametrize(
    ("gun", "faces", "hulls"),
    [("Standard Weapon 2 laser", [4, 4], [4, 5, 7]), ("AA Battery 2 laser", [12, 4], [0, 4, 7])],
)
def test_a_weapon_splits_its_roll_and_flak_rolls_for_each_fighter(gun, faces, hulls):
    fight, carrier, enemy = carrier_and(ship(gun), "Stinger 3 laser x3", faces=faces)
    fight.order(enemy, spread=2)
    fight.play()
    assert [fighter.hull for fighter in carrier.fighters] == hulls


def test_fighters_fight_fighters_one_to_one():
    fight, carrier, enemy = carrier_and(
        ship("Hangar 1", "Stinger 3 laser", traits=TOUGH), "Stinger 1 laser x2"
    )
    fight.order(enemy, action="deploy")
    fight.play()
    fight.order(enemy, action="hold")
    fight.order(carrier, fighters_at="fighters")
    fight.dice.faces = [6, 5]
    fight.play()
    assert (enemy.fighters[0].hull, lost(enemy)) == (3, 5)


@pytest.mark.parametrize(("sensors", "left"), [(2, 1), (3, 0)])
def test_a_wraith_is_safe_until_sensors_beat_its_cloak(sensors, left):
    fight, carrier, enemy = carrier_and(
        ship("AA Battery 1 laser", f"Basic Sensors {sensors}"), "Wraith 1 laser"
    )
    fight.order(enemy, weapon_at="fighters")
    fight.play()
    assert carrier.deployed == left


def test_only_the_best_crone_lowers_sensors():
    fight, carrier, _ = carrier_and(ship("Basic Sensors 5"), "Crone 1 laser x3", "Crone 2 laser")
    assert list(fight.scene(1).contacts[carrier].facts)[-2:] == ["FTL", "fighters out"]
    fight.order(carrier, action="recall")
    fight.play()
    assert "defenses" in fight.scene(1).contacts[carrier].facts
