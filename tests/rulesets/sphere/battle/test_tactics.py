import math

import pytest
from builders import Bout, design_of
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.core.battle.state import Status
from starkeel.rulesets.sphere.battle.estimates import shot_damage

GUN = "Chemical Propellant Gun"
FRAME = "Combat Frame"
MISSES = [1] * 500
SNIPER_GUN = {"part": GUN, "format": "sniper"}  # range 13


def part(name, count=1, **options):
    return {"part": name, "count": count, **options}


def unit(name, hull, *parts, **orders):
    return design_of("sphere", *parts, name=name, hull=hull, orders=orders)


def fleet(*designs):
    return starkeel.Fleet("Fleet", [starkeel.Fleet.of(design).berths[0] for design in designs])


def apart(one, other, *places, faces=MISSES):
    """A battle with each unit at one of these places on a line."""
    bout = Bout(one, other, faces=faces)
    for ship, x in zip(bout.ships, places, strict=True):
        ship.x = x
        ship.y = 0
    bout.battle.note_edit()
    return bout


def targets_of(bout, name):
    shots = [line.details for line in bout.narrator.lines[-1] if line.kind in ("Hit", "Missed")]
    return [shot["target"] for shot in shots if shot["ship"] == name]


@given(
    gun=st.sampled_from([GUN, "Electromotive Weapon"]),
    format=st.sampled_from(["standard", "assault", "strike"]),
    target=st.sampled_from(["hoplite", "seraph", "shrike", "warden"]),
)
def test_a_shots_estimate_is_its_exact_mean_rounded_up(gun, format, target):
    sides = unit("A", FRAME, part(gun, format=format)), starkeel.design(f"sphere:{target}")
    one, other = Bout(*sides).ships
    other.toughness = other.hull
    estimate = shot_damage(one.guns[0].weapon, other, point_blank=False, still=False)
    assert estimate == math.ceil(100 * starkeel.odds(*sides, allow_illegal=True).volley.mean)


def test_a_vehicle_stands_off_from_a_ship_that_it_outranges_and_outruns():
    long_gun = part(
        "Electromotive Weapon", format="strike", upgrades=["extended"], carry="external"
    )
    reactors = part("Fusion Reactor", 3)
    sniper = unit("Longarm", "Orbital Frame", long_gun, part("Boosters", 2), reactors)
    gunboat = unit("Gunboat", "Patroller", part("Pulse Cannon", 2), reactors)
    result = starkeel.simulate(sniper, gunboat, battles=500, seed=1, tactics="usual")
    assert result.wins[0] >= 490
    assert result.wins[1] == 0


def test_no_gun_fires_at_a_decoy_while_an_armed_unit_is_in_range():
    enemies = fleet(unit("Decoy", FRAME, hold=True), unit("B", FRAME, GUN, hold=True))
    bout = apart(unit("A", "Escort", part("Flak Cannon", 4), hold=True), enemies, 0, 2, 10)
    bout.play()
    assert targets_of(bout, "A") == ["B"] * 4


@pytest.mark.parametrize(
    ("parts", "orders", "shots"),
    [
        ([GUN], {}, 1),
        (["Multi-Missile"], {}, 0),
        ([part(GUN, format="strike")], {}, 0),
        ([GUN, "High-Output Batteries"], {}, 0),
        (["Multi-Missile"], {"save_shots": False}, 1),
        (["Multi-Missile"], {"target_ship": "Decoy"}, 1),
    ],
)
def test_only_a_shot_that_costs_nothing_goes_to_a_decoy(parts, orders, shots):
    enemies = fleet(unit("Decoy", FRAME, hold=True), unit("B", FRAME, GUN, hold=True))
    bout = apart(unit("A", FRAME, *parts, **orders), enemies, 0, 4, 15)
    bout.play()
    assert targets_of(bout, "A") == ["Decoy"] * shots


