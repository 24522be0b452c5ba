"""Which enemy, and which weapon."""

import pytest
from builders import Bout
from guide_builders import LASER, TOUGH, bout, fleet, ship
from hypothesis import given, settings
from hypothesis import strategies as st

from starkeel.engine.dice_tables import Seeded


def gun(*parts, **orders):
    return ship(LASER, *parts, traits=TOUGH, orders={"ram": "never", **orders})


def hulk(*parts):
    return ship(*parts, traits=TOUGH)


def play(fight, *free, rounds=1):
    """Leave these ships to their tactics."""
    for each in free:
        fight.order(each)
    fight.play(rounds)
    return fight.told(free[0].side)


def test_a_fleet_fires_as_one_and_turns_as_one_when_its_target_is_destroyed():
    fight, *ships = bout(fleet(gun(), gun(), gun()), fleet(ship(), ship(), ship(), hull_lost=40))
    fight.dice.faces = [1, 1, 1, 1, 1, 1]
    told = play(fight, *ships[:3])
    assert [told.count(f"fires on {name}") for name in "DEF"] == [1, 2, 0]


def test_a_ship_that_has_opened_fire_comes_before_one_that_has_not():
    fight, _, armed, own = bout(fleet(hulk("Scanners 1"), gun()), gun())
    fight.order(armed, action="attack")
    assert "fires on B" in play(fight, own)


@pytest.mark.parametrize(("sensors", "target"), [(3, "B"), (4, "C")])
def test_weapons_that_have_not_fired_count_only_if_sensors_show_them(sensors, target):
    fight, own, *_ = bout(gun(f"Basic Sensors {sensors}"), fleet(hulk("Scanners 1"), gun()))
    assert f"fires on {target}" in play(fight, own)


def test_a_friends_sensors_serve_the_whole_team():
    fight, own, *_ = bout(fleet(gun(), hulk("Basic Sensors 4")), fleet(hulk("Scanners 1"), gun()))
    assert "fires on D" in play(fight, own)


def test_a_ship_gives_up_on_an_enemy_that_it_cannot_hurt():
    wall = ship(LASER, "Primary Defense 1 armor", traits={"stubborn": 40})
    fight, own, *_ = bout(gun(), fleet(wall, gun("Scanners 5")))
    told = play(fight, own, rounds=8)
    assert 1 <= told.count("fires on B") <= 3


@pytest.mark.parametrize(("defense", "best"), [("armor", "plasma"), ("shields", "chemical")])
@pytest.mark.parametrize(("sensors", "mistakes"), [(1, 1), (5, 0)])
def test_a_ship_finds_the_weapon_that_is_strong(defense, best, sensors, mistakes):
    parts = ("Standard Weapon 3 plasma", "Standard Weapon 3 chemical", f"Basic Sensors {sensors}")
    fight, own, _ = bout(
        ship(*parts, orders={"ram": "never"}), hulk(f"Primary Defense 4 {defense}")
    )
    assert play(fight, own, rounds=6).count(f"({best}) fires") >= 6 - mistakes


@pytest.mark.parametrize(("armor", "target"), [(1, "fires on 1 fighter"), (10, "fires on A")])
def test_a_gun_turns_on_a_fighter_only_if_it_is_a_threat(armor, target):
    carrier = hulk(LASER, "Hangar 1", "Stinger 1 laser")
    defenses = [f"Primary Defense {armor} armor"] + ["Defense Coordination 10"] * (armor == 10)
    fight, enemy, own = bout(carrier, gun(*defenses))
    fight.order(enemy, action="deploy")
    assert target in play(fight, own)


@settings(max_examples=20, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "Standard Weapon 5 plasma",
                "Primary Defense 5 armor",
                "Primary Defense 5 shields",
                "Basic Sensors 5",
                "Scanners 5",
            ]
        ),
        min_size=2,
        max_size=2,
    ),
    st.integers(0, 50),
)
def test_what_sensors_do_not_show_changes_no_first_choice(hidden, strength):
    """At a net rating of 1, ships of one size look alike."""

    def first_shot(enemies):
        own = ship(
            LASER, "Standard Weapon 1 plasma", traits={"reflexes": 50}, orders={"ram": "never"}
        )
        fight = Bout(own, enemies, dice=Seeded(1))
        fight.play()
        line = next(line for line in fight.told(0).splitlines() if "fires on" in line)
        return line.partition(":")[0]

    plain = fleet(ship("Scanners 5"), ship("Scanners 5"))
    assert first_shot(plain) == first_shot(
        fleet(ship(hidden[0]), ship(hidden[1], traits={"strength": strength}))
    )


@pytest.mark.parametrize(("stealth", "target"), [(1, "C"), (2, "B")])
def test_a_named_target_comes_first_but_only_once_it_is_identified(stealth, target):
    named = ship("Scanners 9", traits={"insight": stealth})
    fight, own, *ships = bout(gun(target_ship="c"), fleet(gun(), named))
    fight.play(0 if stealth == 1 else 1)  # no surprise is left
    play(fight, own)
    assert [each.name for each in ships if each.hull < each.full_hull] == [target]


@pytest.mark.parametrize("order", ["escort", "screen"])
def test_a_ship_goes_for_whoever_attacks_its_ward(order):
    enemies = fleet(gun(), gun("Scanners 9"))
    fight, one, other, own, _ = bout(enemies, fleet(gun(**{order: "D"}), hulk()))
    fight.order(one, action="attack", target="C")
    fight.order(other, action="attack", target="D")
    assert "fires on B" in play(fight, own)


@pytest.mark.parametrize(("together", "targets"), [(None, "CD"), (True, "CC")])
def test_ships_that_keep_together_share_a_target(together, targets):
    """Each weapon is strong against one enemy, and weak against the other."""
    own = [
        ship(f"Standard Weapon 1 {kind}", "Basic Sensors 5", orders={"keep_together": together})
        if together
        else ship(f"Standard Weapon 1 {kind}", "Basic Sensors 5")
        for kind in ("plasma", "projectile")
    ]
    enemies = [gun(f"Primary Defense 4 {kind}") for kind in ("armor", "insulators")]
    fight, *ships = bout(fleet(*own), fleet(*enemies))
    for each in ships[:2]:
        fight.order(each, action="attack")
    fight.play()
    assert f"(plasma) fires on {targets[0]}" in fight.told(0)
    assert f"(projectile) fires on {targets[1]}" in fight.told(0)


@pytest.mark.parametrize("name", ["laser", "Weapon2"])
def test_a_named_weapon_is_fired_while_it_works(name):
    armed = gun("Standard Weapon 9 plasma", weapon=name)
    fight, own, _ = bout(armed, hulk())
    assert "(laser) fires" in play(fight, own)
    fight, own, _ = bout(fleet(armed, damage={"Weapon2": 1}), hulk())
    assert "(plasma) fires" in play(fight, own)


@pytest.mark.parametrize(
    ("standing", "orders"),
    [({"engage": "ships"}, {}), ({"target_ship": "A"}, {}), ({}, {"target": "A"})],
)
def test_a_ship_that_is_sent_against_a_ship_does_not_turn_on_fighters(standing, orders):
    fight, carrier, own = bout(hulk("Hangar 2", "Bomber 1 laser x4"), gun(**standing))
    fight.order(carrier, action="deploy")
    fight.order(own, **orders)
    fight.play()
    assert "fires on A" in fight.told(1)
