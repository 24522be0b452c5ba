"""Whole battles in which poor tactics would decide the result."""

from pathlib import Path

import pytest
from guide_builders import LASER, bout, fleet, ship

import starkeel
from starkeel.core.battle.state import Ending
from starkeel.engine.matchup import Matchup
from starkeel.engine.simulate import simulate

INPUTS = Path(__file__).with_name("inputs")
BATTLES = 2_000


def battles(*sides):
    return simulate(Matchup(sides, allow_illegal=True), BATTLES, seed=1, workers=1)


def win_rate(*sides):
    return battles(*sides).wins[0] / BATTLES


def load(name):
    return starkeel.load(INPUTS / f"{name}.toml")


def test_guns_shoot_down_a_carriers_wing():
    assert win_rate(load("kestrels"), starkeel.load("guide:aerie")) > 0.95


def test_a_second_and_worse_weapon_costs_little():
    kestrel = starkeel.load("guide:kestrel")
    assert win_rate(load("two-guns"), kestrel) > win_rate(load("one-gun"), kestrel) - 0.06


def test_a_ship_that_starts_with_the_worse_weapon_soon_changes():
    """Its own shields make the chemical gun seem the better, and that loses one shot of five."""
    guns = ("Standard Weapon 3 plasma", "Standard Weapon 3 chemical")
    enemy = ship(guns[0], "Scanners 3", "Primary Defense 4 armor", orders={"ram": "never"})

    def rate(**orders):
        own = ship(*guns, "Primary Defense 4 shields", orders={"ram": "never", **orders})
        return win_rate(own, enemy)

    assert rate(weapon="plasma") - rate() < (rate() - rate(weapon="chemical")) / 2


def test_the_example_fleets_make_a_good_fight():
    result = battles(starkeel.load("guide:home-fleet"), starkeel.load("guide:war-party"))
    assert min(result.wins) > 0.2 * BATTLES


def test_a_futile_battle_is_called_early():
    result = battles(load("bulwarks"), starkeel.load("guide:aerie"))
    assert result.draws > 0.95 * BATTLES
    assert result.tally.rounds < 60 * BATTLES


def test_a_slow_battle_that_can_be_won_is_fought_out():
    """2d12 does 0.38 a round to 1d6 + 15, so the 42 points of hull last about 110 rounds."""
    wall = ship("Primary Defense 1 armor", traits={"stubborn": 15, "hardiness": 100})
    gun = ship(LASER, orders={"ram": "never"})
    result = battles(gun, fleet(wall, built_hull=42, interdicting=True))
    assert result.wins[0] > 0.85 * BATTLES


def test_a_battle_is_not_called_while_a_player_gives_orders():
    fight, *_ = bout(ship(LASER), ship(LASER))
    fight.play(41)
    assert fight.battle.ending == Ending.NOT_YET


@pytest.mark.parametrize(("sensors", "most_gained"), [(1, 0.16), (4, 0.04)])
def test_unarmed_decoys_draw_only_the_shots_that_are_fired_blind(sensors, most_gained):
    """With poor sensors, that is those before the first armed enemy shows itself."""
    parts = (LASER, "Primary Defense 4 armor", f"Basic Sensors {sensors}")
    gun = ship(*parts, orders={"ram": "never"})
    decoy = ship(orders={"retreat_at": 0, "ram": "never"})
    enemy = fleet(gun, gun, gun)
    alone = win_rate(fleet(gun, gun, gun), enemy)
    assert win_rate(fleet(decoy, decoy, decoy, gun, gun, gun), enemy) < alone + most_gained


@pytest.mark.parametrize(
    "extra",
    [
        ["Standard Weapon 1 chemical"],
        ["AA Battery 3 laser"],
        ["Hangar 1", "Stinger 1 laser"],
        ["Decoy Drones 3"],
        ["Cloaking Device 3"],
        ["Combat Engine 5"],
        ["Ram 1"],
    ],
    ids=lambda parts: parts[0],
)
def test_a_part_never_makes_a_ship_clearly_worse_than_dead_weight_does(extra):
    parts = ("Standard Weapon 5 plasma", "Primary Defense 4 armor")
    traits = {"hardiness": 10}
    weight = f"Scanners {next(word for word in extra[0].split() if word.isdigit())}"
    enemy = ship(*parts, weight, traits=traits)
    assert win_rate(ship(*parts, *extra, traits=traits), enemy) > win_rate(enemy, enemy) - 0.05