def test_a_diver_keeps_its_shells_for_point_blank():
    # From afar the shell needs over 26 - 10 to harm a Cruiser, and at point-blank 10 less.
    shells = part("Electromotive Weapon", format="assault", upgrades=["limited shots"])
    diver = unit("A", FRAME, shells, part("Verniers", 8))
    bout = apart(diver, unit("B", "Cruiser", "Flak Cannon", hold=True), 0, 6)
    bout.play()
    assert (bout.ships[0].x, targets_of(bout, "A")) == (3, [])
    bout.play()
    assert targets_of(bout, "A") == ["B"]


@pytest.mark.parametrize(("defend", "defends"), [(None, True), ("handy", False), ("none", False)])
def test_any_gun_with_nothing_to_attack_fires_on_a_missile(defend, defends):
    orders = {} if defend is None else {"defend": defend}
    defender = unit("B", FRAME, part(GUN, format="assault"), hold=True, **orders)
    bout = apart(unit("A", FRAME, "Strike Missile", hold=True), defender, 0, 8)
    bout.play()
    assert ("fails to stop" in bout.told()) == defends


@pytest.mark.parametrize(("defend", "attacks"), [(None, 1), ("all", 0)])
def test_a_gun_ignores_a_missile_that_can_do_little(defend, attacks):
    orders = {} if defend is None else {"defend": defend}
    defender = unit("B", "Battleship", "Flak Cannon", hold=True, **orders)
    bout = apart(unit("A", FRAME, "Strike Missile", hold=True), defender, 0, 8)
    bout.play()
    assert len(targets_of(bout, "B")) == attacks


def test_tactics_do_not_turn_a_gun_from_its_ordered_target():
    bout = apart(unit("A", FRAME, "Strike Missile", hold=True), unit("B", FRAME, GUN), 0, 4)
    bout.order(bout.ships[1], hold=True, **{GUN: {"target": "A"}})
    bout.play()
    assert targets_of(bout, "B") == ["A"]


@pytest.mark.parametrize(("orders", "moves"), [({}, False), ({"keep_still": False}, True)])
def test_a_sniper_that_cannot_keep_away_keeps_still(orders, moves):
    bout = apart(unit("A", FRAME, SNIPER_GUN, **orders), unit("B", FRAME, GUN), 0, 8)
    bout.play()
    assert bout.ships[0].moved == moves


@pytest.mark.parametrize(("orders", "moves"), [({}, True), ({"keep_still": True}, False)])
def test_a_sniper_that_can_keep_away_does(orders, moves):
    sniper = unit("A", FRAME, SNIPER_GUN, part("Boosters", 5), **orders)
    bout = apart(sniper, unit("B", FRAME, GUN), 0, 7)
    bout.play()
    assert bout.ships[0].moved == moves


def test_a_vehicle_waits_for_its_launch_range():
    ark, frame = fleet(
        unit("Ark", "Escort", hold=True), unit("A", FRAME, GUN, launch_range=10)
    ).berths
    frame = frame._replace(placement={**frame.placement, "aboard": "Ark"})
    bout = apart(starkeel.Fleet("Wing", [ark, frame]), unit("B", FRAME, GUN, range=0), 0, 0, 15)
    bout.play()
    assert bout.ships[1].status == Status.STOWED
    bout.play()
    assert bout.ships[1].fighting


def test_a_search_tries_only_the_orders_that_can_matter():
    def keys(name, enemy):
        own, other = (starkeel.Fleet.of(starkeel.design(f"sphere:{x}")) for x in (name, enemy))
        options = own.rules.ruleset.plan_options(own.rules, own.berths[0], other.berths)
        return set(options) & {"defend", "keep_still", "save_shots", "launch_range"}

    assert keys("hoplite", "seraph") == set()
    assert keys("hoplite", "shrike") == {"defend"}
    assert keys("marksman", "seraph") == {"keep_still", "save_shots"}
