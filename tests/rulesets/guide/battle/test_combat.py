"""A round of combat: who acts first, and what each order does."""

from pathlib import Path

import pytest
from builders import Bout
from guide_builders import ARMOR, LASER, TOUGH, bout, fleet, lost, ship

from starkeel.core.battle.state import Status
from starkeel.core.errors import Unusable
from starkeel.referee.game import Game


@pytest.mark.parametrize(("faces", "first"), [([10, 10], 1), ([12, 10, 1], 0), ([12, 10, 2], 1)])
def test_initiative_adds_reflexes_and_a_die_breaks_ties(faces, first):
    fight = Bout(ship(), ship(traits={"reflexes": 2}), faces=faces)
    assert fight.battle.order[0] is fight.ships[first]


@pytest.mark.parametrize(
    ("stealth", "other", "surprised"), [(0, 0, False), (1, 0, True), (1, 1, False)]
)
def test_an_unseen_fleet_has_a_round_to_itself(stealth, other, surprised):
    fight, one, two = bout(*(ship(LASER, traits=TOUGH | {"insight": n}) for n in (stealth, other)))
    fight.order(one)
    fight.order(two)
    fight.play()
    assert (lost(one) == 0, lost(two) > 0) == (surprised, True)


@pytest.mark.parametrize(
    ("eyes", "ruling", "found"),
    [
        (["Basic Sensors 3"], "net", False),
        (["Basic Sensors 3"], "raw", True),
        (["Basic Sensors 4"], "net", True),
        (["Basic Sensors 3", "Sweep Scanners 1"], "net", True),
    ],
)
def test_a_cloak_hides_a_ship_that_then_does_not_defend(eyes, ruling, found):
    rulings = {"cloak_rating": ruling}
    hider = ship(
        "Cloaking Device 1",
        "Stealth System 1",
        "Primary Defense 9 armor",
        traits=TOUGH,
        rulings=rulings,
    )
    fight, hidden, seeker = bout(hider, ship(LASER, *eyes, rulings=rulings), faces=[3, 4])
    fight.order(hidden, action="cloak")
    fight.order(seeker, action="attack")
    fight.play()
    assert (lost(hidden), fight.scene(1).sees(hidden)) == (7 * found, found)


@pytest.mark.parametrize(("faces", "taken", "decoy"), [([5], 0, 0), ([6, 3, 4], 7, 5)])
def test_a_decoy_is_spent_when_it_draws_an_attack(faces, taken, decoy):
    fight, one, other = bout(ship("Decoy Drones 1", traits=TOUGH), ship(LASER), faces=faces)
    fight.order(one, action="decoy")
    fight.order(other, action="attack")
    fight.play()
    assert (lost(one), one.decoy) == (taken, decoy)


def test_a_repair_network_mends_the_hull_each_round():
    fight, one, _ = bout(fleet(ship("Damage Repair Network 3", LASER), hull_lost=3), ship())
    fight.play()
    assert lost(one) == 1
    fight.play()
    assert lost(one) == 0


def test_the_best_fire_control_fires_two_weapons_at_two_targets():
    wall = ship(traits=TOUGH)
    fight, gun, one, other = bout(
        ship(LASER, "Standard Weapon 3 laser", "Fire Control 9"), fleet(wall, wall)
    )
    fight.order(gun, weapon="Weapon2", target="C", second_target="B")
    fight.dice.faces = [1] * 10
    fight.play()
    assert (lost(one), lost(other)) == (7, 5)


def test_ramming_hurts_both_ships():
    fight, rammer, target = bout(ship("Ram 2", traits=TOUGH), ship(ARMOR, traits=TOUGH), faces=[4])
    fight.order(rammer, action="ram")
    fight.play()
    assert (lost(rammer), lost(target)) == (42 // 2 - 8, 43 // 2 - 4)


def test_with_no_drive_a_ship_cannot_ram_or_retreat():
    fight, hulk, _ = bout(fleet(ship("Ram 1"), damage={"FTL1": 1}), ship(LASER))
    for action in ("ram", "retreat"):
        with pytest.raises(Unusable):
            fight.order(hulk, action=action)


@pytest.mark.parametrize(
    ("drive", "rounds"),
    [("Solar Jump Engine 1", 3), ("Combat Engine 5", 2), ("Combat Engine 10", 0)],
)
def test_a_retreat_waits_for_the_drive(drive, rounds):
    fight, one, _ = bout(ship(drive), ship(LASER))
    fight.order(one, action="retreat")
    fight.play(rounds)
    assert one.fighting
    fight.play()
    assert one.status == Status.LEFT


def test_an_order_that_has_become_impossible_falls_back():
    fight, gun, target = bout(ship(LASER), ship(LASER, traits={"hardiness": 2}), faces=[1, 1, 41])
    fight.order(gun, action="attack")
    fight.order(target, action="retreat")
    fight.play()
    assert "B can no longer retreat" in fight.told(1)
    assert lost(gun) > 0


def test_a_referees_edits_reach_the_whole_fleet(run):
    run("battle", "new", "war.game", "guide:home-fleet", "guide:war-party")
    assert run("battle", "edit", "war.game", "--ship", "Bulwark 1", "--remove").status == 0
    assert run("battle", "edit", "war.game", "--ship", "Bulwark 2", "crew=1").status == 0
    assert run("battle", "resolve", "war.game").status == 0
    ships = {each.name: each for each in Game(Path("war.game")).battle().ships}
    assert ships["Bulwark 2"].helpless
    assert ships["Resolute"].force.phalanxes <= 2  # of three


@pytest.mark.parametrize(("target", "chosen"), [("largest", 1), ("smallest", 0), ("weakest", 0)])
def test_standing_orders_choose_the_target(target, chosen):
    enemies = fleet(ship(traits=TOUGH), ship("Ram 1", traits=TOUGH), hull_lost=1)
    fight, gun, *others = bout(ship(LASER, orders={"target": target}), enemies)
    fight.order(gun)
    fight.play()
    assert [lost(each) > 1 for each in others] == [chosen == 0, chosen == 1]


def test_an_order_form_names_weapons_and_tells_like_ones_apart():
    fight, gun, _ = bout(ship(f"{LASER} x2", "AA Battery 2 plasma"), ship())
    [weapon] = (
        field for field in fight.ruleset.order_form(fight.scene(0), gun) if field.key == "weapon"
    )
    laser = "Standard Weapon 1 (laser)"
    assert weapon.options == [f"Weapon1: {laser}", f"Weapon2: {laser}", "AA Battery 2 (plasma)"]
    assert [weapon.read(typed) for typed in (laser, "weapon2", "aa battery")] == weapon.options
